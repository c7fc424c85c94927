//! Clues to a win, read off a position's text.
//!
//! The score often says little of how near a win is, but the text usually does: marks grow fewer, or a
//! counter rises. Which count matters is not known, so the search follows each of them, both ways.

use crate::key::Folded;
use std::hash::Hasher;

/// A clue for each ASCII character. Those of the control characters serve for the others below.
pub const CLUES: usize = 128;

/// The first clues are fields that hold a number.
const NUMBERS: usize = 16;
const CAPITALS: usize = NUMBERS;
const SMALL_LETTERS: usize = NUMBERS + 1;
const DIGITS: usize = NUMBERS + 2;
const LENGTH: usize = NUMBERS + 3;

#[derive(Clone)]
pub struct Clues {
    pub values: [i16; CLUES],
    /// A hash of the text but for its numbers.
    board: u64,
}

impl Clues {
    /// The turn is alike in a whole layer, and the score has a queue of its own, so neither is a clue.
    pub fn of(text: &str) -> Self {
        let (mut values, mut numbers, mut board) = ([0_i16; CLUES], 0, Folded::default());
        for word in text.split_ascii_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or(("", word));
            match value.parse::<i64>() {
                Ok(_) if matches!(name, "turn" | "score") => {}
                Ok(number)
                    if !name.is_empty() && numbers < NUMBERS && i16::try_from(number).is_ok() =>
                {
                    values[numbers] = number as i16;
                    numbers += 1;
                }
                _ => {
                    board.write(value.as_bytes());
                    values[LENGTH] = values[LENGTH].wrapping_add(value.len() as i16);
                    for byte in value.bytes() {
                        let count = &mut values[usize::from(byte & 127).max(b' '.into())];
                        *count = count.wrapping_add(1);
                    }
                }
            }
        }
        for (clue, first, last) in
            [(CAPITALS, b'A', b'Z'), (SMALL_LETTERS, b'a', b'z'), (DIGITS, b'0', b'9')]
        {
            values[clue] = values[first.into()..=last.into()]
                .iter()
                .fold(0, |sum, &count| count.wrapping_add(sum));
        }
        Self { values, board: board.finish() }
    }

    /// A hash that is alike for positions that differ only by the turn, the score, or numbers that are
    /// not among the `varying` clues, such as the moves that are left.
    pub fn layout(&self, varying: &[usize]) -> u64 {
        let mut hasher = Folded::default();
        hasher.write_u64(self.board);
        for &clue in varying.iter().take_while(|&&clue| clue < NUMBERS) {
            hasher.write_i16(self.values[clue]);
        }
        hasher.finish()
    }
}

/// The clues in which some of these positions differ, in order.
pub fn varying<'a>(mut all: impl Iterator<Item = &'a Clues>) -> Vec<usize> {
    let Some(first) = all.next() else { return Vec::new() };
    let mut differences = [0; CLUES];
    for other in all {
        for (clue, difference) in differences.iter_mut().enumerate() {
            *difference |= other.values[clue] ^ first.values[clue];
        }
    }
    (0..CLUES).filter(|&clue| differences[clue] != 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_counters_are_clues_but_the_turn_and_the_score_are_not() {
        let all = ["aB*/ab* keys=2 left=9 turn=1 score=5", "ab*/ab. keys=3 left=9 turn=2 score=8"]
            .map(Clues::of);
        let characters = [b'*', b'.', b'B', b'b'].map(usize::from);
        assert_eq!(varying(all.iter()), [&[0, CAPITALS, SMALL_LETTERS][..], &characters].concat());
    }

    #[test]
    fn a_position_that_comes_again_later_has_the_same_layout() {
        let layout = |text| Clues::of(text).layout(&[0]);
        assert_eq!(layout("a. x=1 left=9 turn=1"), layout("a. x=1 left=7 turn=3"));
        assert_ne!(layout("a. x=1 left=9 turn=1"), layout("a. x=2 left=9 turn=1"));
        assert_ne!(layout("a. x=1 left=9 turn=1"), layout(".a x=1 left=9 turn=1"));
    }
}
