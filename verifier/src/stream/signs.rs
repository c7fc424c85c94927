//! The signs by which a replay is known among other text.

use playproof_engine::Replay;

/// No sign is longer than this.
pub const LOOKAHEAD: usize = 64;

/// How every share code begins: its prefix, and the magic in base 32.
const CODE: &str = "pp:rfifa";

/// The keys of a JSON replay.
const KEYS: &str = "format game rules mode seed position player inputs checkpoints score digest";

fn strip<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

/// The length of the white space or invisible character with which the text begins.
pub fn blank(text: &[u8]) -> Option<usize> {
    if text.first()?.is_ascii() {
        return char::from(text[0]).is_whitespace().then_some(1);
    }
    let first = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
    let is_invisible =
        matches!(first, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    (first.is_whitespace() || is_invisible).then_some(first.len_utf8())
}

/// Whether a comment may begin here. `#1` numbers a replay.
pub fn opens_comment(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..]) && !matches!(text, [b'#', b'0'..=b'9', ..])
}

/// Whether the text begins with the prefix of a share code, whatever follows.
pub fn has_code_prefix(text: &[u8]) -> bool {
    strip(text, Replay::CODE_PREFIX).is_some()
}

/// The text from the first key of the JSON object with which it begins.
pub fn first_key(text: &[u8]) -> Option<&[u8]> {
    let rest = text.strip_prefix(b"{")?;
    rest[..rest.len().min(LOOKAHEAD - 1)].trim_ascii_start().strip_prefix(b"\"")
}

/// Whether a share code or a JSON replay begins here, beyond doubt.
pub fn opens_text_replay(text: &[u8]) -> bool {
    let is_ours = |key: &[u8]| {
        KEYS.split(' ').any(|ours| strip(key, ours).is_some_and(|rest| rest.starts_with(b"\"")))
    };
    strip(text, CODE).is_some() || first_key(text).is_some_and(is_ours)
}
