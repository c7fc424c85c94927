//! A roster's file: a name a line, or a table whose header says where the names are. Nothing but
//! names may be sent, so a table without such a header is refused.

use crate::{
    error::{self, Error},
    io,
};
use playproof_engine::text::split_lines;
use std::path::Path;

/// The heads of columns, in lower case and without spaces or marks; of each kind, the likeliest first.
const FULL: [&str; 6] =
    ["fullname", "studentname", "pupilname", "playername", "studentsname", "pupilsname"];
const GIVEN: [&str; 4] = ["firstname", "givenname", "forename", "name"];
const FAMILY: [&str; 3] = ["lastname", "familyname", "surname"];
const PERSON: [&str; 5] = ["name", "names", "player", "pupil", "student"];

pub fn read(path: &Path) -> error::Result<Vec<String>> {
    let fault = |message| Error::usage(format!("{}: {message}", io::name_of(path)));
    names(&io::read_text(path)?).map_err(fault)
}

/// A row that is not empty.
struct Row {
    line: u64,
    cells: csv::StringRecord,
}

impl Row {
    fn filled(&self) -> Vec<&str> {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).collect()
    }

    /// The columns that make a name, in the order in which it is said, if this is a header.
    fn name_columns(&self) -> Option<Vec<usize>> {
        let heads: Vec<_> = self
            .cells
            .iter()
            .map(|cell| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""))
            .collect();
        let find =
            |known: &[&str]| known.iter().find_map(|it| heads.iter().position(|head| head == it));
        let one = |known: &[&str]| find(known).map(|at| vec![at]);
        let both = find(&GIVEN).zip(find(&FAMILY)).map(|(given, family)| vec![given, family]);
        one(&FULL).or(both).or(one(&PERSON)).or(one(&GIVEN)).or(one(&FAMILY))
    }

    fn name_in(&self, columns: &[usize]) -> Result<String, String> {
        let name = tidy(columns.iter().filter_map(|&at| self.cells.get(at)), " ");
        let missing = || format!("line {} has no name in the column of names", self.line);
        (!name.is_empty()).then_some(name).ok_or_else(missing)
    }

    /// The row as one name, which may be written as in `Byron, Ada`.
    fn name(&self, separator: u8) -> Result<String, String> {
        let is_given_name = |cell: &str| {
            cell.starts_with(' ') && !cell.contains(|c: char| c == '@' || c.is_numeric())
        };
        match self.filled()[..] {
            [name] => Ok(tidy([name], " ")),
            [family, given] if separator == b',' && is_given_name(given) => {
                Ok(tidy([family, given], ", "))
            }
            _ => Err(format!(
                "line {} has several columns, and none is headed `name`: add such a header, or keep only the names",
                self.line
            )),
        }
    }
}

fn names(text: &str) -> Result<Vec<String>, String> {
    let is_skipped =
        |line: &str| line.is_empty() || ["# ", "sep=", "```"].iter().any(|it| line.starts_with(it));
    // The reader does not count a line that is empty. One more at the end shows a quote that is left open.
    let lines = split_lines(text).map(|line| if is_skipped(line) { " " } else { line });
    let text = lines.chain([" "]).collect::<Vec<_>>().join("\n");
    let names = match [b'\t', b';', b','].into_iter().find_map(|it| table(&text, it).transpose()) {
        Some(names) => names?,
        None => list(&text)?,
    };
    if names.is_empty() {
        Err("this holds no names: write one on each line".into())
    } else {
        Ok(names)
    }
}

/// The rows, and whether every quote is closed.
fn rows(text: &str, separator: u8) -> (Vec<Row>, Result<(), String>) {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let row = |cells: csv::StringRecord| Row {
        line: cells.position().map_or(0, csv::Position::line),
        cells,
    };
    let mut rows: Vec<_> =
        reader.from_reader(text.as_bytes()).into_records().flatten().map(row).collect();
    let open = rows.last().filter(|last| last.cells != [" "][..]).map(|last| last.line);
    rows.retain(|row| !row.filled().is_empty());
    (rows, open.map_or(Ok(()), |line| Err(format!("line {line} has a `\"` that is never closed"))))
}

