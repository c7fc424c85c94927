//! A contest's results: a numbered list, in which each is chained to all before it.

use super::Terms;
use crate::time::Time;
use playproof_verifier::Verified;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a receipt vouches for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SignedResult {
    /// Its place in the order of arrival, from 1.
    pub number: u64,
    pub player: String,
    /// Which of the player's attempts it is, from 1, in a sealed contest.
    pub attempt: Option<u32>,
    pub score: i64,
    pub finished: bool,
    pub digest: String,
    pub at: Time,
}

/// The line that is hashed and signed.
impl fmt::Display for SignedResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, player, attempt, score, finished, digest, at } = self;
        write!(f, "{number} {player} {} {score} {finished} {digest} {at}", attempt.unwrap_or(0))
    }
}

/// A result as it is kept.
#[derive(Clone, Debug)]
pub struct Record {
    pub signed: SignedResult,
    /// The [`ChainHead::chain`] just after it.
    pub chain: String,
    /// The share code. It is empty once its player has been erased.
    pub replay: String,
    pub flags: Flags,
    pub struck: bool,
}

/// A result in an export.
#[derive(Clone, Debug, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Exported {
    pub number: u64,
    pub player: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    pub score: i64,
    pub finished: bool,
    pub at: Time,
    pub struck: bool,
    /// A share code, unless the player has been erased.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub replay: String,
    /// All that is left of an erased player's replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
}

/// Reasons for the organiser to look at a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// Another player's earlier result with the same line of play.
    pub copy_of: Option<u64>,
    /// Its accuracy in thousandths, if it follows the solver too closely.
    pub too_close: Option<u32>,
    /// The solver's score, if it is too close for having reached that.
    pub solver_score: Option<i64>,
}

/// The end of the list.
#[derive(Clone, Debug)]
pub struct ChainHead {
    pub results: u64,
    /// A hash of the terms and of every result so far. So one receipt pins them all, even against
    /// the holder of the key.
    pub chain: String,
    /// The time of the last result. A contest's time never goes back beyond it, though a clock may.
    pub at: Time,
}

impl ChainHead {
    pub fn new(contest: &str, terms: &Terms, at: Time) -> Self {
        let terms = serde_json::to_string(terms).expect("terms are plain data");
        Self { results: 0, chain: link(contest, &terms), at }
    }

    /// Makes a game the next result.
    pub fn append(
        &mut self,
        player: &str,
        attempt: Option<u32>,
        game: &Verified,
        at: Time,
    ) -> SignedResult {
        let signed = SignedResult {
            number: self.results + 1,
            player: player.to_owned(),
            attempt,
            score: game.score(),
            finished: game.is_over(),
            digest: data_encoding::HEXLOWER.encode(&game.replay().digest()),
            at,
        };
        self.push(&signed);
        signed
    }

    pub fn push(&mut self, signed: &SignedResult) {
        *self = Self { results: signed.number, chain: link(&self.chain, signed), at: signed.at };
    }
}

/// The chain after `next`.
pub fn link(before: &str, next: &dyn fmt::Display) -> String {
    blake3::hash(format!("{before} {next}").as_bytes()).to_hex().to_string()
}
