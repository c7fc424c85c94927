use crate::{games, marks::Marks, session, solver, verified};
use playproof_engine::{Registry, Replay, Seed, Session};
use playproof_solver::{Budget, Place, Progress, Solver, Watch};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

fn dealt(number: u32) -> Replay {
    session("samegame", None, &format!("anneal-{number}"), None).replay()
}

#[test]
fn annealing_gains_more_than_a_beam_of_as_many_nodes() {
    let gains = (0..8).map(|number| {
        let beam = solver().solve(&dealt(number), &Budget::width(100)).unwrap();
        let annealed = solver().solve(&dealt(number), &Budget::nodes(beam.nodes)).unwrap();
        assert!(annealed.nodes.abs_diff(beam.nodes) < beam.nodes / 20, "{}", annealed.nodes);
        annealed.score - beam.score
    });
    let gains: Vec<i64> = gains.collect();
    assert!(gains.iter().sum::<i64>() > 0, "{gains:?}");
}

#[test]
fn a_game_that_names_its_moves_by_their_inputs_is_annealed_too() {
    let start = |number| {
        Session::<Marks>::deal(None, Seed::from_text(&format!("{number}"))).unwrap().replay()
    };
    let solver = Solver::new().game::<Marks>();
    let solve = |budget: Budget| {
        (0..12).map(|number| solver.solve(&start(number), &budget).unwrap().score).sum::<i64>()
    };
    // Trials get a fourteenth of the budget, which here pays for a width of 4 at most.
    let (annealed, beam) = (solve(Budget::nodes(8000)), solve(Budget::width(8)));
    assert!(annealed > beam, "{annealed}, {beam}");
}

#[test]
fn boards_of_any_shape_and_games_under_way_end_in_verified_games() {
    let row = "123121231213231";
    let turned = |by| [&row[by..], &row[..by]].concat();
    let tall: Vec<String> = (0..15).map(|by| turned(by * 7 % 15)[..5].to_owned()).collect();
    let wide: Vec<String> = (0..5).map(|by| turned(by * 4 % 15)).collect();
    let mut starts = [tall, wide]
        .map(|rows| session("samegame", None, "x", Some(&rows.join("/"))))
        .into_iter()
        .collect::<Vec<_>>();
    starts.push(games().resume(&dealt(0)).unwrap());
    for mut start in starts {
        for _ in 0..3 {
            start.apply(&start.legal(None)[0]).unwrap();
        }
        let first = solver().solve(&start.replay(), &Budget::width(1)).unwrap();
        let solution = solver().solve(&start.replay(), &Budget::nodes(30_000)).unwrap();
        let verdict = verified(&solution.replay);
        assert!(
            verdict.is_over() && verdict.score() == solution.score && solution.score >= first.score
        );
    }
}

#[test]
fn annealing_that_is_stopped_or_short_of_memory_gives_its_best_game() {
    let stop = AtomicBool::new(false);
    // The beam's trials have ended long before half of the budget.
    let report = |progress: &Progress| stop.store(progress.nodes > 300_000, Relaxed);
    let watch = Watch::default().stop(&stop).progress(&report);
    let stopped =
        solver().solve_with(&dealt(1), &Budget::nodes(600_000).memory(0), &watch).unwrap();
    let first = solver().solve(&dealt(1), &Budget::width(1)).unwrap();
    assert!(stopped.nodes < 330_000 && verified(&stopped.replay).score() > first.score + 500);
}

#[test]
fn the_line_of_every_hint_is_spelt_as_listed_and_scores_its_value() {
    let start = games().resume(&dealt(2)).unwrap();
    let hints =
        solver().hint(&Place::new("samegame", start.position()), &Budget::default(), 99).unwrap();
    assert_eq!(hints.len(), start.legal(None).len());
    for hint in &hints {
        let mut game = games().resume(&dealt(2)).unwrap();
        for input in &hint.line {
            assert!(game.legal(None).contains(input));
            game.apply(input).unwrap();
        }
        assert_eq!((game.is_over(), game.score() as f64), (true, hint.value));
    }
    // Most first moves do no harm, and the best line shows it once it is mended.
    assert!(hints[hints.len() / 3].value > 0.9 * hints[0].value, "{hints:?}");
}
