//! The board as bit planes: groups, falling and closing up.

use super::cells::{Cells, LANES, SIDE};

/// The colours are numbered from 1; 0 is an empty cell.
pub const COLOURS: usize = 5;
pub const CLEARING_BONUS: i32 = 1000;

/// Which blocks have a block of their own colour next to them.
#[derive(Clone, Copy)]
pub struct Joins {
    pub above: Cells,
    pub to_the_right: Cells,
}

impl Joins {
    /// The blocks that belong to a group.
    #[inline(always)]
    pub fn grouped(&self) -> Cells {
        self.above | self.above.up() | self.to_the_right | self.to_the_right.right()
    }

    /// Calls `visit` with each group and its first cell, in reading order.
    #[inline(always)]
    pub fn each_group(&self, mut visit: impl FnMut(Cells, (usize, usize))) {
        let mut rest = self.grouped();
        while let Some((x, level)) = rest.top_left() {
            let group = self.flood(Cells::one(x, level));
            rest = rest ^ group;
            visit(group, (x, level));
        }
    }

    /// The largest group among `blocks`, which hold all of their colour, or nothing. Of equals, the
    /// one furthest left.
    #[inline(always)]
    pub fn largest_group(&self, blocks: Cells) -> Cells {
        let mut rest = blocks & self.grouped();
        let (mut largest, mut most, mut left) = (Cells::default(), 0, rest.count());
        while left > most
            && let Some((x, level)) = rest.lowest_left()
        {
            let group = self.flood(Cells::one(x, level));
            let size = group.count();
            if size > most {
                (largest, most) = (group, size);
            }
            (rest, left) = (rest ^ group, left - size);
        }
        largest
    }

    /// Everything that is joined to `cells`.
    #[inline(always)]
    pub fn flood(&self, mut cells: Cells) -> Cells {
        loop {
            let tall = cells | (cells & self.above).up() | (cells.down() & self.above);
            let grown =
                tall | (tall & self.to_the_right).right() | (tall.left() & self.to_the_right);
            if (grown ^ cells).is_empty() {
                return cells;
            }
            cells = grown;
        }
    }
}

/// The blocks. Plane `i` holds bit `i` of each cell's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub planes: [Cells; 3],
}

impl Board {
    /// A full board, whose colours are given in reading order.
    #[inline(always)]
    pub fn filled(mut colour: impl FnMut() -> u8) -> Self {
        let mut colours = [[0u16; LANES]; SIDE];
        for row in &mut colours {
            for cell in &mut row[..SIDE] {
                *cell = colour().into();
            }
        }
        let mut planes = [[0; LANES]; 3];
        for row in &colours {
            for (i, plane) in planes.iter_mut().enumerate() {
                for (column, colour) in plane.iter_mut().zip(row) {
                    *column = *column << 1 | colour >> i & 1;
                }
            }
        }
        Self { planes: planes.map(Cells::from_columns) }
    }

    /// Puts a block in an empty cell.
    #[inline(always)]
    pub fn put(&mut self, x: usize, level: usize, colour: u8) {
        for (i, plane) in self.planes.iter_mut().enumerate() {
            plane.0[x / 4] |= u64::from(colour >> i & 1) << (x % 4 * 16 + level);
        }
    }

    #[inline(always)]
    pub fn colour_at(&self, x: usize, level: usize) -> u8 {
        let bit = |i: usize| u8::from(self.planes[i].has(x, level));
        bit(0) | bit(1) << 1 | bit(2) << 2
    }

    #[inline(always)]
    pub fn blocks(&self) -> Cells {
        self.planes[0] | self.planes[1] | self.planes[2]
    }

    /// The blocks of colours 1 to 5.
    #[inline(always)]
    pub fn by_colour(&self) -> [Cells; COLOURS] {
        let [one, two, four] = self.planes;
        [one & !two & !four, two & !one, one & two, four & !one, four & one]
    }

    #[inline(always)]
    pub fn joins(&self) -> Joins {
        let [a, b, c] = self.planes;
        Joins {
            above: self.blocks() & !((a ^ a.down()) | (b ^ b.down()) | (c ^ c.down())),
            to_the_right: self.blocks() & !((a ^ a.left()) | (b ^ b.left()) | (c ^ c.left())),
        }
    }

    /// The blocks that are joined to the one in this cell, and itself.
    #[inline(always)]
    pub fn group_at(&self, x: usize, level: usize) -> Cells {
        self.joins().flood(Cells::one(x, level) & self.blocks())
    }

    #[inline(always)]
    pub fn has_group(&self) -> bool {
        let joins = self.joins();
        !(joins.above | joins.to_the_right).is_empty()
    }

    /// Takes out `cells` and lets the blocks above them fall.
    #[inline(always)]
    pub fn remove(&mut self, cells: Cells) {
        cells.fall(&mut self.planes);
    }

    /// Slides the columns left over any that are empty.
    #[inline(always)]
    pub fn close_up(&mut self) {
        loop {
            let floor = self.blocks() & Cells::FLOOR;
            let gaps = floor.left() & !floor;
            let Some((gap, _)) = gaps.lowest_left() else { return };
            let stay = Cells::left_of(gap);
            for plane in &mut self.planes {
                *plane = (*plane & stay) | (plane.left() & !stay);
            }
        }
    }

    /// A hash of each column, from the left. That of an empty one is 0.
    #[inline(always)]
    pub fn column_hashes(&self) -> [u32; LANES] {
        let [a, b, c] = &self.planes;
        let (a, b, c, mut hashes) = (a.columns(), b.columns(), c.columns(), [0; LANES]);
        for x in 0..LANES {
            let low = u32::from(a[x]) | u32::from(b[x]) << 16;
            hashes[x] = low ^ u32::from(c[x]).wrapping_mul(0x85eb_ca6b);
        }
        hashes
    }

    /// What the move that leaves this board, which has no group, scores for the ending.
    #[inline(always)]
    pub fn ending(&self) -> i32 {
        if self.blocks().is_empty() {
            return CLEARING_BONUS;
        }
        -self.by_colour().iter().map(|blocks| points(blocks.count())).sum::<i32>()
    }
}

/// What a group of this many blocks scores, and what as many of one colour cost at the end.
#[inline(always)]
pub fn points(blocks: u32) -> i32 {
    blocks.saturating_sub(2).pow(2) as i32
}
