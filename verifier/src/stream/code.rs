//! Finding the end of a share code, which may be wrapped anywhere.

use super::{
    input::{Input, WINDOW},
    signs,
};
use playproof_engine::{ReadError, Replay, limits, text::quote};
use std::io::Read;

/// Reads the code at the cursor. It ends with the first word that makes it a whole replay.
pub fn read(input: &mut Input<impl Read>) -> Result<Replay, ReadError> {
    let start = input.offset();
    let mut code = String::from(Replay::CODE_PREFIX);
    input.consume_text(code.len());
    // Decoding is tried only when there may be enough, which keeps a code of many words cheap.
    let mut enough = 0;
    loop {
        let word_ended = take_digits(input, &mut code);
        if input.offset() - start > limits::TEXT_BYTES as u64 {
            let limit = limits::TEXT_BYTES;
            return Err(ReadError::TooLarge(format!("the share code has more than {limit} bytes")));
        }
        if !word_ended {
            continue;
        }
        if code.len() >= enough {
            match Replay::from_code(&code) {
                Err(ReadError::CutShort { needs, .. }) => {
                    enough = Replay::CODE_PREFIX.len() + (8 * needs).div_ceil(5);
                }
                outcome => return outcome,
            }
        }
        let ahead = input.ahead(WINDOW);
        let is_text = |byte: &&u8| **byte >= b' ' && **byte != Replay::MAGIC[0];
        let comment =
            || signs::opens_comment(ahead).then(|| ahead.iter().take_while(is_text).count());
        let Some(length) = signs::blank(ahead).or_else(comment) else {
            return Err(cut_short(input));
        };
        input.consume_text(length);
    }
}

/// Takes letters and digits, and tells whether the word has ended.
fn take_digits(input: &mut Input<impl Read>, code: &mut String) -> bool {
    let ahead = input.ahead(WINDOW);
    let mut length = ahead.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let ended = length < WINDOW;
    // Files that lack a last line break run together when they are joined: `...abcpp:rfifa...`.
    let prefix = Replay::CODE_PREFIX.len() - 1;
    if !ended || length >= prefix && signs::has_code_prefix(&ahead[length - prefix..]) {
        length -= prefix;
    }
    code.extend(ahead[..length].iter().copied().map(char::from));
    input.consume_text(length);
    ended
}

fn cut_short(input: &mut Input<impl Read>) -> ReadError {
    let line = input.line();
    ReadError::Malformed(match input.ahead(1) {
        &[byte] if byte.is_ascii_punctuation() && byte != b'{' => {
            let mark = quote(&char::from(byte).to_string());
            format!(
                "the share code breaks off at {mark} on line {line}: copy all of it again, with no other marks in it"
            )
        }
        _ => "the share code is cut short: copy all of it again".into(),
    })
}
