//! A puzzle engine in which a score is something that anyone can check.
//!
//! Implement [`Game`], and a program of one line plays it, verifies it, solves it and holds contests
//! in it:
//!
//! ```no_run
//! # use playproof::games::Gems as MyGame;
//! fn main() -> std::process::ExitCode {
//!     playproof::App::new().game::<MyGame>().run()
//! }
//! ```
//!
//! The engine, the verifier and the solver are all here too, for a program of your own:
//!
//! ```
//! use playproof::{Budget, Registry, Seed, Session, Solver, Verifier, games::Gems};
//!
//! let mut session = Session::<Gems>::deal(None, Seed::from_text("demo"))?;
//! session.apply(session.legal(None)[0], &mut ())?;
//!
//! let solution = Solver::new().game::<Gems>().solve(&session.replay(), &Budget::width(10))?;
//! let verified = Verifier::new().game::<Gems>().verify(solution.replay)?;
//! assert!(verified.is_over() && verified.score() > session.score());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`], [`Input`], [`Event`], [`Chance`], [`text`] and [`Board`] |
//! | Test it | [`conformance`] |
//! | Guide the search | [`Advice`] |
//! | Play | [`Session`], or [`Games`] for a game that is named at run time |
//! | Check a score | [`Replay`] and [`Verifier`] |
//! | Solve, hint, review and simulate | [`Solver`] and [`Budget`] |
//!
//! `docs/your-own-game.md`, in the source, builds 2048 step by step.
//!
//! # Features
//!
//! `server`, on by default, is the contest server and the commands that speak to one. Without it
//! there is no HTTP, TLS or database to build.

// What the commands share.
mod app;
mod args;
mod command;
mod error;
mod io;
mod view;

// One file a command: it reads its arguments, calls a library, and prints.
mod completions;
mod convert;
mod env;
mod hint;
mod inspect;
mod list_games;
mod play;
mod record;
mod report;
mod review;
mod simulate;
mod solve;
mod verify;

#[cfg(feature = "server")]
mod server;

pub use app::App;
pub use playproof_engine::*;
pub use playproof_solver::*;
pub use playproof_verifier::*;

/// The built-in games.
pub mod games {
    pub use playproof_games::*;
}

/// For the `Serialize` of an [`Event`], with `#[serde(crate = "playproof::serde")]`.
#[doc(no_inline)]
pub use serde;
