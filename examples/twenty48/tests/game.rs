use playproof_cli::{Budget, ByScore, Registry, Replay, Seed, Session, Solver, Verifier};
use twenty48_rules::Twenty48;

#[test]
fn a_released_replay_keeps_its_score() {
    let verifier = Verifier::new().game::<Twenty48>();
    let replay = Replay::from_code(include_str!("released.code")).unwrap();
    assert_eq!(verifier.verify(replay).unwrap().score(), 1952);
}

fn largest_tile(solver: &Solver, seed: &str, budget: &Budget) -> u32 {
    let start = Session::<Twenty48>::deal(None, Seed::from_text(seed)).unwrap();
    let solution = solver.solve(&start.replay(), budget).unwrap();
    let end = Session::<Twenty48>::resume(&solution.replay).unwrap();
    end.state().tiles.into_iter().max().unwrap()
}

#[test]
fn the_solver_reaches_2048() {
    let solver = Solver::new().game::<Twenty48>();
    for seed in ["one", "two", "three"] {
        assert!(largest_tile(&solver, seed, &Budget::nodes(300_000)) >= 2048, "{seed}");
    }
}

#[test]
fn in_a_narrow_beam_the_score_alone_is_weaker_advice() {
    let advised = Solver::new().game::<Twenty48>();
    let by_score = Solver::new().advised::<Twenty48, ByScore>();
    for seed in ["one", "two", "three"] {
        let tile = |solver| largest_tile(solver, seed, &Budget::width(1));
        assert!(tile(&by_score) < tile(&advised), "{seed}");
    }
}
