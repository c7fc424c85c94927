//! The share code: the binary form in base 32, which survives a change of letter case.

use super::{ReadError, Replay, malformed, within};
use crate::{limits, text::quote};
use data_encoding::BASE32_NOPAD;

impl Replay {
    /// What every share code begins with.
    pub const CODE_PREFIX: &'static str = "pp:";

    /// The share code: one line that can be pasted anywhere.
    pub fn to_code(&self) -> String {
        Self::CODE_PREFIX.to_owned() + &BASE32_NOPAD.encode(self.as_bytes()).to_ascii_lowercase()
    }

    /// Whether text begins as a share code does.
    pub fn is_code(text: &str) -> bool {
        let start = text.trim_start().get(..Self::CODE_PREFIX.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(Self::CODE_PREFIX))
    }

    /// Reads a share code, in any letter case and with any white space in it.
    ///
    /// # Errors
    /// If the text is not the code of one replay.
    pub fn from_code(text: &str) -> Result<Self, ReadError> {
        within("the share code", text.len(), limits::TEXT_BYTES, "bytes")?;
        if !Self::is_code(text) {
            return Err(malformed(format!("a share code begins with `{}`", Self::CODE_PREFIX)));
        }
        let words = text.trim_start()[Self::CODE_PREFIX.len()..].split_whitespace();
        let mut digits = words.collect::<String>();
        if let Some(wrong) =
            digits.matches(|c| !matches!(c, 'a'..='z' | 'A'..='Z' | '2'..='7')).next()
        {
            return Err(malformed(format!("{} has no place in a share code", quote(wrong))));
        }

        // Filled up with zeros, a code that is cut anywhere still decodes, and so is told as cut.
        let count = digits.len();
        digits.make_ascii_uppercase();
        digits.extend(std::iter::repeat_n('A', count.next_multiple_of(8) - count));
        let bytes = BASE32_NOPAD.decode(digits.as_bytes()).expect("whole groups of digits");
        let (whole, spare) = bytes.split_at(count * 5 / 8);
        let replay = Self::from_bytes(whole)?;
        if count != BASE32_NOPAD.encode_len(whole.len()) || spare.iter().any(|&bits| bits != 0) {
            return Err(malformed("the share code is damaged at its end: copy it again"));
        }
        Ok(replay)
    }
}
