//! Columns that line up.

use super::BOLD;
use crate::io::Output;
use comfy_table::{CellAlignment, presets};

pub struct Table(comfy_table::Table);

impl Table {
    /// A column whose head begins with `>` is set to the right.
    pub fn new(heads: impl AsRef<[&'static str]>) -> Self {
        let (heads, mut table) = (heads.as_ref(), comfy_table::Table::new());
        table.load_style(presets::NOTHING);
        table.set_header(heads.iter().map(|head| head.trim_start_matches('>')));
        for (column, head) in table.column_iter_mut().zip(heads) {
            let side =
                if head.starts_with('>') { CellAlignment::Right } else { CellAlignment::Left };
            column.set_padding((0, 2)).set_cell_alignment(side);
        }
        Self(table)
    }

    pub fn row<const N: usize>(&mut self, cells: [&dyn ToString; N]) {
        self.add(cells.map(ToString::to_string).into());
    }

    pub fn add(&mut self, cells: Vec<String>) {
        self.0.add_row(cells);
    }

    pub fn print(&self, out: &mut Output) {
        for (index, line) in self.0.lines().enumerate() {
            let line = if index == 0 { &out.paint(BOLD, line.trim_end()) } else { line.trim_end() };
            writeln!(out, "{line}");
        }
    }
}
