use crate::{games, place_of, play, session, solver};
use playproof_engine::{Advice, Game, Replay, Sight};
use playproof_games::Gems;
use playproof_solver::{Bot, Budget, Grade, Review, Solver};

fn review(replay: &Replay, budget: &Budget) -> Review {
    solver().review(replay, budget).unwrap()
}

fn lost(review: &Review) -> f64 {
    review.moves.iter().map(|rated| rated.loss).sum()
}

/// The first moves of a game.
fn opening(replay: &Replay, moves: usize) -> Replay {
    let mut session = games().resume(replay).unwrap();
    session.seek(moves);
    session.replay()
}

#[test]
fn the_fair_bot_is_rated_high_and_random_play_low_in_every_game() {
    let budget = Budget::nodes(3000);
    for info in games().iter() {
        let [fair, random] = [Bot::Fair, Bot::Random]
            .map(|bot| review(&play(info.game, &[bot], 1, &budget)[0].replay, &budget));
        assert!(
            fair.accuracy >= Some(95.0) && random.accuracy <= Some(25.0),
            "{}: {:?} {:?}",
            info.game,
            fair.accuracy,
            random.accuracy
        );
        assert!(
            fair.moves.iter().all(|rated| rated.grade.is_some_and(|grade| grade <= Grade::Good)),
            "{}",
            info.game
        );
    }
}

#[test]
fn greedy_play_that_scores_far_more_is_rated_above_random_play() {
    let budget = Budget::nodes(3000);
    for game in ["molly", "halibut"] {
        let played = play(game, &[Bot::Greedy, Bot::Random], 1, &budget);
        assert!(
            review(&played[0].replay, &budget).accuracy
                > review(&played[1].replay, &budget).accuracy,
            "{game}"
        );
    }
}

#[test]
fn the_least_score_of_carp_has_no_accuracy() {
    let mut session = session("carp", None, "r0-1", None);
    while !session.is_over() {
        session.apply("L1").unwrap();
    }
    assert_eq!(
        (session.score(), review(&session.replay(), &Budget::nodes(3000)).accuracy),
        (-400, Some(0.0))
    );
}

#[test]
fn an_unfinished_game_is_held_against_as_many_aimless_moves() {
    let budget = Budget::nodes(3000);
    for game in ["gems", "halibut"] {
        let played = play(game, &[Bot::Fair, Bot::Random], 1, &budget);
        let [fair, random] = [0, 1]
            .map(|index| review(&opening(&played[index].replay, 16), &budget).accuracy.unwrap());
        assert!(fair >= 95.0 && random <= 35.0, "{game}: {fair} {random}");
    }
}

#[test]
fn without_draws_the_losses_add_up_to_no_more_than_the_best_game_known_less_the_score() {
    let budget = Budget::nodes(5000);
    let played = &play("samegame", &[Bot::Random], 1, &budget)[0];
    let mut session = games().resume(&played.replay).unwrap();
    let hinted = |moves| {
        session.seek(moves);
        solver().hint(&place_of(&*session), &budget, 1).unwrap()[0].value
    };
    let best = (0..played.turns as usize).map(hinted).fold(f64::MIN, f64::max);
    let (lost, gap) = (lost(&review(&played.replay, &budget)), best - played.score as f64);
    assert!(lost <= gap && lost > gap / 2.0, "{lost} of {gap}");
}

#[test]
fn a_game_that_is_better_than_the_hints_find_loses_nothing() {
    let solution = solver()
        .solve(&session("samegame", None, "strong", None).replay(), &Budget::nodes(600_000))
        .unwrap();
    let review = review(&solution.replay, &Budget::nodes(3000));
    assert!(
        lost(&review) < solution.score as f64 / 10.0 && review.accuracy > Some(90.0),
        "{review:?}"
    );
}

#[test]
fn a_bounce_is_no_move_and_is_shown_the_hint() {
    let mut session = session("gems", None, "s3", Some("GBY/RGG/BYR"));
    for inputs in [&["a1-b1"][..], &["a1-a2"]] {
        inputs.iter().for_each(|input| _ = session.apply(input).unwrap());
        let review = review(&session.replay(), &Budget::nodes(1000));
        let bounce = &review.moves[0];
        assert_eq!((bounce.accepted, bounce.loss, bounce.best.as_str()), (false, 0.0, "a1-a2"));
        assert_eq!(review.accuracy, Some(100.0));
    }
}

#[test]
fn a_shared_budget_that_is_enough_gives_the_default_review() {
    let replay = opening(&play("gems", &[Bot::Random], 1, &Budget::default())[0].replay, 2);
    assert_eq!(review(&replay, &Budget::default().shared(4)), review(&replay, &Budget::default()));
}

#[test]
fn a_small_shared_budget_never_marks_down_the_default_hints_own_move() {
    let hinted = &play("gems", &[Bot::Fair], 1, &Budget::default())[0].replay;
    for hints in [4, 12] {
        let review = review(hinted, &Budget::default().shared(hints));
        assert!(review.moves.iter().all(|rated| rated.grade <= Some(Grade::Good)), "{review:?}");
    }
}

#[test]
fn what_a_shared_budget_is_too_little_for_is_not_graded() {
    let replay = &play("gems", &[Bot::Random], 1, &Budget::default())[0].replay;
    let some = review(replay, &Budget::default().shared(6));
    let bad = some.moves.iter().filter(|rated| rated.grade > Some(Grade::Good)).count();
    assert!(bad == 3 && some.accuracy.is_some() && some.note.unwrap().contains("have no grade"));

    let none = review(replay, &Budget::default().shared(2));
    assert_eq!((none.accuracy, none.moves.len(), none.luck), (None, 0, some.luck));
    assert!(none.note.unwrap().contains("too little to judge 20 moves"));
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
    let mut worst = review.worst.clone();
    worst.sort_unstable();
    assert_eq!(worst, [4, 11, 18]);
    assert!((60.0..90.0).contains(&review.accuracy.unwrap()), "{review:?}");
    for (number, reviewed) in (1..).zip(&review.moves) {
        let lost = worst.contains(&number);
        assert_eq!(
            (reviewed.grade > Some(Grade::Good), reviewed.line.first() == Some(&reviewed.best)),
            (lost, lost)
        );
    }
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
