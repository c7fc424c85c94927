//! What a move reports.

use playproof_engine::{Cell, Tally, serde::Serialize};

/// One thing that happened to one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(crate = "playproof_engine::serde", tag = "type", rename_all = "snake_case")]
pub enum Event {
    Slide { from: Cell, to: Cell, tile: u32 },
    Merge { cell: Cell, tile: u32 },
    Spawn { cell: Cell, tile: u32 },
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match *self {
            Self::Merge { tile, .. } => tile.into(),
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        if let Self::Merge { tile, .. } = *self {
            each("merges", Tally::Add(1));
            each("largest_tile", Tally::Max(tile.into()));
        }
    }
}
