//! What a move of SameGame reports.

use super::{
    Size,
    board::{Board, COLOURS, points},
    cells::Cells,
};
use crate::shared::events::Moved;
use playproof_engine::{Cell, Sink, Tally};
use serde::Serialize;

/// A move is a `Remove`, a `Fall` and a `Slide` if any block moves so, and at last an `Ending`.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Remove { colour: u8, cells: Vec<Cell>, points: i32 },
    Fall { moves: Vec<Moved> },
    Slide { moves: Vec<Moved> },
    Ending { points: i32, left: [u32; COLOURS] },
}

impl Event {
    pub(super) fn remove(board: &Board, size: Size, group: Cells) -> Self {
        let (mut colour, mut cells) = (0, Vec::new());
        group.each(|x, level| {
            colour = board.colour_at(x, level);
            cells.push(size.cell((x, level)));
        });
        cells.sort();
        Self::Remove { colour, cells, points: points(group.count()) }
    }

    pub(super) fn ending(board: &Board) -> Self {
        Self::Ending { points: board.ending(), left: board.by_colour().map(Cells::count) }
    }
}

/// Reports the blocks that will fall when `group` is taken out.
#[inline(always)]
pub(super) fn falls(board: &Board, size: Size, group: Cells, events: &mut impl Sink<Event>) {
    let staying = board.blocks() ^ group;
    if !(group.up() & staying).is_empty() {
        let under = |x, level: usize| (staying.column(x) & ((1 << level) - 1)).count_ones();
        events.emit(|| Event::Fall {
            moves: moves(staying, size, |x, level| (x, under(x, level) as usize)),
        });
    }
}

/// Reports the blocks that will slide when the columns close up.
#[inline(always)]
pub(super) fn slides(board: &Board, size: Size, events: &mut impl Sink<Event>) {
    let floor = board.blocks() & Cells::FLOOR;
    if !(floor.left() & !floor).is_empty() {
        let before = |x| (floor & Cells::left_of(x)).count();
        events.emit(|| Event::Slide {
            moves: moves(board.blocks(), size, |x, level| (before(x) as usize, level)),
        });
    }
}

fn moves(blocks: Cells, size: Size, to: impl Fn(usize, usize) -> (usize, usize)) -> Vec<Moved> {
    let mut moves = Vec::new();
    blocks.each(|x, level| {
        moves.push(Moved { from: size.cell((x, level)), to: size.cell(to(x, level)) });
    });
    moves.retain(|moved| moved.from != moved.to);
    moves
}

impl playproof_engine::Event for Event {
    fn points(&self) -> i64 {
        match self {
            Self::Remove { points, .. } | Self::Ending { points, .. } => (*points).into(),
            _ => 0,
        }
    }

    fn tally(&self, mut each: impl FnMut(&'static str, Tally)) {
        match self {
            Self::Remove { cells, .. } => {
                each("largest_group", Tally::Max(cells.len() as i64));
                each("blocks_removed", Tally::Add(cells.len() as i64));
            }
            Self::Ending { points, left } => {
                each("blocks_left", Tally::Add(left.iter().sum::<u32>().into()));
                each("ending_points", Tally::Add((*points).into()));
            }
            _ => {}
        }
    }
}
