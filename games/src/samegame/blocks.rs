//! The board as a set of blocks, each named after the cell in which it began.
//!
//! Blocks keep their order in a column, and columns theirs, so the blocks that are left decide the
//! board. Nothing has to fall: a block's level is the count of blocks that are left below it.

use super::{
    bits::{Bits, Lanes},
    board::{Board, COLOURS},
    cells::LANES,
};
use playproof_engine::Chance;
use std::array::from_fn;

/// The spare lane, which is always empty. It stands for the column beyond either edge.
const EDGE: usize = LANES - 1;

/// A block: its column and its level at the start.
#[derive(Clone, Copy)]
pub struct Block {
    pub column: usize,
    pub level: u32,
}

/// A set of blocks: a lane for each column, a bit for each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Blocks(pub Lanes);

impl Blocks {
    #[inline(always)]
    pub fn one(bits: impl Bits, block: Block) -> Self {
        Self(bits.with([0; LANES], block.column, 1 << block.level))
    }

    #[inline(always)]
    pub fn both(self, other: Self) -> Self {
        Self(from_fn(
            #[inline(always)]
            |lane| self.0[lane] & other.0[lane],
        ))
    }

    #[inline(always)]
    pub fn either(self, other: Self) -> Self {
        Self(from_fn(
            #[inline(always)]
            |lane| self.0[lane] ^ other.0[lane],
        ))
    }

    #[inline(always)]
    fn column(&self, column: usize) -> u32 {
        self.0[column % LANES].into()
    }

    /// A random block, unless there is none.
    #[inline(always)]
    pub fn any(&self, bits: impl Bits, chance: &mut impl Chance) -> Option<Block> {
        let columns = bits.used(self.0);
        if columns == 0 {
            return None;
        }
        let draw = chance.below(1 << 30);
        let column = nth(bits, columns, (columns.count_ones() * (draw >> 15)) >> 15) as usize;
        let levels = self.column(column);
        Some(Block {
            column,
            level: nth(bits, levels, (levels.count_ones() * (draw & 0x7fff)) >> 15),
        })
    }

    /// The block that now stands in a column and at a level of the board.
    pub fn at(&self, bits: impl Bits, (x, level): (usize, usize)) -> Block {
        let column = nth(bits, bits.used(self.0), x as u32) as usize;
        Block { column, level: nth(bits, self.column(column), level as u32) }
    }

    /// The column and the level where the first of `some` of these blocks now stands.
    pub fn place_of(&self, bits: impl Bits, some: &Self) -> (usize, usize) {
        let column = bits.used(some.0).trailing_zeros();
        let before = |set: u32, bit: u32| (set & ((1 << bit) - 1)).count_ones() as usize;
        let level = some.column(column as usize).trailing_zeros();
        (before(bits.used(self.0), column), before(self.column(column as usize), level))
    }
}

/// The place of a set bit, counted from the lowest.
#[inline(always)]
fn nth(bits: impl Bits, set: u32, count: u32) -> u32 {
    bits.deposit(1 << count, set).trailing_zeros()
}

/// The colours of the blocks.
pub struct Deal {
    /// From 0. The spare ones save a check of the index.
    by_colour: [Blocks; 8],
    planes: [Blocks; 3],
    colours: [[u8; 16]; LANES],
}

/// The blocks that are joined to one.
pub struct Group {
    pub blocks: Blocks,
    pub size: u32,
    /// The columns on which that depends: the group's own, the next on either hand, and any empty ones between.
    pub columns: u32,
}

impl Deal {
    pub fn of(board: &Board) -> Self {
        let by_colour = board.by_colour();
        Self {
            by_colour: from_fn(|colour| {
                Blocks(by_colour.get(colour).map_or([0; LANES], |cells| cells.columns()))
            }),
            planes: board.planes.map(|plane| Blocks(plane.columns())),
            colours: from_fn(|x| from_fn(|level| board.colour_at(x, level).saturating_sub(1))),
        }
    }

