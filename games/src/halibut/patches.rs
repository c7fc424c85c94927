//! Finding patches, and what they score.

use super::board::{Board, Kind, union};
use crate::shared::grid8;

/// The cells of a set that are in groups of 4 or more, found without a flood fill.
///
/// Call a cell a joint if it has two neighbours in the set. A group has 4 cells exactly if it has
/// a cell with three neighbours, or two joints side by side. Then all its joints are of those two
/// sorts, and each of its other cells is next to one.
///
/// ```text
///   . o .      o . .      o . .
///   o J o      J J o      J o .     <- one joint with two neighbours: only 3 cells
/// ```
#[inline(always)]
pub fn in_patches(set: u64) -> u64 {
    let (left, right, above, below) = (set << 1, set >> 1, set << 8, set >> 8);
    let (one_across, two_across) = (left | right, left & right);
    let (one_down, two_down) = (above | below, above & below);
    let joints = set & (two_across | two_down | one_across & one_down);
    let forks = two_across & one_down | two_down & one_across;
    let cores = joints & (forks | beside(joints));
    set & (cores | beside(cores))
}

/// The cells next to those of a set, with some that are off the board.
#[inline(always)]
fn beside(set: u64) -> u64 {
    set << 1 | set >> 1 | set << 8 | set >> 8
}

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub kind: Kind,
    /// With the wild, if that is in it.
    pub cells: u64,
}

/// The points of a patch of this size.
#[inline(always)]
pub fn points(size: u32) -> u32 {
    const UP_TO_12: [u8; 13] = [0, 0, 0, 0, 8, 15, 20, 30, 45, 65, 90, 120, 160];
    u32::from(UP_TO_12[size.min(12) as usize]) + 40 * size.saturating_sub(12)
}

/// What the points of this many patches at once are multiplied by.
#[inline(always)]
pub fn factor(patches: u32) -> u32 {
    (2 * patches.saturating_sub(1)).max(1)
}

/// All the patches on a board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patches {
    /// The cells that are in any.
    pub cells: u64,
    pub count: u32,
    /// The sum of their points.
    pub points: u32,
}

impl Patches {
    #[inline(always)]
    pub fn add(&mut self, patch: u64) {
        self.cells |= patch;
        self.count += 1;
        self.points += points(patch.count_ones());
    }

    #[inline(always)]
    pub fn value(&self) -> u32 {
        self.points * factor(self.count)
    }
}

impl Board {
    /// The cells that are in a patch.
    #[inline(always)]
    pub fn patched(&self) -> u64 {
        let wild = self.wild();
        // Only `hard` has a fourth colour.
        let colours = if self.colours[3] == 0 { &self.colours[..3] } else { &self.colours };
        let mut found = [0; 4];
        for colour in colours {
            for (found, shape) in found.iter_mut().zip(self.shapes) {
                *found |= in_patches((colour | wild) & shape);
            }
        }
        union(&found)
    }

    /// Lists the patches by their first panels in reading order, given the [`Self::patched`] cells.
    #[inline(always)]
    pub fn each_patch(&self, patched: u64, mut each: impl FnMut(Patch)) {
        let mut panels = patched & !self.wild();
        while panels != 0 {
            let first = panels.trailing_zeros();
            let value = |planes: [u64; 4]| {
                (planes[1] >> first & 1)
                    + 2 * (planes[2] >> first & 1)
                    + 3 * (planes[3] >> first & 1)
            };
            let kind = Kind { colour: value(self.colours) as u8, shape: value(self.shapes) as u8 };
            let cells = grid8::flood(1 << first, self.matching(kind));
            each(Patch { kind, cells });
            panels &= !cells;
        }
    }

    #[inline(always)]
    pub fn patches(&self) -> Patches {
        self.measure(self.patched())
    }

    /// Counts and scores the patches, given the [`Self::patched`] cells.
    #[inline(always)]
    pub fn measure(&self, patched: u64) -> Patches {
        let mut all = Patches::default();
        self.each_patch(patched, |patch| all.add(patch.cells));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{halibut::board::CELLS, shared::bits::ones};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn joints_find_the_same_cells_as_a_flood_fill(set: u64) {
            let set = set & CELLS;
            let large = ones(set).filter(|index| grid8::flood(1 << index, set).count_ones() >= 4);
            prop_assert_eq!(in_patches(set), large.map(|index| 1 << index).sum::<u64>());
        }
    }
}
