//! What people read: boards, tables and results.

mod board;
mod summary;
mod table;

pub use board::board;
pub use summary::{Summary, heading, results};
pub use table::Table;

use anstyle::Style;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// `1 input`, `2 inputs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
