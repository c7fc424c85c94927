//! What people read: boards, tables and results.

mod board;
mod events;
mod progress;
mod summary;
mod table;

pub use board::board;
pub use events::events;
pub use progress::progress;
pub use summary::{deliver, heading, results};
pub use table::Table;

use crate::io::Output;
use anstyle::Style;
use serde_json::Value;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// `1 input`, `2 inputs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Words in lines that fit any terminal.
pub fn words(out: &mut Output, words: &[String]) {
    let longest = words.iter().map(String::len).max().unwrap_or(0);
    for line in words.chunks((80 / (longest + 1)).max(1)) {
        writeln!(out, "{}", line.join(" "));
    }
}

/// One JSON object with the keys of two. Where both have a key, the second decides.
pub fn merged(mut first: Value, second: Value) -> Value {
    if let (Some(keys), Value::Object(more)) = (first.as_object_mut(), second) {
        keys.extend(more);
    }
    first
}

/// The first inputs of a line that a search expects, and how many follow them.
pub fn line(inputs: &[String]) -> String {
    const SHOWN: usize = 4;
    match inputs.split_at_checked(SHOWN).filter(|(_, rest)| rest.len() > 1) {
        Some((first, rest)) => format!("{} and {} more", first.join(" "), rest.len()),
        None => inputs.join(" "),
    }
}
