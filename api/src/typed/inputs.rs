//! Reading a list of inputs.

use super::{
    input_table,
    lines::{TypedLine, clean, close_up, has_word, is_date, lines, or_title},
};
use playproof_engine::{
    Input, Move, TextError, limits,
    text::{quote, split_lines},
};
use std::fmt::Display;

/// The lines above a list that may be taken for titles.
const MOST_TITLES: usize = 8;

/// One input of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listed {
    /// The input as one word, which may end in `@MS`.
    pub text: String,
    /// Its place in the list, from 1.
    pub number: usize,
    /// The line that it is on, from 1.
    pub line: usize,
}

impl Listed {
    /// The error that says that this input cannot be made.
    pub fn illegal(&self, cause: impl Display) -> TextError {
        let message = format!("input {}, {}, is illegal: {cause}", self.number, quote(&self.text));
        TextError::new(message).on_line(Some(self.line))
    }
}

/// Reads a list of inputs as a person may have typed or saved it: see [`lines`] for what is ignored.
///
/// Spaces, commas, semicolons or lines part the inputs. They may be quoted, numbered or bulleted,
/// and follow title lines. Of a table, the column headed `move` or `input` is read.
///
/// # Errors
/// If the text is too long, a word is no input, or numbers are out of order. A first line that
/// could be either a title or a mistyped input is an error.
pub fn read_inputs<I: Input>(text: &str) -> Result<Vec<Listed>, TextError> {
    read(Spelling::of::<I>(), text)
}

/// What the reader asks of a game's inputs. So it is compiled once, and only into a program that calls it.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    bits: u8,
    check: fn(&str) -> Result<(), TextError>,
    spell: fn(u16) -> Option<String>,
}

impl Spelling {
    pub fn of<I: Input>() -> Self {
        Self {
            bits: I::BITS,
            check: |word| word.parse::<Move<I>>().map(drop),
            spell: |code| I::from_code(code).map(|input| input.to_string()),
        }
    }

    fn is_input(self, word: &str) -> bool {
        (self.check)(word).is_ok()
    }
}

pub(super) fn read(game: Spelling, text: &str) -> Result<Vec<Listed>, TextError> {
    if text.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES;
        return Err(TextError::new(format!("a list of inputs has at most {limit} bytes")));
    }
    let mut list = List::default();
    if let Some(table) = input_table::read(text, |word| game.is_input(word))? {
        table.iter().try_for_each(|line| list.add(game, &words(game, line), line.number))?;
        return Ok(list.inputs);
    }
    let (text, hash_numbered) = without_hash_numbers(game, text);
    let mut lines = lines(&text).filter(|line| !line.text.starts_with("## ")).peekable();
    let mut titles = 0;
    while let Some(line) = lines.next() {
        let words = words(game, &line);
        let could_be_title = list.inputs.is_empty() && lines.peek().is_some();
        if could_be_title && titles < MOST_TITLES && (is_date(&line.text) || is_title(game, &words))
        {
            titles += 1;
            continue;
        }
        list.add(game, &words, line.number).map_err(|error| match are_coordinates(&words) {
            true => coordinates(&line),
            false if could_be_title && has_word(&line.text, 3) => or_title(&error, line.number),
            false => error,
        })?;
    }
    let is_plain = |input: &Listed| hash_numbered.binary_search(&input.line).is_err();
    match hash_numbered.first() {
        Some(&line) if list.inputs.iter().any(is_plain) => Err(TextError::new(
            "this may be a numbered move, or a comment: number all the moves alike, or put a space after the `#`",
        )
        .on_line(Some(line))),
        _ => Ok(list.inputs),
    }
}

/// The text with `1. a1` for `#1 a1`, which would pass for a comment, and the lines that had such.
fn without_hash_numbers(game: Spelling, text: &str) -> (String, Vec<usize>) {
    let (mut plain, mut changed) = (String::with_capacity(text.len()), Vec::new());
    for (number, line) in (1..).zip(split_lines(text)) {
        let line = clean(line);
        let mut rest = &*line;
        while let Some((before, after)) = rest.split_once('#')
            && let digits @ 1.. = after.bytes().take_while(u8::is_ascii_digit).count()
            && let (label, after) = after.split_at(digits)
            && let after = after.trim_start_matches(['.', ':', ')', ',', ';', ' ', '\t'])
            && after.split([' ', '\t', ',', ';']).next().is_some_and(|word| game.is_input(word))
        {
            plain.extend([before, label, ". "]);
            changed.push(number);
            rest = after;
        }
        plain.extend([rest, "\n"]);
    }
    (plain, changed)
}

/// Whether a line is only pairs of numbers, as `0 4` or `(0, 4) (1, 1)`.
fn are_coordinates(words: &[String]) -> bool {
    let is_number = |word: &String| word.trim_matches(['(', ')']).parse::<u8>().is_ok();
    !words.is_empty() && words.len().is_multiple_of(2) && words.iter().all(is_number)
}

fn coordinates(line: &TypedLine) -> TextError {
    let message = format!(
        "{} looks like coordinates, which programs count in different ways: write a cell as its column's letter and its row's number, so that `a1` is the top left",
        quote(&line.text)
    );
    TextError::new(message).on_line(Some(line.number))
}

