//! A table of the page, which may hold plots.

use askama::Template;

/// A grid without rows shows nothing.
#[derive(Default, Template)]
#[template(path = "grid.html")]
pub struct Grid {
    pub caption: &'static str,
    /// The heads of the columns that name the rows, and of the others.
    pub stubs: Vec<&'static str>,
    pub heads: Vec<Label>,
    pub rows: Vec<(Vec<Label>, Vec<Cell>)>,
    /// If the last column holds plots: their axis.
    pub axis: Option<String>,
}

/// A player is told by a numbered badge, so that nothing rests on colour alone.
#[derive(Clone, Default, Template)]
#[template(path = "label.html")]
pub struct Label {
    pub text: String,
    /// A player's name in full, since the text may be short for it.
    pub title: Option<String>,
    pub badge: Option<Badge>,
    /// Whether to set it apart: as no player's own name, or as the user's own target.
    pub is_special: bool,
}

#[derive(Clone)]
pub struct Badge {
    pub mark: String,
    pub colour: usize,
}

#[derive(Default)]
pub struct Cell {
    /// Beside a plot, it is only read aloud.
    pub text: String,
    pub note: String,
    /// From 0 to 100: how much of the cell is filled, as a bar.
    pub fill: u8,
    pub colour: usize,
    pub plot: Option<String>,
}

impl Label {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Cell {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::noted(text, "")
    }

    pub fn noted(text: impl Into<String>, note: impl Into<String>) -> Self {
        Self { text: text.into(), note: note.into(), ..Self::default() }
    }

    pub fn plot(svg: String, description: String) -> Self {
        Self { plot: Some(svg), ..Self::plain(description) }
    }
}
