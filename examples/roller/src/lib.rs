//! Roller: a ball rolls until it hits a wall, and paints the floor. Paint all of it in the moves allowed.
//!
//! It is an example of a game with a goal and a pack of levels: see `docs/your-own-game.md`.

mod carve;
mod rules;
mod text;
mod way;

pub use rules::{Roller, State};
pub use way::Way;
