//! JSON lines that are safe on a terminal.

use playproof_engine::text::is_printable;
use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};
use std::io::{self, Write};

/// Appends a value as one line of JSON.
pub fn push_json_line(line: &mut Vec<u8>, value: &impl Serialize) {
    value
        .serialize(&mut Serializer::with_formatter(&mut *line, Printable))
        .expect("results have text for keys, and a vector takes every write");
    line.push(b'\n');
}

/// JSON itself escapes only the control codes below a space; a terminal obeys others too.
struct Printable;

impl Formatter for Printable {
    #[inline]
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if is_printable(c) {
                write!(out, "{c}")
            } else {
                write!(out, "\\u{:04x}", u32::from(c))
            }
        })
    }
}
