//! Dealing a board, and reshuffling one that has no valid swap.

use super::{
    board::{Board, COLOURS, Gem, Kind},
    events::{self, Event},
};
use crate::shared::{
    bits::{self, ones},
    grid8,
};
use playproof_engine::{Chance, Sink};

const TRIES: u32 = 100;
const ALL_COLOURS: usize = (1 << COLOURS) - 1;

/// `CHOICES[allowed][n]` is colour number `n` of a set of colours.
static CHOICES: [[u8; 8]; ALL_COLOURS + 1] = {
    let (mut table, mut entry) = ([[0; 8]; ALL_COLOURS + 1], 0);
    while entry < 8 * (ALL_COLOURS + 1) {
        if (entry % 8) < (entry / 8).count_ones() as usize {
            table[entry / 8][entry % 8] = bits::nth((entry / 8) as u64, (entry % 8) as u32) as u8;
        }
        entry += 1;
    }
    table
};

#[inline(always)]
pub fn deal(columns: u32, rows: u32, chance: &mut impl Chance) -> Board {
    for _ in 0..TRIES {
        let board = fill(columns, rows, chance);
        if board.has_valid_swap() {
            return board;
        }
    }
    fallback(columns, rows)
}

/// A deal of the size that `board` has.
#[cold]
pub fn again(board: Board, chance: &mut impl Chance) -> Board {
    let (columns, rows) = board.size();
    deal(columns, rows, chance)
}

/// Plain gems, each of a colour that makes no run with the gems to its left or above it.
#[inline(always)]
fn fill(columns: u32, rows: u32, chance: &mut impl Chance) -> Board {
    let mut board = Board::empty(grid8::rectangle(columns, rows));
    // A colour is kept as its bit, so that two neighbours rule out what they have in common.
    let (mut above, mut ruled_out) = ([0u8; 8], [0u8; 8]);
    for row in 0..rows {
        let (mut before, mut left_pair, mut colours) = (0u8, 0u8, 0u64);
        for column in 0..columns.min(8) as usize {
            let allowed = ALL_COLOURS & !usize::from(left_pair | ruled_out[column]);
            let colour = CHOICES[allowed][chance.below(allowed.count_ones()) as usize % 8];
            let bit = 1 << colour;
            (left_pair, before) = (before & bit, bit);
            (ruled_out[column], above[column]) = (above[column] & bit, bit);
            colours |= u64::from(colour) << (8 * column);
        }
        for plane in 0..3 {
            board.planes[plane] |= u64::from(bits::gather(colours >> plane)) << (8 * row);
        }
    }
    board
}

/// A board that, at every size, has no run and has a valid swap.
#[cold]
fn fallback(columns: u32, rows: u32) -> Board {
    let mut board = Board::empty(grid8::rectangle(columns, rows));
    for index in ones(board.cells()) {
        board.put(index, Gem::new(((index / 8 + index % 8 / 2) % 2) as u8, Kind::Plain));
    }
    board
}

#[cold]
pub fn reshuffle(board: Board, chance: &mut impl Chance, events: &mut impl Sink<Event>) -> Board {
    let cells = board.cells();
    let mut list = [Gem::COLOUR; 64];
    let list = &mut list[..cells.count_ones() as usize];
    for (gem, index) in list.iter_mut().zip(ones(cells)) {
        *gem = board.get(index);
    }
    for _ in 0..TRIES {
        chance.shuffle(list);
        let mut shuffled = Board::empty(cells);
        for (&gem, index) in list.iter().zip(ones(cells)) {
            shuffled.put(index, gem);
        }
        if shuffled.runs().is_empty() && shuffled.has_valid_swap() {
            events.emit(|| Event::Reshuffle { pieces: events::pieces(&shuffled, cells) });
            return shuffled;
        }
    }
    let dealt = again(board, chance);
    events.emit(|| Event::Deal { pieces: events::pieces(&dealt, cells) });
    dealt
}
