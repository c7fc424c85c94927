//! Taking position text apart, into rows and fields.

use super::{TextError, lines::split_lines, quote};
use std::ops::RangeInclusive;

/// Keeps the search for a repeated field short, whatever a stranger sends.
const MOST_FIELDS: usize = 256;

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

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

impl Position {
    /// Takes text apart. Rows end at `/` or at the end of a line; spaces, commas and semicolons
    /// between cells are dropped. Comments and titles are [`read_position`](super::read_position)'s
    /// work, so a game's cells may be any other characters.
    ///
    /// # Errors
    /// If there is no row, a row is empty, or a field is repeated.
    pub fn split(text: &str) -> Result<Self, TextError> {
        let mut position = Self::default();
        let several = split_lines(text.trim_end()).nth(1).is_some();
        for (index, content) in split_lines(text).enumerate() {
            let line = several.then_some(index + 1);
            let key = content
                .find('=')
                .map(|sign| content[..sign].trim_end_matches(|c| !is_separator(c)).len());
            let (cells, fields) = content.split_at(key.unwrap_or(content.len()));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        Position::split(text).unwrap().rows.into_iter().map(|row| row.text).collect()
    }

    #[test]
    fn rows_end_at_a_slash_or_a_line() {
        for text in ["AB/CD turn=1", "A B\nC D\nturn=1", "A,B/\r\n\r\nC,D turn=1", "AB\rCD"] {
            assert_eq!(rows(text), ["AB", "CD"], "{text}");
        }
    }

    #[test]
    fn a_row_remembers_where_its_cells_were_parted() {
        for text in ["2,16/128,4 turn=1", " 2  16 /\n128; 4\nturn=1"] {
            let rows = Position::split(text).unwrap().rows;
            let words: Vec<Vec<_>> = rows.iter().map(|row| row.words().collect()).collect();
            assert_eq!(words, [["2", "16"], ["128", "4"]], "{text}");
        }
    }

    #[test]
    fn a_list_keeps_its_commas() {
        let mut fields = Position::split("AB Queue=Crate,bed turn=2").unwrap().fields;
        assert_eq!(
            fields.take("queue", |value| Ok(value.to_owned())),
            Ok(Some("crate,bed".into()))
        );
        assert_eq!(fields.number("turn", 0..=9, 0), Ok(2));
        assert_eq!(fields.finish(), Ok(()));
    }

    #[test]
    fn a_missing_number_is_not_0() {
        let mut fields = Position::split("12345 ones=0 fours=24").unwrap().fields;
        assert_eq!(fields.optional_number("ones", 0..=5), Ok(Some(0)));
        assert_eq!(fields.optional_number("twos", 0..=10), Ok(None));
        assert!(fields.optional_number("fours", 0..=20).is_err());
    }

    #[test]
    fn an_error_names_the_field_and_its_line() {
        let mut fields = Position::split("AB\nturn=x\nlives=3").unwrap().fields;
        let error = fields.number("turn", 0..=9, 0).unwrap_err();
        assert_eq!(error.to_string(), "line 2: `turn`: `x` is not a whole number from 0 to 9");
        assert_eq!(
            fields.finish().unwrap_err().to_string(),
            "line 3: no field `lives`; the fields are turn"
        );
    }
}
