//! What a move of gems reports.

use super::{
    board::{Board, Lines, Runs},
    specials::Effects,
};
use crate::shared::{
    bits::ones,
    events::{Moved, Placed},
    grid8,
};
use playproof_engine::{Cell, Tally};
use serde::Serialize;

/// A move is a `Bounce`, or a `Swap` and then `Clear`, `Fall` and `Refill` for each step.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Swap {
        cells: [Cell; 2],
    },
    Bounce {
        cells: [Cell; 2],
    },
    /// `cells` are cleared, then the `earned` gems appear. All points are after doubling.
    Clear {
        step: u32,
        points: u32,
        runs: Vec<Run>,
        blast_points: u32,
        cells: Vec<Cell>,
        fired: Vec<Placed>,
        earned: Vec<Placed>,
    },
    Fall {
        moves: Vec<Moved>,
    },
    Refill {
        pieces: Vec<Placed>,
    },
    Reshuffle {
        pieces: Vec<Placed>,
    },
    Deal {
        pieces: Vec<Placed>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Run {
    cells: Vec<Cell>,
    points: u32,
}

fn each_run<const STEP: u32>(lines: Lines<STEP>, factor: u32) -> impl Iterator<Item = Run> {
    lines
        .each()
        .map(move |run| Run { cells: grid8::cells(run.cells()), points: factor * run.points() })
}

pub fn pieces(board: &Board, cells: u64) -> Vec<Placed> {
    ones(cells)
        .map(|index| Placed { cell: grid8::cell(index), piece: board.get(index).to_string() })
        .collect()
}

impl Event {
    pub(super) fn clear(
        step: u32,
        factor: u32,
        board: &Board,
        runs: Runs,
        effects: &Effects,
    ) -> Self {
        let mut after = *board;
        effects.clear_and_earn::<true>(&mut after);
        let blast_points = factor * effects.blast_points(runs);
        Self::Clear {
            step,
            points: factor * runs.points() + blast_points,
            runs: each_run(runs.across, factor).chain(each_run(runs.down, factor)).collect(),
            blast_points,
            cells: grid8::cells(effects.marked),
            fired: pieces(board, effects.fired),
            earned: pieces(&after, effects.earned()),
        }
    }
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Clear { points, .. } => (*points).into(),
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        if let Self::Clear { step, cells, earned, .. } = self {
            each("longest_cascade", Tally::Max((*step).into()));
            each("gems_cleared", Tally::Add(cells.len() as i64));
            if !earned.is_empty() {
                each("special_gems_earned", Tally::Add(earned.len() as i64));
            }
        }
    }
}
