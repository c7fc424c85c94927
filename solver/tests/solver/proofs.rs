use crate::{session, solver, verified};
use playproof_engine::{Chance, Game, Seed, Session, Stream};
use playproof_games::{Carp, Gems, Halibut, Molly, SameGame};
use playproof_solver::{Budget, Grade, Hint, Place, Watch};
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
                (best, best, Some(best))
            );
        }
    }
    let hints =
        solver().peek(&session.replay(), &Budget::default().threads(1), usize::MAX).unwrap();
    are_true(session, &hints);
}

/// There is a hint for every input, with its true value and a line that makes it.
fn are_true<G: Game>(session: &Session<G>, hints: &[Hint]) {
    assert_eq!(hints.len(), session.legal(None).len());
    for hint in hints {
        let (mut session, mut stream) = (session.clone(), Stream::new(G::ID, session.seed()));
        let mut best = None;
        for input in &hint.line {
            session.apply(input.parse::<G::Input>().unwrap(), &mut ()).unwrap();
            best.get_or_insert_with(|| brute_force(session.game(), session.state(), &mut stream));
        }
        assert_eq!((hint.value, hint.exact), (best.unwrap() as f64, true), "{hint:?}");
        assert_eq!((session.is_over(), Some(session.score())), (true, best));
    }
}

fn board(position: &str) -> Session<SameGame> {
    Session::new(None, Seed::from_text("any"), Some(position)).unwrap()
}

fn default_hints(session: &Session<SameGame>) -> Vec<Hint> {
    solver()
        .hint(&Place::new("samegame", session.position()), &Budget::default(), usize::MAX)
        .unwrap()
}

/// A best game loses nothing, and the losses of a random one add up to just what it fell short by.
fn is_reviewed_truly(start: &Session<SameGame>) {
    let best = solver().solve(&start.replay(), &Budget::nodes(1_000_000).threads(1)).unwrap();
    let review = solver().review(&best.replay, &Budget::default().threads(1)).unwrap();
    assert!(best.optimal && review.accuracy == Some(100.0), "{review:?}");
    for rated in &review.moves {
        assert_eq!((rated.loss, rated.grade, rated.exact), (0.0, Some(Grade::Best), true));
    }

    let random = played_at_random(start.clone());
    let review = solver().review(&random.replay(), &Budget::default().threads(1)).unwrap();
    let lost: f64 = review.moves.iter().map(|rated| rated.loss).sum();
    assert_eq!(lost, (best.score - random.score()) as f64);
    assert_eq!(review.accuracy == Some(100.0), lost == 0.0);
}

fn played_at_random(mut session: Session<SameGame>) -> Session<SameGame> {
    let mut dice = Stream::imagined(session.position().as_bytes()).dice(0);
    while !session.is_over() {
        let legal = session.legal(None);
        session.apply(legal[dice.below(legal.len() as u32) as usize], &mut ()).unwrap();
    }
    session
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
            let session = self::board(&board);
            agrees_with_brute_force(&session);
            are_true(&session, &default_hints(&session));
            is_reviewed_truly(&session);
        }
    }

    #[test]
    fn the_endings_of_dealt_boards_have_true_hints_and_reviews(seeds: [[u8; 16]; 4]) {
        for seed in seeds {
            let mut game = played_at_random(Session::deal(None, Seed::from_bytes(seed)).unwrap());
            game.seek(game.cursor() - 5);
            let ending = board(&game.position());
            are_true(&ending, &default_hints(&ending));
            is_reviewed_truly(&ending);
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

/// The last rows of a board of 15 by 15.
fn low_board(rows: &str, fields: &str) -> Session<SameGame> {
    let empty = ".............../".repeat(15 - rows.split('/').count());
    board(&format!("{empty}{rows} {fields}"))
}

#[test]
fn a_proved_game_is_not_marked_down_for_its_order_of_moves() {
    is_reviewed_truly(&board("232312/132231/233332/123311/322231/212333"));
    is_reviewed_truly(&board("3334/1331/4123/3233"));
}

#[test]
fn each_move_of_an_ending_has_its_true_value() {
    let ending = low_board(".3....4..2...../.3..522.23...../3544224323.....", "turn=61 score=2082");
    let hints = default_hints(&ending);
    let value = |input| hints.iter().find(|hint| hint.input == input).unwrap().value;
    assert_eq!((value("f14"), value("i14")), (3091.0, 2102.0));
    are_true(&ending, &hints);
    is_reviewed_truly(&ending);
}

#[test]
fn a_hint_is_exact_under_just_the_budgets_with_which_solve_proves() {
    let start = low_board(
        "....5........../....1.2......../5..4112......../13.12422...1.../14211111..51..1/21111351..21..1/\
         111311521115.11/115333141511111/113112451311112/421115143153145",
        "turn=49 score=48",
    );
    let proved = [1000, 30_000, 60_000, 100_000].map(|nodes| {
        let budget = Budget::nodes(nodes).threads(1);
        let optimal = solver().solve(&start.replay(), &budget).unwrap().optimal;
        let hints = solver().hint(&Place::new("samegame", start.position()), &budget, 99).unwrap();
        assert!(hints.iter().all(|hint| hint.exact == optimal), "{nodes}");
        optimal
    });
    assert_eq!(proved, [false, false, false, true]);

    let mut session = start;
    while let Some(best) = default_hints(&session).first() {
        session.apply(best.input.parse::<<SameGame as Game>::Input>().unwrap(), &mut ()).unwrap();
    }
    assert_eq!(session.score(), 779);
}

#[test]
fn a_fair_hint_is_exact_only_where_no_draw_can_come() {
    let exact = |game, position: &str| {
        let hints = solver().hint(&Place::new(game, position), &Budget::nodes(5000), 99).unwrap();
        hints.iter().map(|hint| hint.exact).collect::<Vec<_>>()
    };
    assert_eq!(exact("gems", "GBY/RGG/BYR turn=19"), [false]);
    let quiet = "rygbpo/ygbpro/bproyg/roygbp/ygbpro/bproyg turn=398 left=1 queue=sofa";
    assert_eq!(exact("carp", quiet), [true; 24]);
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
    let (edges, nodes) = (dot.matches("->").count(), dot.matches("turn").count());
    assert_eq!((solution.optimal, edges, nodes), (true, 4, 3), "{dot}");
}

#[test]
fn nothing_is_proved_of_a_timed_game_even_at_its_end() {
    let start = session("eighty-eight", None, "a", None).replay();
    let whole = solver().solve(&start, &Budget::nodes(100).threads(1)).unwrap();
    let mut game = Session::<playproof_games::EightyEight>::resume(&whole.replay).unwrap();
    for left in 1..=3 {
        game.seek(whole.inputs.len() - left);
        let budget = Budget::nodes(5000).threads(1);
        let solution = solver().solve(&game.replay(), &budget).unwrap();
        assert!(
            !solution.optimal && solution.score >= whole.score && !solution.inputs.is_empty(),
            "{solution:?}"
        );
        assert!(solver().peek(&game.replay(), &budget, 3).unwrap().iter().all(|hint| !hint.exact));
    }
}
