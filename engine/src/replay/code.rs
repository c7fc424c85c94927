//! The share code: the binary form in base 32, which survives a change of letter case.

use super::{ReadError, Replay, within};
use crate::limits;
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
            return Err(ReadError::Malformed(format!(
                "a share code begins with `{}`",
                Self::CODE_PREFIX
            )));
        }
        let digits: String =
            text.trim_start()[Self::CODE_PREFIX.len()..].split_whitespace().collect();
        let bytes = BASE32_NOPAD.decode(digits.to_ascii_uppercase().as_bytes()).map_err(|_| {
            ReadError::Malformed(
                "the share code is cut short or damaged: copy all of it again".into(),
            )
        })?;
        Self::from_bytes(&bytes)
    }
}
