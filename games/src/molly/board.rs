//! The pieces, as bit planes on the 8-wide grid. Column `h` is always empty, so no run wraps.

use super::input::Input;
use crate::shared::grid8;

pub const COLUMNS: u8 = 7;
pub const ROWS: u8 = 5;
pub const CELLS: u64 = grid8::rectangle(COLUMNS as u32, ROWS as u32);
pub const COLUMN_G: u64 = CELLS & grid8::column_of(6);
pub const D3: u32 = 19;
pub const CENTRE: u64 = 1 << D3;
/// `c3` and `e3`.
pub const BESIDE_CENTRE: u64 = CENTRE >> 1 | CENTRE << 1;

/// `H`, `D`, `U` or `L`, from 0: bit 1 is set if the left edge is low, and bit 0 if the right is.
pub type Grain = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Bonus,
    Varnished,
    Rotting,
}

/// Every plane is 0 on an empty cell. A half of the bend is plain, with only a left edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub filled: u64,
    /// Both halves.
    pub bend: u64,
    pub low_left: u64,
    pub low_right: u64,
    pub bonus: u64,
    pub varnished: u64,
    pub rotting: u64,
}

impl Board {
    /// Fills an empty cell.
    #[inline(always)]
    pub fn put(&mut self, index: u32, grain: Grain, kind: Kind) {
        self.filled |= 1 << index;
        self.low_left |= u64::from(grain >> 1) << index;
        self.low_right |= u64::from(grain & 1) << index;
        self.bonus |= u64::from(kind == Kind::Bonus) << index;
        self.varnished |= u64::from(kind == Kind::Varnished) << index;
        self.rotting |= u64::from(kind == Kind::Rotting) << index;
    }

    #[inline(always)]
    pub fn put_half_of_bend(&mut self, index: u32, low: bool) {
        self.put(index, u8::from(low) << 1, Kind::Plain);
        self.bend |= 1 << index;
    }

    #[inline(always)]
    pub fn empty(&mut self, cells: u64) {
        self.filled &= !cells;
        self.change_planes(|plane| plane & !cells);
    }

    #[inline(always)]
    pub fn grain(&self, index: u32) -> Grain {
        ((self.low_left >> index & 1) << 1 | self.low_right >> index & 1) as u8
    }

    #[inline(always)]
    pub fn has_central_square(&self) -> bool {
        self.filled & CENTRE != 0
    }

    /// Makes a legal input's switch or slide.
    #[inline(always)]
    pub fn make(&mut self, input: Input) {
        let (named, bend) = (input.set(), self.bend);
        if named & bend == 0 {
            let (upper, distance) = (named & named.wrapping_neg(), input.distance());
            self.change_planes(|plane| {
                let differ = (plane ^ plane >> distance) & upper;
                plane ^ differ ^ differ << distance
            });
        } else {
            // The bend goes one row one way, and the piece two rows the other.
            let piece = named & !bend;
            let (step, jump) = if piece < bend { (64 - 8, 16) } else { (8, 64 - 16) };
            self.change_planes(|plane| {
                plane & !(bend | piece)
                    | (plane & bend).rotate_left(step)
                    | (plane & piece).rotate_left(jump)
            });
            self.bend = bend.rotate_left(step);
        }
    }

    #[inline(always)]
    fn change_planes(&mut self, change: impl Fn(u64) -> u64) {
        self.low_left = change(self.low_left);
        self.low_right = change(self.low_right);
        self.bonus = change(self.bonus);
        self.varnished = change(self.varnished);
        self.rotting = change(self.rotting);
    }

    /// The pieces on these cells, among which the bend is whole or absent. It counts as one.
    #[inline(always)]
    pub fn count(&self, cells: u64) -> u32 {
        (cells & !(self.bend & grid8::down(self.bend))).count_ones()
    }

    /// The pieces that have another on their right.
    #[inline(always)]
    pub fn side_by_side(&self) -> u64 {
        self.filled & self.filled >> 1
    }

    #[inline(always)]
    pub fn links(&self) -> Links {
        let rightward = !(self.low_right ^ self.low_left >> 1) & self.side_by_side();
        Links { rightward, bend: self.bend }
    }
}

/// Which pieces are linked.
#[derive(Clone, Copy)]
pub struct Links {
    /// The pieces that are linked to the one on their right.
    pub rightward: u64,
    bend: u64,
}

impl Links {
    /// The piece at `index`, and those that the grain leads to on its left.
    ///
    /// ```text
    /// rightward  1 0 1 1 ? ? ?    the ones just below `index` are counted from the top of the word
    /// result     0 0 1 1 1 0 0
    /// ```
    #[inline(always)]
    pub fn leftward_from(self, index: u32) -> u64 {
        let linked = (self.rightward << (63 - index) << 1).leading_ones();
        (2 << index) - (1 << (index - linked))
    }

    /// The piece at `index`, and those that the grain leads to on its right, as far as a carry runs.
    #[inline(always)]
    pub fn rightward_from(self, index: u32) -> u64 {
        self.rightward ^ (self.rightward + (1 << index))
    }

    #[inline(always)]
    pub fn run_of_bend(self) -> u64 {
        let upper = self.bend.trailing_zeros() % 32;
        self.leftward_from(upper) | self.leftward_from(upper + 8)
    }

    /// The run of the piece at `index`.
    #[inline(always)]
    pub fn run(self, index: u32) -> u64 {
        let onward = self.rightward_from(index);
        if onward & self.bend == 0 {
            onward | self.leftward_from(index)
        } else {
            self.run_of_bend()
        }
    }

    /// At least one cell of every run of 4 or more pieces, and none of a shorter one. In a run that
    /// is all in one row, the left end is among them.
    #[inline(always)]
    pub fn in_long_runs(self) -> u64 {
        let along_a_row = self.rightward & self.rightward >> 1 & self.rightward >> 2;
        along_a_row | if self.run_of_bend().count_ones() > 4 { self.bend } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::bits::ones;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_run_is_what_following_links_reaches(one: u64, other: u64, row in 0..4u32) {
            let (rightward, bend) = ((one | other) & CELLS & !COLUMN_G, 0x4040 << (8 * row));
            let links = Links { rightward, bend };
            for index in ones(CELLS) {
                let mut run: u64 = 1 << index;
                for _ in 0..14 {
                    run |= (run & rightward) << 1 | run >> 1 & rightward;
                    run |= if run & bend == 0 { 0 } else { bend };
                }
                prop_assert_eq!(links.run(index), run);
                let pieces = run.count_ones() - u32::from(run & bend != 0);
                prop_assert_eq!(links.in_long_runs() & run != 0, pieces >= 4);
            }
        }
    }
}
