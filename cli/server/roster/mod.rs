//! A roster's file: a name a line, or a table whose header says where the names are. Nothing but
//! names may be sent and nobody may be left out, so whatever leaves a doubt is refused.

mod header;
mod row;

use crate::{
    error::{self, Error},
    io,
};
use header::Header;
use playproof_engine::text::split_lines;
use row::{Row, rows};
use std::path::Path;

pub fn read(path: &Path) -> error::Result<Vec<String>> {
    let fault = |message| Error::usage(format!("{}: {message}", io::name_of(path)));
    // Status 1 is for a game that is found wrong.
    let text = io::read_text(path).map_err(|error| match error {
        Error::Wrong(message) => Error::Usage(message),
        other => other,
    });
    names(&text?).map_err(fault)
}

fn names(text: &str) -> Result<Vec<String>, String> {
    let is_skipped =
        |line: &str| line.is_empty() || ["# ", "sep=", "```"].iter().any(|it| line.starts_with(it));
    // Files that were joined have a byte order mark each.
    let text = text.replace('\u{feff}', "");
    // The reader does not count a line that is empty. One more at the end shows a quote that is left open.
    let lines = split_lines(&text).map(|line| if is_skipped(line) { " " } else { line });
    let text = lines.chain([" "]).collect::<Vec<_>>().join("\n");
    let tables = [b'\t', b';', b','].into_iter().filter_map(|it| table(&text, it));
    let names = match tables.min_by_key(|&(line, _)| line) {
        Some((_, names)) => names?,
        None => list(&text)?,
    };
    if names.is_empty() {
        Err("this holds no names: write one on each line".into())
    } else {
        Ok(names)
    }
}

/// The rows above a header that may be people's, and so cannot be skipped as its titles. Blank lines set titles apart.
fn attached<'a>(above: &'a [Row], header: &Header) -> impl Iterator<Item = &'a Row> {
    let places = above.iter().rev().zip((1..header.line).rev());
    let attached = places.take_while(|(row, line)| row.line == *line).map(|(row, _)| row);
    attached.filter(|row| !row.filled()[0].trim_end().ends_with(':'))
}

fn above_the_header(row: &Row, header: &Header) -> String {
    format!(
        "line {} stands above the header of line {}: put `# ` before a title, and people below the header",
        row.line, header.line
    )
}

/// The line of a header of several columns and the names under it, if this separator makes one.
fn table(text: &str, separator: u8) -> Option<(u64, Result<Vec<String>, String>)> {
    let (rows, quotes) = rows(text, separator);
    let mut candidates = rows.iter().enumerate().take(10).filter(|(_, row)| row.cells.len() > 1);
    let (at, header) = candidates.find_map(|(at, row)| Some((at, Header::of(row)?)))?;
    let stray = attached(&rows[..at], &header).find(|row| row.filled().len() > 1);
    let names = match stray {
        // It may be a name, as in `Player, Gary`.
        Some(_) if header.is_doubtful() => return None,
        Some(row) => Err(above_the_header(row, &header)),
        None => quotes
            .and(header.check())
            .and(header.people(&rows[at..]))
            .and_then(|people| people.iter().map(|row| row.name_in(&header.columns)).collect()),
    };
    Some((header.line, names))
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
        Some((at, header)) => match attached(&rows[..*at], header).nth(1) {
            Some(row) => return Err(above_the_header(row, header)),
            None => header.people(&rows[*at..])?,
        },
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
            "Name,First,Second\nAda Byron,10,20\nAlan Turing,30,40",
            "Name,First name\nAda Byron,Ada\nAlan Turing,Alan",
            "Class:,7b\nTeacher:,Smith\n\nStudent,Email\nAda Byron,a@b\nAlan Turing,c@d",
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
            ("Ada,a@b,Student\nAlan,c@d,Teacher", "line 1 has several columns"),
            ("Ada,7b\nAlan,7b\nName,Class\nGrace,7c", "line 2 stands above the header"),
            ("Ada\nAlan\nName\nGrace", "line 1 stands above the header"),
            ("Name,Email\nAda,a@b\nName;Email\nAlan;c@d", "line 3 has another separator"),
            ("Name,Notes\nAda,\"open\nAlan,\nBob,\"late, maybe\"\nEve,", "line 2 has a `\""),
            ("Name,Class\nAda,7b\nClass,Name\n7c,Alan", "lines 1 and 3 both look like the header"),
            ("Player,First,Last\nAda,10,20", "line 2 has no name"),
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
