//! The row that says which columns make a name.

use super::row::Row;

/// The heads of columns; of each kind, the likeliest first.
const FULL: [&str; 6] =
    ["fullname", "studentname", "pupilname", "playername", "studentsname", "pupilsname"];
const GIVEN: [&str; 6] =
    ["firstname", "givenname", "givennames", "forename", "forenames", "vorname"];
const FAMILY: [&str; 4] = ["lastname", "familyname", "surname", "nachname"];
const NAME: [&str; 2] = ["name", "names"];

/// These may head the names, but may as well be someone's name or role.
const PERSON: [&str; 6] = ["player", "pupil", "student", "players", "pupils", "students"];

/// What may stand to the left of those. Anything else may be the name of one who has that role.
const LEADING: [&str; 11] =
    ["", "n", "no", "nr", "number", "id", "rank", "class", "form", "group", "team"];

fn is_head(word: &str) -> bool {
    [&FULL[..], &GIVEN, &FAMILY, &NAME, &PERSON].iter().any(|kind| kind.contains(&word))
}

pub struct Header {
    pub line: u64,
    heads: Vec<String>,
    /// In the order in which a name is said.
    pub columns: Vec<usize>,
}

impl Header {
    pub fn of(row: &Row) -> Option<Self> {
        let heads = row.heads();
        let find =
            |known: &[&str]| known.iter().find_map(|it| heads.iter().position(|head| head == it));
        let (given, family, name) = (find(&GIVEN), find(&FAMILY), find(&NAME));
        // Beside one part of a name, `Name` is the other.
        let parts = given.zip(family).or(name.zip(family)).or(given.zip(name));
        let parts = parts.or(find(&["first"]).zip(find(&["last"])).filter(|_| name.is_none()));
        let person =
            find(&PERSON).filter(|&at| heads[..at].iter().all(|it| LEADING.contains(&&**it)));
        let columns = match (find(&FULL), parts) {
            (Some(full), _) => vec![full],
            (None, Some((given, family))) => vec![given, family],
            (None, None) => vec![name.or(person).or(given).or(family)?],
        };
        Some(Self { line: row.line, heads, columns })
    }

    /// Whether it may just as well be a person's row.
    pub fn is_doubtful(&self) -> bool {
        self.columns.iter().all(|&at| !self.heads[at].contains("name"))
    }

    /// Refuses one of whose columns some would be left out, though they have names or a part of them.
    pub fn check(&self) -> Result<(), String> {
        let used: Vec<_> = self.columns.iter().map(|&at| self.heads[at].as_str()).collect();
        let is_whole = used.len() > 1 || FULL.contains(&used[0]);
        let is_part = |head: &str| GIVEN.iter().chain(&FAMILY).any(|part| head.contains(part));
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
    pub fn people<'a>(&self, below: &'a [Row]) -> Result<Vec<&'a Row>, String> {
        let mut people = Vec::new();
        for row in below {
            let heads = row.heads();
            if heads == self.heads {
                continue;
            }
            let is_header =
                |word: &String| is_head(word) && (self.is_doubtful() || word.contains("name"));
            let is_reordered = self.heads.iter().all(|head| heads.contains(head));
            if is_reordered || self.columns.iter().all(|&at| heads.get(at).is_some_and(is_header)) {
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
