//! Connected groups of like blocks, found for the whole board at once.

use super::board::Feature;
use crate::shared::{
    bits::ones,
    grid8::{self, Way, down, left, right, up},
};

/// The fewest blocks in a set of 1s, 2s, 3s and 4s.
pub const NUMBER_SET: [u32; 4] = [8, 4, 3, 2];
/// The fewest blocks in a colour set.
pub const COLOUR_SET: u32 = 8;

/// Pairs of adjacent cells, each named by its first cell: those side by side, and those one above the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairs {
    pub across: u64,
    pub down: u64,
}

impl Pairs {
    pub const NONE: Self = Self { across: 0, down: 0 };

    /// Those with both cells among `cells`.
    #[inline(always)]
    pub fn within(cells: u64) -> Self {
        Self { across: cells & left(cells), down: cells & up(cells) }
    }

    /// Those with a cell in each of the two.
    #[inline(always)]
    pub fn between(one: u64, other: u64) -> Self {
        Self {
            across: one & left(other) | other & left(one),
            down: one & up(other) | other & up(one),
        }
    }

    /// Those of two blocks that are alike in a feature.
    #[inline(always)]
    pub fn alike(Feature { low, high, blocks }: Feature) -> Self {
        let same = |distance: u32| !(low ^ low >> distance | high ^ high >> distance);
        Self::within(blocks).and(Self { across: same(1), down: same(8) })
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { across: self.across & other.across, down: self.down & other.down }
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self { across: self.across | other.across, down: self.down | other.down }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.across | self.down == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.across.count_ones() + self.down.count_ones()
    }

    /// Those of these pairs that have both cells among `cells`.
    #[inline(always)]
    fn among(self, cells: u64) -> Self {
        self.and(Self { across: cells & cells >> 1, down: cells & cells >> 8 })
    }

    /// The cells that are in two pairs or more.
    #[inline(always)]
    pub fn joints(self) -> u64 {
        let (east, west, south, north) = (self.across, self.across << 1, self.down, self.down << 8);
        east & west | south & north | (east | west) & (south | north)
    }

    /// The cells that are in three pairs or four.
    #[inline(always)]
    fn forks(self) -> u64 {
        let (east, west, south, north) = (self.across, self.across << 1, self.down, self.down << 8);
        east & west & (south | north) | south & north & (east | west)
    }

    /// A cell or more of each group of at least 2, 3, 4 and 7 blocks that these pairs link. The first
    /// three name no other group; the last may name one of 4 to 6.
    ///
    /// ```text
    /// 2: a pair   3: a joint   4: a fork,  or a pair of joints   7: a joint between two joints
    ///    o-o         o-J-o        o-F-o       o-J-J-o               o-j-J-j-o
    ///                               |
    ///                               o
    /// ```
    #[inline(always)]
    pub fn seeds(self) -> [u64; 4] {
        let joints = self.joints();
        let inner = self.among(joints);
        [self.across | self.down, joints, self.forks() | inner.across | inner.down, inner.joints()]
    }

    /// The cells that these pairs link to the `seeds`.
    #[inline(always)]
    pub fn flood(self, mut seeds: u64) -> u64 {
        loop {
            // Two steps to a test, since the end of this loop is what the processor cannot foresee.
            let near = self.grow(seeds);
            seeds = self.grow(near);
            if seeds == near {
                return seeds;
            }
        }
    }

    #[inline(always)]
    fn grow(self, cells: u64) -> u64 {
        let cells = cells | (cells & self.across) << 1 | cells >> 1 & self.across;
        cells | (cells & self.down) << 8 | cells >> 8 & self.down
    }

    /// Each linked group that holds one of the `seeds`.
    #[inline(always)]
    pub fn groups(self, seeds: u64) -> Groups {
        Groups { links: self, seeds }
    }
}

pub struct Groups {
    links: Pairs,
    seeds: u64,
}

impl Iterator for Groups {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        if self.seeds == 0 {
            return None;
        }
        let group = self.links.flood(self.seeds & self.seeds.wrapping_neg());
        self.seeds &= !group;
        Some(group)
    }
}

