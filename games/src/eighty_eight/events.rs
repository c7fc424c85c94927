//! What an input of Eighty-Eight reports.

use super::{
    State,
    board::Board,
    edges::Edges,
    sets::{Kind, Scoring, Sets},
    timers::Timers,
};
use crate::shared::{
    bits::ones,
    events::{Moved, Placed},
    grid8::{self, Way},
};
use playproof_engine::{Cell, Millis, Tally};
use serde::Serialize;

/// `docs/games/eighty-eight.md` gives the meaning of each, and their order.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Time { time: Millis, clock: Millis, meter: u32, round: Millis },
    RoundEnd,
    End,
    Bounce { cells: [Cell; 2] },
    Swap { cells: [Cell; 2] },
    Use(Placed),
    Miss { cells: [Cell; 2] },
    Undo { swaps: Vec<[Cell; 2]> },
    Clear { wave: u32, points: i64, sets: Vec<Scored>, blocks: u32, cells: Vec<Cell> },
    Strike { cell: Cell },
    Slide { edge: &'static str, moves: Vec<Moved> },
    Refill { pieces: Vec<Arrived> },
    Edges { edges: [String; 4] },
    Shuffle { pieces: Vec<Placed> },
    Checkerboard { pieces: Vec<Placed> },
    Add(Placed),
    RoundBegin,
    Settle(Settled),
}

#[derive(Clone, Debug, Serialize)]
pub struct Scored {
    pub kind: Kind,
    pub cells: Vec<Cell>,
    halves: u32,
    points: i64,
}

/// A new block, and the edge that it came from.
#[derive(Clone, Debug, Serialize)]
pub struct Arrived {
    #[serde(flatten)]
    placed: Placed,
    edge: &'static str,
}

/// A move's totals, and the fields that it has left.
#[derive(Clone, Debug, Serialize)]
pub struct Settled {
    waves: u32,
    gain: i64,
    wait: Millis,
    meter: u32,
    round: Millis,
    lock: u8,
    fives: u8,
    stasis: u8,
    moved: Vec<[Cell; 2]>,
    held: Vec<Cell>,
}

pub fn placed(board: &Board, index: u32) -> Placed {
    Placed { cell: grid8::cell(index), piece: board.get(index).to_string() }
}

/// All blocks of a board.
pub fn pieces(board: &Board) -> Vec<Placed> {
    ones(board.blocks()).map(|index| placed(board, index)).collect()
}

impl Event {
    pub(super) fn time(Timers { time, clock, meter, round, .. }: Timers) -> Self {
        Self::Time { time, clock, meter, round }
    }

    pub(super) fn clear(
        wave: u32,
        sets: &Sets,
        scoring: &Scoring,
        before: &Board,
        holes: u64,
    ) -> Self {
        let scored = sets.list().map(|set| Scored {
            kind: set.kind,
            cells: grid8::cells(set.cells),
            halves: scoring.halves(set),
            points: scoring.points(set),
        });
        let mut sets: Vec<Scored> = scored.collect();
        sets.sort_by_key(|set| (set.cells[0], set.kind as u8));
        Self::Clear {
            wave,
            points: sets.iter().map(|set| set.points).sum(),
            sets,
            blocks: (holes & before.blocks()).count_ones(),
            cells: grid8::cells(holes),
        }
    }

    /// Each piece is pushed from the edge by as many cells as the edge has `holes` beyond it.
    pub(super) fn slide(board: &Board, holes: u64, edge: Way) -> Self {
        let away = edge.opposite();
        let pushed = |from: u32| {
            let beyond = (1..8).filter(|&by| away.shift(1 << from, by) & holes != 0).count() as u32;
            let to = (beyond > 0).then(|| away.shift(1 << from, beyond).trailing_zeros())?;
            Some(Moved { from: grid8::cell(from), to: grid8::cell(to) })
        };
        let moves = ones(!board.holes()).filter_map(pushed).collect();
        Self::Slide { edge: Edges::NAMES[edge as usize], moves }
    }

    pub(super) fn refill(slid: &Board, filled: &Board) -> Self {
        let arrived = |index| Arrived {
            placed: placed(filled, index),
            edge: Edges::NAMES[slid.get(index).edge()],
        };
        Self::Refill { pieces: ones(slid.holes()).map(arrived).collect() }
    }

    pub(super) fn edges(edges: &Edges) -> Self {
        Self::Edges { edges: edges.as_blocks().map(|edge| edge.to_string()) }
    }

    pub(super) fn settle(state: &State, waves: u32, gain: i64) -> Self {
        let State { lock, fives, stasis, timers: Timers { wait, meter, round, .. }, .. } = *state;
        let moved = state.moved.iter().flatten().map(|swap| swap.cells()).collect();
        let held = grid8::cells(state.held());
        Self::Settle(Settled { waves, gain, wait, meter, round, lock, fives, stasis, moved, held })
    }
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Clear { points, .. } => *points,
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        match self {
            Self::Use(_) => each("power_ups_used", Tally::Add(1)),
            Self::Strike { .. } => each("nuggets_struck", Tally::Add(1)),
            Self::Clear { blocks, .. } => each("blocks_removed", Tally::Add((*blocks).into())),
            Self::RoundBegin => each("bonus_rounds", Tally::Add(1)),
            Self::Settle(Settled { waves, gain, .. }) => {
                each("best_move", Tally::Max(*gain));
                each("most_waves", Tally::Max((*waves).into()));
            }
            _ => {}
        }
    }
}
