//! What the player can do.

use crate::rules::SIDE;
use playproof_engine::{Input, TextError, text::quote};
use std::{fmt, str::FromStr};

/// The way in which the ball rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
    Up,
    Down,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The next cell, unless that is off the largest board.
    pub fn from(self, cell: u8) -> Option<u8> {
        match self {
            Self::Left => (!cell.is_multiple_of(SIDE)).then(|| cell - 1),
            Self::Right => (cell % SIDE < SIDE - 1).then_some(cell + 1),
            Self::Up => cell.checked_sub(SIDE),
            Self::Down => (cell / SIDE < SIDE - 1).then_some(cell + SIDE),
        }
    }
}

impl Input for Way {
    const BITS: u8 = 2;

    fn code(self) -> u16 {
        self as u16
    }

    fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code)).copied()
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["left", "right", "up", "down"][*self as usize])
    }
}

impl FromStr for Way {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let found = Self::ALL.into_iter().find(|way| way.to_string().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            TextError::new(format!("{} is not left, right, up or down", quote(text)))
        })
    }
}
