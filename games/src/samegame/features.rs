//! What the network sees of a board: four patterns for each block, and a few counts.
//!
//! A block's patterns depend only on its [`Strip`]. They never name a colour, only "the block's own"
//! and "the saved one", and they do not tell left from right. So boards that differ by a renaming
//! or a mirror look the same.

use super::{
    board::{Board, COLOURS},
    cells::{Cells, LANES},
};

// Where each kind of pattern starts in the table of embeddings. A block has its `PLACE`, its
// `COLUMN`, and what is `BESIDE` it on either hand.
const PLACE: u16 = 0;
const COLUMN: u16 = PLACE + 8 * 6 * 4 * 12;
const BESIDE: u16 = COLUMN + (1 << 12);
/// The first of the four kinds of count, each with a pattern for every number below [`LONGEST`].
pub const COUNTS: usize = BESIDE as usize + (12 << 9);
pub const LONGEST: usize = 80;
/// The number of patterns.
pub const PATTERNS: usize = COUNTS + 4 * LONGEST;

/// How many blocks and columns a board has.
#[derive(Clone, Copy)]
pub struct Census {
    /// By colour, from 0.
    pub blocks: [u32; COLOURS],
    pub columns: usize,
    /// The colour that is kept for one large group.
    pub saved: usize,
}

impl Census {
    /// The colour `planned` is the saved one until another has half as many blocks again.
    #[inline(always)]
    pub fn of(board: &Board, planned: usize) -> Self {
        let [a, b, c, d, e] = board.by_colour();
        let blocks = [a.count(), b.count(), c.count(), d.count(), e.count()];
        let columns = (board.blocks() & Cells::FLOOR).count() as usize;
        let mut most = 0;
        for (colour, count) in blocks.into_iter().enumerate() {
            let weight = if colour == planned { 3 } else { 2 };
            most = most.max((count * weight) << 3 | colour as u32);
        }
        Self { blocks, columns, saved: most as usize & 7 }
    }

    /// The blocks of the most numerous colour that is not saved.
    #[inline(always)]
    pub fn second(&self) -> u32 {
        let mut most = 0;
        for (colour, count) in self.blocks.into_iter().enumerate() {
            most = most.max(if colour == self.saved { 0 } else { count });
        }
        most
    }

    /// A pattern for each colour's blocks, for all that are not saved, and for the columns.
    #[inline(always)]
    pub fn patterns(&self) -> [usize; COLOURS + 2] {
        let pattern = |kind: usize, count: usize| COUNTS + kind * LONGEST + count.min(LONGEST - 1);
        let unsaved = self.blocks.iter().sum::<u32>() - self.blocks[self.saved];
        let mut patterns = [pattern(2, unsaved as usize / 3); COLOURS + 2];
        for (colour, count) in self.blocks.into_iter().enumerate() {
            patterns[colour] = pattern(usize::from(colour == self.saved), count as usize);
        }
        patterns[COLOURS] = pattern(3, self.columns);
        patterns
    }
}

/// One column of a board: its three planes, 16 bits each.
#[derive(Clone, Copy)]
pub struct Column(pub u64);

impl Column {
    /// A board's columns, with an empty one before the first and after the last.
    #[inline(always)]
    pub fn all_of(board: &Board) -> [Self; LANES + 1] {
        let [a, b, c] = &board.planes;
        let (a, b, c, mut columns) = (a.columns(), b.columns(), c.columns(), [Self(0); LANES + 1]);
        for x in 0..LANES {
            columns[x + 1] = Self(u64::from(a[x]) | u64::from(b[x]) << 16 | u64::from(c[x]) << 32);
        }
        columns
    }

    #[inline(always)]
    fn planes(self) -> [u16; 3] {
        [self.0 as u16, (self.0 >> 16) as u16, (self.0 >> 32) as u16]
    }

    #[inline(always)]
    fn blocks(self) -> u16 {
        let [a, b, c] = self.planes();
        a | b | c
    }

    #[inline(always)]
    pub fn height(self) -> usize {
        self.blocks().count_ones() as usize
    }

    /// The cells that are the same as in three other planes.
    #[inline(always)]
    fn like(self, [d, e, f]: [u16; 3]) -> u16 {
        let [a, b, c] = self.planes();
        !((a ^ d) | (b ^ e) | (c ^ f))
    }
}

/// A column between its two neighbours, which are empty beyond the board's edges.
#[derive(Clone, Copy)]
pub struct Strip {
    pub columns: [Column; 3],
    /// From 0.
    pub saved: usize,
}

/// A column of a strip.
struct View {
    column: Column,
    blocks: u16,
    saved: u16,
    /// The blocks that are not saved and, as far as the strip shows, in a group.
    free: u16,
}

impl View {
    #[inline(always)]
    fn new(column: Column, [one, other]: [Column; 2], saved: usize) -> Self {
        let colour = saved as u16 + 1;
        let saved = column.like([all(colour & 1), all(colour & 2), all(colour & 4)]);
        let (blocks, upright) = (column.blocks(), column.like(Column(column.0 >> 1).planes()));
        let grouped =
            upright | upright << 1 | column.like(one.planes()) | column.like(other.planes());
        Self { column, blocks, saved, free: grouped & blocks & !saved }
    }

