//! The inputs: a swap, or the end.

use crate::shared::swap::Swap;
use playproof_engine::{Input, TextError, text::quote};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Swap(Swap),
    /// Closes a game whose clock has run out.
    End,
}

/// It would be that of `h8` with the cell below it.
const END_CODE: u16 = 127;

impl Input for Action {
    const BITS: u8 = Swap::BITS;

    #[inline(always)]
    fn code(self) -> u16 {
        match self {
            Self::Swap(swap) => swap.code(),
            Self::End => END_CODE,
        }
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        if code == END_CODE { Some(Self::End) } else { Swap::from_code(code).map(Self::Swap) }
    }
}

impl FromStr for Action {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        if text.eq_ignore_ascii_case("end") {
            Ok(Self::End)
        } else if text.contains('-') {
            text.parse().map(Self::Swap)
        } else {
            let text = quote(text);
            Err(TextError::new(format!("{text} is neither a swap, such as `c4-d4`, nor `end`")))
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Swap(swap) => swap.fmt(f),
            Self::End => f.write_str("end"),
        }
    }
}
