use playproof::{Budget, ByScore, Registry, Replay, Seed, Session, Solver, Verifier, conformance};
use twenty48::{Direction, Twenty48};

#[test]
fn the_game_keeps_the_laws() {
    conformance::check::<Twenty48>();
}

fn typed(position: &str) -> Session<Twenty48> {
    Session::new(None, Seed::from_text("test"), Some(position)).unwrap()
}

#[test]
fn a_tile_merges_once_in_a_move() {
    let mut session = typed("2,2,2,2/4,4,8,./.,.,.,./.,.,.,.");
    session.apply(Direction::Left, &mut ()).unwrap();
    let tiles = session.state().tiles;
    assert_eq!([tiles[0], tiles[1], tiles[4], tiles[5]], [4, 4, 8, 8]);
    assert_eq!(session.score(), 16);
}

#[test]
fn of_three_equal_tiles_the_two_nearest_the_wall_merge() {
    let mut session = typed("8,.,.,./8,.,.,./8,.,.,./.,.,.,.");
    session.apply(Direction::Down, &mut ()).unwrap();
    assert_eq!([session.state().tiles[8], session.state().tiles[12]], [8, 16]);
}

#[test]
fn a_stuck_game_is_over_and_won_if_it_has_the_goal() {
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,1024").won(), Some(false));
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,4,2048").won(), Some(true));
    assert_eq!(typed("2,4,2,4/4,2,4,2/2,4,2,4/4,2,2,2048").won(), None);
}

#[test]
fn a_wrong_position_names_its_row() {
    let position = "2,.,.,./.,3,.,./.,.,.,./.,.,.,.";
    let error =
        Session::<Twenty48>::new(None, Seed::from_text("test"), Some(position)).unwrap_err();
    assert_eq!(error.to_string(), "row 2: `3` is no tile");
}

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