    /// Two bits for each cell, the low ones first: 0 for no block, 1 for a lone block, 2 for one in
    /// a group, 3 for a saved one.
    #[inline(always)]
    fn kinds(&self) -> [u16; 2] {
        [self.blocks & !self.free, self.free | self.saved]
    }

    /// What this column offers a block beside it.
    #[inline(always)]
    fn offer(&self, block: &Block) -> u16 {
        let (own, [low, high]) = (self.column.like(block.colour), self.kinds());
        self.meeting(own, block) << 9
            | (all(self.free & (block.cell - 1)) & 256)
            | (all(high & block.cell) & 128)
            | (all(low & block.cell) & 64)
            | block.window(own)
    }

    /// How a block could meet one of `own` in this column while no saved block is removed.
    ///
    /// 0: there is no column; 1: never; 2: only if the column goes; 3: by falling, or at once;
    /// 4: by the other's falling; 5: in both ways.
    #[inline(always)]
    fn meeting(&self, own: u16, block: &Block) -> u16 {
        let higher = own & block.above;
        let can_fall = count(self.saved & under_lowest(higher)) <= block.level;
        let ways = any(own & block.resting) + 2 * (any(higher) & u16::from(can_fall));
        let without = 2 * any(self.blocks) - any(self.saved);
        if ways == 0 { without } else { ways + 2 }
    }
}

/// A block of a strip's middle column.
struct Block {
    level: u16,
    cell: u16,
    above: u16,
    /// The levels on which it can come to rest while no saved block is removed.
    resting: u16,
    /// All ones or all zeros for each plane.
    colour: [u16; 3],
}

impl Block {
    /// Six levels of a column, from two below this block to three above.
    #[inline(always)]
    fn window(&self, column: u16) -> u16 {
        (u32::from(column) << 2 >> self.level) as u16 & 63
    }
}

#[inline(always)]
fn any(bits: u16) -> u16 {
    u16::from(bits != 0)
}

/// All ones, if there is one.
#[inline(always)]
fn all(bits: u16) -> u16 {
    any(bits).wrapping_neg()
}

#[inline(always)]
fn count(bits: u16) -> u16 {
    bits.count_ones() as u16
}

/// The bits below the lowest that is set, or all if none is.
#[inline(always)]
fn under_lowest(bits: u16) -> u16 {
    bits.wrapping_sub(1) & !bits
}

impl Strip {
    /// The four patterns of each block of the middle column, by level. Those above its top mean
    /// nothing. The loop has no branch, so that it becomes vector instructions.
    #[inline(always)]
    pub fn patterns(&self) -> [[u16; LANES]; 4] {
        // Levels are told apart more finely near the floor, where a block has less room to fall.
        const BAND: [u16; LANES] = [0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7];
        let ([left, middle, right], none) = (self.columns, Column(0));
        let here = View::new(middle, [left, right], self.saved);
        let left = View::new(left, [middle, none], self.saved);
        let right = View::new(right, [middle, none], self.saved);
        let ([a, b, c], [low, high]) = (middle.planes(), here.kinds());
        let (height, saved_blocks) = (count(here.blocks), count(here.saved));

        let mut patterns = [[0; LANES]; 4];
        for (y, band) in BAND.into_iter().enumerate() {
            let (level, cell, above) = (y as u16, 1u16 << y, !1u16 << y);
            let (saved_under, free_under) =
                (count(here.saved & (cell - 1)), count(here.free & (cell - 1)));
            let resting = (!0u32 << saved_under) as u16 & !above;
            let block = Block {
                level,
                cell,
                above,
                resting,
                colour: [all(a & cell), all(b & cell), all(c & cell)],
            };
            let (own, is_saved) = (middle.like(block.colour), all(here.saved & cell));

            // Whether its own colour lies under it, and over it, with no saved block between.
            let under = u16::from(own & (cell - 1) > here.saved & (cell - 1));
            let over = any(own & above & under_lowest(here.saved & above));
            let highest = u16::from(saved_under + 1 == saved_blocks);
            let ties = ((under + 2 * over) & !is_saved) | ((4 + highest) & is_saved);
            let load = u16::from(height > level + 1)
                + u16::from(height > level + 4)
                + u16::from(height > level + 7);
            let footing = saved_under.min(3) * 3 + free_under.min(2);
            patterns[0][y] = PLACE + ((band * 6 + ties) * 4 + load) * 12 + footing;

            let near = block.window(own);
            let kinds = (block.window(low) & 0b1110) << 4 | (block.window(high) & 0b11110) << 7;
            patterns[1][y] = COLUMN + (kinds | (near >> 3) << 2 | (near & 3));

            let beside = BESIDE + (is_saved & 6 << 9);
            patterns[2][y] = beside + left.offer(&block);
            patterns[3][y] = beside + right.offer(&block);
        }
        patterns
    }
}
