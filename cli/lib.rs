//! Playproof's commands, for any set of games.
//!
//! A program of one line has every command, for the games that it adds:
//!
//! ```no_run
//! use playproof::{App, games::Gems};
//!
//! fn main() -> std::process::ExitCode {
//!     App::new().game::<Gems>().run()
//! }
//! ```
//!
//! A game is a type that implements [`engine::Game`]. The libraries behind the commands are
//! re-exported, so this crate is the only dependency that such a program needs.

// What the commands share.
mod app;
mod args;
mod command;
mod error;
mod io;
mod view;

// One file a command: it reads its arguments, calls a library, and prints.
mod convert;
mod hint;
mod inspect;
mod list_games;
mod play;
mod record;
mod review;
mod simulate;
mod solve;
mod verify;

#[cfg(feature = "server")]
mod server;

pub use app::App;
pub use playproof_engine as engine;
pub use playproof_games as games;
pub use playproof_solver as solver;
pub use playproof_verifier as verifier;
