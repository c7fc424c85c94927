//! The server's signed word that it took a result.

use super::{PublicKey, Signer};
use crate::{
    rules::{Record, SignedResult},
    time::Time,
};
use serde::{Deserialize, Serialize};

/// The server's signed word that it took a result. Keep it: an audit finds it in the export.
#[derive(Clone, Debug, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Receipt {
    pub contest: String,
    /// The result's number in the contest, from 1.
    pub result: u64,
    /// The player's id.
    pub player: String,
    /// Which of the player's attempts it is, from 1, in a sealed contest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    pub score: i64,
    pub finished: bool,
    /// The replay's digest.
    pub digest: String,
    pub at: Time,
    /// A hash of the contest's terms and of every result up to this one.
    pub chain: String,
    pub public_key: String,
    pub signature: String,
}

impl Receipt {
    pub fn issue(signer: &Signer, contest: &str, record: &Record) -> Self {
        let SignedResult { number, player, attempt, score, finished, digest, at } =
            record.signed.clone();
        Self {
            contest: contest.to_owned(),
            result: number,
            player,
            attempt,
            score,
            finished,
            digest,
            at,
            chain: record.chain.clone(),
            public_key: signer.public().to_owned(),
            signature: signer.sign(&message(contest, &record.signed, &record.chain)),
        }
    }

    pub fn signed(&self) -> SignedResult {
        let Self { result, player, attempt, score, finished, digest, at, .. } = self.clone();
        SignedResult { number: result, player, attempt, score, finished, digest, at }
    }

    pub fn is_signed_by(&self, key: PublicKey) -> bool {
        key.has_signed(&message(&self.contest, &self.signed(), &self.chain), &self.signature)
    }
}

fn message(contest: &str, signed: &SignedResult, chain: &str) -> String {
    format!("playproof receipt v1 {contest} {signed} {chain}")
}
