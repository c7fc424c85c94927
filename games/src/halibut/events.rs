//! What a move of halibut reports.

use super::{
    State,
    board::{Board, CELLS, Piece, SIDE},
    input::{Layers, Shift, Use},
    patches::{self, Patches},
};
use crate::shared::{
    bits::ones,
    events::{Moved, Placed},
    grid8,
};
use playproof_engine::{Cell, Tally};
use serde::Serialize;

/// A move is a `Shift` or a `Button`, and then `Clear`, `Fall`, `Pull` and `Refill` for each wave.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Shift {
        layer: Layers,
        line: char,
        distance: u8,
        moves: Vec<Moved>,
        cost: i32,
    },
    /// The button's `cell` becomes a hole, and the changed `pieces` replace what was there.
    Button {
        cell: Cell,
        from: char,
        to: char,
        pieces: Vec<Placed>,
        cost: i32,
    },
    /// `points` is what the wave scores, and `cleared` the progress after it.
    Clear {
        wave: u32,
        points: u32,
        factor: u32,
        patches: Vec<Patch>,
        cells: Vec<Cell>,
        cleared: u8,
    },
    Fall {
        moves: Vec<Moved>,
    },
    Pull {
        moves: Vec<Moved>,
    },
    Refill {
        pieces: Vec<Placed>,
    },
}

/// Its `points` are those of its size, before any factor.
#[derive(Clone, Debug, Serialize)]
pub struct Patch {
    kind: String,
    cells: Vec<Cell>,
    points: u32,
}

pub fn pieces(board: &Board, cells: u64) -> Vec<Placed> {
    ones(cells)
        .map(|index| Placed { cell: grid8::cell(index), piece: board.get(index).to_string() })
        .collect()
}

impl Event {
    pub(super) fn shift(Shift { layers, line, distance }: Shift, cost: i32) -> Self {
        let cells = grid8::cells(line.cells());
        let ends = cells.iter().cycle().skip(distance.into());
        let moves = cells.iter().zip(ends).map(|(&from, &to)| Moved { from, to }).collect();
        Self::Shift { layer: layers, line: line.name(), distance, moves, cost }
    }

    pub(super) fn button(before: &Board, change: Use, cost: i32) -> Self {
        let Use { layer, from, to } = change;
        let after = before.changed(change);
        let changed = before.layer(layer)[usize::from(to)] ^ after.layer(layer)[usize::from(to)];
        Self::Button {
            cell: grid8::cell(before.button().trailing_zeros()),
            from: layer.sign(from),
            to: layer.sign(to),
            pieces: pieces(&after, changed),
            cost,
        }
    }

    pub(super) fn clear(wave: u32, points: u32, all: &Patches, state: &State) -> Self {
        let mut patches = Vec::new();
        state.board.each_patch(all.cells, |patch| {
            patches.push(Patch {
                kind: Piece::Panel(patch.kind).to_string(),
                cells: grid8::cells(patch.cells),
                points: patches::points(patch.cells.count_ones()),
            });
        });
        let (factor, cells) = (patches::factor(all.count), grid8::cells(all.cells));
        Self::Clear { wave, points, factor, patches, cells, cleared: state.cleared }
    }

    pub(super) fn pull(holes: u64) -> Self {
        let moves = ones(CELLS & !holes).filter_map(|from| {
            let gap = (holes & grid8::row_of(from) & !(!0 << from)).count_ones();
            (gap > 0).then(|| Moved { from: grid8::cell(from), to: grid8::cell(from - gap) })
        });
        Self::Pull { moves: moves.collect() }
    }
}

macro_rules! numbered {
    ($name:literal: $($number:literal)+) => { [$(concat!($name, $number)),+] };
}

/// The tallies of patches, from size 4 to the whole board.
const PATCHES_OF: [&str; (SIDE * SIDE - 3) as usize] = numbered!("patches_of_":
    4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26
    27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49);

/// The tallies of combos. The most is 13: four patches of 3 panels round the wild, and nine of 4.
const COMBOS_OF: [&str; 12] = numbered!("combos_of_": 2 3 4 5 6 7 8 9 10 11 12 13);

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Shift { cost, .. } | Self::Button { cost, .. } => (-cost).into(),
            Self::Clear { points, .. } => (*points).into(),
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        let mut add = |name, amount: i64| each(name, Tally::Add(amount));
        match self {
            Self::Shift { cost, .. } | Self::Button { cost, .. } => {
                add("move_cost", (*cost).into())
            }
            Self::Clear { wave: 0, points, patches, .. } => {
                let plain: u32 = patches.iter().map(|patch| patch.points).sum();
                add("patch_points", plain.into());
                add("combo_points", (points - plain).into());
                for patch in patches {
                    add(PATCHES_OF[patch.cells.len() - 4], 1);
                }
                if patches.len() >= 2 {
                    add(COMBOS_OF[patches.len() - 2], 1);
                }
            }
            Self::Clear { points, .. } => add("cascade_points", (*points).into()),
            Self::Refill { pieces } => add("new_panels", pieces.len() as i64),
            Self::Fall { .. } | Self::Pull { .. } => {}
        }
    }
}
