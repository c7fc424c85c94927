//! How far a plank is likely to grow along an **arm**: the cells that lead away from the bend in one
//! of its rows, or from the central square on one side.
//!
//! An arm is six bits, with the nearest cell on top. A link is **broken** where a cell is not linked
//! to the next nearer one. A **gap** is a cell that must be replaced, which mends both its links:
//!
//! ```text
//! cell     a b c d e f  bend
//! broken   1 0 0 1 1 0
//! gap      1 . . . 1 .
//! behind   2 1 1 1 1 0    the gaps to fill before the cell is in the plank
//! ```

use super::weights::{FREE_ODDS, LAST_ODDS, LOCKED_ODDS, ODDS_A_NAIL, ODDS_A_RIVAL_GAP};
use crate::{
    molly::{
        board::{Board, CELLS, CENTRE, COLUMN_G},
        planks::NAILS,
    },
    shared::{bits::spread, grid8},
};

const ARM: u8 = 0x3f;

/// The index of the cell in column `a` of the bend's upper row.
#[inline(always)]
pub fn corner(board: &Board) -> u32 {
    board.bend.trailing_zeros() % 32 / 8 * 8
}

/// Both rows of the bend.
#[inline(always)]
pub fn rows(board: &Board) -> u64 {
    0x7f7f << corner(board)
}

/// A set's cells in the bend's upper arm and in its lower.
#[inline(always)]
pub fn from_bend(board: &Board, set: u64) -> [u8; 2] {
    let [upper, lower, ..] = (set >> corner(board)).to_le_bytes();
    [upper & ARM, lower & ARM]
}

/// The cells that are not linked to the one on their right.
#[inline(always)]
pub fn broken_links(board: &Board) -> u64 {
    !board.links().rightward & CELLS & !COLUMN_G
}

/// How much time a plank has to grow.
#[derive(Clone, Copy)]
pub enum Stage {
    /// It is not made yet, so it can be laid out at leisure.
    Free,
    Nails(u8),
    /// It is not made yet, and the game will end when it is.
    Last,
}

/// The two arms of one plank.
pub struct Arms {
    /// The broken links within reach.
    pub broken: [u8; 2],
    pub gaps: [u8; 2],
    /// A byte for each cell: its chance to end up in the plank, out of [`SURE`].
    odds: [u64; 2],
}

impl Arms {
    /// The bend's arms. Each ends at `d3`, or at a broken link that no switch can touch.
    #[inline(always)]
    pub fn of_bend(board: &Board, movable: u64, stage: Stage) -> Self {
        let [a, b, c, d] = diagonals(movable);
        let switchable = (a | b | c | d) & movable;
        let broken = broken_links(board);
        let [upper, lower] = from_bend(board, broken & !(switchable | switchable >> 1) | CENTRE);
        let within = |ends: u8| ARM & (0xff_u32 << (8 - ends.leading_zeros())) as u8;
        Self::new(from_bend(board, broken), [within(upper), within(lower)], stage)
    }

    /// The central square's arms, of three cells each. The right one is mirrored.
    #[inline(always)]
    pub fn of_central_square(board: &Board, stage: Stage) -> Self {
        let row = (broken_links(board) >> 16) as u8;
        Self::new([row << 3, row.reverse_bits() << 1], [0b11_1000; 2], stage)
    }

    #[inline(always)]
    fn new(broken: [u8; 2], reach: [u8; 2], stage: Stage) -> Self {
        let broken = [broken[0] & reach[0] & ARM, broken[1] & reach[1] & ARM];
        let gaps = [GAPS[usize::from(broken[0])], GAPS[usize::from(broken[1])]];
        let table = &ODDS[match stage {
            Stage::Free => FREE,
            Stage::Nails(nails) => nails.into(),
            Stage::Last => LAST,
        }];
        let odds = |arm: usize| {
            table[usize::from(gaps[1 - arm] % 4)][usize::from(broken[arm])] & bytes(reach[arm])
        };
        Self { broken, gaps, odds: [odds(0), odds(1)] }
    }

    /// How many of these cells the plank can expect to hold.
    #[inline(always)]
    pub fn expect(&self, cells: [u8; 2]) -> f32 {
        // The product's top byte is the sum of all eight.
        let sum = |odds: u64| (odds.wrapping_mul(grid8::FIRST_COLUMN) >> 56) as u32;
        (sum(self.odds[0] & bytes(cells[0])) + sum(self.odds[1] & bytes(cells[1]))) as f32
            * (1.0 / SURE)
    }

