//! The JSON form, for people and for clients in other languages.

use super::{ReadError, Replay, check_format, within};
use crate::{limits, text::printable};
use serde::{Deserialize, Serialize};

/// A replay as JSON. Its inputs are text, so only the verifier, which has the rules, can make a
/// [`Replay`] of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JsonReplay {
    /// The format version; 1 if it is missing.
    #[serde(default = "one")]
    pub format: u64,
    /// The game's id.
    pub game: String,
    /// The version of the rules; 1 if it is missing.
    #[serde(default = "one")]
    pub rules: u16,
    /// The mode; the game's first if it is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// The seed, as [`Seed::from_text`](crate::Seed::from_text) reads it.
    pub seed: String,
    /// The start, if it was typed and not dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// The player's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// The inputs, each of which may end in `@MS`.
    pub inputs: Vec<String>,
    /// The checkpoints, which are checked if they are there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoints: Option<Vec<u16>>,
    /// The score that is claimed.
    pub score: i64,
    /// The digest of the binary form, in hex, which is checked if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// All that every format has in common.
#[derive(Deserialize)]
struct Versioned {
    #[serde(default = "one")]
    format: u64,
}

impl JsonReplay {
    /// The JSON form of a replay, given its inputs' canonical text.
    pub fn of(replay: &Replay, inputs: Vec<String>) -> Self {
        Self {
            format: Replay::FORMAT,
            game: replay.game().to_owned(),
            rules: replay.rules(),
            mode: Some(replay.mode().to_owned()),
            seed: replay.seed().to_string(),
            position: replay.position().map(str::to_owned),
            player: replay.player().map(str::to_owned),
            inputs,
            checkpoints: Some(replay.checkpoints().collect()),
            score: replay.score(),
            digest: Some(data_encoding::HEXLOWER.encode(&replay.digest())),
        }
    }

    /// Reads one JSON object. Keys that it does not know are ignored.
    ///
    /// # Errors
    /// If the text is no replay, is in a later format, or is past a limit.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        within("the JSON replay", text.len(), limits::TEXT_BYTES, "bytes")?;
        if !text.trim_start().starts_with('{') {
            return Err(ReadError::Malformed("a JSON replay is an object".into()));
        }
        let malformed = |error: serde_json::Error| {
            ReadError::Malformed(format!("not a JSON replay: {}", printable(&error.to_string())))
        };
        check_format(serde_json::from_str::<Versioned>(text).map_err(malformed)?.format)?;
        let replay: Self = serde_json::from_str(text).map_err(malformed)?;
        replay.check()?;
        Ok(replay)
    }

    /// Checks the format version and the limits, as [`read`](Self::read) does.
    ///
    /// # Errors
    /// If the format is unknown, or a part is past its limit.
    pub fn check(&self) -> Result<(), ReadError> {
        let length = |text: &Option<String>| text.as_ref().map_or(0, String::len);
        check_format(self.format)?;
        within("the replay", self.inputs.len(), limits::INPUTS, "inputs")?;
        within("the start position", length(&self.position), limits::POSITION_BYTES, "bytes")?;
        within("the player's name", length(&self.player), limits::NAME_BYTES, "bytes")
    }
}
