//! Finding the end of a JSON replay, and mending what editors and mail programs do to one.

use super::{lines::Lines, marks};
use crate::{Invalid, Reason};
use playproof_engine::limits;
use std::io::Read;

/// An object that is being copied, without comments, odd spaces and the breaks of wrapped lines.
#[derive(Default)]
struct Object {
    text: Vec<u8>,
    depth: usize,
    /// The last byte outside strings that is not blank.
    last: u8,
    /// The key whose value is being read, if a replay has such a key.
    key: Option<&'static str>,
    string: Option<Quoted>,
    /// Whether nothing but white space has been met on this line.
    line_begins: bool,
}

/// A string that is being copied.
struct Quoted {
    start: usize,
    /// Whether it is a key of the outer object.
    is_key: bool,
    escaped: bool,
    /// The line on which it goes on after a break that may stand for a space.
    broken: Option<u64>,
}

/// Reads the object at the cursor. `None` if it is cut short by the end or by another replay.
pub fn read(lines: &mut Lines<impl Read>) -> Result<Option<Vec<u8>>, Invalid> {
    let start = lines.offset();
    let mut object = Object::default();
    while object.depth > 0 || object.text.is_empty() {
        if lines.offset().saturating_sub(start) > limits::TEXT_BYTES as u64 {
            let message = format!("the JSON replay has more than {} bytes", limits::TEXT_BYTES);
            return Err(Invalid::new(Reason::TooLarge, message));
        }
        if lines.rest().is_empty() {
            if !lines.next_line() {
                return Ok(None);
            }
            object.break_line(lines.number(), lines.rest());
        } else if object.depth > 0 && object.is_cut_at(lines) {
            return Ok(None);
        } else if object.string.is_some() {
            object.copy_quoted(lines)?;
        } else {
            object.copy_bare(lines)?;
        }
    }
    Ok(Some(object.text))
}

pub fn too_deep() -> Invalid {
    Invalid::new(
        Reason::TooLarge,
        format!("the JSON is nested more than {} deep", limits::JSON_DEPTH),
    )
}

impl Object {
    /// Whether another replay begins at the cursor.
    #[inline]
    fn is_cut_at(&self, lines: &mut Lines<impl Read>) -> bool {
        let quoted = self.string.is_some();
        match lines.rest() {
            [b'{', ..] => {
                let value_is_due =
                    self.last == b':' || self.depth > 1 && b"[,".contains(&self.last);
                let is_value = !quoted && value_is_due && self.key.is_none();
                !is_value && (self.line_begins && !quoted || lines.opens_object())
            }
            // A name may hold a share code, but then its string is closed.
            rest if quoted => marks::opens_text_replay(rest) && lines.ends_without(b'"'),
            rest => marks::opens_code(rest),
        }
    }

    fn copy_bare(&mut self, lines: &mut Lines<impl Read>) -> Result<(), Invalid> {
        let rest = lines.rest();
        if let Some(length) = marks::blank(rest) {
            self.text.push(b' ');
            lines.skip(length);
            return Ok(());
        }
        if marks::opens_comment(rest) {
            lines.skip_line();
            return Ok(());
        }
        match rest[0] {
            b'{' | b'[' if self.depth == limits::JSON_DEPTH => return Err(too_deep()),
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' => self.depth -= 1,
            b'"' => {
                let (start, is_key) = (self.text.len() + 1, self.depth == 1 && self.last != b':');
                self.string = Some(Quoted { start, is_key, escaped: false, broken: None });
            }
            _ => {}
        }
        (self.last, self.line_begins) = (rest[0], false);
        self.text.push(rest[0].to_ascii_lowercase());
        lines.skip(1);
        Ok(())
    }

    fn copy_quoted(&mut self, lines: &mut Lines<impl Read>) -> Result<(), Invalid> {
        let Some(string) = &mut self.string else { return Ok(()) };
        let rest = lines.rest();
        let escaped = std::mem::take(&mut string.escaped);
        let closes = rest[0] == b'"' && !escaped;
        let length = match rest[0] {
            b'"' => 1,
            b'\\' => {
                string.escaped = !escaped;
                1
            }
            _ => {
                1 + rest[1..]
                    .iter()
                    .take_while(|byte| !matches!(byte, b'"' | b'\\' | b'{' | b'p' | b'P'))
                    .count()
            }
        };
        self.text.extend_from_slice(&rest[..length]);
        self.line_begins = false;
        lines.skip(length);
        if closes { self.close_string() } else { Ok(()) }
    }

    fn close_string(&mut self) -> Result<(), Invalid> {
        let Some(Quoted { start, is_key, broken, .. }) = self.string.take() else { return Ok(()) };
        if is_key {
            self.key = marks::key(&self.text[start - 1..]);
            return Ok(());
        }
        // Only in a seed and a name does it matter whether the break stood for a space.
        let text = &self.text[start..self.text.len() - 1];
        let is_hex = text.len() == 32 && text.iter().all(u8::is_ascii_hexdigit);
        match (self.key, broken) {
            (Some(key @ ("seed" | "player")), Some(line)) if !is_hex => Err(Invalid::new(
                Reason::Malformed,
                format!(
                    "the text of `{key}` is broken before line {line}, where a space may be missing: join the lines"
                ),
            )),
            _ => Ok(()),
        }
    }

    /// Goes on to line `number`, which begins with `next`.
    fn break_line(&mut self, number: u64, next: &[u8]) {
        self.line_begins = true;
        let before = self.text.last().copied().unwrap_or(b' ');
        let after = next.first().copied().unwrap_or(b'\n');
        let Some(string) = &mut self.string else {
            let in_number = |byte: u8| byte.is_ascii_digit() || byte == b'-';
            if !(in_number(before) && in_number(after)) {
                self.text.push(b'\n');
            }
            return;
        };
        let text = &self.text[string.start..];
        if text.is_empty() || before == b' ' || matches!(after, b' ' | b'"') {
            return;
        }
        string.broken = Some(number);
        if !string.is_key && self.key == Some("position") && ends_part(text) && begins_field(next) {
            self.text.push(b' ');
        }
    }
}

/// Whether position text ends in rows or a field, rather than in the first letters of a key.
fn ends_part(text: &[u8]) -> bool {
    let word = text.iter().rev().take(marks::LOOKAHEAD).take_while(|&&byte| byte != b' ');
    word.clone().count() == marks::LOOKAHEAD || word.into_iter().any(|byte| b"/=".contains(byte))
}

fn begins_field(text: &[u8]) -> bool {
    let key = text.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'_').count();
    key > 0 && text.get(key) == Some(&b'=')
}