/// Whether the cell `at` would be in a group of `least` blocks or more, if it were like the `alike`.
#[inline(always)]
pub fn would_join(at: u64, alike: u64, least: u32) -> bool {
    grid8::flood(at, alike | at).count_ones() >= least
}

/// The swaps that leave one of the `alike` blocks, once swapped, in a group of `least` or more,
/// whatever it is swapped with. `least` is 2, 3, 4 or 8.
#[inline(always)]
pub fn joining_swaps(alike: u64, least: u32) -> Pairs {
    let links = Pairs::within(alike);
    let [pairs, joints, fours, long] = links.seeds();
    let (threes, mut sevens, mut standing) = (links.grow(joints), 0, 0);
    let seeds = match least {
        2 => pairs,
        3 => joints,
        4 => fours,
        _ => long,
    };
    for group in links.groups(seeds) {
        sevens |= if group.count_ones() >= 7 { group } else { 0 };
        standing |= if group.count_ones() >= least { group } else { 0 };
    }
    // A block's new cell has three sides besides the one that it came from. It needs one of them to
    // touch `enough`, or two to touch like blocks and one of those to touch `half`.
    let (enough, half) = match least {
        2 => (alike, 0),
        3 => (alike & grid8::neighbours(alike), alike),
        4 => (threes, alike),
        _ => (sevens, threes),
    };
    let sides = |cells| [down(cells), left(cells), up(cells), right(cells)];
    let (like, enough, half) = (sides(alike), sides(enough), sides(half));
    let mut arrivals = [0; 4];
    for (from, arrivals) in arrivals.iter_mut().enumerate() {
        let (a, b, c) = ((from + 1) % 4, (from + 2) % 4, (from + 3) % 4);
        let two = like[a] & like[b] | like[c] & (like[a] | like[b]);
        let hopeful = enough[a] | enough[b] | enough[c] | two & (half[a] | half[b] | half[c]);
        *arrivals = like[from] & !alike & hopeful;
        // That is exact for 2 and 3. A larger group may have counted on the block that has left.
        if least > 3 {
            for to in ones(*arrivals).map(|index| 1 << index) {
                let stayed = alike & !Way::CLOCKWISE[from].shift(to, 1);
                *arrivals &= if would_join(to, stayed, least) { !0 } else { !to };
            }
        }
    }
    let [from_above, from_right, from_below, from_left] = arrivals;
    Pairs { across: from_right | left(from_left), down: from_below | up(from_above) }
        .or(links.among(standing))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::swap::Swap;
    use playproof_engine::Input;
    use proptest::prelude::*;

    /// A quarter, three eighths or a half of the cells.
    fn planes() -> impl Strategy<Value = u64> {
        (any::<[u64; 3]>(), 0..3usize).prop_map(|([a, b, c], fill)| a & [b, b | c, !0][fill])
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn seeds_name_the_groups_that_are_large_enough(alike in planes()) {
            let links = Pairs::within(alike);
            let at_least = |least| {
                let cells = ones(alike).map(|index| 1 << index);
                cells.filter(|&cell| would_join(cell, alike, least)).sum::<u64>()
            };
            let [two, three, four, seven] = links.seeds().map(|seeds| links.flood(seeds));
            prop_assert_eq!([two, three, four], [2, 3, 4].map(at_least));
            prop_assert_eq!(at_least(7) & !seven, 0);
        }

        #[test]
        fn joining_swaps_are_those_that_trying_each_finds(alike in planes()) {
            for least in NUMBER_SET {
                let mut found = [0; 2];
                for swap in (0..128).filter_map(Swap::from_code) {
                    let after = swap.on(alike);
                    if ones(after & swap.set()).any(|index| would_join(1 << index, after, least)) {
                        found[usize::from(swap.distance() == 8)] |= 1 << swap.first();
                    }
                }
                prop_assert_eq!(joining_swaps(alike, least), Pairs { across: found[0], down: found[1] });
            }
        }
    }
}
