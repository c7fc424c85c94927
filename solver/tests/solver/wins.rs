use crate::{marks::Marks, session, solver};
use playproof_engine::{Game, Registry, Seed, Session, StartError, Stream};
use playproof_games::Gems;
use playproof_solver::{
    Bot, Budget, Goal, Grade, Hint, Place, Simulation, Solution, Solver, Watch, WinOutcome,
};
use std::{collections::HashSet, ops::ControlFlow};

fn marks() -> Solver {
    Solver::new().game::<Marks>()
}

fn level<const BONUS: bool>(number: u32) -> Session<Marks<BONUS>> {
    Session::deal(None, Seed::from_text(&format!("level-{number}"))).unwrap()
}

fn for_a_win(level: &Session<Marks>, budget: Budget) -> Solution {
    marks().solve(&level.replay(), &budget.goal(Goal::Win)).unwrap()
}

/// The fewest inputs that win, by trying all games. The outer `None` is for a game that is too large.
fn shortest_win<G: Game>(session: &Session<G>) -> Option<Option<usize>> {
    let (game, dice) = (session.game(), Stream::imagined(b"unused").dice(0));
    let mut layer = HashSet::from([session.state().clone()]);
    for inputs in 0.. {
        if layer.is_empty() || layer.iter().any(|state| game.won(state) == Some(true)) {
            return Some((!layer.is_empty()).then_some(inputs));
        }
        if layer.len() > 300 {
            break;
        }
        for state in std::mem::take(&mut layer) {
            game.inputs(&state, 0, |input| {
                let mut after = state.clone();
                game.apply(&mut after, input, 0, &mut dice.clone(), &mut ()).unwrap();
                layer.insert(after);
            });
        }
    }
    None
}

/// Levels that are small enough for that, each with its shortest win.
fn known_levels() -> Vec<(Session<Marks>, Option<usize>)> {
    let known = |level: Session<Marks>| shortest_win(&level).map(|moves| (level, moves));
    let levels: Vec<_> = (0..80).map(level).filter_map(known).collect();
    let won = levels.iter().filter(|level| level.1.is_some()).count();
    assert!(won >= 10 && levels.len() - won >= 10);
    levels
}

#[test]
fn what_is_called_impossible_or_shortest_is_so_under_any_budget() {
    for (level, moves) in known_levels() {
        for budget in
            [Budget::nodes(0), Budget::nodes(150), Budget::width(3), Budget::nodes(100_000)]
        {
            let is_ample = budget == Budget::nodes(100_000);
            let found = for_a_win(&level, budget);
            assert_eq!(found.won, Some(found.outcome == Some(WinOutcome::Won)));
            match found.outcome.unwrap() {
                WinOutcome::Won if found.shortest.unwrap() => {
                    assert_eq!(Some(found.inputs.len()), moves)
                }
                WinOutcome::Won => assert!(!is_ample && found.inputs.len() >= moves.unwrap()),
                WinOutcome::Impossible => assert_eq!(moves, None),
                WinOutcome::Unknown => assert!(!is_ample),
            }
        }
    }
}

#[test]
fn the_search_for_a_win_does_as_well_as_a_huge_bonus_in_the_score() {
    let (budget, bonus) = (Budget::nodes(20_000).threads(1), Solver::new().game::<Marks<true>>());
    let (mut ours, mut theirs) = ([0, 0], [0, 0]);
    for number in 0..60 {
        let outcome = for_a_win(&level(number), budget.clone()).outcome.unwrap();
        let best = bonus.solve(&level::<true>(number).replay(), &budget).unwrap();
        ours = [
            ours[0] + u32::from(outcome == WinOutcome::Won),
            ours[1] + u32::from(outcome == WinOutcome::Impossible),
        ];
        let won = best.won.unwrap();
        theirs = [theirs[0] + u32::from(won), theirs[1] + u32::from(!won && best.optimal)];
    }
    assert!(
        ours[0] >= theirs[0] && ours[1] >= theirs[1] && theirs.iter().all(|&count| count > 10),
        "{ours:?}, {theirs:?}"
    );
}

#[test]
fn a_search_for_a_win_is_alike_on_any_number_of_threads_and_keeps_its_budget() {
    let is_large = |level: &Session<Marks>| level.legal(None).len() > 12;
    let level = (0..).map(level).find(is_large).unwrap();
    let [one, three] =
        [1, 3].map(|threads| for_a_win(&level, Budget::nodes(150_000).threads(threads)));
    assert_eq!((&one.replay, one.nodes, one.outcome), (&three.replay, three.nodes, three.outcome));
    assert!((100_000..165_000).contains(&one.nodes), "{}", one.nodes);
}

