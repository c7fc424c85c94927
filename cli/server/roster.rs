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
const GIVEN: [&str; 7] =
    ["firstname", "givenname", "givennames", "forename", "forenames", "vorname", "first"];
const FAMILY: [&str; 5] = ["lastname", "familyname", "surname", "nachname", "last"];
const NAME: [&str; 2] = ["name", "names"];

/// These may head the names, but may as well be someone's name or role.
const PERSON: [&str; 6] = ["player", "pupil", "student", "players", "pupils", "students"];

pub fn read(path: &Path) -> error::Result<Vec<String>> {
    let fault = |message| Error::usage(format!("{}: {message}", io::name_of(path)));
    // Status 1 is for a game that is found wrong.
    let text = io::read_text(path).map_err(|error| match error {
        Error::Wrong(message) => Error::Usage(message),
        other => other,
    });
    names(&text?).map_err(fault)
}

fn is_head(word: &str) -> bool {
    [&FULL[..], &GIVEN, &FAMILY, &NAME, &PERSON].iter().any(|kind| kind.contains(&word))
}

/// A row that says which columns make a name.
struct Header {
    line: u64,
    heads: Vec<String>,
    /// In the order in which a name is said.
    columns: Vec<usize>,
}

impl Header {
    fn of(row: &Row) -> Option<Self> {
        let heads = row.heads();
        let find =
            |known: &[&str]| known.iter().find_map(|it| heads.iter().position(|head| head == it));
        let (given, family, name) = (find(&GIVEN), find(&FAMILY), find(&NAME));
        // Beside one part of a name, `Name` is the other.
        let parts = given.zip(family).or(name.zip(family)).or(given.zip(name));
        let columns = match (find(&FULL), parts) {
            (Some(full), _) => vec![full],
            (None, Some((given, family))) => vec![given, family],
            (None, None) => vec![name.or(find(&PERSON)).or(given).or(family)?],
        };
        Some(Self { line: row.line, heads, columns })
    }

    /// Whether it may just as well be a person's row.
    fn is_doubtful(&self) -> bool {
        self.columns.iter().all(|&at| !self.heads[at].contains("name"))
    }

    /// Refuses one of whose columns some would be left out, though they have names or a part of them.
    fn check(&self) -> Result<(), String> {
        let used: Vec<_> = self.columns.iter().map(|&at| self.heads[at].as_str()).collect();
        let is_whole = used.len() > 1 || FULL.contains(&used[0]);
        let is_part = |head: &str| {
            GIVEN.iter().chain(&FAMILY).any(|part| part.contains("name") && head.contains(part))
        };
        let mut others = (0..).zip(&self.heads).filter(|(at, _)| !self.columns.contains(at));
        if others.any(|(_, head)| used.contains(&&**head) || !is_whole && is_part(head)) {
            return Err(format!(
                "line {} has several columns of names: keep one `Full name`, or one `First name` and one `Last name`",
                self.line
            ));
        }
        Ok(())
    }

    /// The rows below it, but for the header itself, which lists that were joined have again.
    fn people<'a>(&self, below: &'a [Row]) -> Result<Vec<&'a Row>, String> {
        let mut people = Vec::new();
        for row in below {
            let heads = row.heads();
            if heads == self.heads {
                continue;
            }
            let is_header =
                |word: &String| is_head(word) && (self.is_doubtful() || word.contains("name"));
            if self.columns.iter().all(|&at| heads.get(at).is_some_and(is_header)) {
                return Err(format!(
                    "lines {} and {} both look like the header: keep one, with `Name` above the names",
                    self.line, row.line
                ));
            }
            people.push(row);
        }
        Ok(people)
    }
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

    /// Its cells, spelled as heads are.
    fn heads(&self) -> Vec<String> {
        let head = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        self.cells.iter().map(head).collect()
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
    // Files that were joined have a byte order mark each.
    let text = text.replace('\u{feff}', "");
    // The reader does not count a line that is empty. One more at the end shows a quote that is left open.
    let lines = split_lines(&text).map(|line| if is_skipped(line) { " " } else { line });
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
    let mut candidates = rows.iter().enumerate().take(10).filter(|(_, row)| row.cells.len() > 1);
    // Only a title can stand above a header, so below a row as wide as itself a doubtful one is none.
    let found = candidates.find_map(|(at, row)| {
        let follows_a_row =
            rows[..at].iter().any(|above| above.filled().len() >= row.filled().len());
        Some((at, Header::of(row).filter(|header| !(header.is_doubtful() && follows_a_row))?))
    });
    let Some((at, header)) = found else { return Ok(None) };
    quotes?;
    header.check()?;
    let people = header.people(&rows[at..])?;
    people.iter().map(|row| row.name_in(&header.columns)).collect::<Result<_, _>>().map(Some)
}

fn list(text: &str) -> Result<Vec<String>, String> {
    let separator =
        [b'\t', b';'].into_iter().find(|it| text.as_bytes().contains(it)).unwrap_or(b',');
    let (rows, quotes) = rows(text, separator);
    quotes?;
    let mut candidates = rows.iter().enumerate().take(4).filter(|(_, row)| row.filled().len() == 1);
    let header = candidates.find_map(|(at, row)| Some((at, Header::of(row)?)));
    let people = match &header {
        Some((1.., header)) if header.is_doubtful() => {
            return Err(format!(
                "line {} may be a header or a name: put `# ` before a title, and begin with a line `Name`",
                header.line
            ));
        }
        Some((at, header)) => header.people(&rows[*at..])?,
        None => rows.iter().collect(),
    };
    let names = people.iter().map(|row| row.name(separator)).collect::<Result<Vec<_>, _>>()?;
    if let (None, [first, rest @ ..]) = (header, &people[..]) {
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
            "Student,First,Last\n1001,Ada,Byron\n1002,Alan,Turing",
            "Name;Vorname;Klasse\nByron;Ada;7b\nTuring;Alan;7b",
            "Given names,Family name\nAda,Byron\nAlan,Turing",
            "Name,Username,Role\nAda Byron,ada,Student\nAlan Turing,alan,Student",
            "Name\nAda Byron\n\u{feff}Name\n\u{feff}Alan Turing",
            "Students\nAda Byron\nAlan Turing",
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
    fn a_name_that_is_a_head_too_hides_nobody() {
        let people = ["Byron, Ada", "Player, Gary", "Wirth, Niklaus"];
        assert_eq!(names(&people.join("\n")).unwrap(), people);
        assert_eq!(names("Name\nAda\nPlayer\nBob").unwrap(), ["Ada", "Player", "Bob"]);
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
            ("Ada,a@b,Student\nAlan,c@d,Student", "lines 1 and 2 both look like the header"),
            ("Nom,Rôle\nAda,Player\nAlan,Player", "line 1 has several columns"),
            ("Ada\nAlan\nPlayer\nBob", "line 3 may be a header or a name"),
            ("Preferred Forename,Surname,Reg\nAda,Byron,7b", "line 1 has several columns of names"),
            ("Name,Class,,Name,Class\nAda,7b,,Alan,7c", "line 1 has several columns of names"),
            ("Name:,7b\nTeacher:,Smith\n\nFirst name,Last name\nAda,Byron", "lines 1 and 4"),
        ] {
            let error = names(text).unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
