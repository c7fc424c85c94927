//! What the network sees of a board: three patterns for each block.
//!
//! A pattern never names a colour, only "the block's own" and "the saved one", and it does not tell
//! left from right. So boards that differ by a renaming or a mirror look the same.

use super::{
    board::{Board, COLOURS},
    cells::{Cells, LANES, SIDE},
};

/// The number of unordered pairs of `n` values.
#[inline(always)]
pub const fn pairs(n: u16) -> u16 {
    n * (n + 1) / 2
}

// Where each kind of pattern starts in the table of embeddings. A block has a `SHAPE`, its
// `NEIGHBOURS`, and an outlook: its place in the `STACK` if it is saved, or else its `PARTNERS`.
const SHAPE: u16 = 0;
pub const NEIGHBOURS: u16 = SHAPE + pairs(32) * 8;
pub const PARTNERS: u16 = NEIGHBOURS + pairs(5) * 25 * 8;
pub const STACK: u16 = PARTNERS + pairs(6) * 8 * 3 * 8;
pub const COUNT: u16 = STACK + 15 * 15 * 6;
const MAX_COUNT: u16 = 79;
/// The number of patterns.
pub const PATTERNS: usize = (COUNT + 3 * (MAX_COUNT + 1)) as usize;

/// The number of outlooks.
pub const OUTLOOKS: usize = (COUNT - PARTNERS) as usize;

/// The colours of a board in order of importance.
pub struct Roles {
    /// The blocks of the saved colour, then of the most numerous other, then of the rest.
    pub blocks: [Cells; COLOURS],
    pub counts: [u32; COLOURS],
    /// The saved colour's largest group, which no local pattern can tell.
    pub core: Cells,
}

impl Roles {
    /// The colour `planned` (0 to 4) is the saved one until another has half as many blocks again.
    #[inline(always)]
    pub fn new(board: &Board, planned: usize) -> Self {
        let by_colour = board.by_colour();
        let mut counts = [0; COLOURS];
        let mut saved = 0;
        for colour in 0..COLOURS {
            counts[colour] = by_colour[colour].count();
            let weight = if colour == planned { 3 } else { 2 };
            saved = saved.max((counts[colour] * weight) << 3 | colour as u32);
        }
        let mut order = [0, 1, 2, 3, 4];
        order.swap(0, saved as usize & 7);
        let mut second = 0;
        for place in 1..COLOURS {
            second = second.max(counts[order[place]] << 3 | place as u32);
        }
        order.swap(1, second as usize & 7);
        let [a, b, c, d, e] = order;
        Self {
            blocks: [by_colour[a], by_colour[b], by_colour[c], by_colour[d], by_colour[e]],
            counts: [counts[a], counts[b], counts[c], counts[d], counts[e]],
            core: board.joins().largest_group(by_colour[a]),
        }
    }

    /// The pattern for how many blocks the colour in `role` has.
    #[inline(always)]
    pub fn count_pattern(&self, role: usize) -> usize {
        usize::from(COUNT + 3 * MAX_COUNT.min(self.counts[role] as u16) + u16::from(role == 0))
    }

    /// The pattern for how many blocks the core has.
    #[inline(always)]
    pub fn core_pattern(&self) -> usize {
        usize::from(COUNT + 3 * MAX_COUNT.min(self.core.count() as u16) + 2)
    }
}

/// The three patterns of every block, by level and column. Those of empty cells mean nothing.
pub struct Patterns([[[u16; LANES]; LANES]; 3]);

type Columns = [u16; LANES];

/// For each column, what is in the column at a fixed offset from it.
struct View {
    planes: [Columns; 3],
    blocks: Columns,
    saved: Columns,
    grouped: Columns,
    /// The saved blocks that would lie at or above the present level if all others were gone.
    saved_high: Columns,
}

#[inline(always)]
fn view(cells: Cells, offset: isize) -> Columns {
    match offset {
        -1 => cells.right().columns(),
        1 => cells.left().columns(),
        _ => cells.columns(),
    }
}

impl View {
    #[inline(always)]
    fn new(board: &Board, saved: Cells, grouped: Cells, offset: isize) -> Self {
        let [a, b, c] = board.planes;
        Self {
            planes: [view(a, offset), view(b, offset), view(c, offset)],
            blocks: view(board.blocks(), offset),
            saved: view(saved, offset),
            grouped: view(grouped, offset),
            saved_high: view(saved, offset),
        }
    }

    /// The blocks of a colour, given as a mask of all ones or all zeros for each plane.
    #[inline(always)]
    fn of_colour(&self, x: usize, colour: [u16; 3]) -> u16 {
        let [a, b, c] = &self.planes;
        !((a[x] ^ colour[0]) | (b[x] ^ colour[1]) | (c[x] ^ colour[2]))
    }

    /// 0 for no block, 1 for a lone block, 2 for one in a group, 3 for saved, 4 for one of `own`.
    #[inline(always)]
    fn kind(&self, x: usize, cell: u16, own: u16) -> u16 {
        let other = any(self.blocks[x] & cell) + any(self.grouped[x] & cell);
        other.max(3 * any(self.saved[x] & cell)).max(4 * any(own & cell))
    }

