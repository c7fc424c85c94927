//! Saying what each line of a file of boards is.
//!
//! Only the game knows what a row is. So lines that it reads as they stand are never taken for titles
//! or comments, and they teach the reader its cells.

use super::{
    Rules,
    alphabet::Alphabet,
    lines::{clean, close_up, is_ruled, without_comment},
};
use playproof_engine::text::{split_fields, split_lines};
use serde_json::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// A comment, or a ruled line.
    Divider,
    Title,
    /// Only `key=value` fields, or one that lacks its `=`.
    Fields,
    /// A table's row in which nothing is written.
    EmptyRow,
    Row,
}

#[derive(Clone)]
pub struct SheetLine {
    pub number: usize,
    pub role: Role,
    pub text: String,
}

impl SheetLine {
    pub fn is_row(&self) -> bool {
        matches!(self.role, Role::Row | Role::EmptyRow)
    }

    /// Its cells, and the fields after them.
    pub fn parts(&self) -> (&str, &str) {
        split_fields(&self.text)
    }
}

pub fn read(rules: &Rules, text: &str) -> (Vec<SheetLine>, Alphabet) {
    let rows = json_rows(text);
    let raw: Vec<&str> = split_lines(rows.as_deref().unwrap_or(text)).collect();
    let mut alphabet = Alphabet::default();
    (rules.samples)().iter().for_each(|position| alphabet.learn(position));

    let mut reads =
        |text: &str| (rules.read)(text).map(|position| alphabet.learn(&position)).is_ok();
    let is_whole = reads(text);
    let mut verbatim = Vec::with_capacity(raw.len());
    for paragraph in raw.chunk_by(|a, b| a.trim().is_empty() == b.trim().is_empty()) {
        let is_read = is_whole || reads(&paragraph.join("\n"));
        verbatim.extend(paragraph.iter().map(|line| is_read || line.contains('/') && reads(line)));
    }

    let lines = (1..).zip(&raw).zip(&verbatim);
    let mut sheet: Vec<_> =
        lines.map(|((number, text), &verbatim)| tidy(&alphabet, number, text, verbatim)).collect();
    let rows: Vec<usize> = (0..sheet.len()).filter(|&at| sheet[at].role == Role::Row).collect();
    for (place, &at) in rows.iter().enumerate() {
        let beside = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|it| rows.get(it));
        let (cells, fields) = sheet[at].parts();
        let beside = beside.map(|&row| sheet[row].parts().0);
        if !verbatim[at] && fields.is_empty() && rows.len() > 1 && alphabet.is_title(cells, beside)
        {
            sheet[at].role = Role::Title;
        }
    }
    // Empty rows that lead to no written one are only space.
    let (mut after_row, mut run) = (false, 0);
    for at in 0..sheet.len() {
        match sheet[at].role {
            Role::Title | Role::Fields if !after_row => {
                sheet[run..at].iter_mut().for_each(|line| line.role = Role::Blank);
            }
            Role::Blank | Role::Divider | Role::EmptyRow => continue,
            _ => {}
        }
        (after_row, run) = (sheet[at].role == Role::Row, at + 1);
    }
    (sheet, alphabet)
}

fn tidy(alphabet: &Alphabet, number: usize, raw: &str, verbatim: bool) -> SheetLine {
    let cleaned = clean(raw);
    let text = match verbatim {
        true => raw.to_owned(),
        false if alphabet.hash_is_cell => close_up(&cleaned, "="),
        false => with_whole_numbers(&close_up(without_comment(&cleaned), "=")),
    };
    let mut line = SheetLine { number, role: Role::Row, text };
    let (cells, fields) = line.parts();
    let is_empty = alphabet.words(cells).is_empty();
    line.role = match line.text.trim() {
        text if !verbatim
            && is_ruled(text)
            && (is_empty || !alphabet.spells(&alphabet.words(text).concat())) =>
        {
            Role::Divider
        }
        _ if is_empty && !fields.is_empty() => Role::Fields,
        text if !verbatim && alphabet.misspelt_field(text).is_some() => Role::Fields,
        _ if is_empty && cells.contains([',', ';', '\t', '|']) && !cells.contains(['[', ']']) => {
            if cleaned.contains('#') {
                Role::Divider
            } else {
                Role::EmptyRow
            }
        }
        _ if cleaned.trim().is_empty() => Role::Blank,
        _ if is_empty => Role::Divider,
        _ => Role::Row,
    };
    line
}

/// A line with `2` for each cell `2.0` or `2E+00`, as programs write the numbers of a table.
fn with_whole_numbers(line: &str) -> String {
    let separators = [' ', '\t', ',', ';'];
    let respell = |piece: &str| {
        let cell = piece.trim_end_matches(separators);
        let is_float = cell != line.trim()
            && !cell.starts_with('.')
            && (cell.contains(".0") || cell.contains('+'));
        // `str::parse` would add 13 KB of tables to a WebAssembly module, which has serde_json anyway.
        let number = is_float.then(|| serde_json::from_str::<f64>(cell.trim_start_matches('+')));
        let whole = number.and_then(Result::ok).filter(|number| number.fract() == 0.0);
        whole.map_or_else(|| piece.to_owned(), |whole| format!("{whole}{}", &piece[cell.len()..]))
    };
    line.split_inclusive(separators).map(respell).collect()
}

/// A JSON list of rows, or of boards, as a table with a blank line after each board.
fn json_rows(text: &str) -> Option<String> {
    fn lines(list: &[Value], out: &mut String) {
        let cell = |value: &Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        for item in list {
            match item {
                Value::Array(rows) if rows.iter().any(Value::is_array) => lines(rows, out),
                Value::Array(cells) => {
                    *out += &cells.iter().map(cell).collect::<Vec<_>>().join(",")
                }
                row => *out += &cell(row),
            }
            out.push('\n');
        }
    }
    let list: Vec<Value> = serde_json::from_str(text).ok()?;
    let mut out = String::new();
    lines(&list, &mut out);
    list.iter().all(|row| row.is_array() || row.is_string()).then_some(out)
}
