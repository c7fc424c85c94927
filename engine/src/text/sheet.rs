//! Finding a position in what a person has saved: under a title, among comments, with labels.
//!
//! Only the game can say what a row is, so the text is offered to it as it stands, then tidied,
//! then with one title line after another taken off. Text that it accepts is never changed.

use super::{
    Line, MOST_TITLES, Position, TextError,
    lines::{close_up, has_word, is_date, lines},
    position::is_separator,
    print_position,
};
use crate::{Game, Seed, Stream, limits};
use std::collections::BTreeSet;

/// Looking for a typo reads the text a hundred times, so a stranger must not choose its size.
const MOST_MENDED_BYTES: usize = 4096;

/// Reads a position as a person may have typed or saved it. It may have title lines, `#` comments,
/// blank and ruled lines, quoted cells, and its columns' letters and rows' numbers.
///
/// # Errors
/// If the text is too long, or no position of this game and mode. A first line that could be
/// either a title or a mistyped row is an error.
pub fn read_position<G: Game>(game: &G, text: &str) -> Result<G::State, TextError> {
    if text.len() > limits::POSITION_BYTES {
        let limit = limits::POSITION_BYTES;
        return Err(TextError::new(format!("a position has at most {limit} bytes")));
    }
    game.read(text).or_else(|_| Reader::new(game).find(&tidy(text)))
}

fn tidy(text: &str) -> Vec<Line> {
    let mut sheet: Vec<Line> = lines(text).collect();
    // In a single line, a bar is as likely to end a row as a cell.
    let marks: &[char] = if sheet.len() > 1 { &['"', '\'', '`', '|'] } else { &['"', '\'', '`'] };
    for line in &mut sheet {
        line.text = close_up(&line.text.replace(marks, " "), "=");
    }
    sheet.retain(|line| words(line).next().is_some());
    sheet
}

fn words(line: &Line) -> impl DoubleEndedIterator<Item = &str> {
    line.text.split(is_separator).filter(|word| !word.is_empty())
}

fn has_field(line: &Line) -> bool {
    words(line)
        .filter_map(|word| word.split_once('='))
        .any(|(key, value)| !key.is_empty() && value.starts_with(|c| c != '='))
}

/// Whether a line has three letters cased as in a word: `Map`, `map` or `MAP`, but not `RhR`.
fn has_plain_word(line: &Line) -> bool {
    let letters: Vec<char> = line.text.chars().collect();
    let is_word = |three: &[char; 3]| {
        let [first, second, third] = three.map(char::is_uppercase);
        three.iter().all(|c| c.is_alphabetic()) && second == third && (first || !second)
    };
    // In a script without case, one letter may be a word.
    let has_no_case = |c: &char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase();
    letters.array_windows().any(is_word) || letters.iter().any(has_no_case)
}

/// The lines as one text in which each keeps its number.
fn join(sheet: &[Line]) -> String {
    let (mut text, mut number) = (String::new(), 1);
    for line in sheet {
        text.extend(std::iter::repeat_n('\n', line.number - number));
        text.push_str(&line.text);
        number = line.number;
    }
    text
}

struct Reader<'a, G> {
    game: &'a G,
    /// The characters of a dealt board, in lower case.
    alphabet: BTreeSet<char>,
}

impl<'a, G: Game> Reader<'a, G> {
    fn new(game: &'a G) -> Self {
        let dealt = game.deal(&mut Stream::new(G::ID, Seed::from_bytes([0; 16])).dice(0));
        let rows = Position::split(&print_position(game, &dealt)).unwrap_or_default().rows;
        let cells = rows.iter().flat_map(|row| row.text().chars());
        Self { game, alphabet: cells.map(|c| c.to_ascii_lowercase()).collect() }
    }

    fn find(&self, mut sheet: &[Line]) -> Result<G::State, TextError> {
        let mut titles = 0;
        loop {
            let error = match self.game.read(&join(sheet)) {
                Ok(state) => return Ok(state),
                Err(error) => error,
            };
            if let Some(bare) = self.without_labels(sheet) {
                return self.game.read(&join(&bare));
            }
            let [first, rest @ ..] = sheet else { return Err(error) };
            if rest.is_empty() || titles == MOST_TITLES || !self.is_title(first, rest) {
                let could_be_title = !rest.is_empty() && has_word(&first.text, 2);
                let has_doubt = could_be_title && self.strangers(first).next().is_some();
                return Err(if has_doubt { error.or_title(first.number) } else { error });
            }
            (sheet, titles) = (rest, titles + 1);
        }
    }

    fn is_cell(&self, c: char) -> bool {
        self.alphabet.contains(&c.to_ascii_lowercase())
    }

