//! The deterministic core of Playproof: the traits that a game implements, and the sessions and
//! replays that follow from them.
//!
//! A game is a [`Seed`] and a list of inputs. [`Game`] is the rules, as pure functions; a
//! [`Session`] folds inputs over them and writes a [`Replay`].
//!
//! ```
//! use playproof_engine::{Replay, Seed, Session};
//! use playproof_games::Gems;
//!
//! let mut session = Session::<Gems>::deal(None, Seed::from_text("demo"))?;
//! while let Some(&input) = session.legal(None).first() {
//!     session.apply(input, &mut ())?;
//! }
//!
//! // One line of text holds the whole game, and leads to the same end on any machine.
//! let code = session.replay().to_code();
//! let again = Session::<Gems>::resume(&Replay::from_code(&code)?)?;
//! assert_eq!(again.position(), session.position());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`], [`Input`], [`Event`], [`Chance`], [`text`] and [`Board`] |
//! | Test it | [`conformance`] |
//! | Guide the search | [`Advice`], [`Game::progress`] and [`Reorder`] |
//! | Show it to a program that learns | [`Game::observe`] and [`Observer`] |
//! | Play a game that is known when compiling | [`Session`] |
//! | Play one that is named at run time | [`Games`] and [`AnySession`] |
//!
//! Nothing here does I/O or depends on the size of `usize`, and only [`conformance::check`] waits
//! or starts a thread.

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
mod observation;
mod playback;
mod reorder;
mod replay;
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
pub use observation::{Layout, NumberBits, ObserveError, Observer, PlaneGroup};
pub use playback::Playback;
pub use reorder::{ByInput, Made, Reorder};
pub use replay::{Claim, JsonReplay, ReadError, Replay};
pub use run::{Move, Run, Step};
pub use seed::Seed;
pub use session::Session;
pub use text::TextError;

/// For the `Serialize` of an [`Event`], with `#[serde(crate = "playproof_engine::serde")]`.
#[doc(no_inline)]
pub use serde;
