//! A contest's results: a numbered list, in which each is chained to all before it.

use super::Terms;
use crate::time::Time;
use playproof_verifier::Verified;
use std::fmt;

/// What a receipt vouches for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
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
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, player, attempt, score, finished, digest, at } = self;
        write!(f, "{number} {player} {} {score} {finished} {digest} {at}", attempt.unwrap_or(0))
    }
}

/// A result as it is kept.
#[derive(Clone, Debug)]
pub struct Record {
    pub fact: Fact,
    /// The [`Head::chain`] just after it.
    pub chain: String,
    /// The share code.
    pub replay: String,
    pub flags: Flags,
    pub struck: bool,
}

/// Reasons for the organiser to look at a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// Another player's earlier result with the same accepted inputs.
    pub copy_of: Option<u64>,
    /// Its accuracy in thousandths, if it follows the solver too closely.
    pub too_close: Option<u32>,
}

/// The end of the list.
#[derive(Clone, Debug)]
pub struct Head {
    pub results: u64,
    /// A hash of the terms and of every result so far. So one receipt pins them all, even against
    /// the holder of the key.
    pub chain: String,
    /// The time of the last result. A contest's time never goes back beyond it, though a clock may.
    pub at: Time,
}

impl Head {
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
    ) -> Fact {
        let fact = Fact {
            number: self.results + 1,
            player: player.to_owned(),
            attempt,
            score: game.score(),
            finished: game.is_over(),
            digest: data_encoding::HEXLOWER.encode(&game.replay().digest()),
            at,
        };
        *self = Self { results: fact.number, chain: link(&self.chain, &fact), at };
        fact
    }
}

fn link(before: &str, next: &dyn fmt::Display) -> String {
    blake3::hash(format!("{before} {next}").as_bytes()).to_hex().to_string()
}
