//! The name of a place on a board.

use crate::TextError;
use serde::{Serialize, Serializer};
use std::{fmt, str::FromStr};

/// A place on a board: its column's letter, from the left, then its row's number, from the top.
///
/// Cells are ordered as they are read: row by row, each from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// From 0, at the top.
    pub row: u8,
    /// From 0, at the left, to 25.
    pub column: u8,
}

impl Cell {
    /// The cell in this column and row, both from 0.
    #[inline(always)]
    pub const fn new(column: u8, row: u8) -> Self {
        Self { row, column }
    }

    /// Whether the two cells share an edge.
    pub fn is_adjacent(self, other: Self) -> bool {
        matches!(
            (self.row.abs_diff(other.row), self.column.abs_diff(other.column)),
            (0, 1) | (1, 0)
        )
    }

    /// Reads a cell of a board of this size.
    ///
    /// # Errors
    /// If the text is no cell, or the cell is off the board.
    pub fn read_within(text: &str, columns: u8, rows: u8) -> Result<Self, TextError> {
        let cell: Self = text.parse()?;
        if cell.column >= columns || cell.row >= rows {
            let last = Self::new(columns.saturating_sub(1), rows.saturating_sub(1));
            return Err(TextError::new(format!("{cell} is off the board, which ends at {last}")));
        }
        Ok(cell)
    }
}

impl FromStr for Cell {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        if let [letter, b'1'..=b'9', ..] = text.as_bytes()
            && letter.is_ascii_alphabetic()
            && let Ok(row) = text[1..].parse::<u8>()
        {
            return Ok(Self::new(letter.to_ascii_lowercase() - b'a', row - 1));
        }
        let text = crate::text::quote(text);
        Err(TextError::new(format!(
            "{text} is not a cell: write a column's letter and a row's number, as in `c4`"
        )))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a'.saturating_add(self.column)), u16::from(self.row) + 1)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_a_letter_and_a_plain_number() {
        assert_eq!("C14".parse(), Ok(Cell::new(2, 13)));
        assert_eq!(Cell::new(2, 13).to_string(), "c14");
        for text in ["", "a", "a0", "a01", "a+1", "1a", "é1", "a1x", "a999"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
