//! Playproof's commands and server, for games of your own.
//!
//! Implement [`Game`], and a program of one line plays it, verifies it, solves it and holds contests
//! in it:
//!
//! ```no_run
//! # use playproof_games::Gems as MyGame;
//! fn main() -> std::process::ExitCode {
//!     playproof_cli::App::new().game::<MyGame>().run()
//! }
//! ```
//!
//! The engine, the verifier and the solver are all here too, for a program of your own.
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
mod calibrate;
mod completions;
mod convert;
mod env;
mod hint;
mod inspect;
mod levels;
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

/// Reading and printing positions, and reading boards and move lists as people type them.
pub mod text {
    pub use playproof_api::typed::{
        Listed, TypedBoard, decode, read_boards, read_inputs, read_position,
    };
    pub use playproof_engine::text::*;
}