/// The names under a header of several columns, if this separator makes one.
fn table(text: &str, separator: u8) -> Result<Option<Vec<String>>, String> {
    let (rows, quotes) = rows(text, separator);
    // Only a title can stand above a header.
    let mut headers = rows.iter().enumerate().take(10).filter(|(_, row)| row.cells.len() > 1);
    let Some((at, columns)) = headers.find_map(|(at, row)| Some((at, row.name_columns()?))) else {
        return Ok(None);
    };
    quotes?;
    // Lists that were joined have the header again.
    let people = rows[at..].iter().filter(|row| row.cells != rows[at].cells);
    people.map(|row| row.name_in(&columns)).collect::<Result<_, _>>().map(Some)
}

fn list(text: &str) -> Result<Vec<String>, String> {
    let separator =
        [b'\t', b';'].into_iter().find(|it| text.as_bytes().contains(it)).unwrap_or(b',');
    let (rows, quotes) = rows(text, separator);
    quotes?;
    let header = rows.iter().take(4).position(|row| row.name_columns().is_some());
    let people = &rows[header.map_or(0, |at| at + 1)..];
    let names = people.iter().map(|row| row.name(separator)).collect::<Result<Vec<_>, _>>()?;
    if let (None, [first, rest @ ..]) = (header, people) {
        let stands_apart = matches!(rest, [second, third, ..] if second.line - first.line > third.line - second.line);
        if stands_apart || names[0].ends_with(':') {
            return Err(format!(
                "line {} looks like a title: put `# ` before it, or a line `Name` above the names",
                first.line
            ));
        }
    }
    Ok(names)
}

/// Joins the cells that are not empty, each with single spaces.
fn tidy<'a>(cells: impl IntoIterator<Item = &'a str>, joint: &str) -> String {
    let cells = cells.into_iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" "));
    cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(joint)
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn a_roster_is_read_as_people_save_it() {
        for text in [
            "Ada Byron\nAlan Turing",
            "# Class 7b\r\n\r\n  Ada Byron \r\n\"Alan Turing\"\r\n,,\r\n",
            "Class 7b\nNAME\nAda Byron\nAlan Turing",
            "sep=;\nClass 7b;;\nNo.;Name;E-mail\n1;Ada Byron;a@b\n;;\n2;Alan Turing;c@d",
            "Surname\tFirst name\tClass\nByron\tAda\t7b\nTuring\tAlan\t7b",
            "FirstName,last_name,Email\nAda,Byron,a@b\nAlan,Turing,c@d",
            "School\nClass 7b\nSpring\nPupil's name,DOB\nAda Byron,2011-04-02\nAlan Turing,2011-06-23",
            "Name,Notes\nAda Byron,\"two\nlines\"\nName,Notes\nAlan Turing,",
            "```\nStudent,Name\n17,Ada Byron\n18,Alan Turing\n```",
            "Full name,Surname\nAda Byron,Byron\nAlan Turing,Turing",
        ] {
            assert_eq!(names(text).unwrap(), ["Ada Byron", "Alan Turing"], "{text}");
        }
    }

    #[test]
    fn a_name_keeps_its_comma() {
        for text in [
            "Byron, Ada",
            "Name\nByron, Ada",
            "Name,Class\n\"Byron, Ada\",7b",
            "Name;Mark\nByron, Ada;1,5,2",
        ] {
            assert_eq!(names(text).unwrap(), ["Byron, Ada"], "{text}");
        }
    }

    #[test]
    fn what_may_be_no_name_is_refused_with_its_line() {
        for (text, cause) in [
            ("Name,Class\nAda,7b\n\n,7c", "line 4 has no name"),
            ("Name\n\n", "no names"),
            ("Nom;Prénom;Email\nByron;Ada;a@b", "line 1 has several columns"),
            ("Ada Byron,Blue", "line 1 has several columns"),
            ("Byron, Ada\r\nAlan Turing, c@d", "line 2 has several columns"),
            ("Name,Notes\nAda,\"open\nAlan,", "line 2 has a `\"`"),
            ("Class 7b\n\nAda\nAlan", "line 1 looks like a title"),
            ("\nClass 7b:\nAda", "line 2 looks like a title"),
        ] {
            let error = names(text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
