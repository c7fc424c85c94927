use crate::{games, play, solver, verified};
use playproof_engine::Seed;
use playproof_solver::{Bot, BotGame, Budget, Simulation};
use std::ops::ControlFlow;

fn total(games: &[BotGame]) -> i64 {
    games.iter().map(|game| game.score).sum()
}

#[test]
fn games_come_in_order_under_their_bots_name_on_any_number_of_threads() {
    let bots = [Bot::Random, Bot::Greedy, Bot::Fair, Bot::Peek];
    let [one, three] =
        [1, 3].map(|threads| play("gems", &bots, 4, &Budget::nodes(3000).threads(threads)));
    assert_eq!((one.len(), three.len()), (16, 16));
    for (index, (game, twin)) in one.iter().zip(&three).enumerate() {
        assert_eq!(game.replay, twin.replay);
        assert_eq!(game.seed, Seed::from_text(&format!("bots-{}", index % 4 + 1)));
        assert_eq!(game.replay.player(), Some(bots[index / 4].name()));
        assert_eq!((verified(&game.replay).score(), game.turns), (game.score, 20));
    }
}

#[test]
fn the_fair_bot_and_the_solver_beat_greedy_play_in_every_game() {
    for info in games().iter() {
        let score = |bot, nodes| total(&play(info.game, &[bot], 2, &Budget::nodes(nodes)));
        let (greedy, fair, peek) =
            (score(Bot::Greedy, 0), score(Bot::Fair, 20_000), score(Bot::Peek, 100_000));
        assert!(fair > greedy && peek > greedy, "{}: {greedy}, {fair}, {peek}", info.game);
    }
}

#[test]
fn random_and_greedy_play_score_what_the_rules_of_gems_say() {
    let mean = |bot| total(&play("gems", &[bot], 2000, &Budget::default())) / 2000;
    assert!((1340..1430).contains(&mean(Bot::Random)));
    assert!(mean(Bot::Greedy) > 1580);
}

#[test]
fn a_simulation_ends_when_it_is_told_to() {
    let mut seen = 0;
    let count = |_| {
        seen += 1;
        if seen == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    solver()
        .simulate(
            &Simulation::new("gems", "s", vec![Bot::Random], u64::MAX),
            &Budget::default().threads(2),
            count,
        )
        .unwrap();
    assert_eq!(seen, 5);
}

#[test]
fn the_fair_bot_of_molly_does_not_switch_two_pieces_back_and_forth() {
    for game in play("molly", &[Bot::Fair], 24, &Budget::nodes(8000)) {
        let inputs = games().resume(&game.replay).unwrap().inputs();
        let longest = inputs.chunk_by(|one, next| one == next).map(<[_]>::len).max();
        assert!(longest <= Some(3), "{}", inputs.join(" "));
    }
}

#[test]
fn bots_can_start_from_a_typed_position() {
    let mut simulation = Simulation::new("samegame", "typed", vec![Bot::Fair], 1);
    simulation.position = Some("1221".into());
    let mut scores = Vec::new();
    let keep = |game: BotGame| {
        scores.push(verified(&game.replay).score());
        ControlFlow::Continue(())
    };
    solver().simulate(&simulation, &Budget::default(), keep).unwrap();
    assert_eq!(scores, [1000]);
}
