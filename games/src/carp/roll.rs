//! The input of carp: a row or a column, and the way in which it rolls.

use super::board::{COLUMN, ROW, SIDE};
use crate::shared::grid8;
use playproof_engine::{Illegal, Input, TextError, text::quote};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The cells of row or column `line`, whichever rolls this way.
    #[inline(always)]
    pub const fn cells(self, line: u8) -> u64 {
        match self {
            Self::Left | Self::Right => ROW << (8 * line),
            Self::Up | Self::Down => COLUMN << line,
        }
    }

    /// The set, with every line moved one cell this way. What passes the edge wraps to the far end.
    #[inline(always)]
    pub const fn wrapped(self, set: u64) -> u64 {
        const LAST: u8 = SIDE - 1;
        const LAST_COLUMN: u64 = Way::Up.cells(LAST);
        const LAST_ROW: u64 = Way::Left.cells(LAST);
        match self {
            Self::Left => (set & !COLUMN) >> 1 | (set & COLUMN) << LAST,
            Self::Right => (set & !LAST_COLUMN) << 1 | (set & LAST_COLUMN) >> LAST,
            Self::Up => set >> 8 | (set & ROW) << (8 * LAST),
            Self::Down => (set & !LAST_ROW) << 8 | set >> (8 * LAST),
        }
    }

    /// Within one line, shifting left by the first and right by the second moves and wraps it.
    #[inline(always)]
    pub const fn shifts(self) -> (u32, u32) {
        [(5, 1), (1, 5), (40, 8), (8, 40)][self as usize]
    }

    /// The way's letter, and the character that names its first line.
    fn spelling(self) -> (u8, u8) {
        [(b'L', b'1'), (b'R', b'1'), (b'U', b'a'), (b'D', b'a')][self as usize]
    }
}

/// Holds its code: 6 times the way, plus the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll(u8);

/// The cells of each roll's line, by its code.
pub static LINES: [u64; Roll::COUNT] = {
    let (mut table, mut roll) = ([0; Roll::COUNT], Roll(0));
    while (roll.0 as usize) < Roll::COUNT {
        table[roll.0 as usize] = roll.way().cells(roll.line());
        roll.0 += 1;
    }
    table
};

impl Roll {
    pub const COUNT: usize = 4 * SIDE as usize;
    pub const FIRST: Self = Self(0);

    /// Every roll, in the order of their codes.
    #[inline(always)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline(always)]
    pub(super) const fn way(self) -> Way {
        Way::ALL[(self.0 / SIDE % 4) as usize]
    }

    #[inline(always)]
    const fn line(self) -> u8 {
        self.0 % SIDE
    }

    /// The cells of its line.
    #[inline(always)]
    pub fn cells(self) -> u64 {
        LINES[usize::from(self.0)]
    }

    /// Such as "row 3" or "column b".
    pub fn line_name(self) -> String {
        let kind = if matches!(self.way(), Way::Left | Way::Right) { "row" } else { "column" };
        format!("{kind} {}", char::from(self.way().spelling().1 + self.line()))
    }

    /// Such as "row 3 left".
    pub fn in_words(self) -> String {
        format!("{} {}", self.line_name(), ["left", "right", "up", "down"][self.way() as usize])
    }

    /// The refusal of this roll, whose line holds one of the `frozen` cubes.
    #[cold]
    pub fn locked_by(self, frozen: u64) -> Illegal {
        let cell = grid8::cell((frozen & self.cells()).trailing_zeros());
        Illegal::new(format!("{} is locked by the frozen cube on {cell}", self.line_name()))
    }
}

impl Input for Roll {
    const BITS: u8 = 5;

    #[inline(always)]
    fn code(self) -> u16 {
        self.0.into()
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        (usize::from(code) < Self::COUNT).then_some(Self(code as u8))
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letter, first) = self.way().spelling();
        write!(f, "{}{}", char::from(letter), char::from(first + self.line()))
    }
}

impl FromStr for Roll {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let is_spelled = |roll: &Self| {
            let (letter, first) = roll.way().spelling();
            text.as_bytes().eq_ignore_ascii_case(&[letter, first + roll.line()])
        };
        Self::all().find(is_spelled).ok_or_else(|| {
            TextError::new(format!(
                "{} is not a roll: write L or R and a row from 1 to 6, as in `L3`, \
                 or U or D and a column from a to f, as in `Ub`",
                quote(text)
            ))
        })
    }
}
