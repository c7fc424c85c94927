//! Printing positions. The verifier hashes this text, so it is on a hot path.

use crate::Game;

/// The text of a position.
pub fn print_position<G: Game>(game: &G, state: &G::State) -> String {
    let mut text = String::with_capacity(256);
    game.print(state, &mut text);
    text
}

/// Appends text that was laid out as bytes, which is quicker than a character at a time.
///
/// # Panics
/// If the bytes are not UTF-8.
#[inline(always)]
pub fn push_ascii(out: &mut String, bytes: &[u8]) {
    out.push_str(std::str::from_utf8(bytes).expect("position text is ASCII"));
}

/// Appends a space and `key=value`.
#[inline(always)]
pub fn push_field(out: &mut String, key: &str, value: impl Into<i64>) {
    out.push(' ');
    out.push_str(key);
    out.push('=');
    out.push_str(itoa::Buffer::new().format(value.into()));
}
