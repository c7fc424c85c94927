//! The four edges, and how they replace what was cleared: holes are made, slid and filled.

use super::{
    board::{Board, Feature},
    events::Event,
    piece::Piece,
};
use crate::shared::{
    bits::ones,
    grid8::{self, Way},
};
use playproof_engine::{Chance, Sink};

/// What the top, right, bottom and left edge bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edges {
    pub colours: [u8; 4],
    pub numbers: [u8; 4],
}

impl Edges {
    pub const NAMES: [&str; 4] = ["top", "right", "bottom", "left"];
    pub const DEALT: Self = Self { colours: [0, 1, 2, 3], numbers: [1, 2, 3, 4] };

    /// Each edge, as the block that is spelled like it.
    #[inline(always)]
    pub fn as_blocks(&self) -> [Piece; 4] {
        std::array::from_fn(|edge| Piece::block(self.colours[edge], self.numbers[edge]))
    }

    /// Turns blocks into holes: those `by_number` belong to the edge of their number, and those
    /// `by_colour` to the edge of their colour.
    #[inline(always)]
    pub fn make_holes(&self, board: &mut Board, by_number: u64, by_colour: u64) {
        let numbers = board.numbers().within(by_number);
        let colours = board.colours().within(by_colour);
        let of =
            |edge: usize| numbers.with(self.numbers[edge] - 1) | colours.with(self.colours[edge]);
        board.put_holes([of(1), of(2), of(3)], by_number, by_colour);
    }

    /// Fills the holes in reading order.
    #[inline(always)]
    pub fn fill(&self, board: &mut Board, chance: &mut impl Chance) {
        let holes = board.holes();
        let by_number = holes & board.planes[2];
        let owners = Feature { blocks: by_number, ..board.colours() };
        for plane in &mut board.planes[..4] {
            *plane &= !holes;
        }
        // A number hole gets its colour now, which nothing sees until the hole is a block.
        for (edge, colour) in (0..).zip(self.colours) {
            board.planes[0] |= owners.with(edge) * u64::from(colour & 1);
            board.planes[1] |= owners.with(edge) * u64::from(colour >> 1);
        }
        for index in ones(holes) {
            let adjacent = ADJACENT[index as usize % 64];
            if by_number >> index & 1 == 0 {
                let colour = draw(board.colours().values_in(adjacent), chance);
                board.planes[0] |= (colour & 1) << index;
                board.planes[1] |= (colour >> 1) << index;
            }
            let number = draw(board.numbers().values_in(adjacent), chance);
            board.planes[2] |= (number & 1) << index;
            board.planes[3] |= (number >> 1) << index;
            board.planes[4] ^= 1 << index;
        }
    }

    #[inline(always)]
    pub fn shuffle(&mut self, locked: bool, chance: &mut impl Chance) {
        chance.shuffle(&mut self.numbers);
        if !locked {
            chance.shuffle(&mut self.colours);
        }
    }
}

/// Moves the holes of each edge in turn to that edge.
#[inline(always)]
pub fn slide(board: &mut Board, events: &mut impl Sink<Event>) {
    // Written out, so that each way is compiled for itself.
    slide_to(Way::Up, board, events);
    slide_to(Way::Right, board, events);
    slide_to(Way::Down, board, events);
    slide_to(Way::Left, board, events);
}

#[inline(always)]
fn slide_to(way: Way, board: &mut Board, events: &mut impl Sink<Event>) {
    let edge = way as usize;
    let (number_hole, colour_hole) = (Piece::number_hole(edge), Piece::colour_hole(edge));
    let (by_number, by_colour) = (board.all(number_hole), board.all(colour_hole));
    let holes = by_number | by_colour;
    if holes == 0 {
        return;
    }
    events.emit(|| Event::slide(board, holes, way));
    board.put(holes, Piece::from_code(0));
    let slid = grid8::slide(&mut board.planes, holes, way.opposite());
    let mut slid_by_number = [if by_colour == 0 { slid } else { by_number }];
    if by_number != 0 && by_colour != 0 {
        // The two kinds keep their order: to them, it is all else that is in the way.
        grid8::slide(&mut slid_by_number, !holes, way);
    }
    board.put(slid, colour_hole);
    board.put(slid_by_number[0], number_hole);
}

static ADJACENT: [u64; 64] = {
    let (mut table, mut index) = ([0; 64], 0);
    while index < 64 {
        table[index] = grid8::neighbours(1 << index);
        index += 1;
    }
    table
};

/// Draws one of the four values that is not `taken`, or any if all are.
#[inline(always)]
fn draw(taken: usize, chance: &mut impl Chance) -> u64 {
    /// The length of each list, and its items at two bits each.
    static FREE: [(u8, u8); 16] = {
        let (mut table, mut taken) = ([(0, 0); 16], 0);
        while taken < 16 {
            let mut value = 0;
            while value < 4 {
                if (taken % 15) >> value & 1 == 0 {
                    let (length, items) = table[taken];
                    table[taken] = (length + 1, items | value << (2 * length));
                }
                value += 1;
            }
            taken += 1;
        }
        table
    };
    let (length, items) = FREE[taken % 16];
    u64::from(items) >> (2 * chance.below(length.into())) & 3
}
