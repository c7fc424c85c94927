//! Sets of cells, as bits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most rows, and the most columns, that a board has.
pub const SIDE: usize = 15;
/// One lane for each column and a spare, always empty, so that a plane fills a vector register.
pub const LANES: usize = 16;

/// The floor cell of each of a word's columns.
const FLOOR: u64 = 0x0001_0001_0001_0001;
/// The bit above the top of each of a word's columns.
const GUARD: u64 = FLOOR << SIDE;

/// A set of cells: a lane of 16 bits for each column, a bit for each level from the floor. A word
/// has four columns, the leftmost in its low bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub [u64; 4]);

macro_rules! wordwise {
    ($trait:ident, $method:ident) => {
        impl $trait for Cells {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}
wordwise!(BitAnd, bitand);
wordwise!(BitOr, bitor);
wordwise!(BitXor, bitxor);

impl Not for Cells {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self.map(|word| !word)
    }
}

impl Cells {
    /// The lowest cell of every column.
    pub const FLOOR: Self = Self([FLOOR; 4]);

    #[inline(always)]
    fn map(self, f: impl Fn(u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([f(a), f(b), f(c), f(d)])
    }

    #[inline(always)]
    pub fn one(x: usize, level: usize) -> Self {
        let bit = 1 << (x % 4 * 16 + level);
        Self([0, 1, 2, 3]).map(|word| if word == x as u64 / 4 { bit } else { 0 })
    }

    /// The columns to the left of column `x`, whole.
    #[inline(always)]
    pub fn left_of(x: usize) -> Self {
        Self([0, 4, 8, 12]).map(|first| match (x as u64).saturating_sub(first) {
            columns @ 0..4 => (1 << (16 * columns)) - 1,
            _ => !0,
        })
    }

    #[inline(always)]
    pub fn from_columns(columns: [u16; LANES]) -> Self {
        let mut words = [0; 4];
        for (x, column) in columns.into_iter().enumerate() {
            words[x / 4] |= u64::from(column) << (x % 4 * 16);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn column(&self, x: usize) -> u16 {
        (self.0[x / 4 % 4] >> (x % 4 * 16)) as u16
    }

    #[inline(always)]
    pub fn columns(self) -> [u16; LANES] {
        let mut bytes = [0; 2 * LANES];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *chunk = word.to_le_bytes();
        }
        // By way of memory this is one load; left alone, the compiler moves each lane by itself.
        let bytes = std::hint::black_box(&bytes);
        let mut columns = [0; LANES];
        for (column, pair) in columns.iter_mut().zip(bytes.as_chunks().0) {
            *column = u16::from_le_bytes(*pair);
        }
        columns
    }

    #[inline(always)]
    pub fn has(&self, x: usize, level: usize) -> bool {
        self.0[x / 4 % 4] >> (x % 4 * 16 + level) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// The column and level of the lowest cell in the leftmost column.
    #[inline(always)]
    pub fn lowest_left(self) -> Option<(usize, usize)> {
        let [a, b, c, d] = self.0;
        let near = u128::from(a) | u128::from(b) << 64;
        let far = u128::from(c) | u128::from(d) << 64;
        let bit = if near != 0 { near.trailing_zeros() } else { 128 + far.trailing_zeros() };
        (bit < 256).then_some((bit as usize / 16, bit as usize % 16))
    }

    /// The column and level of the cell that is first in reading order.
    #[inline(always)]
    pub fn top_left(self) -> Option<(usize, usize)> {
        let [a, b, c, d] = self.0;
        let any = a | b | c | d;
        let level = ((any | any >> 16 | any >> 32 | any >> 48) as u16).checked_ilog2()?;
        self.map(|word| word & FLOOR << level).lowest_left()
    }

    /// Calls `visit` with the column and level of each cell, column by column, each from the floor.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize, usize)) {
        for (quarter, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                visit(quarter * 4 + bit / 16, bit % 16);
                word &= word - 1;
            }
        }
    }

    /// Takes these cells out of `planes`, in all columns at once, one cell of each a round.
    ///
    /// ```text
    /// column  e d c b a      (the floor is on the right)
    /// cells   0 0 1 0 0
    /// moving  1 1 1 0 0      all zeros in a column with nothing to take out
    /// result  . e d b a
    /// ```
    #[inline(always)]
    pub fn fall<const N: usize>(mut self, planes: &mut [Self; N]) {
        loop {
            let moving = self.map(|word| (!((word | GUARD) - FLOOR) | word) & !GUARD);
            for plane in &mut *planes {
                *plane = (*plane & !moving) | (plane.map(|word| word >> 1) & moving);
            }
            self = self.map(|word| word >> 1) & moving;
            if self.is_empty() {
                return;
            }
        }
    }

    /// Moves every cell up. Those of the top level are lost.
    #[inline(always)]
    pub fn up(self) -> Self {
        self.map(|word| word << 1 & !GUARD)
    }

    #[inline(always)]
    pub fn down(self) -> Self {
        self.map(|word| word >> 1 & !GUARD)
    }

    #[inline(always)]
    pub fn left(self) -> Self {
        let [_, b, c, d] = self.0;
        self.map(|word| word >> 16) | Self([b, c, d, 0]).map(|word| word << 48)
    }

    #[inline(always)]
    pub fn right(self) -> Self {
        let [a, b, c, _] = self.0;
        self.map(|word| word << 16) | Self([0, a, b, c]).map(|word| word >> 48)
    }
}
