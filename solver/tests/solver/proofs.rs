use crate::{session, solver, verified};
use playproof_engine::{Game, Seed, Session, Stream};
use playproof_games::{Carp, Gems, Halibut, Molly, SameGame};
use playproof_solver::{Budget, Watch};
use proptest::{prelude::*, test_runner::RngSeed};

/// The best final score, by trying every game there is.
fn brute_force<G: Game>(game: &G, state: &G::State, stream: &mut Stream) -> i64 {
    let mut best = game.is_over(state).then(|| game.score(state));
    game.inputs(state, 0, |input| {
        let mut after = state.clone();
        game.apply(&mut after, input, 0, &mut stream.dice_at_turn(game.turn(state)), &mut ())
            .unwrap();
        best = best.max(Some(brute_force(game, &after, stream)));
    });
    best.unwrap()
}

/// A narrow search claims nothing false, and a wide one proves the true best.
fn agrees_with_brute_force<G: Game>(session: &Session<G>) {
    let best =
        brute_force(session.game(), session.state(), &mut Stream::new(G::ID, session.seed()));
    for width in [1, 3, 100_000] {
        let solution = solver().solve(&session.replay(), &Budget::width(width).threads(1)).unwrap();
        assert!(solution.optimal || width < 100_000, "{:?} was not proved", session.replay());
        assert!(verified(&solution.replay).score() <= best);
        if solution.optimal {
            assert_eq!(
                (solution.score, solution.estimate.low, solution.estimate.high),
                (best, best, best)
            );
        }
    }
}

/// A dealt board, with its turn put forward.
fn endgame<G: Game>(seed: [u8; 16], turn: u32) -> Session<G> {
    let (mode, seed) = (G::MODES.last().map(|mode| mode.0), Seed::from_bytes(seed));
    let position = Session::<G>::deal(mode, seed)
        .unwrap()
        .position()
        .replace("turn=0", &format!("turn={turn}"));
    Session::new(mode, seed, Some(&position.replace("banked=0", "banked=20000"))).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn small_boards_are_solved_exactly(boards in prop::collection::vec("([1-3]{5}/){3}[1-3]{5}", 8)) {
        for board in boards {
            agrees_with_brute_force(&Session::<SameGame>::new(None, Seed::from_text("any"), Some(&board)).unwrap());
        }
    }

    #[test]
    fn endgames_are_solved_exactly(seed: [u8; 16]) {
        agrees_with_brute_force(&endgame::<Gems>(seed, 17));
        agrees_with_brute_force(&endgame::<Halibut>(seed, 198));
        agrees_with_brute_force(&endgame::<Carp>(seed, 397));
        agrees_with_brute_force(&endgame::<Molly>(seed, 97));
    }
}

#[test]
fn nothing_is_proved_where_the_rules_read_the_time() {
    let position = session("eighty-eight", None, "late", None)
        .position()
        .replace("clock=300000", "clock=1000");
    let from = session("eighty-eight", None, "late", Some(&position)).replay();
    let solution = solver().solve(&from, &Budget::width(100_000)).unwrap();
    assert_eq!((solution.inputs.len(), solution.optimal), (1, false));
}

#[test]
fn a_proofs_graph_has_one_node_for_a_position_reached_in_two_ways() {
    let from = session("samegame", None, "any", Some("123/124")).replay();
    let solution =
        solver().solve_with(&from, &Budget::default(), &Watch::default().graph(true)).unwrap();
    let dot = solution.graph.unwrap();
    let (arrows, spots) = (dot.matches("->").count(), dot.matches("turn").count());
    assert_eq!((solution.optimal, arrows, spots), (true, 4, 3), "{dot}");
}
