use crate::{one_of_each, place_of, session, solver};
use playproof_solver::{Budget, Place};

#[test]
fn the_same_position_gets_the_same_fair_hints_under_any_seed() {
    let budget = Budget::nodes(20_000);
    for dealt in one_of_each("fair") {
        let under =
            |seed| session(dealt.info().game, Some(dealt.mode()), seed, Some(&dealt.position()));
        let hints = solver().hint(&place_of(&*dealt), &budget.clone().threads(1), 3).unwrap();
        for seed in ["one", "another"] {
            let mut session = under(seed);
            assert_eq!(
                solver().hint(&place_of(&*session), &budget.clone().threads(3), 3).unwrap(),
                hints
            );
            // A review does hold the seed, and still recommends the same.
            session.apply(&hints[0].input).unwrap();
            let reviewed = &solver().review(&session.replay(), &budget).unwrap().moves[0];
            assert_eq!((&reviewed.best, reviewed.loss), (&hints[0].input, 0.0));
        }
    }
}

#[test]
fn every_input_of_a_line_is_one_that_is_listed_as_legal() {
    let small = (Some("333233/113121/223121"), "s", Budget::nodes(1));
    let dealt = ["5", "6", "7"].map(|seed| (None, seed, Budget::nodes(200_000)));
    for (position, seed, budget) in dealt.into_iter().chain([small]) {
        let start = session("samegame", None, seed, position);
        for hint in solver().hint(&place_of(&*start), &budget, 30).unwrap() {
            let mut game = start.duplicate();
            for input in &hint.line {
                assert!(game.legal(None).contains(input), "{input} of {:?}", hint.line);
                game.apply(input).unwrap();
            }
        }
    }
}

#[test]
fn a_peek_does_depend_on_the_seed() {
    let position = session("gems", None, "peek", None).position().replace("turn=0", "turn=17");
    let [one, another] = ["one", "another"].map(|seed| {
        let from = session("gems", None, seed, Some(&position)).replay();
        let hints = solver().peek(&from, &Budget::width(5000), 1).unwrap();
        assert_eq!(
            hints[0].value,
            solver().solve(&from, &Budget::width(5000)).unwrap().score as f64
        );
        hints
    });
    assert_ne!(one, another);
}

#[test]
fn hints_rank_every_legal_input_once_and_say_why() {
    for session in one_of_each("ranks") {
        for budget in [Budget::nodes(0), Budget::width(3), Budget::nodes(30_000)] {
            let hints = solver().hint(&place_of(&*session), &budget, usize::MAX).unwrap();
            assert!(hints.is_sorted_by(|one, next| one.value >= next.value));
            assert!(hints.iter().all(|hint| !hint.why.is_empty() && hint.line[0] == hint.input));
            let (mut inputs, mut legal): (Vec<_>, _) =
                (hints.into_iter().map(|hint| hint.input).collect(), session.legal(None));
            inputs.sort();
            legal.sort();
            assert_eq!(inputs, legal);
        }
    }
}

#[test]
fn a_hint_sees_what_a_run_of_five_earns() {
    let mut place = Place::new("gems", "RRBRR/GYRYG/BOGOB turn=19");
    place.mode = Some("special".into());
    let best = &solver().hint(&place, &Budget::nodes(5000), 1).unwrap()[0];
    assert_eq!(best.input, "c1-c2");
    assert!(best.value >= 100.0 && best.why.contains("makes a colour gem"), "{best:?}");
}

#[test]
fn a_finished_game_has_no_hints() {
    assert_eq!(
        solver().hint(&Place::new("gems", "GBY/RGG/BYR turn=20"), &Budget::default(), 3),
        Ok(vec![])
    );
}

#[test]
fn with_the_draws_in_sight_each_line_ends_the_game_at_its_value() {
    for (game, top) in [("samegame", usize::MAX), ("gems", usize::MAX), ("molly", 3)] {
        let from = session(game, None, "lines", None);
        for hint in solver().peek(&from.replay(), &Budget::nodes(30_000), top).unwrap() {
            let mut session = crate::games().resume(&from.replay()).unwrap();
            hint.line.iter().for_each(|input| _ = session.apply(input).unwrap());
            assert!(session.is_over() && session.score() as f64 == hint.value, "{hint:?}");
            assert!(!hint.exact);
        }
    }
}

#[test]
fn an_input_that_reaches_the_best_line_in_another_order_has_its_value() {
    let mut transposed = 0;
    for (game, seed) in ["samegame", "molly", "carp"]
        .into_iter()
        .flat_map(|game| ["1", "2", "3", "4"].map(|seed| (game, seed)))
    {
        let start = session(game, None, seed, None);
        let after = |inputs: &[&String]| {
            let mut session = crate::games().resume(&start.replay()).unwrap();
            inputs.iter().all(|input| session.apply(input).is_ok()).then(|| session.position())
        };
        let hints = solver().hint(&place_of(&*start), &Budget::nodes(20_000), usize::MAX).unwrap();
        let [first, second, _, ..] = &hints[0].line[..] else { continue };
        if after(&[first, second]) == after(&[second, first]) {
            let other = hints.iter().find(|hint| hint.input == *second).unwrap();
            assert_eq!(other.value, hints[0].value, "{game} {seed}: {other:?}");
            transposed += 1;
        }
    }
    assert!(transposed >= 4, "{transposed}");
}
