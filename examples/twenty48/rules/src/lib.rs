//! 2048: slide the tiles, and merge equal ones. `docs/your-own-game.md` explains it step by step.

mod advice;
mod direction;
mod event;
mod rules;
mod text;

pub use direction::Direction;
pub use event::Event;
pub use rules::{State, Twenty48};
