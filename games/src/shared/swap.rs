//! The input that exchanges two adjacent cells of a board of up to 8 by 8.

use super::{bits::ones, grid8};
use playproof_engine::{Cell, Input, TextError, text::quote};
use std::{fmt, str::FromStr};

/// Two adjacent cells. Its code is twice the index of the first, plus 1 if the second is below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swap(u8);

impl Swap {
    /// `a1-b1`.
    pub(crate) const FIRST: Self = Self(0);

    /// Lists swaps in the order of their codes, given the first cells of those across and those down.
    #[inline(always)]
    pub(crate) fn each(across: u64, down: u64, mut each: impl FnMut(Self)) {
        let mut pending = [across, down];
        for first in ones(across | down) {
            // One call, so that a large closure is inlined only once.
            while (pending[0] | pending[1]) >> first & 1 == 1 {
                let way = usize::from(pending[0] >> first & 1 == 0);
                pending[way] &= !(1 << first);
                each(Self(first as u8 * 2 + way as u8));
            }
        }
    }

    /// The index of the cell that is first in reading order.
    #[inline(always)]
    pub(crate) fn first(self) -> u32 {
        u32::from(self.0 / 2) % 64
    }

    /// How far on the second cell's index is: 1 or 8.
    #[inline(always)]
    pub(crate) fn distance(self) -> u32 {
        1 + 7 * u32::from(self.0 % 2)
    }

    #[inline(always)]
    pub(crate) fn second(self) -> u32 {
        self.first() + self.distance()
    }

    /// Both cells, as a set.
    #[inline(always)]
    pub(crate) fn set(self) -> u64 {
        (1 | 1 << self.distance()) << self.first()
    }

    pub(crate) fn cells(self) -> [Cell; 2] {
        [grid8::cell(self.first()), grid8::cell(self.second())]
    }

    /// A plane with the bits of the two cells exchanged.
    #[inline(always)]
    pub(crate) fn on(self, plane: u64) -> u64 {
        let differ = (plane ^ plane >> self.distance()) & 1 << self.first();
        plane ^ differ ^ differ << self.distance()
    }
}

impl Input for Swap {
    const BITS: u8 = 7;

    #[inline(always)]
    fn code(self) -> u16 {
        self.0.into()
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        // The last column has no swap across, and the last row none down.
        const ON_BOARD: [u64; 2] = [!grid8::LAST_COLUMN, grid8::up(!0)];
        (code < 128 && ON_BOARD[usize::from(code % 2)] >> (code / 2) & 1 == 1)
            .then_some(Self(code as u8))
    }
}

/// Reads `CELL-CELL` on a board of this size, and puts the cells in reading order.
pub fn read_pair(text: &str, columns: u8, rows: u8) -> Result<(Cell, Cell), TextError> {
    let Some((one, other)) = text.split_once('-') else {
        return Err(TextError::new(format!("{} is not two cells joined by `-`", quote(text))));
    };
    let (one, other) =
        (Cell::read_within(one, columns, rows)?, Cell::read_within(other, columns, rows)?);
    Ok((one.min(other), one.max(other)))
}

impl FromStr for Swap {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let (first, second) = read_pair(text, 8, 8)?;
        if !first.is_adjacent(second) {
            return Err(TextError::new(format!("{first} and {second} are not adjacent")));
        }
        Ok(Self(grid8::index(first) as u8 * 2 + (second.row - first.row)))
    }
}

impl fmt::Display for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells();
        write!(f, "{first}-{second}")
    }
}
