//! Playproof's built-in games, written on the engine's public API alone.
//!
//! ```
//! use playproof_engine::{Games, Seed, Start};
//!
//! let games = playproof_games::all(Games::new());
//! let mut start = Start::new("gems", Seed::from_text("s3"));
//! start.position = Some("GBY/RGG/BYR".into());
//! let mut session = games.start(&start)?;
//! session.apply("a1-a2")?;
//! assert_eq!(session.position(), "PYR/RBY/BYR turn=1 score=30");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game's state, inputs and events are reached through its [`Game`](playproof_engine::Game)
//! implementation, as text and JSON. Their layout is free to change.

mod carp;
mod eighty_eight;
mod gems;
mod halibut;
mod molly;
mod samegame;
mod shared;

pub use carp::Carp;
pub use eighty_eight::EightyEight;
pub use gems::Gems;
pub use halibut::Halibut;
pub use molly::Molly;
pub use samegame::SameGame;

use playproof_engine::Registry;

/// Adds every built-in game to a registry.
#[rustfmt::skip]
pub fn all<R: Registry>(registry: R) -> R {
    registry
        .game::<Gems>()
        .game::<SameGame>()
        .game::<Halibut>()
        .game::<Carp>()
        .game::<Molly>()
        .game::<EightyEight>()
}
