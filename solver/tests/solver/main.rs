//! The solver, on the built-in games.

mod bots;
mod hints;
mod proofs;
mod solving;

use playproof_engine::{AnySession, Games, Seed, Start};
use playproof_solver::{Place, Solver};
use playproof_verifier::{Verified, Verifier};

fn solver() -> Solver {
    playproof_games::all(Solver::new())
}

fn games() -> Games {
    playproof_games::all(Games::new())
}

fn verified(replay: &playproof_engine::Replay) -> Verified {
    playproof_games::all(Verifier::new()).verify(replay.clone()).unwrap()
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
