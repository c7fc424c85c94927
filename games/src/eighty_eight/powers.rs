//! What power-ups do to the board, and how they come.

use super::{
    board::Board,
    events::{Event, placed},
    groups::{COLOUR_SET, NUMBER_SET, would_join},
    piece::Piece,
};
use crate::shared::{
    bits::{nth, ones},
    grid8,
    swap::Swap,
};
use playproof_engine::{Chance, Sink};
use std::cmp::Reverse;

/// The most that the fives set may add up to when Fives of Fury is used, and in the moves after.
pub const FIRST_ROOM: u32 = 5;
pub const LATER_ROOM: u32 = 25;

/// A power-up that a swap has used, and the block that it was swapped with, each on its new cell.
#[derive(Clone, Copy)]
pub struct Used {
    pub power: Piece,
    pub cell: u64,
    pub mate: Piece,
    pub mate_cell: u64,
}

impl Used {
    /// For a board on which a block and a power-up have just been swapped.
    #[inline(always)]
    pub fn by(swap: Swap, board: &Board) -> Self {
        let (cell, mate_cell) = (swap.set() & !board.blocks(), swap.set() & board.blocks());
        let [power, mate] = [cell, mate_cell].map(|cell| board.get(cell.trailing_zeros()));
        Self { power, cell, mate, mate_cell }
    }
}

/// The cells of the fives set, or 0, on a board where the swap has been made.
pub fn fives_set(board: &Board, swap: Swap, mut room: u32) -> u64 {
    let mut set = 0;
    for block in ones(swap.set() & board.blocks()).map(|index| 1 << index) {
        let adjacent = grid8::neighbours(block) & board.blocks() & !swap.set();
        let subsets = std::iter::successors(Some(adjacent), |&subset| {
            Some(subset.wrapping_sub(1) & adjacent)
        });
        let picks = subsets.take_while(|&subset| subset != 0).map(|subset| block | subset);
        let best = picks
            .map(|pick| (board.sum(pick), pick))
            .filter(|&(sum, _)| sum % 5 == 0 && sum <= room)
            .max_by_key(|&(sum, pick)| (sum, pick.count_ones(), Reverse(pick)));
        if let Some((sum, pick)) = best {
            room -= sum;
            set |= pick;
        }
    }
    set
}

/// The Shuffler: lays the blocks out anew, avoiding sets where it can.
#[cold]
pub fn shuffle(board: &mut Board, chance: &mut impl Chance) {
    let cells = board.blocks();
    let mut lifted = [Piece::from_code(0); 64];
    let mut list = &mut lifted[..cells.count_ones() as usize];
    for (block, index) in list.iter_mut().zip(ones(cells)) {
        *block = board.get(index);
    }
    chance.shuffle(list);
    let (mut colours, mut numbers) = ([0; 4], [0; 4]);
    for cell in ones(cells).map(|index| 1 << index) {
        let values = |block: Piece| (usize::from(block.colour()), usize::from(block.number() - 1));
        let in_no_set = |&block: &Piece| {
            let (colour, number) = values(block);
            !would_join(cell, numbers[number], NUMBER_SET[number])
                && !would_join(cell, colours[colour], COLOUR_SET)
        };
        let taken = list.iter().position(in_no_set).unwrap_or(0);
        list[..=taken].rotate_right(1);
        let (colour, number) = values(list[0]);
        colours[colour] |= cell;
        numbers[number] |= cell;
        board.put(cell, list[0]);
        list = &mut list[1..];
    }
}

/// The Checkerboard: paints the blocks in the mate's colour and its partner.
#[inline(always)]
pub fn checker(board: &mut Board, used: Used) {
    const LIKE_A1: u64 = 0xaa55_aa55_aa55_aa55;
    let like_mate = if used.mate_cell & LIKE_A1 != 0 { LIKE_A1 } else { !LIKE_A1 };
    board.paint(like_mate, used.mate.colour());
    board.paint(!like_mate, used.mate.colour() ^ 1);
}

/// Puts a power-up of this class that the board lacks, if there is one, in place of a block.
#[cold]
pub fn add(
    class: [Piece; 4],
    board: &mut Board,
    chance: &mut impl Chance,
    events: &mut impl Sink<Event>,
) {
    let missing: u64 = (0..4).map(|kind| u64::from(board.all(class[kind]) == 0) << kind).sum();
    if missing != 0 {
        let power = class[nth(missing, chance.below(missing.count_ones())) as usize];
        let index = nth(board.blocks(), chance.below(board.blocks().count_ones()));
        board.put(1 << index, power);
        events.emit(|| Event::Add(placed(board, index)));
    }
}
