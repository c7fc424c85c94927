//! The board, as five bit planes.

use super::piece::Piece;
use crate::shared::swap::Swap;

/// Plane `i` has bit `i` of each cell's [`Piece`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub planes: [u64; 5],
}

/// The cells where a plane has the lowest bit of `bits`.
#[inline(always)]
fn matching(plane: u64, bits: u8) -> u64 {
    plane ^ u64::from(bits & 1).wrapping_sub(1)
}

/// What blocks can have in common, their colour or their number: a value from 0 to 3 for each.
#[derive(Clone, Copy)]
pub struct Feature {
    pub low: u64,
    pub high: u64,
    pub blocks: u64,
}

impl Feature {
    /// The blocks that have this value.
    #[inline(always)]
    pub fn with(self, value: u8) -> u64 {
        matching(self.low, value) & matching(self.high, value >> 1) & self.blocks
    }

    /// The values that the blocks among `cells` have, a bit for each.
    #[inline(always)]
    pub fn values_in(self, cells: u64) -> usize {
        let cells = cells & self.blocks;
        let (even, odd) = (cells & !self.low, cells & self.low);
        usize::from(even & !self.high != 0)
            | usize::from(odd & !self.high != 0) << 1
            | usize::from(even & self.high != 0) << 2
            | usize::from(odd & self.high != 0) << 3
    }

    /// The same feature, of the blocks among `cells` alone.
    #[inline(always)]
    pub fn within(self, cells: u64) -> Self {
        Self { blocks: self.blocks & cells, ..self }
    }
}

impl Board {
    #[inline(always)]
    pub fn get(&self, index: u32) -> Piece {
        let bit = |plane: usize| (self.planes[plane] >> index & 1) << plane;
        Piece::from_code((bit(0) | bit(1) | bit(2) | bit(3) | bit(4)) as u8)
    }

    /// Puts this piece on each of the `cells`.
    #[inline(always)]
    pub fn put(&mut self, cells: u64, piece: Piece) {
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            *plane = *plane & !cells | matching(cells, piece.code() >> bit) & cells;
        }
    }

    /// Gives a colour to the blocks among `cells`.
    #[inline(always)]
    pub fn paint(&mut self, cells: u64, colour: u8) {
        let cells = cells & self.blocks();
        for (bit, plane) in self.planes[..2].iter_mut().enumerate() {
            *plane = *plane & !cells | matching(cells, colour >> bit) & cells;
        }
    }

    /// Makes number holes and colour holes. They belong to the top edge, but for those of the other three.
    #[inline(always)]
    pub fn put_holes(&mut self, [right, bottom, left]: [u64; 3], by_number: u64, by_colour: u64) {
        self.put(by_number | by_colour, Piece::colour_hole(0));
        self.planes[0] |= right | left;
        self.planes[1] |= bottom | left;
        self.planes[2] |= by_number;
    }

    /// The cells that hold this piece.
    #[inline(always)]
    pub fn all(&self, piece: Piece) -> u64 {
        let plane = |bit: usize| matching(self.planes[bit], piece.code() >> bit);
        plane(0) & plane(1) & plane(2) & plane(3) & plane(4)
    }

    #[inline(always)]
    pub fn blocks(&self) -> u64 {
        !self.planes[4]
    }

    #[inline(always)]
    pub fn holes(&self) -> u64 {
        self.planes[4] & self.planes[3]
    }

    /// The power-ups that a swap uses: all but the Nugget.
    #[inline(always)]
    pub fn usable(&self) -> u64 {
        !self.blocks() & !self.all(Piece::NUGGET)
    }

    #[inline(always)]
    pub fn colours(&self) -> Feature {
        Feature { low: self.planes[0], high: self.planes[1], blocks: self.blocks() }
    }

    /// Each block's number, less 1.
    #[inline(always)]
    pub fn numbers(&self) -> Feature {
        Feature { low: self.planes[2], high: self.planes[3], blocks: self.blocks() }
    }

    /// The total of the numbers on the blocks among `cells`.
    #[inline(always)]
    pub fn sum(&self, cells: u64) -> u32 {
        let Feature { low, high, blocks } = self.numbers().within(cells);
        blocks.count_ones() + (blocks & low).count_ones() + 2 * (blocks & high).count_ones()
    }

    #[inline(always)]
    pub fn swap(&mut self, swap: Swap) {
        for plane in &mut self.planes {
            *plane = swap.on(*plane);
        }
    }

    #[inline(always)]
    pub fn swapped(mut self, swap: Swap) -> Self {
        self.swap(swap);
        self
    }
}
