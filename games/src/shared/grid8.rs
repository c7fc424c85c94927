//! Boards of up to 8 by 8 cells in a word: bit `8 * row + column`, so that bits are in reading order.

use super::bits::{ones, spread};
use playproof_engine::{Cell, Observer};

/// Column `a`.
pub const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
/// Column `h`.
pub const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
/// Row 1.
pub const FIRST_ROW: u64 = 0xff;

#[inline(always)]
pub const fn cell(index: u32) -> Cell {
    Cell::new((index % 8) as u8, (index / 8) as u8)
}

#[inline(always)]
pub const fn index(cell: Cell) -> u32 {
    cell.row as u32 * 8 + cell.column as u32
}

/// The cells of a set, in reading order.
pub fn cells(set: u64) -> Vec<Cell> {
    ones(set).map(cell).collect()
}

/// Writes each set as a plane of this size.
#[inline(always)]
pub fn observe<const N: usize>(
    to: &mut impl Observer,
    name: &'static str,
    columns: u8,
    rows: u8,
    sets: [u64; N],
) {
    let (planes, width) = (to.planes(name, N, columns, rows), usize::from(columns));
    for (plane, set) in planes.chunks_exact_mut(width * usize::from(rows)).zip(sets) {
        for (row, bits) in plane.chunks_exact_mut(width).zip(set.to_le_bytes()) {
            row.copy_from_slice(&spread(bits).to_le_bytes()[..width]);
        }
    }
}

/// All cells of a board of this size, which lies in the top left corner.
pub const fn rectangle(columns: u32, rows: u32) -> u64 {
    (FIRST_COLUMN >> (64 - 8 * rows)) * ((1 << columns) - 1)
}

#[inline(always)]
pub const fn row_of(index: u32) -> u64 {
    FIRST_ROW << (index / 8 * 8)
}

#[inline(always)]
pub const fn column_of(index: u32) -> u64 {
    FIRST_COLUMN << (index % 8)
}

/// The set, moved one cell to the left. What passes the edge is lost, here and in the next three.
#[inline(always)]
pub const fn left(set: u64) -> u64 {
    set >> 1 & !LAST_COLUMN
}

#[inline(always)]
pub const fn right(set: u64) -> u64 {
    set << 1 & !FIRST_COLUMN
}

#[inline(always)]
pub const fn up(set: u64) -> u64 {
    set >> 8
}

#[inline(always)]
pub const fn down(set: u64) -> u64 {
    set << 8
}

/// The cells that share an edge with a cell of the set.
#[inline(always)]
pub const fn neighbours(set: u64) -> u64 {
    left(set) | right(set) | up(set) | down(set)
}

/// The `seeds`, and all cells of `within` that are joined to them by shared edges.
#[inline(always)]
pub const fn flood(mut seeds: u64, within: u64) -> u64 {
    loop {
        let grown = seeds | neighbours(seeds) & within;
        if grown == seeds {
            return seeds;
        }
        seeds = grown;
    }
}

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Right,
    Down,
    Left,
}

impl Way {
    pub const CLOCKWISE: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::CLOCKWISE[(self as usize + 2) % 4]
    }

    /// The set, moved this way by 1 to 7 cells. What passes the edge is lost.
    #[inline(always)]
    pub const fn shift(self, set: u64, by: u32) -> u64 {
        match self {
            Self::Up => set >> (8 * by),
            Self::Right => (set & rectangle(8 - by, 8)) << by,
            Self::Down => set << (8 * by),
            Self::Left => set >> by & rectangle(8 - by, 8),
        }
    }
}

/// Lets the pieces of each plane slide one `way` into the `holes`, keeping their order, and gives the
/// holes then left behind them. The planes must be 0 in the holes.
#[inline(always)]
pub fn slide(planes: &mut [u64], mut holes: u64, way: Way) -> u64 {
    loop {
        let moving = movers(holes, way);
        if moving == 0 {
            return holes;
        }
        holes = nudge(planes, holes, moving, way);
    }
}

/// The pieces that have a hole anywhere ahead of them.
#[inline(always)]
pub fn movers(holes: u64, way: Way) -> u64 {
    let back = way.opposite();
    let mut behind = back.shift(holes, 1);
    behind |= back.shift(behind, 1);
    behind |= back.shift(behind, 2);
    behind |= back.shift(behind, 4);
    behind & !holes
}

/// Moves those pieces by one cell, and gives the holes that are then left.
#[inline(always)]
pub fn nudge(planes: &mut [u64], holes: u64, moving: u64, way: Way) -> u64 {
    for plane in planes.iter_mut() {
        *plane = *plane & !moving | way.shift(*plane & moving, 1);
    }
    (holes | moving) & !way.shift(moving, 1)
}

/// Lets the pieces of each plane [`slide`] down, and gives the holes then left on top.
#[inline(always)]
pub fn fall(planes: &mut [u64], holes: u64) -> u64 {
    slide(planes, holes, Way::Down)
}

/// Where each piece above one of the `holes` lands, the lowest piece first.
pub fn falls(holes: u64) -> Vec<super::events::Moved> {
    let drop = |from: u32| (holes & column_of(from) & !0 << from).count_ones();
    let falling = (0..64).rev().filter(|&from| holes >> from & 1 == 0 && drop(from) > 0);
    falling
        .map(|from| super::events::Moved { from: cell(from), to: cell(from + 8 * drop(from)) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_flood_reaches_what_a_walk_from_cell_to_cell_does(start in 0..64u32, within: u64) {
            let (mut reached, mut pending) = (1 << start, vec![start]);
            while let Some(from) = pending.pop() {
                for to in ones(within & !reached).filter(|&to| cell(to).is_adjacent(cell(from))) {
                    reached |= 1 << to;
                    pending.push(to);
                }
            }
            prop_assert_eq!(flood(1 << start, within), reached);
        }

        #[test]
        fn sliding_any_way_is_falling_on_a_turned_board(plane: u64, holes: u64) {
            let turned = |set| ones(set).map(|at| 1 << (at % 8 * 8 + 7 - at / 8)).sum::<u64>();
            let (mut planes, mut holes) = ([plane & !holes], holes);
            let mut expected = planes;
            let mut left = fall(&mut expected, holes);
            for way in [Way::Left, Way::Up, Way::Right] {
                (planes, holes) = (planes.map(turned), turned(holes));
                (expected, left) = (expected.map(turned), turned(left));
                let mut slid = planes;
                prop_assert_eq!(slide(&mut slid, holes, way), left);
                prop_assert_eq!(slid, expected);
            }
        }

        #[test]
        fn falling_moves_each_piece_as_far_as_it_has_holes_below(plane: u64, holes: u64) {
            let mut expected = plane & !holes;
            for moved in falls(holes) {
                let (from, to) = (index(moved.from), index(moved.to));
                expected = expected & !(1 << from) | (expected >> from & 1) << to;
            }
            let mut planes = [plane & !holes];
            let left = fall(&mut planes, holes);
            prop_assert_eq!(planes, [expected]);
            prop_assert_eq!(left.count_ones(), holes.count_ones());
            prop_assert_eq!(up(left) & !left, 0);
        }
    }
}