    /// The chance that the plank holds the nearest cell of both arms.
    #[inline(always)]
    pub fn chance_of_both(&self) -> f32 {
        ((self.odds[0] >> 40) * (self.odds[1] >> 40)) as u32 as f32 * (1.0 / (SURE * SURE))
    }
}

/// The links that one switch can mend, with a piece that is not rotting and fits on both sides.
#[inline(always)]
pub fn mendable(board: &Board, movable: u64) -> u64 {
    let (wanted_left, wanted_right) = (board.low_right << 1, board.low_left >> 1);
    let offered = diagonals(movable & !board.rotting);
    let (left, right) = (diagonals(board.low_left), diagonals(board.low_right));
    let mut cells = 0;
    for way in 0..4 {
        let misfits = (left[way] ^ wanted_left) & board.filled << 1 | right[way] ^ wanted_right;
        cells |= offered[way] & movable & !misfits;
    }
    cells | cells >> 1
}

/// The set, moved one cell along each diagonal.
#[inline(always)]
fn diagonals(set: u64) -> [u64; 4] {
    [set << 9, set << 7, set >> 7, set >> 9]
}

/// A full byte for each set bit.
#[inline(always)]
fn bytes(bits: u8) -> u64 {
    spread(bits) * 0xff
}

/// The odds of a certainty. Six of them add up within a byte.
const SURE: f32 = 40.0;

/// The rows of [`ODDS`] on either side of those for 1 to 4 nails.
const FREE: usize = 0;
const LAST: usize = NAILS as usize + 1;

/// By an arm's broken links: its gaps, at most 3.
const GAPS: [u8; 64] = {
    let (mut table, mut broken) = ([0; 64], 1_usize);
    while broken < 64 {
        let beyond_the_nearest_gap = ((1 << broken.ilog2()) - 1) >> 1;
        table[broken] = 1 + table[broken & beyond_the_nearest_gap];
        broken += 1;
    }
    table
};

/// By stage, the other arm's gaps and this arm's broken links: the odds of each of its cells.
static ODDS: [[[u64; 64]; 4]; LAST + 1] = {
    let (mut table, mut entry) = ([[[0; 64]; 4]; LAST + 1], 0);
    while entry < (LAST + 1) * 4 * 64 * 6 {
        let (stage, rivals, broken, cell) =
            (entry / 1536, entry / 384 % 4, entry / 6 % 64, entry % 6);
        let chance = chance(stage, GAPS[broken >> cell << cell] as usize, rivals);
        table[stage][rivals][broken] |=
            ((chance.clamp(0.0, 1.0) * SURE + 0.5) as u64) << (8 * cell);
        entry += 1;
    }
    table
};

/// The chance of a cell that is `behind` some gaps, where the other arm's `rivals` want moves too.
const fn chance(stage: usize, behind: usize, rivals: usize) -> f32 {
    match stage {
        _ if behind == 0 => 1.0,
        FREE => FREE_ODDS.behind(behind),
        LAST => LAST_ODDS.behind(behind),
        nails if behind > nails => 0.0,
        nails => {
            LOCKED_ODDS.behind(behind) + ODDS_A_NAIL * (nails - 1) as f32
                - ODDS_A_RIVAL_GAP * rivals as f32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Molly;
    use playproof_engine::Game;

    fn board(text: &str) -> Board {
        Molly::MODES[1].1.read(text).unwrap().board
    }

    #[test]
    fn one_new_piece_mends_two_broken_links_side_by_side() {
        assert_eq!(
            [0, 0b11_0000, 0b10_1000, 0b01_1001, 0b11_1111].map(|arm| GAPS[arm]),
            [0, 1, 2, 2, 3]
        );
    }

    #[test]
    fn the_last_nail_leaves_time_for_one_gap_and_the_hole_ends_an_arm() {
        let board = board("DDDDDDD/DDDLHHh/HHH.HHh/DDDDDDD/DDDDDDD planks=e2-e3:1");
        let arms = Arms::of_bend(&board, CELLS & !CENTRE & !0x70_7000, Stage::Nails(1));
        assert_eq!(arms.gaps, [2, 0]);
        assert_eq!(arms.expect([0b11_0000, ARM]), 4.0);
        assert!(arms.expect([0b00_1100, 0]) > 0.0);
        assert_eq!(arms.expect([0b00_0011, 0]), 0.0);
    }

    #[test]
    fn the_central_squares_arms_both_lead_away_from_it() {
        let board = board("DDDDDDh/DDDDDDh/LHHHLLL/DDDDDDD/DDDDDDD last=4");
        assert_eq!(Arms::of_central_square(&board, Stage::Free).broken, [0b00_1000, 0b10_0000]);
    }
}