/// The inputs and move numbers of a line, and whatever else it holds that is not punctuation.
fn words(game: Spelling, line: &TypedLine) -> Vec<String> {
    // A game's own inputs come first, whatever marks they are made of.
    if line.text.split_whitespace().all(|word| game.is_input(word)) {
        return line.text.split_whitespace().map(str::to_owned).collect();
    }
    let text = ["- ", "* ", "• "].iter().find_map(|bullet| line.text.strip_prefix(bullet));
    let text = close_up(&close_up(text.unwrap_or(&line.text), "-"), "@");
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        if game.is_input(word) {
            words.push(word);
            continue;
        }
        for part in word.split([',', ';', '|', '"', '\'', '`', '[', ']']) {
            let (number, input) = split_number(part);
            words.extend([number, input.strip_suffix('.').unwrap_or(input)]);
        }
    }
    words.retain(|word| !word.is_empty());

    let is_label =
        |word: &str, labels: &[&str]| labels.iter().any(|l| word.eq_ignore_ascii_case(l));
    let has_label = match words[..] {
        [first, next, ..] if game.is_input(next) => is_label(first, &["moves:", "inputs:"]),
        [first, next, _, ..] => move_number(next).is_some() && is_label(first, &["move", "turn"]),
        _ => false,
    };
    words[usize::from(has_label)..].iter().map(|&word| word.to_owned()).collect()
}

/// Parts `12.a1-b1` after its number. A word without one has an empty first part.
fn split_number(word: &str) -> (&str, &str) {
    let end = word.find(['.', ')', ':']).map_or(0, |mark| mark + 1);
    word.split_at(if move_number(&word[..end]).is_some() { end } else { 0 })
}

/// The number in `12`, `12.`, `12:`, `12)` or `(12)`.
fn move_number(word: &str) -> Option<usize> {
    let digits = word.trim_start_matches('(').trim_end_matches(['.', ')', ':']);
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

/// A title has a word of some language, and nothing that was meant as an input.
fn is_title(game: Spelling, words: &[String]) -> bool {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let is_prose = |word: &str| has_word(word, if has_digit(word) { 4 } else { 3 });
    let Some(first) = words.first() else { return false };
    if words.len() > 100 || first.ends_with(['.', ')', ':']) && move_number(first).is_some() {
        return false;
    }
    // Short words such as `of` and `1` are all within a typo of some input, and so prove nothing.
    let was_meant = |word: &str| {
        let tells = word.len() > 3 || (word == first && has_digit(word) && has_word(word, 1));
        game.is_input(word) || (tells && is_near_an_input(game, word))
    };
    words.iter().any(|word| is_prose(word) && !is_near_an_input(game, word))
        && !words.iter().any(|word| was_meant(word))
}

/// Whether one slip of the fingers lies between a word and some input.
fn is_near_an_input(game: Spelling, word: &str) -> bool {
    let word = word.split('@').next().unwrap_or_default().to_lowercase();
    (0..=u16::MAX >> (16 - game.bits)).filter_map(game.spell).any(|input| {
        let input = input.to_lowercase();
        input.len().abs_diff(word.len()) <= 2 && strsim::osa_distance(&input, &word) <= 1
    })
}

#[derive(Default)]
struct List {
    inputs: Vec<Listed>,
    last_number: Option<usize>,
}

impl List {
    fn add(&mut self, game: Spelling, words: &[String], line: usize) -> Result<(), TextError> {
        for (index, word) in words.iter().enumerate() {
            let listed = Listed { text: word.clone(), number: self.inputs.len() + 1, line };
            let Err(cause) = (game.check)(word) else {
                if listed.number > limits::INPUTS {
                    return Err(
                        listed.illegal(format!("a game has at most {} inputs", limits::INPUTS))
                    );
                }
                self.inputs.push(listed);
                continue;
            };
            // A bare number may be a time or a score, which must not be dropped unseen.
            let is_marked = !word.ends_with(|c: char| c.is_ascii_digit());
            let leads = index + 1 < words.len();
            match move_number(word) {
                Some(number) if self.expects(number) && (is_marked || leads) => {
                    self.last_number = Some(number);
                }
                Some(number) if is_marked => self.renumber(number, line)?,
                _ => return Err(listed.illegal(cause.message())),
            }
        }
        Ok(())
    }

    /// Numbers count the inputs, or else lines or groups of them.
    fn expects(&self, number: usize) -> bool {
        number == self.inputs.len() + 1 || number.checked_sub(1) == self.last_number
    }

    /// A list may begin at any number, and Markdown numbers every item 1.
    fn renumber(&mut self, number: usize, line: usize) -> Result<(), TextError> {
        if let Some(last) = self.last_number.filter(|&last| (last, number) != (1, 1)) {
            let message = format!(
                "move {number} follows move {last}: put the moves in order, or number them again"
            );
            return Err(TextError::new(message).on_line(Some(line)));
        }
        self.last_number = Some(number);
        Ok(())
    }
}
