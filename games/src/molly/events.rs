//! What a move of molly reports.

use super::{MOVE_COST, State, board::Board, input::Input, planks::Plank, print};
use crate::shared::{
    bits::ones,
    events::{Moved, Placed},
    grid8,
};
use playproof_engine::{Cell, Tally};
use serde::Serialize;

/// A move begins with `Switch`, `Slide` or `Wait`, which takes a nail from every open plank, and
/// ends with `Score`. The rest come in the order of the rules' steps.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Switch {
        moves: Vec<Moved>,
    },
    Slide {
        moves: Vec<Moved>,
    },
    Wait,
    Made {
        plank: Summary,
    },
    Extended {
        plank: Summary,
        added: Vec<Cell>,
    },
    Merged {
        plank: Summary,
        added: Vec<Cell>,
    },
    Completed {
        plank: Summary,
        emptied: Vec<Cell>,
    },
    Refill {
        pieces: Vec<Placed>,
    },
    CentralAppeared {
        pieces: Vec<Placed>,
    },
    CentralDisturbed {
        switches: u8,
    },
    CentralWasted {
        percent: i8,
    },
    CentralUsed {
        percent: i8,
    },
    /// It went for nothing, from a turned plank; `plank` is what remains.
    CentralCleared {
        plank: Summary,
    },
    /// The score, worked out afresh. `points` is its change, and `gain` that of the planks' value.
    Score {
        points: i32,
        gain: i32,
        total: i32,
        percent: i32,
        score: i32,
        open: Vec<Summary>,
    },
}

/// A plank as it stands.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    cells: Vec<Cell>,
    nails: u8,
    pub(super) pieces: u32,
    bonus: u32,
    rotting: u32,
    pub(super) turned: bool,
    pub(super) value: u32,
}

impl Summary {
    pub(super) fn of(state: &State, plank: Plank) -> Self {
        let board = &state.board;
        Self {
            cells: grid8::cells(plank.0),
            nails: state.planks.nails(plank.0),
            pieces: plank.pieces(board),
            bonus: (plank.0 & board.bonus).count_ones(),
            rotting: (plank.0 & board.rotting).count_ones(),
            turned: plank.is_turned(board),
            value: plank.value(board),
        }
    }
}

pub fn pieces(board: &Board, cells: u64) -> Vec<Placed> {
    ones(cells)
        .map(|index| Placed { cell: grid8::cell(index), piece: print::piece(board, index) })
        .collect()
}

impl Event {
    /// An input that is about to be made on `board`.
    pub(super) fn input(board: &Board, input: Input) -> Self {
        if input == Input::WAIT {
            return Self::Wait;
        }
        let moved = |from, to| Moved { from, to };
        if !input.is_slide() {
            let [upper, lower] = input.cells();
            return Self::Switch { moves: vec![moved(upper, lower), moved(lower, upper)] };
        }
        let piece = input.set() & !board.bend;
        let from = grid8::cells(board.bend | piece);
        let mut to = from.clone();
        to.rotate_left(if piece < board.bend { 2 } else { 1 });
        Self::Slide { moves: from.into_iter().zip(to).map(|(from, to)| moved(from, to)).collect() }
    }

    /// A plank has just been locked, by a move made in the position `before`.
    pub(super) fn locked(before: &State, state: &State, plank: Plank) -> Self {
        let old = plank.0 & before.planks.locked();
        let (added, plank) = (grid8::cells(plank.0 & !old), Summary::of(state, plank));
        match before.planks.on(&before.board, old).count() {
            0 => Self::Made { plank },
            1 => Self::Extended { plank, added },
            _ => Self::Merged { plank, added },
        }
    }

    pub(super) fn completed(state: &State, plank: Plank, emptied: u64) -> Self {
        Self::Completed { plank: Summary::of(state, plank), emptied: grid8::cells(emptied) }
    }

    pub(super) fn score(before: &State, after: &State) -> Self {
        Self::Score {
            points: after.score() - before.score(),
            gain: after.total() - before.total() + MOVE_COST,
            total: after.total(),
            percent: after.percentage(),
            score: after.score(),
            open: after.planks.open(&after.board).map(|plank| Summary::of(after, plank)).collect(),
        }
    }
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Score { points, .. } => (*points).into(),
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        if let Self::Made { plank } | Self::Extended { plank, .. } | Self::Merged { plank, .. } =
            self
        {
            each("longest_plank", Tally::Max(plank.pieces.into()));
            each("best_plank", Tally::Max(plank.value.into()));
        }
        match self {
            Self::Made { .. } => each("planks_made", Tally::Add(1)),
            Self::Completed { .. } => each("planks_completed", Tally::Add(1)),
            Self::CentralUsed { .. } => each("central_square_used", Tally::Add(1)),
            Self::CentralWasted { .. } => each("central_square_wasted", Tally::Add(1)),
            Self::CentralCleared { .. } => each("central_square_cleared", Tally::Add(1)),
            Self::Score { gain, .. } => {
                each("value_of_planks", Tally::Add((*gain).into()));
                each("cost_of_moves", Tally::Add(MOVE_COST.into()));
            }
            _ => {}
        }
    }
}
