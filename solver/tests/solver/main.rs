//! The solver, on the built-in games.

mod annealing;
mod bots;
mod estimates;
mod hints;
mod marks;
mod proofs;
mod reasons;
mod reviews;
mod solving;
mod wins;

use playproof_engine::{AnySession, Games, Seed, Start};
use playproof_solver::{Bot, BotGame, Budget, Place, Simulation, Solver};
use playproof_verifier::Verified;
use std::ops::ControlFlow;

fn solver() -> Solver {
    playproof_stock::catalogs().solver
}

fn games() -> Games {
    playproof_stock::catalogs().games
}

fn verified(replay: &playproof_engine::Replay) -> Verified {
    playproof_stock::catalogs().verifier.verify(replay.clone()).unwrap()
}

fn session(
    game: &str,
    mode: Option<&str>,
    seed: &str,
    position: Option<&str>,
) -> Box<dyn AnySession> {
    let mut start = Start::new(game, Seed::from_text(seed));
    (start.mode, start.position) = (mode.map(Into::into), position.map(Into::into));
    games().start(&start).unwrap()
}

/// A dealt game in the last mode of each game, which has all of its rules.
fn one_of_each(seed: &str) -> Vec<Box<dyn AnySession>> {
    games().iter().map(|info| session(info.game, info.modes.last().copied(), seed, None)).collect()
}

fn place_of(session: &dyn AnySession) -> Place {
    let mut place = Place::new(session.info().game, session.position());
    place.mode = Some(session.mode().into());
    place
}

fn play(game: &str, bots: &[Bot], count: u64, budget: &Budget) -> Vec<BotGame> {
    let mut played = Vec::new();
    let keep = |game| {
        played.push(game);
        ControlFlow::Continue(())
    };
    solver().simulate(&Simulation::new(game, "bots", bots.to_vec(), count), budget, keep).unwrap();
    played
}