    #[inline(always)]
    pub fn colour(&self, block: Block) -> usize {
        usize::from(self.colours[block.column % LANES][block.level as usize % 16])
            % COLOURS.next_power_of_two()
    }

    /// The group of a block among those that are `left`. Its size is 1 if the block is alone.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn group(&self, bits: impl Bits, left: Blocks, block: Block) -> Group {
        let (own, standing) = (&self.by_colour[self.colour(block)], bits.used(left.0));
        let (x, seed) =
            (block.column % LANES, bits.extract(1 << block.level, left.column(block.column)));
        let alike = |x: usize| bits.extract(own.column(x), left.column(x));

        let ([west, east], mut columns) = beside(standing, x);
        if (alike(west) | alike(east) | alike(x) << 1 | alike(x) >> 1) & seed == 0 {
            return Group { blocks: Blocks::one(bits, block), size: 1, columns };
        }
        // A flood fill, column by column. `reached` has levels as the blocks now stand.
        let (mut reached, mut pending, mut blocks, mut size) =
            ([0; LANES], 1_u32 << x, [0; LANES], 0);
        let mut counted = [0_u32; LANES];
        reached[x] = seed;
        while pending != 0 {
            let x = pending.trailing_zeros() as usize % LANES;
            let (run, (neighbours, span)) = (runs(alike(x), reached[x]), beside(standing, x));
            size += (run ^ counted[x]).count_ones();
            (reached[x], counted[x]) = (run, run);
            blocks = bits.with(blocks, x, bits.deposit(run, left.column(x)));
            (pending, columns) = (pending & (pending - 1), columns | span);
            for next in neighbours {
                let new = run & alike(next) & !reached[next];
                reached[next] |= new;
                pending |= u32::from(new != 0) << next;
            }
        }
        Group { blocks: Blocks(blocks), size, columns }
    }

    /// Those of the blocks that are `left` which belong to a group.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn grouped(&self, bits: impl Bits, left: Blocks) -> Blocks {
        let (mut grouped, mut standing) = ([0; LANES], bits.used(left.0));
        // The column before, its planes, and its blocks that are known to be joined.
        let (mut west, mut before, mut joined) = (EDGE, [0; 3], 0);
        while standing != 0 {
            let x = standing.trailing_zeros() as usize;
            let [a, b, c] = from_fn(
                #[inline(always)]
                |plane| bits.extract(self.planes[plane].column(x), left.column(x)),
            );
            let tall = (a | b | c) & !((a ^ a >> 1) | (b ^ b >> 1) | (c ^ c >> 1));
            let wide = (a | b | c) & !((a ^ before[0]) | (b ^ before[1]) | (c ^ before[2]));
            grouped = bits.with(grouped, west, bits.deposit(joined | wide, left.column(west)));
            (west, before, joined) = (x, [a, b, c], tall | tall << 1 | wide);
            standing &= standing - 1;
        }
        Blocks(bits.with(grouped, west, bits.deposit(joined, left.column(west))))
    }
}

/// The standing columns on either hand of one, and all columns from the first of those to the second.
#[inline(always)]
fn beside(standing: u32, x: usize) -> ([usize; 2], u32) {
    let east = ((standing | 1 << EDGE) & (!1 << x)).trailing_zeros();
    // One more than the column to the west, or 0 if there is none.
    let after_west = 32 - (standing & ((1 << x) - 1)).leading_zeros();
    let west = (after_west as usize + EDGE) % LANES;
    ([west, east as usize % LANES], ((2 << east) - 1) & !(((1 << after_west) - 1) >> 1))
}

/// The runs of `alike` that hold a bit of `seeds`. A carry fills upwards, and doubling steps downwards.
///
/// ```text
/// alike   0 1 1 1 0 1 1
/// seeds   0 0 1 0 0 0 0
/// result  0 1 1 1 0 0 0
/// ```
#[inline(always)]
fn runs(mut alike: u32, seeds: u32) -> u32 {
    let mut filled = seeds | ((alike + seeds) ^ alike) & alike;
    for step in [1, 2, 4, 8] {
        filled |= filled >> step & alike;
        alike &= alike >> step;
    }
    filled
}