#[test]
fn hints_go_by_wins_and_a_review_calls_a_lost_win_a_blunder() {
    let mut conflicts = 0;
    for (level, moves) in known_levels() {
        let place = Place::new("marks", level.position());
        let after = |input: &str| {
            let mut level = level.clone();
            level.apply(input.parse::<<Marks as Game>::Input>().unwrap(), &mut ()).unwrap();
            level
        };
        let hints = marks().hint(&place, &Budget::default().threads(1), 99).unwrap();
        assert!(
            hints.is_sorted_by(|one, other| (one.wins, one.value) >= (other.wins, other.value))
        );
        assert!(hints.first().is_none_or(|best| best.wins == Some(moves.is_some())));
        for hint in hints.iter().filter(|hint| hint.exact) {
            assert!(
                shortest_win(&after(&hint.input))
                    .is_none_or(|moves| Some(moves.is_some()) == hint.wins)
            );
        }

        let by_score = Budget::default().threads(1).goal(Goal::Score);
        assert!(
            marks().hint(&place, &by_score, 99).unwrap().iter().all(|hint| hint.wins.is_none())
        );
        let loses =
            |hint: &&Hint| moves.is_some() && shortest_win(&after(&hint.input)) == Some(None);
        let Some(losing) = hints.iter().find(loses) else { continue };
        conflicts += 1;
        let game = after(&losing.input).replay();
        let review = marks().review(&game, &Budget::default()).unwrap();
        let rated = &review.moves[0];
        assert!(rated.lost_win && rated.loss >= 0.0 && rated.best == hints[0].input, "{rated:?}");
        assert_eq!((rated.grade, &review.worst[..]), (Some(Grade::Blunder), &[1][..]));
        assert!(review.accuracy <= Some(50.0));
        assert!(!marks().review(&game, &by_score).unwrap().moves[0].lost_win);
    }
    assert!(conflicts >= 2, "{conflicts}");
}

#[test]
fn a_game_that_was_won_threw_no_win_away() {
    for (level, _) in known_levels().iter().filter(|level| level.1.is_some()) {
        let review = marks()
            .review(&for_a_win(level, Budget::nodes(100_000)).replay, &Budget::nodes(30))
            .unwrap();
        assert!(review.moves.iter().all(|rated| !rated.lost_win));
    }
}

#[test]
fn the_bots_that_search_win_what_can_be_won() {
    let won = |goal| {
        let (simulation, mut won) =
            (Simulation::new("marks", "level", vec![Bot::Fair, Bot::Peek], 12), Vec::new());
        let each = |game: playproof_solver::BotGame| {
            won.push(game.won.unwrap());
            ControlFlow::Continue(())
        };
        marks().simulate(&simulation, &Budget::nodes(10_000).goal(goal), each).unwrap();
        [&won[..12], &won[12..]].map(|games| games.iter().filter(|&&won| won).count())
    };
    let possible = (1..=12)
        .filter(|&number| for_a_win(&level(number), Budget::nodes(3000)).won.unwrap())
        .count();
    assert!(won(None).iter().all(|&wins| wins >= possible));
    assert!(won(Some(Goal::Score)).iter().all(|&wins| wins < possible));
}

#[test]
fn a_sure_win_comes_before_a_better_gamble_where_draws_are_hidden() {
    let mut conflicts = 0;
    for number in 0..40 {
        let board = Session::<Gems>::deal(None, Seed::from_text(&format!("last-{number}")))
            .unwrap()
            .position();
        let board = board.split(' ').next().unwrap();
        let hints = |score: i64, goal| {
            let place = Place::new("gems", format!("{board} turn=19 score={score}"));
            solver().hint(&place, &Budget::nodes(3000).threads(1).goal(goal), 99).unwrap()
        };
        // Every move wins a game whose target is reached already.
        let values =
            |hints: &[Hint]| hints.iter().map(|hint| hint.input.clone()).collect::<Vec<_>>();
        let settled = hints(1_000_000, None);
        assert!(settled.iter().all(|hint| hint.wins == Some(true)));
        assert_eq!(values(&settled)[0], values(&hints(1_000_000, Some(Goal::Score)))[0]);
        for score in (2..11).map(|runs| TARGET - 30 * runs) {
            let hints = hints(score, None);
            assert!(
                hints.is_sorted_by(|one, other| (one.wins, one.value) >= (other.wins, other.value))
            );
            conflicts += usize::from(hints.iter().any(|hint| hint.value > hints[0].value));
        }
    }
    assert!(conflicts > 0);
}

/// Of `gems`, in its first mode.
const TARGET: i64 = 1500;

#[test]
fn a_win_cannot_be_asked_of_a_game_without_a_goal() {
    let (from, budget) = (
        session("samegame", None, "x", Some("1122/3321")).replay(),
        Budget::default().goal(Goal::Win),
    );
    assert_eq!(solver().solve(&from, &budget).unwrap_err(), StartError::NoGoal("samegame"));
    assert_eq!(solver().peek(&from, &budget, 1).unwrap_err(), StartError::NoGoal("samegame"));
    let level = solver().level(&from, &Budget::default(), 5, &Watch::default()).unwrap();
    assert_eq!(
        (level.outcome, level.difficulty, level.optimal, level.par),
        (None, None, true, level.replay.score())
    );
}
