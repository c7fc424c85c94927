//! What lies between replays: nothing, comments, a title, a sign-off, or bytes that are left over.

use super::{Form, input::Input, signs};
use crate::{Invalid, Reason};
use playproof_engine::{Replay, limits};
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
    size: u64,
    first_line: u64,
    /// Its lines, with `#` for each comment, if it is text.
    text: Result<String, Invalid>,
}

/// What has been seen of a line.
#[derive(Default)]
struct LineSoFar {
    is_fresh: bool,
    has_words: bool,
    /// The last byte, unless it was a blank.
    last: Option<u8>,
    in_comment: bool,
}

impl LineSoFar {
    /// The form of the replay that begins at the cursor.
    fn opens(&self, ahead: &[u8], after: After) -> Option<Form> {
        let is_sure = signs::opens_text_replay(ahead);
        let may_be_json = match after {
            // The rest of a damaged replay may hold other objects.
            After::Fault => self.is_fresh && signs::first_key(ahead).is_some(),
            _ => !self.has_words || signs::first_key(ahead).is_some(),
        };
        // `cat` puts the next file right after a comment that lacks its line's end.
        let is_joined = is_sure && self.last.is_some_and(|it| it.is_ascii_alphanumeric());
        match ahead {
            _ if ahead.starts_with(&Replay::MAGIC) => Some(Form::Binary),
            _ if self.in_comment && !is_joined => None,
            [b'{', ..] => (is_sure || may_be_json).then_some(Form::Json),
            _ => {
                (is_sure || !self.has_words && signs::has_code_prefix(ahead)).then_some(Form::Code)
            }
        }
    }

    /// Among words, as in a link, only a `#` that stands alone opens a comment.
    fn opens_comment(&self, ahead: &[u8]) -> bool {
        let stands_alone = || self.last.is_none() && signs::blank(&ahead[1..]).is_some();
        !self.in_comment && signs::opens_comment(ahead) && (!self.has_words || stands_alone())
    }
}

impl Gap {
    /// Passes all up to the next replay, or the end.
    pub fn scan(input: &mut Input<impl Read>, after: After) -> Self {
        let (start, first_line) = (input.offset(), input.line());
        let (mut text, mut comments) = (Vec::new(), Vec::new());
        let mut line = LineSoFar::default();
        let next = loop {
            let (number, size) = (input.line(), input.offset() - start);
            let ahead = input.ahead(signs::LOOKAHEAD);
            let form = line.opens(ahead, after);
            let (Some(&byte), None) = (ahead.first(), form) else { break form };
            if after != After::Fault && line.opens_comment(ahead) {
                line.in_comment = true;
                text.push(b'#');
            }
            let blank = signs::blank(ahead);
            if blank.is_none() {
                line.has_words |= byte.is_ascii_alphanumeric() || !byte.is_ascii();
                if line.in_comment { &mut comments } else { &mut text }.push(byte);
            }
            input.consume_text(blank.unwrap_or(1));
            if input.line() > number {
                line = LineSoFar { is_fresh: true, ..LineSoFar::default() };
                text.push(b'\n');
            } else if byte != b'\n' {
                (line.is_fresh, line.last) = (false, blank.is_none().then_some(byte));
                text.extend(blank.map(|_| b' '));
            }
            if size > limits::TEXT_BYTES as u64 {
                text.clear();
                comments.clear();
            }
        };
        let text = input.text(comments).and_then(|_| input.text(text));
        let text = text.and_then(|text| match input.is_utf16 && hides_utf8(&text) {
            true => Err(Invalid::not_utf8()),
            false => Ok(text),
        });
        Self { after, next, size: input.offset() - start, first_line, text }
    }

    /// The verdict that the gap gets, unless it is harmless.
    pub fn fault(self) -> Option<Invalid> {
        let Self { after, next, size, first_line, text } = self;
        let before_text = matches!(next, Some(Form::Json | Form::Code));
        let text = match (after, text) {
            (After::Fault, _) => return None,
            _ if size > limits::TEXT_BYTES as u64 => {
                let limit = limits::TEXT_BYTES;
                let message = format!("{size} bytes hold no replay, and the limit is {limit}");
                return Some(Invalid::new(Reason::TooLarge, message));
            }
            (After::Binary, text) if size > 0 && (!before_text || text.is_err()) => {
                let left = if size == 1 { "a byte is".into() } else { format!("{size} bytes are") };
                return Some(Invalid::malformed(format!("{left} left over after a replay")));
            }
            (_, Err(fault)) => return Some(fault),
            (_, Ok(text)) => text,
        };
        if text.replace([' ', '\n'], "").contains(&"[".repeat(limits::JSON_DEPTH + 1)) {
            let message = format!("the JSON is nested more than {} deep", limits::JSON_DEPTH);
            return Some(Invalid::new(Reason::TooLarge, message));
        }
        if after == After::Nothing && !before_text {
            return Some(Invalid::malformed(match next {
                Some(_) => "what comes before the first replay is no replay",
                None if size == 0 => "it is empty",
                None => "this is no replay: neither binary, JSON nor a share code",
            }));
        }
        let stray = text.lines().position(is_wreck);
        let line = first_line + stray.or(attached_words(&text).filter(|_| !before_text))? as u64;
        Some(Invalid::malformed(format!(
            "what is on line {line} is no replay, nor part of one; if it is a remark, put `# ` before it"
        )))
    }
}

/// Whether a line holds what remains of a replay that has lost its start.
fn is_wreck(line: &str) -> bool {
    let mut words = line.split(|c| !matches!(c, 'a'..='z' | 'A'..='Z' | '2'..='7'));
    line.contains(char::is_control)
        || line.to_ascii_lowercase().contains("\"inputs\"")
        || words.any(|word| word.len() >= LONG_WORD)
}

/// The index of the first line with words, unless an empty line or a signature's dashes come before it.
fn attached_words(text: &str) -> Option<usize> {
    let sets_apart =
        |(index, line): &(usize, &str)| *index > 0 && line.trim_matches([' ', '-']).is_empty();
    let mut attached = text.lines().enumerate().take_while(|line| !sets_apart(line));
    attached.position(|(_, line)| line.contains(|c: char| c.is_alphanumeric() || c == '}'))
}

/// Whether a replay was appended to a UTF-16 file in another encoding. It would pass for a title in Chinese.
fn hides_utf8(text: &str) -> bool {
    [u16::to_le_bytes, u16::to_be_bytes].into_iter().any(|order| {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        let opens =
            |rest: &[u8]| rest.starts_with(&Replay::MAGIC) || signs::opens_text_replay(rest);
        (0..bytes.len()).any(|at| opens(&bytes[at..]))
    })
}
