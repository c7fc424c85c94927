//! Reading and printing positions, and showing users' text safely.
//!
//! A game's [`read`](crate::Game::read) usually begins with [`Position::split`], and its
//! [`print`](crate::Game::print) ends with [`push_field`].
//!
//! ```
//! use playproof_engine::text::Position;
//!
//! let mut position = Position::split("2,16/.,4 turn=9")?;
//! position.expect_rows(2..=2)?;
//! assert!(position.rows[0].words().eq(["2", "16"]));
//! assert_eq!(position.fields.number("turn", 0..=99, 0)?, 9);
//! position.fields.finish()?;
//! # Ok::<(), playproof_engine::TextError>(())
//! ```

mod position;
mod print;

pub use position::{Fields, Position, Row, parse_position, split_fields, split_lines};
pub use print::{print_position, push_ascii, push_field};

use std::fmt;

/// Why a position or an input cannot be read, and on which line if the text has several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextError {
    message: String,
    line: Option<usize>,
}

impl TextError {
    /// An error whose message names the cause. Pass what the user typed through [`quote`].
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }

    /// The same error, on a line (from 1) if there is one.
    #[must_use]
    pub fn on_line(self, line: Option<usize>) -> Self {
        Self { line: line.or(self.line), ..self }
    }

    /// The cause, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for TextError {}

/// Whether a character is safe for a terminal: no control code, and no mark that reorders a line.
#[inline]
pub fn is_printable(c: char) -> bool {
    let reorders = matches!(
        c,
        '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    !c.is_control() && !reorders
}

/// A user's text, safe for a terminal: control codes, and marks that reorder a line, are escaped.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_printable(c) {
            out.push(c);
        } else {
            out.extend(c.escape_default());
        }
    }
    out
}

/// A user's text for an error message: [`printable`], cut short if it is long, and in backticks.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}
