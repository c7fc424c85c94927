//! A picture of a position, for a terminal.

/// A picture of a position. Whoever draws it adds the columns' letters and the rows' numbers.
///
/// A game without a grid can give a board of no rows, and say all in its [notes](Self::note).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The rows from the top, each from the left.
    pub rows: Vec<Vec<Tile>>,
    /// Lines to show under the rows, such as the moves left. The score is shown anyway.
    pub notes: Vec<String>,
}

impl Board {
    /// A board of this size, with the tile that `tile` gives for each cell.
    pub fn new(columns: u8, rows: u8, mut tile: impl FnMut(crate::Cell) -> Tile) -> Self {
        let row = |row| (0..columns).map(|column| tile(crate::Cell::new(column, row))).collect();
        Self { rows: (0..rows).map(row).collect(), notes: Vec::new() }
    }

    /// Adds a line under the rows.
    #[must_use]
    pub fn note(mut self, line: impl Into<String>) -> Self {
        self.notes.push(line.into());
        self
    }
}

/// One cell of a [`Board`]. Its text alone must tell pieces apart, since colour may be off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// A few characters.
    pub text: String,
    /// `None` is the terminal's own colour.
    pub colour: Option<Colour>,
    /// Whether the tile should stand out.
    pub marked: bool,
}

impl Tile {
    /// A tile without colour.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The tile in a colour.
    #[must_use]
    pub fn coloured(self, colour: Colour) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// The tile, standing out if `marked`.
    #[must_use]
    pub fn marked(self, marked: bool) -> Self {
        Self { marked, ..self }
    }
}

/// The colour of a [`Tile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// Red.
    Red,
    /// Orange.
    Orange,
    /// Yellow.
    Yellow,
    /// Green.
    Green,
    /// Cyan.
    Cyan,
    /// Blue.
    Blue,
    /// Purple.
    Purple,
    /// Grey.
    Grey,
}
