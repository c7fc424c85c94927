//! A board's lines as rows of cells, and back.

use super::{alphabet::Alphabet, lines::records, sheet::SheetLine};

#[derive(Clone)]
pub struct GridRow {
    pub line: usize,
    /// An empty one was left empty in a table.
    pub cells: Vec<String>,
}

impl GridRow {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }
}

#[derive(Clone)]
pub struct Grid {
    pub rows: Vec<GridRow>,
    /// What parts the cells, if this is a table.
    pub delimiter: Option<char>,
}

/// The rows or columns at each side of a table in which nothing is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Margins {
    pub top: usize,
    pub left: usize,
    pub bottom: usize,
    pub right: usize,
}

impl Grid {
    pub fn of(alphabet: &Alphabet, lines: &[&SheetLine]) -> Self {
        let mut typed = Vec::new();
        for line in lines.iter().filter(|line| line.is_row()) {
            let cells = line.parts().0.trim_end_matches(' ');
            typed.extend(cells.split_terminator('/').map(|row| (line.number, row)));
        }
        let count = |mark: char| typed.iter().map(|row| row.1.matches(mark).count()).sum::<usize>();
        let delimiters =
            ['\t', ',', ';', '|'].into_iter().filter(|&it| !alphabet.has(it) && count(it) > 0);
        let grid = |delimiter| {
            let cells = cells(alphabet, typed.iter().map(|row| row.1), delimiter);
            let rows = typed.iter().zip(cells).map(|(row, cells)| GridRow { line: row.0, cells });
            Self { rows: rows.collect(), delimiter }
        };
        // Where whole rows stand between delimiters, those are only indents and ends of lines.
        let has_cells = |row: &GridRow| {
            let written: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).collect();
            written.len() > 1 || matches!(written[..], [cell] if cell.chars().count() == 1)
        };
        let table = delimiters.max_by_key(|&it| count(it)).map(|it| grid(Some(it)));
        table.filter(|table| table.rows.iter().any(has_cells)).unwrap_or_else(|| grid(None))
    }

    pub fn has_empty_cell(&self) -> bool {
        self.rows.iter().flat_map(|row| &row.cells).any(String::is_empty)
    }

    /// Whether an empty last column may be only a separator at the end of each row: nothing names it.
    pub fn may_be_terminated(&self, header: Option<&[String]>) -> bool {
        let is_as_wide =
            |names: &[String]| self.rows.iter().any(|row| row.cells.len() == names.len());
        let is_named =
            matches!(header, Some(names @ [.., last]) if !last.is_empty() && is_as_wide(names));
        self.margins().right > 0 && !is_named
    }

    pub fn margins(&self) -> Margins {
        let written = || self.rows.iter().filter(|row| !row.is_empty()).map(|row| row.cells.iter());
        let left = written().map(|row| row.take_while(|cell| cell.is_empty()).count()).min();
        let right = written().map(|row| row.rev().take_while(|cell| cell.is_empty()).count()).min();
        let Some((left, right)) = left.zip(right) else { return Margins::default() };
        let top = self.rows.iter().take_while(|row| row.is_empty()).count();
        let bottom = self.rows.iter().rev().take_while(|row| row.is_empty()).count();
        Margins { top, left, bottom, right }
    }

    pub fn cropped(&self, by: Margins) -> Self {
        let width = self.rows.iter().find(|row| !row.is_empty()).map(|row| row.cells.len());
        let mut rows = self.rows[by.top..self.rows.len() - by.bottom].to_vec();
        for row in &mut rows {
            if let Some(width) = width.filter(|_| row.is_empty()) {
                row.cells.resize(width, String::new());
            }
            row.cells = row.cells[by.left..row.cells.len() - by.right].to_vec();
        }
        Self { rows, ..*self }
    }

    /// Each line of rows with its number. An empty cell is written `.`.
    pub fn lines(&self) -> Vec<(usize, String)> {
        let row = |row: &GridRow| {
            row.cells
                .iter()
                .map(|it| if it.is_empty() { "." } else { it })
                .collect::<Vec<_>>()
                .join(" ")
        };
        let line =
            |rows: &[GridRow]| (rows[0].line, rows.iter().map(row).collect::<Vec<_>>().join("/"));
        self.rows.chunk_by(|a, b| a.line == b.line).map(line).collect()
    }
}

/// The cells of each row: those of a table, or else its words.
pub fn cells<'a>(
    alphabet: &Alphabet,
    rows: impl Iterator<Item = &'a str>,
    delimiter: Option<char>,
) -> Vec<Vec<String>> {
    let Some(delimiter) = delimiter else {
        return rows
            .map(|row| alphabet.words(row).into_iter().map(String::from).collect())
            .collect();
    };
    // No cell holds a delimiter or a line break, so quotes only get in the way.
    let rows: Vec<String> = rows
        .map(|row| if alphabet.has('"') { row.into() } else { row.replace('"', "") } + " ")
        .collect();
    let cell = |cell: &String| alphabet.without_marks(cell).trim().to_owned();
    let text = rows.join("\n");
    records(&text, delimiter, false).map(|(_, record)| record.iter().map(cell).collect()).collect()
}
