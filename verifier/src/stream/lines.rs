//! The text of a stream, line by line, as UTF-8 and without the quoting of a mail.
//!
//! Files of any encodings may have been joined, so each line is judged anew. A line ends at a line
//! break, and also where another file begins. However long it is, only a piece of it is held.

use super::{input::Input, marks};
use playproof_engine::Replay;
use std::io::Read;

const PIECE: usize = 16 << 10;

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

type Utf16 = fn([u8; 2]) -> u16;

pub struct Lines<R> {
    /// To be used directly only when [`next_line`](Self::next_line) has found no more text.
    pub input: Input<R>,
    piece: Vec<u8>,
    at: usize,
    /// Whether `piece` reaches the end of the line.
    complete: bool,
    /// Whether the piece before ended in the midst of characters that are not ASCII.
    within_letter: bool,
    utf16: Option<Utf16>,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            input: Input::new(reader),
            piece: Vec::new(),
            at: 0,
            complete: true,
            within_letter: false,
            utf16: None,
            number: 0,
        }
    }

    /// The number of the present line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// How far into the stream the cursor is: exactly between lines, and roughly within them.
    pub fn offset(&self) -> u64 {
        self.input.offset().saturating_sub((self.piece.len() - self.at) as u64)
    }

    /// What is left of the line: all of it, or else at least [`marks::LOOKAHEAD`] bytes.
    #[inline]
    pub fn rest(&mut self) -> &[u8] {
        if !self.complete && self.piece.len() - self.at < marks::LOOKAHEAD {
            self.load();
        }
        &self.piece[self.at..]
    }

    /// Passes bytes that [`rest`](Self::rest) has shown.
    #[inline]
    pub fn skip(&mut self, length: usize) {
        self.at += length;
    }

    /// Passes what is left of the line.
    pub fn skip_line(&mut self) {
        while let length @ 1.. = self.rest().len() {
            self.skip(length);
        }
    }

    /// Goes on from a line that has been passed. False at a binary replay, and at the end.
    #[inline]
    pub fn next_line(&mut self) -> bool {
        let ahead = self.input.ahead(Replay::MAGIC.len());
        if ahead.is_empty() || ahead == Replay::MAGIC {
            self.utf16 = None;
            return false;
        }
        self.choose_encoding();
        (self.complete, self.within_letter) = (false, false);
        self.number += 1;
        self.unquote();
        true
    }

    /// Whether a JSON replay begins at the cursor, beyond doubt. Its first key may be on the next line.
    pub fn opens_object(&mut self) -> bool {
        match self.rest() {
            [b'{', rest @ ..] if marks::trim(rest).is_empty() => {
                let ahead = self.input.ahead(marks::LOOKAHEAD);
                let bare: Vec<u8> = ahead.iter().copied().filter(|b| !b"\0>".contains(b)).collect();
                marks::key(marks::trim(&bare)).is_some()
            }
            rest => marks::opens_object(rest),
        }
    }

    /// Whether the line is known to end without another such byte.
    pub fn ends_without(&mut self, byte: u8) -> bool {
        memchr::memchr(byte, self.rest()).is_none() && self.complete
    }

    fn unquote(&mut self) {
        loop {
            let rest = self.rest();
            let quoted = marks::trim(rest);
            let indent = rest.len().min(marks::LOOKAHEAD) - quoted.len();
            let length = match quoted {
                [b'>', b' ', ..] => indent + 2,
                [b'>', ..] => indent + 1,
                _ => return,
            };
            self.skip(length);
        }
    }

    fn choose_encoding(&mut self) {
        let ahead = self.input.ahead(4);
        let (utf16, mark): (Option<Utf16>, _) = match ahead {
            [0xff, 0xfe, ..] => (Some(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Some(u16::from_be_bytes), 2),
            [1..=0xff, 0, 1..=0xff, 0] => (Some(u16::from_le_bytes), 0),
            [0, 1..=0xff, 0, 1..=0xff] => (Some(u16::from_be_bytes), 0),
            _ if ahead.starts_with(UTF8_MARK) => (None, UTF8_MARK.len()),
            _ if ahead.iter().all(|&byte| byte.is_ascii() && !marks::is_control(byte)) => (None, 0),
            _ => (self.utf16, 0),
        };
        self.utf16 = utf16;
        self.input.consume(mark);
    }

    fn load(&mut self) {
        self.piece.drain(..self.at);
        self.at = 0;
        let used = match self.utf16 {
            None => self.load_bytes(),
            Some(unit) => self.load_utf16(unit),
        };
        self.input.consume(used);
    }

    fn load_bytes(&mut self) -> usize {
        let ahead = self.input.ahead(PIECE + marks::LOOKAHEAD);
        let length = ahead.len().min(PIECE);
        let within_letter = |at: usize| match at.checked_sub(1) {
            Some(before) => !ahead[before].is_ascii(),
            None => self.within_letter,
        };
        let end = (0..length).find_map(|at| match ahead[at..] {
            [b' '..0x80, ..] => None,
            [b'\r', b'\n', ..] => Some((at, 2)),
            [b'\r' | b'\n', ..] => Some((at, 1)),
            [0xff, 0xfe, 1..0x80, 0, ..] | [0xfe, 0xff, 0, 1..0x80, ..] => Some((at, 0)),
            // The name `ÉPPR` holds the magic too, but text follows it, not a format number.
            [_, _, _, _, b'\t'..=0xff, ..] if within_letter(at) => None,
            _ => ahead[at..].starts_with(&Replay::MAGIC).then_some((at, 0)),
        });
        self.complete = end.is_some() || length == ahead.len();
        let (length, line_break) = end.unwrap_or((length, 0));
        self.within_letter = within_letter(length);
        self.piece.extend_from_slice(&ahead[..length]);
        length + line_break
    }

    fn load_utf16(&mut self, unit: Utf16) -> usize {
        let ahead = self.input.ahead(PIECE + marks::LOOKAHEAD);
        let mut at = 0;
        self.complete = true;
        while at < PIECE {
            let rest = &ahead[at..];
            if rest.starts_with(&Replay::MAGIC) || marks::opens_text_replay(rest) {
                self.utf16 = None;
                return at;
            }
            if rest.len() == 1 {
                self.piece.push(0);
                return at + 1;
            }
            let units = rest.as_chunks().0.iter().copied().map(unit);
            let mut letters = char::decode_utf16(units).map(|letter| letter.unwrap_or('\0'));
            let letter = match letters.next() {
                // The second is the byte order mark of a file in the other order.
                None | Some('\u{fffe}') => return at,
                Some(_) if rest.starts_with(UTF8_MARK) => return at,
                Some('\r') if letters.next() == Some('\n') => return at + 4,
                Some('\r' | '\n') => return at + 2,
                Some(letter) => letter,
            };
            let width = 2 * letter.len_utf16();
            if let Some(cut) = (1..width).find(|&cut| rest[cut..].starts_with(&Replay::MAGIC)) {
                self.piece.push(0);
                return at + cut;
            }
            self.piece.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
            at += width;
        }
        self.complete = false;
        at
    }
}
