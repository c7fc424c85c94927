//! The sixteen bytes from which a game's draws follow.

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use serde::{Serialize, Serializer};
use std::fmt;

/// The sixteen bytes from which all of a game's draws follow. It prints as 32 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seed([u8; 16]);

impl Seed {
    /// Exactly 32 hex digits are those bytes; any other text stands for the start of its BLAKE3 hash.
    pub fn from_text(text: &str) -> Self {
        let mut bytes = [0; 16];
        if text.len() != 32 || HEXLOWER_PERMISSIVE.decode_mut(text.as_bytes(), &mut bytes).is_err()
        {
            bytes.copy_from_slice(&blake3::hash(text.as_bytes()).as_bytes()[..16]);
        }
        Self(bytes)
    }

    /// The seed that is these bytes.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// The seed of the next game, in a run that was seeded once.
    #[must_use]
    pub fn following(self) -> Self {
        let key = blake3::derive_key("playproof following seed v1", &self.0);
        Self(std::array::from_fn(|index| key[index]))
    }

    /// The seed's bytes.
    pub const fn bytes(self) -> [u8; 16] {
        self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HEXLOWER.encode_mut_str(&self.0, &mut [0; 32]))
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_seed_reads_back_in_either_case() {
        let seed = Seed::from_text("demo");
        assert_eq!(Seed::from_text(&seed.to_string()), seed);
        assert_eq!(Seed::from_text(&seed.to_string().to_uppercase()), seed);
    }

    #[test]
    fn other_text_of_32_bytes_is_hashed() {
        let text = "0123456789abcdef0123456789abcdeg";
        assert_eq!(Seed::from_text(text).bytes(), blake3::hash(text.as_bytes()).as_bytes()[..16]);
    }
}
