//! What a move of carp reports.

use super::{Clear, End, State, board::Board, roll::Roll, text};
use crate::shared::{
    bits::ones,
    events::{Moved, Placed},
    grid8,
};
use playproof_engine::{Cell, Tally};
use serde::Serialize;

/// Each bonus with the name of its tally, from 2 copies up, and from a chain's second clear on.
const MIRRORS: [(&str, &str); 3] =
    [("Reflected", "reflected"), ("Triplicate", "triplicate"), ("Fractalized", "fractalized")];
const CHAINS: [(&str, &str); 5] = [
    ("Double", "double"),
    ("Triple", "triple"),
    ("Bingo", "bingo"),
    ("Donkey", "donkey"),
    ("Vegas", "vegas"),
];

/// A move is a `Roll`; then `Clear`, `Fall`, `Refill`, `Advance` and perhaps `Freeze` for each
/// clear; then perhaps `End`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// `pieces` are the line's cubes, once they have moved and tipped.
    Roll {
        way: &'static str,
        moves: Vec<Moved>,
        pieces: Vec<Placed>,
        points: i64,
    },
    Clear {
        pattern: &'static str,
        cells: Vec<Cell>,
        corners: Vec<Cell>,
        frozen: u32,
        cube_values: u32,
        pattern_value: u32,
        copies: u32,
        chain: u32,
        bonuses: Vec<&'static str>,
        points: i64,
    },
    Fall {
        moves: Vec<Moved>,
    },
    Refill {
        pieces: Vec<Placed>,
    },
    Advance {
        left: u8,
        queue: Vec<&'static str>,
    },
    Freeze(Placed),
    End {
        reason: &'static str,
    },
}

pub fn piece(board: &Board, index: u32) -> Placed {
    Placed { cell: grid8::cell(index), piece: text::cube_text(board, index) }
}

pub fn pieces(board: &Board, cells: u64) -> Vec<Placed> {
    ones(cells).map(|index| piece(board, index)).collect()
}

/// The chain's bonus, then the mirror's.
fn bonuses(chain: u32, copies: u32) -> impl Iterator<Item = (&'static str, &'static str)> {
    let earned =
        |names: &[_], count: u32| names.iter().take(count as usize - 1).next_back().copied();
    earned(&CHAINS, chain).into_iter().chain(earned(&MIRRORS, copies))
}

impl Clear {
    /// Such as "Double" and "Reflected".
    pub(super) fn bonuses(&self) -> Vec<&'static str> {
        bonuses(self.chain, self.copies()).map(|(name, _)| name).collect()
    }
}

impl Event {
    pub(super) fn roll(after: &Board, roll: Roll) -> Self {
        let moved = |from: u32| Moved {
            from: grid8::cell(from),
            to: grid8::cell(roll.way().wrapped(1 << from).trailing_zeros()),
        };
        Self::Roll {
            way: ["left", "right", "up", "down"][roll.way() as usize],
            moves: ones(roll.cells()).map(moved).collect(),
            pieces: pieces(after, roll.cells()),
            points: -1,
        }
    }

    pub(super) fn clear(clear: &Clear) -> Self {
        Self::Clear {
            pattern: clear.pattern.name(),
            cells: grid8::cells(clear.cells),
            corners: grid8::cells(clear.corners),
            frozen: clear.frozen,
            cube_values: clear.cube_values,
            pattern_value: clear.pattern.value(),
            copies: clear.copies(),
            chain: clear.chain,
            bonuses: clear.bonuses(),
            points: clear.points(),
        }
    }

    pub(super) fn advance(state: &State) -> Self {
        let queue = state.queue().iter().map(|pattern| pattern.name()).collect();
        Self::Advance { left: state.left, queue }
    }

    pub(super) fn end(end: End) -> Self {
        let reason = match end {
            End::Finished => "finished",
            End::FrozenSolid => "frozen_solid",
            End::OutOfRolls => "out_of_rolls",
        };
        Self::End { reason }
    }
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Roll { points, .. } | Self::Clear { points, .. } => *points,
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        match *self {
            Self::Roll { .. } => each("rolls", Tally::Add(1)),
            Self::Clear { frozen, copies, chain, points, .. } => {
                each("patterns_cleared", Tally::Add(1));
                each("best_clear", Tally::Max(points));
                each("frozen_cubes_cleared", Tally::Add(frozen.into()));
                bonuses(chain, copies).for_each(|(_, tally)| each(tally, Tally::Add(1)));
            }
            Self::End { reason } => each(reason, Tally::Add(1)),
            _ => {}
        }
    }
}