    /// The letters and digits of a line that no dealt board has, each with its place.
    fn strangers(&self, line: &Line) -> impl Iterator<Item = (usize, char)> {
        line.text.char_indices().filter(|&(_, c)| c.is_alphanumeric() && !self.is_cell(c))
    }

    /// Words, more than a quarter of whose letters cannot be cells.
    fn is_prose(&self, line: &Line) -> bool {
        let letters = line.text.chars().filter(|c| c.is_alphanumeric()).count();
        let strangers = self.strangers(line).count();
        !has_field(line) && has_plain_word(line) && strangers >= 2 && 4 * strangers > letters
    }

    fn is_title(&self, first: &Line, rest: &[Line]) -> bool {
        is_date(&first.text)
            || self.is_prose(first)
                && !self.resembles_a_row(first, rest)
                && !self.has_a_typo(first, rest)
    }

    /// The last row is the model: it is the line least likely to be a title itself.
    fn resembles_a_row(&self, line: &Line, rest: &[Line]) -> bool {
        let last_row =
            |line: &Line| Position::split(line.text.trim_end_matches('/')).ok()?.rows.pop();
        let Some((last, row)) = rest.iter().rev().find_map(|line| Some((line, last_row(line)?)))
        else {
            return true;
        };
        let width = row.text().chars().count();
        let cells = |word: &str| word.chars().all(|c| self.is_cell(c)).then_some(word.len());
        let shape = |line| words(line).map(|word| word.chars().count()).collect::<Vec<_>>();
        let (ours, theirs) = (shape(line), shape(last));

        let is_laid_out_alike = ours.iter().sum::<usize>() == width && theirs.starts_with(&ours);
        let is_mostly_cells = [theirs.len(), width].contains(&ours.len())
            && 2 * words(line).filter_map(cells).count() > ours.len();
        let holds_a_row = words(line).map_while(cells).sum::<usize>() >= width
            || words(line).rev().map_while(cells).sum::<usize>() >= width;
        is_laid_out_alike || is_mostly_cells || holds_a_row
    }

    /// Whether the whole may be a position once one character of its first line is mended.
    fn has_a_typo(&self, first: &Line, rest: &[Line]) -> bool {
        let below: String = rest.iter().flat_map(|line| ["\n", &line.text]).collect();
        if first.text.len() + below.len() > MOST_MENDED_BYTES {
            return true;
        }
        // The bound keeps a long title cheap; a row has few characters that a deal lacks.
        self.strangers(first).take(8).any(|(at, stranger)| {
            let (before, after) = (&first.text[..at], &first.text[at + stranger.len_utf8()..]);
            let mut mends = self.alphabet.iter().map(char::to_string).chain([String::new()]);
            mends.any(|mend| self.game.read(&format!("{before}{mend}{after}{below}")).is_ok())
        })
    }

    /// The board without its columns' letters, its rows' numbers and the notes under them, if it
    /// surely has such labels.
    fn without_labels(&self, sheet: &[Line]) -> Option<Vec<Line>> {
        let columns = column_letters(sheet.first()?);
        let mut bare = sheet[usize::from(columns.is_some())..].to_vec();
        let labels: Vec<&str> =
            (1..).zip(&bare).map_while(|(number, line)| row_label(line, number)).collect();
        // Where cells are digits, a first column of 1, 2, 3 may be part of the board.
        let could_be_cells = labels.concat().chars().all(|c| self.is_cell(c));
        let numbered = match columns {
            Some(columns) => !labels.is_empty() && words(&bare[0]).count() != columns,
            None => labels.len() > 1 && !could_be_cells,
        };
        if !numbered {
            return columns.map(|_| bare);
        }
        let lengths: Vec<usize> = labels.iter().map(|label| label.len()).collect();
        let notes = bare.split_off(lengths.len());
        for (line, length) in bare.iter_mut().zip(lengths) {
            line.text = line.text.trim_start_matches(is_separator)[length..].into();
        }
        bare.extend(notes.into_iter().filter(|line| !self.is_prose(line)));
        Some(bare)
    }
}

/// How many columns a line such as `a b c` names.
fn column_letters(line: &Line) -> Option<usize> {
    let letters = words(line).collect::<String>().to_ascii_lowercase();
    ("abcdefghijklmnopqrstuvwxyz".starts_with(&letters) && letters.len() > 1)
        .then_some(letters.len())
}

/// A line's first word, if that is this number and more follows.
fn row_label(line: &Line, number: usize) -> Option<&str> {
    let mut words = words(line);
    let label =
        words.next().filter(|word| word.trim_end_matches(['.', ':', ')']).parse() == Ok(number));
    words.next().and(label)
}
