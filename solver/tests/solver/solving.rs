use crate::{one_of_each, session, solver, verified};
use playproof_engine::{Advice, ByScore, Game, Replay, Sight};
use playproof_games::Gems;
use playproof_solver::{Budget, Progress, Solver, Watch};
use std::{
    fmt::Write,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    time::Duration,
};

fn gems() -> Replay {
    session("gems", None, "solving", None).replay()
}

/// The snapshot changes exactly when the search or a game's advice does.
#[test]
fn nodes_and_width_give_one_answer_on_any_number_of_threads() {
    let mut table = String::new();
    for session in one_of_each("threads") {
        for (name, budget) in
            [("width 12", Budget::width(12)), ("nodes 400000", Budget::nodes(400_000))]
        {
            let [one, two, three] = [1, 2, 3].map(|threads| {
                solver().solve(&session.replay(), &budget.clone().threads(threads)).unwrap()
            });
            for other in [two, three] {
                assert_eq!(
                    (&other.replay, other.nodes, other.estimate),
                    (&one.replay, one.nodes, one.estimate)
                );
            }
            let verdict = verified(&one.replay);
            assert!(verdict.is_over() && verdict.score() == one.score);
            assert!(
                one.estimate.low == one.score
                    && one.estimate.high.is_none_or(|high| high >= one.score)
                    && !one.optimal
            );
            writeln!(
                table,
                "{} {}, {name}: score {}, nodes {}",
                session.info().game,
                session.mode(),
                one.score,
                one.nodes
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(table);
}

#[test]
fn a_beam_wide_enough_to_sweep_its_trail_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3]
        .map(|threads| solver().solve(&gems(), &Budget::width(6000).threads(threads)).unwrap());
    assert_eq!((&one.replay, one.nodes), (&three.replay, three.nodes));
    assert!(one.score > solver().solve(&gems(), &Budget::width(6).threads(1)).unwrap().score);
}

#[test]
fn a_budget_of_nodes_is_spent_to_within_a_tenth() {
    let nodes = solver().solve(&gems(), &Budget::nodes(500_000).threads(1)).unwrap().nodes;
    assert!((450_000..=550_000).contains(&nodes), "{nodes}");
}

#[test]
fn no_budget_at_all_still_gives_a_finished_game() {
    for session in one_of_each("nothing") {
        let solution =
            solver().solve(&session.replay(), &Budget::time(Duration::ZERO).memory(0)).unwrap();
        assert!(verified(&solution.replay).is_over());
    }
}

#[test]
fn a_game_under_way_keeps_its_inputs() {
    let mut session = session("gems", None, "s3", Some("GBY/RGG/BYR"));
    session.apply("a1-b1@700").unwrap();
    let solution = solver().solve(&session.replay(), &Budget::width(5)).unwrap();
    let inputs = crate::games().resume(&solution.replay).unwrap().inputs();
    assert_eq!((inputs[0].as_str(), &inputs[1..]), ("a1-b1@700", &solution.inputs[..]));
}

#[test]
fn a_finished_game_is_its_own_solution() {
    let done = solver().solve(&gems(), &Budget::width(1)).unwrap();
    let again = solver()
        .solve_with(&done.replay, &Budget::default(), &Watch::default().graph(true))
        .unwrap();
    assert_eq!((again.score, again.inputs.len(), again.optimal), (done.score, 0, true));
}

#[test]
fn a_search_that_is_stopped_gives_the_best_game_so_far() {
    let stop = AtomicBool::new(false);
    let report = |progress: &Progress| stop.store(progress.nodes > 100_000, Ordering::Relaxed);
    let watch = Watch::default().stop(&stop).progress(&report);
    let solution =
        solver().solve_with(&gems(), &Budget::nodes(u64::MAX).threads(1), &watch).unwrap();
    assert!(solution.nodes < 150_000 && verified(&solution.replay).is_over());
    assert!(solution.score >= solver().solve(&gems(), &Budget::width(64)).unwrap().score * 9 / 10);
}

#[test]
fn a_cap_on_memory_narrows_the_beam() {
    let widest = AtomicUsize::new(0);
    let report = |progress: &Progress| _ = widest.fetch_max(progress.width, Ordering::Relaxed);
    let budget = Budget::width(usize::MAX).memory(4 << 20);
    solver().solve_with(&gems(), &budget, &Watch::default().progress(&report)).unwrap();
    assert!((100..4000).contains(&widest.into_inner()));
}

#[test]
fn a_graph_marks_the_best_line_among_the_moves_explored() {
    let solution =
        solver().solve_with(&gems(), &Budget::width(8), &Watch::default().graph(true)).unwrap();
    let dot = solution.graph.unwrap();
    let arrows = || dot.lines().filter(|line| line.contains("->"));
    assert!(dot.starts_with("digraph") && arrows().count() > 100);
    assert_eq!(arrows().filter(|line| line.contains("color=red")).count(), solution.inputs.len());
}

#[test]
fn other_advice_can_take_the_place_of_a_games_own() {
    let solution =
        Solver::new().advised::<Gems, ByScore>().solve(&gems(), &Budget::width(1)).unwrap();
    let mut session = crate::games().resume(&gems()).unwrap();
    let mut score_after = |input: &String| {
        session.apply(input).unwrap();
        (session.score(), session.undo()).0
    };
    let best =
        crate::games().resume(&gems()).unwrap().legal(None).iter().map(&mut score_after).max();
    assert_eq!(Some(score_after(&solution.inputs[0])), best);
}

/// Values the score, in one niche that keeps a tenth of the width.
struct Narrow;

impl Advice<Gems> for Narrow {
    fn plans(_: &Gems, _: &<Gems as Game>::State, _: Sight) -> Vec<Self> {
        vec![Self]
    }

    fn width(&self, _: u8, width: usize) -> usize {
        width / 10
    }
}

#[test]
fn a_niche_keeps_only_the_width_that_its_advice_gives_it() {
    let solve = |solver: Solver, width| solver.solve(&gems(), &Budget::width(width)).unwrap();
    let narrow = solve(Solver::new().advised::<Gems, Narrow>(), 70);
    let plain = solve(Solver::new().advised::<Gems, ByScore>(), 7);
    assert_eq!(narrow.replay, plain.replay);
}
