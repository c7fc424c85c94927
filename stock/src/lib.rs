//! The built-in games, compiled once with their verifier and solver.
//!
//! A game's loops are compiled in the crate that registers it. So programs and tests that take the games
//! from here share that work, and need not be optimised themselves.

use playproof_api::Catalogs;

/// The catalogs of the six built-in games.
pub fn catalogs() -> Catalogs {
    playproof_games::all(Catalogs::new())
}
