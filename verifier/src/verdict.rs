//! What the verifier says of a replay.

use playproof_engine::{
    ReadError, Replay, Unknown,
    text::{printable, quote},
};
use serde::{Serialize, Serializer, ser::SerializeMap};
use std::fmt;

/// A replay that is true, or why it is not.
pub type Verdict = Result<Verified, Invalid>;

/// A replay whose inputs do make its score from its start. Only the verifier can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    pub(crate) replay: Replay,
    pub(crate) over: bool,
}

impl Verified {
    /// The replay, in its one canonical form.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The same, to keep.
    pub fn into_replay(self) -> Replay {
        self.replay
    }

    /// The score.
    pub fn score(&self) -> i64 {
        self.replay.score()
    }

    /// Whether the game was played to its end.
    pub fn is_over(&self) -> bool {
        self.over
    }
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let replay = &self.replay;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("valid", &true)?;
        map.serialize_entry("game", replay.game())?;
        map.serialize_entry("rules", &replay.rules())?;
        map.serialize_entry("mode", replay.mode())?;
        map.serialize_entry("seed", &replay.seed())?;
        map.serialize_entry("typed_start", &replay.position().is_some())?;
        if let Some(player) = replay.player() {
            map.serialize_entry("player", player)?;
        }
        map.serialize_entry("score", &replay.score())?;
        map.serialize_entry("over", &self.over)?;
        map.serialize_entry(
            "digest",
            data_encoding::HEXLOWER.encode_mut_str(&replay.digest(), &mut [0; 64]),
        )?;
        map.end()
    }
}

/// The kind of fault that makes a replay invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// It is no replay, or not in the one spelling that a binary replay has.
    Malformed,
    /// It is past one of the [`limits`](playproof_engine::limits).
    TooLarge,
    /// It is in a later format.
    UnknownFormat,
    /// Its game, rules version or mode is unknown.
    UnknownRules,
    /// An input cannot be read or made.
    IllegalInput,
    /// A position on the way is not the one recorded.
    CheckpointMismatch,
    /// The inputs make another score.
    ScoreMismatch,
    /// All else is right, but the digest is not.
    DigestMismatch,
}

impl Reason {
    /// Its name in JSON, such as `score_mismatch`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Malformed => "malformed",
            Self::TooLarge => "too_large",
            Self::UnknownFormat => "unknown_format",
            Self::UnknownRules => "unknown_rules",
            Self::IllegalInput => "illegal_input",
            Self::CheckpointMismatch => "checkpoint_mismatch",
            Self::ScoreMismatch => "score_mismatch",
            Self::DigestMismatch => "digest_mismatch",
        }
    }
}

/// Why a replay is not valid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invalid {
    /// The kind of fault.
    pub reason: Reason,
    /// The fault in words, free of control codes.
    pub message: String,
    /// The number of the input at which it showed, from 1.
    pub at: Option<usize>,
    /// The score or checkpoint that the replay claims.
    pub claimed: Option<i64>,
    /// The score or checkpoint that its inputs make.
    pub actual: Option<i64>,
}

impl Invalid {
    #[cold]
    pub(crate) fn new(reason: Reason, message: impl AsRef<str>) -> Self {
        // A game's own messages may quote a stranger's text as it is.
        Self { reason, message: printable(message.as_ref()), at: None, claimed: None, actual: None }
    }

    #[cold]
    pub(crate) fn at_input(reason: Reason, at: usize, message: String) -> Self {
        Self { at: Some(at), ..Self::new(reason, message) }
    }

    #[cold]
    pub(crate) fn illegal(at: usize, input: &dyn fmt::Display, cause: &dyn fmt::Display) -> Self {
        let input = quote(&input.to_string());
        Self::at_input(
            Reason::IllegalInput,
            at,
            format!("input {at}, {input}, is illegal: {cause}"),
        )
    }

    #[inline(always)]
    pub(crate) fn check_score(claimed: i64, actual: i64) -> Result<(), Self> {
        if claimed == actual {
            return Ok(());
        }
        let message =
            format!("the replay claims a score of {claimed}, but its inputs make {actual}");
        Err(Self {
            claimed: Some(claimed),
            actual: Some(actual),
            ..Self::new(Reason::ScoreMismatch, message)
        })
    }

    #[inline(always)]
    pub(crate) fn check_checkpoint(
        at: usize,
        claimed: Option<u16>,
        position: &str,
    ) -> Result<(), Self> {
        let actual = Replay::checkpoint_of(position);
        if claimed == Some(actual) {
            return Ok(());
        }
        let message = match claimed {
            Some(_) => format!(
                "the position after input {at} is not the one recorded; the inputs lead to {position}"
            ),
            None => format!("the checkpoint after input {at} is missing"),
        };
        let invalid = Self::at_input(Reason::CheckpointMismatch, at, message);
        Err(Self { claimed: claimed.map(i64::from), actual: Some(actual.into()), ..invalid })
    }

    #[cold]
    pub(crate) fn wrong_digest() -> Self {
        Self::new(
            Reason::DigestMismatch,
            "the digest is not that of this replay: it was changed after it was recorded",
        )
    }
}

impl From<ReadError> for Invalid {
    fn from(error: ReadError) -> Self {
        let reason = match error {
            ReadError::TooLarge(_) => Reason::TooLarge,
            ReadError::UnknownFormat(_) => Reason::UnknownFormat,
            _ => Reason::Malformed,
        };
        Self::new(reason, error.to_string())
    }
}

impl From<Unknown> for Invalid {
    fn from(error: Unknown) -> Self {
        Self::new(Reason::UnknownRules, error.to_string())
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Invalid {}

impl Serialize for Invalid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("valid", &false)?;
        map.serialize_entry("reason", self.reason.name())?;
        map.serialize_entry("message", &self.message)?;
        for (key, value) in [
            ("at", self.at.map(|at| at as i64)),
            ("claimed", self.claimed),
            ("actual", self.actual),
        ] {
            if let Some(value) = value {
                map.serialize_entry(key, &value)?;
            }
        }
        map.end()
    }
}
