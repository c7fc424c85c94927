//! Telling a game's cells from the marks and words that people put around them.

use super::lines::{is_date, without_comment};
use playproof_engine::text::{Position, split_fields};
use std::collections::BTreeSet;

/// What stands around cells, in a game that does not use it for one.
const MARKS: &str = "\"'`|[]";

/// The characters that a game's cells have been seen to have, in lower case.
#[derive(Default)]
pub struct Alphabet {
    cells: BTreeSet<char>,
    /// The keys of the fields, as they are printed.
    keys: Vec<String>,
    /// Whether some row would pass for a comment, as a wall of `#` does.
    pub hash_is_cell: bool,
    pub has_several_rows: bool,
}

impl Alphabet {
    pub fn learn(&mut self, position: &str) {
        let rows = Position::split(position).unwrap_or_default().rows;
        for field in split_fields(position).1.split_whitespace() {
            let key = field.split('=').next().unwrap_or_default().to_owned();
            if !self.keys.contains(&key) {
                self.keys.push(key);
            }
        }
        self.has_several_rows |= rows.len() > 1;
        for row in rows.iter().map(|row| row.text()) {
            self.cells.extend(row.chars().map(|c| c.to_ascii_lowercase()));
            self.hash_is_cell |= without_comment(row) != row;
        }
    }

    pub fn has(&self, c: char) -> bool {
        self.cells.contains(&c.to_ascii_lowercase())
    }

    pub fn spells(&self, word: &str) -> bool {
        word.chars().all(|c| self.has(c))
    }

    fn is_mark(&self, c: char) -> bool {
        MARKS.contains(c) && !self.has(c)
    }

    pub fn without_marks(&self, text: &str) -> String {
        text.replace(|c| self.is_mark(c), " ")
    }

    pub fn words<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let parts = |c: char| c.is_whitespace() || matches!(c, ',' | ';') || self.is_mark(c);
        text.split(parts).filter(|word| !word.is_empty()).collect()
    }

    /// The letters and digits of a text that no cell has.
    pub fn strangers(&self, text: &str) -> usize {
        text.chars().filter(|&c| c.is_alphanumeric() && !self.has(c)).count()
    }

    /// The field that a line such as `turn: 18` may be meant as. `Level 2` is only a title, even of a
    /// game that has such a field, and so is a sentence.
    pub fn misspelt_field(&self, line: &str) -> Option<String> {
        let line = self.without_marks(line);
        let (word, rest) = line.trim().split_at(line.trim().find([' ', '\t', ':', ',', ';'])?);
        let key = self.keys.iter().find(|key| key.eq_ignore_ascii_case(word))?;
        let value = rest.trim_start_matches([' ', '\t', ':', ',', ';', '-']);
        let is_set_apart =
            key == word || !rest[..rest.len() - value.len()].trim_matches(' ').is_empty();
        let is_number = value.starts_with(|c: char| c.is_ascii_digit()) && !value.ends_with('.');
        (is_set_apart && is_number && !value.contains('=')).then(|| key.clone())
    }

    /// Whether a line is words, and cannot be a mistyped row beside the lines that are next to it.
    pub fn is_title<'a>(&self, line: &str, mut neighbours: impl Iterator<Item = &'a str>) -> bool {
        let (letters, strangers) =
            (line.matches(char::is_alphanumeric).count(), self.strangers(line));
        let is_prose = strangers >= 2 && 4 * strangers > letters && has_plain_word(line);
        is_date(line)
            || is_prose
                && !matches!(self.words(line)[..], [rows] if rows.contains('/'))
                && !self.words(line).iter().any(|word| self.is_board(word))
                && !neighbours.any(|neighbour| self.resembles(line, neighbour))
    }

    /// Whether a word is rows of cells, or nearly so. Some part of a date is shorter than these.
    fn is_board(&self, word: &str) -> bool {
        word.contains('/')
            && word.split('/').all(|row| row.len() >= 3)
            && 4 * self.strangers(word) <= word.matches(char::is_alphanumeric).count()
    }

    fn resembles(&self, line: &str, neighbour: &str) -> bool {
        let row = neighbour.trim_end().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let (ours, theirs) = (self.words(line), self.words(row));
        let shape =
            |words: &[&str]| words.iter().map(|word| word.chars().count()).collect::<Vec<_>>();
        let (our_shape, their_shape) = (shape(&ours), shape(&theirs));
        let (length, width) = (our_shape.iter().sum::<usize>(), their_shape.iter().sum::<usize>());
        let cells = |word: &&str| self.spells(word).then_some(word.len());

        let is_mostly_cells = [theirs.len(), width].contains(&ours.len())
            && 2 * ours.iter().filter_map(cells).count() > ours.len();
        let holds_a_row = ours.iter().map_while(cells).sum::<usize>() >= width
            || ours.iter().rev().map_while(cells).sum::<usize>() >= width;
        // A board may be in another program's letters, and then only its own rows show them.
        let shares_letters = || {
            let letters: BTreeSet<char> = row.chars().collect();
            [1, length].contains(&ours.len())
                && [1, width].contains(&theirs.len())
                && 2 * ours.concat().matches(|c| letters.contains(&c)).count() > length
        };
        our_shape == their_shape || is_mostly_cells || holds_a_row || shares_letters()
    }
}

/// Whether a line has three letters cased as in a word: `Map`, `map` or `MAP`, but not `RhR`.
fn has_plain_word(line: &str) -> bool {
    let letters: Vec<char> = line.chars().collect();
    let is_word = |three: &[char; 3]| {
        let [first, second, third] = three.map(char::is_uppercase);
        three.iter().all(|c| c.is_alphabetic()) && second == third && (first || !second)
    };
    // In a script without case, one letter may be a word.
    let has_no_case = |c: &char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    letters.array_windows().any(is_word) || letters.iter().any(has_no_case)
}
