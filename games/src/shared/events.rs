//! Parts of events that mean the same in every game.

use playproof_engine::Cell;
use serde::Serialize;

/// A piece went from one cell to another. The moves of one event happen at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Moved {
    pub from: Cell,
    pub to: Cell,
}

/// A piece on a cell, spelled as in position text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Placed {
    pub cell: Cell,
    pub piece: String,
}