    /// How a block could meet one of `own` in this column while no saved block is removed. It can
    /// come to rest on the levels `range`, and has the levels `above` over it.
    ///
    /// 0: there is no column; 1: never; 2: only if the column goes; 3: by falling, or at once;
    /// 4: by the other's falling; 5: in both ways.
    #[inline(always)]
    fn meeting(&self, x: usize, own: u16, range: u16, above: u16) -> u16 {
        let ways = any(own & range) + 2 * any(own & above & under_lowest(self.saved_high[x]));
        let without = 2 * any(self.blocks[x]) - any(self.saved[x]);
        if ways == 0 { without } else { ways + 2 }
    }
}

#[inline(always)]
fn any(bits: u16) -> u16 {
    u16::from(bits != 0)
}

#[inline(always)]
fn all_if_any(bits: u16) -> u16 {
    any(bits).wrapping_neg()
}

/// The bits below the lowest that is set, or all if none is.
#[inline(always)]
fn under_lowest(bits: u16) -> u16 {
    bits.wrapping_sub(1) & !bits
}

/// Numbers the unordered pairs.
#[inline(always)]
pub fn pair(a: u16, b: u16) -> u16 {
    pairs(a.max(b)) + a.min(b)
}

impl Patterns {
    /// Works up the board a level at a time. The loop over the columns has no branch, so that it
    /// becomes vector instructions.
    #[inline(always)]
    pub fn new(board: &Board, roles: &Roles) -> Self {
        // Levels are told apart more finely near the floor, where a block has less room to fall.
        const BAND: [u16; SIDE] = [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7];
        let (saved, core, grouped) =
            (roles.blocks[0], roles.core.columns(), board.joins().grouped());
        let here = View::new(board, saved, grouped, 0);
        let mut left = View::new(board, saved, grouped, -1);
        let mut right = View::new(board, saved, grouped, 1);
        let height = here.blocks.iter().fold(0, |all, lane| all | lane).count_ones() as usize;

        let mut patterns = [[[0; LANES]; LANES]; 3];
        let mut saved_under = [0u16; LANES];
        // The levels from `saved_under` up, and the cells since the last saved block.
        let mut resting = [!0u16; LANES];
        let mut segment = [0u16; LANES];
        for (level, band) in BAND.into_iter().enumerate().take(height) {
            let cell = 1u16 << level;
            let above = !1u16 << level;
            let (lift, drop) = (2u16.saturating_sub(level as u16), level.saturating_sub(2) as u16);
            for x in 0..LANES {
                let [a, b, c] = &here.planes;
                let colour =
                    [all_if_any(a[x] & cell), all_if_any(b[x] & cell), all_if_any(c[x] & cell)];
                let own = here.of_colour(x, colour);
                let (own_left, own_right) = (left.of_colour(x, colour), right.of_colour(x, colour));
                let is_saved = any(here.saved[x] & cell);
                let is_grouped = any(here.grouped[x] & cell);

                // Five levels, centred on this one.
                let window = |column: u16| (column << lift >> drop) & 31;
                let near = (window(own) >> 1 & 1) | (window(own) >> 2 & 2);
                let far = (window(own) & 1) | (window(own) >> 3 & 2);
                patterns[0][level][x] = SHAPE
                    + (is_saved * 4 + near) * pairs(32)
                    + pair(window(own_left), window(own_right));

                let upright = here.kind(x, cell << 1, own) * 5 + here.kind(x, cell >> 1, own);
                let across = pair(left.kind(x, cell, own_left), right.kind(x, cell, own_right));
                patterns[1][level][x] =
                    NEIGHBOURS + ((is_saved * 4 + far) * 25 + upright) * pairs(5) + across;

                let range = resting[x] & !above;
                let sideways = pair(
                    left.meeting(x, own_left, range, above),
                    right.meeting(x, own_right, range, above),
                );
                let saved_above = here.saved[x] & above;
                let in_column =
                    any(own & segment[x]) + 2 * any(own & above & under_lowest(saved_above));
                let place = band * 3 + saved_under[x].min(2);
                let partners =
                    PARTNERS + (place * 8 + is_grouped * 4 + in_column) * pairs(6) + sideways;
                let ties = is_grouped + any(core[x] & cell);
                let stack =
                    STACK + (level as u16 * 15 + saved_under[x]) * 6 + ties * 2 + any(saved_above);
                patterns[2][level][x] = if is_saved == 0 { partners } else { stack };

                saved_under[x] += is_saved;
                resting[x] = resting[x].wrapping_add(resting[x] & all_if_any(is_saved));
                segment[x] = (segment[x] | cell) & !all_if_any(is_saved);
                left.saved_high[x] &= left.saved_high[x].wrapping_sub(1);
                right.saved_high[x] &= right.saved_high[x].wrapping_sub(1);
            }
        }
        Self(patterns)
    }

    /// A block's outlook, numbered from 0.
    #[inline(always)]
    pub fn outlook(&self, x: usize, level: usize) -> usize {
        usize::from(self.0[2][level][x] - PARTNERS)
    }

    /// Calls `visit` with the patterns of each of `blocks`.
    #[inline(always)]
    pub fn each(&self, blocks: Cells, mut visit: impl FnMut([usize; 3])) {
        let [a, b, c] = &self.0;
        blocks.each(
            #[inline(always)]
            |x, level| visit([a[level][x].into(), b[level][x].into(), c[level][x].into()]),
        );
    }
}
