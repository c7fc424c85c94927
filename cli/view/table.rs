//! Columns that line up.

use super::BOLD;
use crate::io::Output;

pub struct Table<const N: usize> {
    heads: [&'static str; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    /// A column whose head begins with `>` is set to the right.
    pub fn new(heads: [&'static str; N]) -> Self {
        Self { heads, rows: Vec::new() }
    }

    pub fn row(&mut self, cells: [&dyn ToString; N]) {
        self.rows.push(cells.map(ToString::to_string));
    }

    pub fn print(&self, out: &mut Output) {
        let heads = self.heads.map(|head| head.trim_start_matches('>').to_owned());
        let widths: [usize; N] = std::array::from_fn(|column| {
            let lengths = self.rows.iter().chain([&heads]).map(|row| row[column].chars().count());
            lengths.max().unwrap_or(0)
        });
        let line = |row: &[String; N]| {
            let cells = row.iter().zip(widths).zip(self.heads).map(|((cell, width), head)| {
                if head.starts_with('>') {
                    format!("{cell:>width$}  ")
                } else {
                    format!("{cell:width$}  ")
                }
            });
            cells.collect::<String>().trim_end().to_owned()
        };
        let heads = out.paint(BOLD, line(&heads));
        writeln!(out, "{heads}");
        for row in &self.rows {
            writeln!(out, "{}", line(row));
        }
    }
}
