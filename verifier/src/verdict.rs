//! What the verifier says of a replay.

use playproof_engine::{
    ReadError, Replay, Seed, Unknown,
    text::{printable, quote},
};
use serde::{Serialize, Serializer};
use std::fmt;

/// A replay that is true, or why it is not.
pub type Verdict = Result<Verified, Invalid>;

/// A replay whose inputs do make its score from its start. Only the verifier can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    pub(crate) replay: Replay,
    pub(crate) over: bool,
    pub(crate) won: Option<bool>,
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

    /// Whether it was won. `None` before the end, and in a game that has no goal.
    pub fn won(&self) -> Option<bool> {
        self.won
    }
}

/// A valid replay's verdict.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
struct ValidKeys<'a> {
    /// True.
    valid: bool,
    game: &'a str,
    rules: u16,
    mode: &'a str,
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    seed: Seed,
    /// Whether the start was typed, and not dealt.
    typed_start: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'a str>,
    score: i64,
    /// Whether the game was played to its end.
    over: bool,
    /// Whether it was won, at the end of a game that has a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
    digest: &'a str,
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (replay, mut hex) = (&self.replay, [0; 64]);
        let keys = ValidKeys {
            valid: true,
            game: replay.game(),
            rules: replay.rules(),
            mode: replay.mode(),
            seed: replay.seed(),
            typed_start: replay.position().is_some(),
            player: replay.player(),
            score: replay.score(),
            over: self.over,
            won: self.won,
            digest: data_encoding::HEXLOWER.encode_mut_str(&replay.digest(), &mut hex),
        };
        keys.serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl utoipa::PartialSchema for Verified {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        ValidKeys::schema()
    }
}

#[cfg(feature = "schema")]
impl utoipa::ToSchema for Verified {}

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

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Why a replay is not valid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Invalid {
    /// False.
    valid: bool,
    /// The kind of fault.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub reason: Reason,
    /// The fault in words, free of control codes.
    pub message: String,
    /// The number of the input at which it showed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<usize>,
    /// The score or checkpoint that the replay claims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed: Option<i64>,
    /// The score or checkpoint that its inputs make.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<i64>,
}

impl Invalid {
    #[cold]
    pub(crate) fn new(reason: Reason, message: impl AsRef<str>) -> Self {
        // A game's own messages may quote a stranger's text as it is.
        let message = printable(message.as_ref());
        Self { valid: false, reason, message, at: None, claimed: None, actual: None }
    }

    #[cold]
    pub(crate) fn malformed(message: impl AsRef<str>) -> Self {
        Self::new(Reason::Malformed, message)
    }

    #[cold]
    pub(crate) fn not_utf8() -> Self {
        Self::malformed(
            "this is neither a binary replay nor UTF-8 text: if it is text, save it as UTF-8",
        )
    }

    #[cold]
    pub(crate) fn at_input(reason: Reason, at: usize, message: String) -> Self {
        Self { at: Some(at), ..Self::new(reason, message) }
    }

    #[cold]
    pub(crate) fn illegal(at: usize, input: &dyn fmt::Display, cause: &dyn fmt::Display) -> Self {
        let message = format!("input {at}, {}, is illegal: {cause}", quote(&input.to_string()));
        Self::at_input(Reason::IllegalInput, at, message)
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
        let message = "the digest is not that of this replay: it was changed after it was recorded";
        Self::new(Reason::DigestMismatch, message)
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
