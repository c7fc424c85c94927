//! What lies between replays: nothing, comments, a title, a sign-off, or bytes that are left over.

use super::{Form, lines::Lines, marks};
use crate::{Invalid, Reason};
use playproof_engine::limits;
use std::io::Read;

/// A word of this many base 32 digits is what remains of a share code, and no title.
const LONG_WORD: usize = 48;

/// What a gap follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    Nothing,
    Binary,
    Text,
    /// A replay whose end was not found. It has its verdict, and the gap is the rest of it.
    Fault,
}

pub struct Gap {
    after: After,
    /// The replay that ends the gap.
    pub next: Option<Form>,
    /// JSON lists that are open around the replays.
    pub lists: usize,
    size: u64,
    /// The first line with words on it.
    prose: Option<u64>,
    /// The first line with what no title holds.
    junk: Option<u64>,
    /// Whether an empty line comes before the first words.
    set_apart: bool,
}

/// What has been seen of a line.
#[derive(Default)]
struct Line {
    whole: bool,
    has_prose: bool,
    has_marks: bool,
    in_word: bool,
    digits: usize,
}

impl Gap {
    /// Passes all up to the next replay, or the end.
    #[inline]
    pub fn scan(lines: &mut Lines<impl Read>, after: After, lists: usize) -> Self {
        let start = lines.offset();
        let mut gap =
            Self { after, next: None, lists, size: 0, prose: None, junk: None, set_apart: false };
        let mut line = Line::default();
        gap.next = loop {
            if lines.rest().is_empty() {
                gap.set_apart |= line.whole && !line.has_marks && gap.prose.is_none();
                if !lines.next_line() {
                    break (!lines.input.ahead(1).is_empty()).then_some(Form::Binary);
                }
                line = Line { whole: true, ..Line::default() };
            } else if let Some(form) = gap.step(lines, &mut line) {
                break Some(form);
            }
        };
        gap.size = lines.offset().saturating_sub(start);
        gap
    }

    /// Passes a character or a comment, unless a replay begins there.
    fn step(&mut self, lines: &mut Lines<impl Read>, line: &mut Line) -> Option<Form> {
        if lines.opens_object() {
            return Some(Form::Json);
        }
        let number = lines.number();
        let rest = lines.rest();
        if let Some(length) = marks::blank(rest) {
            (line.in_word, line.digits) = (false, 0);
            lines.skip(length);
            return None;
        }
        if marks::opens_code(rest) || !line.has_prose && marks::has_code_prefix(rest) {
            return Some(Form::Code);
        }
        let may_be_json = || !line.has_prose || marks::trim(&rest[1..]).starts_with(b"\"");
        if rest[0] == b'{' && self.after != After::Fault && may_be_json() {
            return Some(Form::Json);
        }
        // Within a title, as in `Game #2: pp:...`, only a `#` that stands alone opens a comment.
        let stands_alone = !line.in_word && marks::blank(&rest[1..]).is_some();
        if (!line.has_prose || stands_alone) && marks::opens_comment(rest) {
            lines.skip_line();
            return None;
        }

        let byte = rest[0];
        let is_digit = matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'2'..=b'7');
        line.digits = if is_digit { line.digits + 1 } else { 0 };
        if marks::is_control(byte) || line.digits >= LONG_WORD || marks::key(rest) == Some("inputs")
        {
            self.junk.get_or_insert(number);
        }
        match byte {
            b'[' if !line.has_prose => self.lists += 1,
            b']' if self.lists > 0 => self.lists -= 1,
            b',' | b';' | b'.' | b'"' | b'\'' | b'`' | b'(' | b')' | b'<' | b'>' | b'*' | b'-' => {}
            _ => {
                self.prose.get_or_insert(number);
                line.has_prose = true;
            }
        }
        // A line of dashes comes before a signature, and sets it apart as an empty line does.
        line.has_marks |= byte != b'-';
        line.in_word = true;
        lines.skip(1);
        None
    }

    /// The verdict that the gap gets, unless it is harmless.
    #[inline]
    pub fn fault(&self) -> Option<Invalid> {
        let malformed = |message: String| Some(Invalid::new(Reason::Malformed, message));
        let before_text = matches!(self.next, Some(Form::Json | Form::Code));
        match (self.after, self.size) {
            (After::Fault, _) | (After::Binary, 0) => None,
            (_, size) if size > limits::TEXT_BYTES as u64 => {
                let limit = limits::TEXT_BYTES;
                let message = format!("{size} bytes hold no replay, and the limit is {limit}");
                Some(Invalid::new(Reason::TooLarge, message))
            }
            _ if self.lists > limits::JSON_DEPTH => Some(super::json::too_deep()),
            (After::Nothing, 0) if self.next.is_none() => malformed("it is empty".into()),
            (After::Nothing, _) if self.next.is_none() => {
                malformed("this is no replay: neither binary, JSON nor a share code".into())
            }
            (After::Nothing, 0) => None,
            _ if before_text && self.junk.is_none() => None,
            (After::Binary, 1) => malformed("a byte is left over after a replay".into()),
            (After::Binary, size) => {
                malformed(format!("{size} bytes are left over after a replay"))
            }
            (After::Nothing, _) if !before_text => {
                malformed("what comes before the first replay is no replay".into())
            }
            _ => {
                let line = self.junk.or(self.prose.filter(|_| !self.set_apart))?;
                malformed(format!("what is on line {line} is no replay, nor part of one"))
            }
        }
    }
}
