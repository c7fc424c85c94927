//! Reading a list of inputs.

use super::{
    Line, MOST_TITLES, TextError,
    lines::{close_up, has_word, is_date, lines},
    quote,
};
use crate::{Input, Move, limits};
use std::fmt::Display;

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
/// and follow title lines.
///
/// # Errors
/// If the text is too long, a word is no input, or numbers are out of order. A first line that
/// could be either a title or a mistyped input is an error.
pub fn read_inputs<I: Input>(text: &str) -> Result<Vec<Listed>, TextError> {
    if text.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES;
        return Err(TextError::new(format!("a list of inputs has at most {limit} bytes")));
    }
    let mut list = List::default();
    let mut lines = lines(text).filter(|line| !line.text.starts_with("## ")).peekable();
    let mut titles = 0;
    while let Some(line) = lines.next() {
        let words = words::<I>(&line);
        let could_be_title = list.inputs.is_empty() && lines.peek().is_some();
        if could_be_title && titles < MOST_TITLES && (is_date(&line.text) || is_title::<I>(&words))
        {
            titles += 1;
            continue;
        }
        list.add::<I>(&words, line.number).map_err(|error| {
            if could_be_title && has_word(&line.text, 3) {
                error.or_title(line.number)
            } else {
                error
            }
        })?;
    }
    Ok(list.inputs)
}

fn is_input<I: Input>(word: &str) -> bool {
    word.parse::<Move<I>>().is_ok()
}

/// The inputs and move numbers of a line, and whatever else it holds that is not punctuation.
fn words<I: Input>(line: &Line) -> Vec<String> {
    // A game's own inputs come first, whatever marks they are made of.
    if line.text.split_whitespace().all(is_input::<I>) {
        return line.text.split_whitespace().map(str::to_owned).collect();
    }
    let text = ["- ", "* ", "• "].iter().find_map(|bullet| line.text.strip_prefix(bullet));
    let text = close_up(&close_up(text.unwrap_or(&line.text), "-"), "@");
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        if is_input::<I>(word) {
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
        [first, next, ..] if is_input::<I>(next) => is_label(first, &["moves:", "inputs:"]),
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
fn is_title<I: Input>(words: &[String]) -> bool {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let is_prose = |word: &str| has_word(word, if has_digit(word) { 4 } else { 3 });
    let Some(first) = words.first() else { return false };
    if words.len() > 100 || first.ends_with(['.', ')', ':']) && move_number(first).is_some() {
        return false;
    }
    // Short words such as `of` and `1` are all within a typo of some input, and so prove nothing.
    let was_meant = |word: &str| {
        let tells = word.len() > 3 || (word == first && has_digit(word) && has_word(word, 1));
        is_input::<I>(word) || (tells && is_near_an_input::<I>(word))
    };
    words.iter().any(|word| is_prose(word) && !is_near_an_input::<I>(word))
        && !words.iter().any(|word| was_meant(word))
}

/// Whether one slip of the fingers lies between a word and some input.
fn is_near_an_input<I: Input>(word: &str) -> bool {
    let word = word.split('@').next().unwrap_or_default().to_lowercase();
    (0..=u16::MAX >> (16 - I::BITS)).filter_map(I::from_code).any(|input| {
        let input = input.to_string().to_lowercase();
        input.len().abs_diff(word.len()) <= 2 && strsim::osa_distance(&input, &word) <= 1
    })
}

#[derive(Default)]
struct List {
    inputs: Vec<Listed>,
    last_number: Option<usize>,
}

impl List {
    fn add<I: Input>(&mut self, words: &[String], line: usize) -> Result<(), TextError> {
        for (index, word) in words.iter().enumerate() {
            let listed = Listed { text: word.clone(), number: self.inputs.len() + 1, line };
            let Err(cause) = word.parse::<Move<I>>() else {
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
        if let Some(last) = self.last_number.filter(|_| number != 1) {
            let message = format!(
                "move {number} follows move {last}: put the moves in order, or number them again"
            );
            return Err(TextError::new(message).on_line(Some(line)));
        }
        self.last_number = Some(number);
        Ok(())
    }
}
