//! Taking position text apart, into rows and fields.

use super::{TextError, quote};
use crate::{Game, limits};
use std::ops::RangeInclusive;

/// Keeps the search for a repeated field short, whatever a stranger sends.
const MOST_FIELDS: usize = 256;

/// Reads a position exactly as [`Game::read`] does. Sessions and verdicts rest on this alone.
///
/// # Errors
/// If the text is too long, or no position of this game and mode.
pub fn parse_position<G: Game>(game: &G, text: &str) -> Result<G::State, TextError> {
    if text.len() > limits::POSITION_BYTES {
        let limit = limits::POSITION_BYTES;
        return Err(TextError::new(format!("a position has at most {limit} bytes")));
    }
    game.read(text)
}

/// The lines of a text, whichever way they end.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    const ENDS: [char; 6] = ['\r', '\x0b', '\x0c', '\u{85}', '\u{2028}', '\u{2029}'];
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split(ENDS))
}

/// A line of position text, parted before its first `key=value`.
pub fn split_fields(line: &str) -> (&str, &str) {
    let key = line.find('=').map(|sign| line[..sign].trim_end_matches(|c| !is_separator(c)).len());
    line.split_at(key.unwrap_or(line.len()))
}

/// Position text, taken apart: `GBY/RGG/BYR turn=0 score=0`, or the same with a line for each row.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Position {
    /// The rows, from the top. There is at least one, and none is empty.
    pub rows: Vec<Row>,
    /// The `key=value` fields.
    pub fields: Fields,
}

/// One row of a [`Position`].
#[derive(Clone, Debug)]
pub struct Row {
    text: String,
    typed: String,
    number: usize,
    line: Option<usize>,
}

impl Row {
    /// The row's cells run together, in the letter case in which they were typed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The row's cells where spaces, commas or semicolons part them, for cells of several characters.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.typed.split(is_separator).filter(|word| !word.is_empty())
    }

    /// An error that names this row.
    pub fn error(&self, cause: impl std::fmt::Display) -> TextError {
        TextError::new(format!("row {}: {cause}", self.number)).on_line(self.line)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

impl Position {
    /// Takes text apart. Rows end at `/` or at the end of a line; spaces, commas and semicolons
    /// between cells are dropped. A game's cells may be any other characters: comments and titles
    /// are taken out before the text comes here.
    ///
    /// # Errors
    /// If there is no row, a row is empty, or a field is repeated.
    pub fn split(text: &str) -> Result<Self, TextError> {
        let mut position = Self::default();
        let several = split_lines(text.trim_end()).nth(1).is_some();
        for (index, content) in split_lines(text).enumerate() {
            let line = several.then_some(index + 1);
            let (cells, fields) = split_fields(content);
            position.add_rows(cells, line)?;
            position.fields.add(fields, line)?;
        }
        if position.rows.is_empty() {
            return Err(TextError::new("the position has no rows: a row is cells, without `=`"));
        }
        Ok(position)
    }

    fn add_rows(&mut self, cells: &str, line: Option<usize>) -> Result<(), TextError> {
        let cells = cells.trim_matches(is_separator);
        // A row on a line of its own may keep the `/` that follows it.
        let cells = if line.is_some() { cells.strip_suffix('/').unwrap_or(cells) } else { cells };
        if cells.is_empty() {
            return Ok(());
        }
        for typed in cells.split('/') {
            let text = typed.chars().filter(|&c| !is_separator(c)).collect();
            let row = Row { text, typed: typed.to_owned(), number: self.rows.len() + 1, line };
            if row.text.is_empty() {
                return Err(row.error("it is empty"));
            }
            self.rows.push(row);
        }
        Ok(())
    }

    /// Checks the number of rows.
    ///
    /// # Errors
    /// If it is out of range.
    pub fn expect_rows(&self, range: RangeInclusive<usize>) -> Result<(), TextError> {
        let (count, least, most) = (self.rows.len(), range.start(), range.end());
        if range.contains(&count) {
            return Ok(());
        }
        let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
        let rows = if wanted == "1" { "row" } else { "rows" };
        Err(TextError::new(format!("a board has {wanted} {rows}, and this one has {count}")))
    }
}

/// The `key=value` fields of a [`Position`]. Take each that the game has, then [`finish`](Self::finish).
///
/// Keys and values are read in lower case, so a game's own keys must have no capitals.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    left: Vec<Field>,
    known: Vec<&'static str>,
}

#[derive(Clone, Debug)]
struct Field {
    key: String,
    value: String,
    line: Option<usize>,
}

impl Fields {
    fn add(&mut self, text: &str, line: Option<usize>) -> Result<(), TextError> {
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let word = word.to_ascii_lowercase();
            match (word.split_once('='), self.left.last_mut()) {
                (Some((key, value)), _) => {
                    if self.left.iter().any(|field| field.key == key) {
                        return Err(TextError::new(format!(
                            "the field {} is repeated",
                            quote(key)
                        ))
                        .on_line(line));
                    }
                    if self.left.len() == MOST_FIELDS {
                        return Err(TextError::new("there are too many fields").on_line(line));
                    }
                    self.left.push(Field { key: key.to_owned(), value: value.to_owned(), line });
                }
                // A value may be a list, whose commas were taken for separators.
                (None, Some(field)) => field.value.extend([",", &word]),
                (None, None) => {}
            }
        }
        Ok(())
    }

    /// Takes a field, if it is there, and reads its value, which is in lower case.
    ///
    /// # Errors
    /// What `read` gives, with the field's name and line.
    pub fn take<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&str) -> Result<T, TextError>,
    ) -> Result<Option<T>, TextError> {
        self.known.push(key);
        let Some(index) = self.left.iter().position(|field| field.key == key) else {
            return Ok(None);
        };
        let field = self.left.remove(index);
        let explain = |error: TextError| {
            TextError::new(format!("`{key}`: {}", error.message())).on_line(field.line)
        };
        read(&field.value).map(Some).map_err(explain)
    }

    /// Takes a whole number, or `default` if the field is missing.
    ///
    /// # Errors
    /// If it is no whole number in the range.
    pub fn number<T>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
        default: T,
    ) -> Result<T, TextError>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        Ok(self.optional_number(key, range)?.unwrap_or(default))
    }

    /// Takes a whole number, if the field is there.
    ///
    /// # Errors
    /// If it is no whole number in the range.
    pub fn optional_number<T>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, TextError>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let read = |value: &str| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (least, most) = (range.start(), range.end());
                TextError::new(format!(
                    "{} is not a whole number from {least} to {most}",
                    quote(value)
                ))
            })
        };
        self.take(key, read)
    }

    /// Checks that every field was taken.
    ///
    /// # Errors
    /// If one was not, and so is unknown.
    pub fn finish(self) -> Result<(), TextError> {
        self.left.first().map_or(Ok(()), |field| {
            let message =
                format!("no field {}; the fields are {}", quote(&field.key), self.known.join(", "));
            Err(TextError::new(message).on_line(field.line))
        })
    }
}
