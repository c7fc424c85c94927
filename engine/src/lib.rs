//! The deterministic core of Playproof: the traits that a game implements, and the sessions and
//! replays that follow from them.
//!
//! A game is a [`Seed`] and a list of inputs. [`Game`] is the rules, as pure functions; a
//! [`Session`] folds inputs over them and writes a [`Replay`].
//!
//! ```
//! use playproof_engine::{Chance, Seed, Stream};
//!
//! // Every turn has a generator of its own, the same on every machine.
//! let seed = Seed::from_text("demo");
//! let roll = |turn| Stream::new("dice", seed).dice(turn).below(1_000_000);
//! assert_eq!(roll(3), roll(3));
//! assert_ne!(roll(3), roll(4));
//! ```
//!
//! Nothing here does I/O, reads a clock, starts a thread or depends on the size of `usize`.

mod advice;
mod any_session;
mod board;
mod catalog;
mod cell;
mod chance;
pub mod conformance;
mod event;
mod game;
mod games;
pub mod limits;
mod replay;
mod retrace;
mod run;
mod seed;
mod session;
pub mod text;

pub use advice::{Advice, ByScore, Child, Growth, Outlook, Parent, Sight};
pub use any_session::{AnySession, Played};
pub use board::{Board, Colour, Tile};
pub use catalog::{Catalog, Entry, GameInfo, Registry, Unknown};
pub use cell::Cell;
pub use chance::{Chance, Dice, Stream, Watched};
pub use event::{Event, Sink, Tallies, Tally};
pub use game::{Clock, Game, Illegal, Input, Millis, Outcome};
pub use games::{Games, Start, StartError};
pub use replay::{JsonReplay, ReadError, Replay};
pub use retrace::Retraced;
pub use run::{Move, Run, Step};
pub use seed::Seed;
pub use session::Session;
pub use text::TextError;
