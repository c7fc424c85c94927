//! The rows of a roster's file.

/// A row that is not empty.
pub struct Row {
    pub line: u64,
    pub cells: csv::StringRecord,
}

/// The rows, and whether every quote is closed. The text ends in a line of one space.
pub fn rows(text: &str, separator: u8) -> (Vec<Row>, Result<(), String>) {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let row = |cells: csv::StringRecord| Row {
        line: cells.position().map_or(0, csv::Position::line),
        cells,
    };
    let mut rows: Vec<_> =
        reader.from_reader(text.as_bytes()).into_records().flatten().map(row).collect();
    // A quote that is left open takes in that last line, or else all rows up to the next quote.
    let width = rows.iter().map(|row| row.cells.len()).filter(|&it| it > 1).min().unwrap_or(1);
    let takes_in_a_row = |row: &&Row| {
        let mut later_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        later_lines.any(|line| line.split(char::from(separator)).count() >= width)
    };
    let open = rows.iter().find(takes_in_a_row).or(rows.last().filter(|it| it.cells != [" "][..]));
    let quotes = match open {
        Some(row) => Err(format!("line {} has a `\"` that is not closed", row.line)),
        None => Ok(()),
    };
    rows.retain(|row| !row.filled().is_empty());
    (rows, quotes)
}

impl Row {
    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).collect()
    }

    /// Its cells, spelled as heads are: in lower case, and without spaces or marks.
    pub fn heads(&self) -> Vec<String> {
        let head = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        self.cells.iter().map(head).collect()
    }

    /// The name that is in one column, or in two.
    pub fn name_in(&self, columns: &[usize]) -> Result<String, String> {
        let parts = columns.iter().filter_map(|&at| self.cells.get(at)).map(tidy);
        let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
        let has_letter = |part: &String| part.contains(char::is_alphabetic);
        let is_of_another_table = self.cells.len() == 1 && self.cells[0].contains([';', '\t']);
        let holds = |whole: &str, part: &str| {
            whole.starts_with(&format!("{part} ")) || whole.ends_with(&format!(" {part}"))
        };
        match &parts[..] {
            _ if is_of_another_table => {
                Err(format!("line {} has another separator than the header", self.line))
            }
            [name] => Ok(name.clone()),
            // `Name` may head the whole of it, beside a part.
            [whole, part] | [part, whole] if holds(whole, part) => Ok(whole.clone()),
            [_, _] if parts.iter().all(has_letter) => Ok(parts.join(" ")),
            _ => Err(format!("line {} has no name in the column of names", self.line)),
        }
    }

    /// The row as one name, which may be written as in `Byron, Ada`.
    pub fn name(&self, separator: u8) -> Result<String, String> {
        let is_given_name = |cell: &str| {
            cell.starts_with(' ') && !cell.contains(|c: char| c == '@' || c.is_numeric())
        };
        match self.filled()[..] {
            [name] => Ok(tidy(name)),
            [family, given] if separator == b',' && is_given_name(given) => {
                Ok(format!("{}, {}", tidy(family), tidy(given)))
            }
            _ => Err(format!(
                "line {} has several columns, and no header with `Name` is above it: add one, \
                 put `# ` before a title, or keep only the names",
                self.line
            )),
        }
    }
}

fn tidy(cell: &str) -> String {
    cell.split_whitespace().collect::<Vec<_>>().join(" ")
}
