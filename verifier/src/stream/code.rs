//! Finding the end of a share code, which a mail program may have broken anywhere.

use super::{lines::Lines, marks};
use playproof_engine::{ReadError, Replay, limits, text::quote};
use std::io::Read;

/// Reads the code at the cursor. It ends with the first word that makes it a whole replay.
pub fn read(lines: &mut Lines<impl Read>) -> Result<Replay, ReadError> {
    let start = lines.offset();
    let mut code = String::from(Replay::CODE_PREFIX);
    lines.skip(code.len());
    // Decoding is tried only when there may be enough, which keeps a code of many words cheap.
    let mut enough = 0;
    loop {
        let word_ended = take_digits(lines, &mut code);
        if lines.offset().saturating_sub(start) > limits::TEXT_BYTES as u64 {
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
        if !pass_break(lines) {
            return Err(cut_short(lines));
        }
    }
}

/// Takes letters and digits, and tells whether the word has ended.
fn take_digits(lines: &mut Lines<impl Read>, code: &mut String) -> bool {
    let rest = lines.rest();
    let mut length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    // Files that lack a last line break run together when they are joined: `...abcpp:rfifa...`.
    let prefix = Replay::CODE_PREFIX.len() - 1;
    let ended = if length == rest.len() && length >= marks::LOOKAHEAD {
        length -= prefix;
        false
    } else {
        if length >= prefix && marks::has_code_prefix(&rest[length - prefix..]) {
            length -= prefix;
        }
        true
    };
    code.extend(rest[..length].iter().copied().map(char::from));
    lines.skip(length);
    ended
}

/// Passes one thing that may stand between the words of a code. False if there is none.
fn pass_break(lines: &mut Lines<impl Read>) -> bool {
    let rest = lines.rest();
    if let Some(length) = marks::blank(rest) {
        lines.skip(length);
        return true;
    }
    match rest {
        [] => return lines.next_line(),
        // The marks of a broken line in quoted-printable mail, in a script and in print.
        [b'=' | b'\\' | b'-', after @ ..] if marks::trim(after).is_empty() => lines.skip(1),
        _ if marks::opens_comment(rest) => lines.skip_line(),
        _ => return false,
    }
    true
}

fn cut_short(lines: &mut Lines<impl Read>) -> ReadError {
    let line = lines.number();
    ReadError::Malformed(match lines.rest() {
        [byte, ..] if byte.is_ascii_punctuation() && *byte != b'{' => {
            let mark = quote(&char::from(*byte).to_string());
            format!("the share code breaks off at {mark} on line {line}: copy all of it again")
        }
        _ => "the share code is cut short: copy all of it again".into(),
    })
}
