use crate::{one_of_each, place_of, session, solver};
use playproof_engine::{Advice, Game, Sight};
use playproof_games::Gems;
use playproof_solver::{Budget, Place, Solver};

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
            session.apply(&hints[2].input).unwrap();
            assert_eq!(
                solver().review(&session.replay(), &budget).unwrap().moves[0].best,
                hints[0].input
            );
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
            assert!(hints.iter().all(|hint| !hint.why.is_empty()));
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
fn a_review_charges_nothing_for_the_hint_and_the_gap_in_value_for_another_move() {
    let budget = Budget::nodes(4000);
    let mut session = session("gems", None, "review", None);
    let mut losses = Vec::new();
    while !session.is_over() {
        let hints = solver().hint(&place_of(&*session), &budget, usize::MAX).unwrap();
        let choice = if session.turn() % 7 == 3 { hints.last().unwrap() } else { &hints[0] };
        losses.push(hints[0].value - choice.value);
        session.apply(&choice.input).unwrap();
    }
    let review = solver().review(&session.replay(), &budget).unwrap();
    for (reviewed, loss) in review.moves.iter().zip(&losses) {
        assert!(
            (reviewed.loss - loss).abs() < 0.02
                && (reviewed.input != reviewed.best || reviewed.loss == 0.0)
        );
    }
    let mut worst = review.worst;
    worst.sort_unstable();
    assert_eq!((worst, review.accuracy), (vec![4, 11, 18], 85.0));
}

#[test]
fn luck_is_large_for_a_player_who_saw_the_draws_and_none_without_draws() {
    let luck = |game| {
        let solution = solver()
            .solve(&session(game, None, "luck", None).replay(), &Budget::width(20))
            .unwrap();
        solver().review(&solution.replay, &Budget::nodes(0)).unwrap().luck / solution.score as f64
    };
    assert!(luck("gems") > 0.15);
    assert_eq!(luck("samegame"), 0.0);
}

#[test]
fn advice_may_have_luck_measured_by_its_ratings() {
    /// Each point promises two more.
    struct Threefold;

    impl Advice<Gems> for Threefold {
        const SCALE: i64 = 10;
        const RATES_LUCK: bool = true;

        fn plans(_: &Gems, _: &<Gems as Game>::State, _: Sight) -> Vec<Self> {
            vec![Self]
        }

        fn rate(&self, game: &Gems, state: &<Gems as Game>::State) -> i64 {
            30 * game.score(state)
        }
    }

    let start = session("gems", None, "luck", None).replay();
    let replay = solver().solve(&start, &Budget::width(5)).unwrap().replay;
    let review = |solver: Solver| solver.review(&replay, &Budget::nodes(0)).unwrap();
    let (scored, rated) = (review(solver()), review(Solver::new().advised::<Gems, Threefold>()));
    assert!(scored.luck > 100.0);
    for (number, (scored, rated)) in (1..).zip(scored.moves.iter().zip(&rated.moves)) {
        // A finished game rates as its score.
        let factor = if number == 20 { 1.0 } else { 3.0 };
        assert!((rated.luck - factor * scored.luck).abs() < 0.25, "{number}: {rated:?}");
    }
}
