//! Places on a board, as a hint's reason names them.

use super::grid8;

/// Such as "in column c" or "in columns c to e", for columns from 0 that are in order.
pub fn columns(columns: impl Iterator<Item = u8>) -> String {
    span("column", columns, |column| char::from(b'a' + column).to_string())
}

/// Where some cells of a board of up to 8 by 8 lie: by their rows, unless they have fewer columns.
pub fn place(cells: u64) -> String {
    let rows = (0..8).filter(|&row| cells & grid8::row_of(8 * u32::from(row)) != 0);
    let across = (0..8).filter(|&column| cells & grid8::column_of(u32::from(column)) != 0);
    match rows.clone().count() <= across.clone().count() {
        true => span("row", rows, |row: u8| (row + 1).to_string()),
        false => columns(across),
    }
}

fn span(noun: &str, mut lines: impl Iterator<Item = u8>, name: fn(u8) -> String) -> String {
    let first = lines.next().unwrap_or(0);
    match lines.last() {
        None => format!("in {noun} {}", name(first)),
        Some(last) if last == first + 1 => format!("in {noun}s {} and {}", name(first), name(last)),
        Some(last) => format!("in {noun}s {} to {}", name(first), name(last)),
    }
}
