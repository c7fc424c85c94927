//! The signs by which a replay is known among other text.

use playproof_engine::Replay;

/// No sign is longer than this.
pub const LOOKAHEAD: usize = 64;

/// How every share code begins: its prefix, and the magic in base 32.
const CODE: &[u8] = b"pp:rfifa";

/// The keys of a JSON replay. None of them has an object as its value.
const KEYS: [&str; 11] = [
    "format",
    "game",
    "rules",
    "mode",
    "seed",
    "position",
    "player",
    "inputs",
    "checkpoints",
    "score",
    "digest",
];

#[inline]
fn strip<'a>(text: &'a [u8], word: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The length of the white space or invisible character with which the text begins.
#[inline]
pub fn blank(text: &[u8]) -> Option<usize> {
    match text {
        // A lone 0xa0 is the no-break space of Latin-1.
        [b' ' | b'\t'..=b'\r' | 0xa0, ..] => Some(1),
        [0xc2, 0xa0 | 0xad, ..] => Some(2),
        [0xe2, 0x80, 0x80..=0x8f | 0xaf, ..]
        | [0xe2, 0x81, 0xa0, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => Some(3),
        _ => None,
    }
}

/// The next few bytes, from the first that is not [`blank`].
pub fn trim(text: &[u8]) -> &[u8] {
    let mut text = &text[..text.len().min(LOOKAHEAD)];
    while let Some(length) = blank(text) {
        text = &text[length..];
    }
    text
}

/// Whether no text holds this byte.
pub fn is_control(byte: u8) -> bool {
    byte < b' ' && blank(&[byte]).is_none()
}

/// Whether a comment begins here.
pub fn opens_comment(text: &[u8]) -> bool {
    (text.starts_with(b"#") || text.starts_with(b"//"))
        && !text.iter().take(LOOKAHEAD).any(|&byte| is_control(byte))
}

/// The key of a JSON replay with which the text begins, in its quotes.
pub fn key(text: &[u8]) -> Option<&'static str> {
    let text = text.strip_prefix(b"\"")?;
    KEYS.into_iter()
        .find(|key| strip(text, key.as_bytes()).is_some_and(|rest| rest.starts_with(b"\"")))
}

/// Whether the text begins with the prefix of a share code, whatever follows.
#[inline]
pub fn has_code_prefix(text: &[u8]) -> bool {
    strip(text, Replay::CODE_PREFIX.as_bytes()).is_some()
}

/// Whether a share code begins here, beyond doubt. The line may end within the sign.
#[inline]
pub fn opens_code(text: &[u8]) -> bool {
    has_code_prefix(text) && strip(text, &CODE[..CODE.len().min(text.len())]).is_some()
}

/// Whether a JSON replay begins here, beyond doubt.
#[inline]
pub fn opens_object(text: &[u8]) -> bool {
    text.strip_prefix(b"{").is_some_and(|rest| key(trim(rest)).is_some())
}

/// Whether a replay in either text form begins here, beyond doubt.
#[inline]
pub fn opens_text_replay(text: &[u8]) -> bool {
    opens_object(text) || strip(text, CODE).is_some()
}
