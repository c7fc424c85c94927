//! What the fuzz targets check. It is a library so that the games are compiled once for all four.

mod games;
mod replays;

pub use games::{play, position};
pub use replays::{binary, text};
