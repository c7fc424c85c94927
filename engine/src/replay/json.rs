//! The JSON form, for people and for clients in other languages.

use super::{ReadError, Replay, check_format, malformed, whole, within};
use crate::{limits, text::printable};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use std::borrow::Cow;

/// A replay as JSON. Its inputs are text, so only the verifier, which has the rules, can make a
/// [`Replay`] of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(examples(json!({
    "game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": ["a1-a2"], "score": 30
}))))]
#[non_exhaustive]
pub struct JsonReplay {
    /// The format version; 1 if it is missing.
    #[serde(default = "one", deserialize_with = "whole::number")]
    pub format: u64,
    /// The game's id.
    pub game: String,
    /// The version of the rules; 1 if it is missing.
    #[serde(default = "one", deserialize_with = "whole::number")]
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
    #[serde(default, deserialize_with = "whole::list", skip_serializing_if = "Option::is_none")]
    pub checkpoints: Option<Vec<u16>>,
    /// The score that is claimed.
    #[serde(deserialize_with = "whole::number")]
    pub score: i64,
    /// The digest of the binary form, in hex, which is checked if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// All that every format has in common, and the keys that tell an export, which has formats of its own.
#[derive(Deserialize)]
struct Versioned {
    #[serde(default = "one", deserialize_with = "whole::number")]
    format: u64,
    terms: Option<IgnoredAny>,
    inputs: Option<IgnoredAny>,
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

    /// Reads one JSON object. Its keys may be in any letter case, and unknown ones are ignored.
    /// A whole number may be written as `30.0`.
    ///
    /// # Errors
    /// If the text is no replay, is in a later format, or is past a limit.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        within("the JSON replay", text.len(), limits::TEXT_BYTES, "bytes")?;
        if !text.trim_start().starts_with('{') {
            return Err(malformed("a JSON replay is an object"));
        }
        let text = survey(text)?;
        let replay: Self = serde_json::from_str(&text).or_else(|error| {
            // A later format may have other keys.
            if let Ok(Versioned { format, terms, inputs }) = serde_json::from_str(&text) {
                if terms.is_some() && inputs.is_none() {
                    return Err(malformed("this is no replay but an export, which `audit` checks"));
                }
                check_format(format)?;
            }
            Err(explain(&error))
        })?;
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
        within("the game's id", self.game.len(), limits::NAME_BYTES, "bytes")?;
        within("the mode's name", length(&self.mode), limits::NAME_BYTES, "bytes")?;
        within("the start position", length(&self.position), limits::POSITION_BYTES, "bytes")?;
        within("the player's name", length(&self.player), limits::NAME_BYTES, "bytes")?;
        within("the replay", self.inputs.len(), limits::INPUTS, "inputs")
    }
}

/// Checks the nesting and the lengths of lists before anything is built, and puts the keys of the
/// outer object in lower case. Faults of grammar are left to the parser.
fn survey(text: &str) -> Result<Cow<'_, str>, ReadError> {
    let mut lowered = Cow::Borrowed(text);
    let mut commas = [0; limits::JSON_DEPTH + 1];
    let (mut depth, mut string) = (0, 0..0);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => {
                let mut escaped = false;
                let end = bytes.find(|&(_, byte)| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                string = at..end.map_or(at, |(end, _)| end);
            }
            b':' if depth == 1 => {
                let key = std::mem::take(&mut string);
                if text[key.clone()].bytes().any(|byte| byte.is_ascii_uppercase()) {
                    lowered.to_mut()[key].make_ascii_lowercase();
                }
            }
            b'[' | b'{' if depth == limits::JSON_DEPTH => {
                let message = format!("the JSON is nested more than {depth} deep");
                return Err(ReadError::TooLarge(message));
            }
            b'[' | b'{' => {
                depth += 1;
                commas[depth] = 0;
            }
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => {
                commas[depth] += 1;
                if commas[depth] == limits::INPUTS {
                    let message = format!("a list has more than {} items", limits::INPUTS);
                    return Err(ReadError::TooLarge(message));
                }
            }
            _ => {}
        }
    }
    Ok(lowered)
}

/// The parser's message, which may quote any amount of a stranger's text, with its middle left out.
fn explain(error: &serde_json::Error) -> ReadError {
    const KEPT: usize = 60;
    let mut message = error.to_string();
    if message.len() > 3 * KEPT {
        let (head, tail) = (KEPT, message.len() - KEPT);
        let middle = message.floor_char_boundary(head)..message.floor_char_boundary(tail);
        message.replace_range(middle, "...");
    }
    malformed(format!("not a JSON replay: {} of the object", printable(&message)))
}
