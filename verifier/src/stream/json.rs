//! Finding the end of a JSON replay.

use super::{
    Item,
    input::{Input, WINDOW},
};
use crate::{Invalid, Reason};
use playproof_engine::{JsonReplay, ReadError, Replay, limits};
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use std::io::Read;

/// Reads the object at the cursor. After an error only its `{` has been consumed, since an object
/// that is cut short reads on into the next replay.
pub fn read(input: &mut Input<impl Read>) -> Result<Item, Invalid> {
    let mut window = WINDOW;
    let fault = loop {
        let wider = (4 * window).min(limits::TEXT_BYTES);
        let may_widen = wider > window && input.affords(wider);
        let (line, ahead) = (input.line(), input.ahead(window));
        let mut values = Deserializer::from_slice(ahead).into_iter::<IgnoredAny>();
        let Some(Err(error)) = values.next() else {
            let bytes = ahead[..values.byte_offset()].to_vec();
            input.consume_text(bytes.len());
            return Ok(input.text(bytes).map_or_else(Item::Fault, Item::Json));
        };
        match error.is_eof() && ahead.len() == window {
            true if may_widen => window = wider,
            true if window == limits::TEXT_BYTES => {
                let message = format!("the JSON replay has more than {window} bytes");
                break Invalid::new(Reason::TooLarge, message);
            }
            _ => break explain(ahead, &error, line),
        }
    };
    input.waste(window);
    input.consume_text(1);
    Err(fault)
}

/// The first fault of an object, which begins on `first_line`, and whose grammar is wrong.
#[cold]
fn explain(ahead: &[u8], error: &serde_json::Error, first_line: u64) -> Invalid {
    let lines = ahead.split_inclusive(|&byte| byte == b'\n').take(error.line() - 1);
    let read = &ahead[..lines.map(<[u8]>::len).sum::<usize>() + error.column()];
    if let Err(limit @ ReadError::TooLarge(_)) = JsonReplay::read(&String::from_utf8_lossy(read)) {
        return limit.into();
    }
    let invalid = std::str::from_utf8(read).err().filter(|error| error.error_len().is_some());
    let meets_binary =
        invalid.is_some_and(|at| ahead[at.valid_up_to()..].starts_with(&Replay::MAGIC));
    if error.is_eof() || meets_binary {
        return Invalid::malformed("the JSON replay is cut short");
    }
    if invalid.is_some() || read.ends_with(b"\0") {
        return Invalid::not_utf8();
    }
    let line = first_line + error.line() as u64 - 1 - u64::from(error.column() == 0);
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    Invalid::malformed(format!(
        "the JSON replay breaks off on line {line} ({cause}): send it as a file, or as a share \
         code; JSON has no comments, trailing commas, wrapped lines, mail quoting, curly quotes or \
         no-break spaces"
    ))
}
