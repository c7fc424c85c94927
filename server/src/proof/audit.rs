//! Working out a closed contest again, from its export alone.

use super::{
    Export, PublicKey, Receipt,
    checks::{self, AuditError, ensure},
};
use crate::rules::{Act, Fact};
use playproof_engine::text::quote;
use playproof_verifier::Verifier;
use serde::Serialize;

/// An export that has passed. It serializes as a summary.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The contest's id.
    pub contest: String,
    /// The contest's name.
    pub name: String,
    /// The export's revision, from 1.
    pub revision: u32,
    /// The results, each of which was played again.
    pub results: usize,
    /// Those of them that the organiser struck out.
    pub struck: usize,
    /// The players in the ranking.
    pub ranked: usize,
    /// The changes that the organiser made.
    pub changes: usize,
    /// The key that signed the export, in hex.
    pub public_key: String,
    /// A short form of that key.
    pub fingerprint: String,
    #[serde(skip)]
    export: Export,
    /// Each result, with the chain just after it.
    #[serde(skip)]
    facts: Vec<(Fact, String)>,
}

/// A receipt's result, as an export has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The result's number.
    pub result: u64,
    /// The player's name.
    pub player: String,
    /// The result's score.
    pub score: i64,
    /// The player's rank, unless all their results were struck out.
    pub rank: Option<u64>,
    /// Why the organiser struck this result out, if they did.
    pub struck: Option<String>,
}

/// A line of the ranking that an audit has worked out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranked {
    /// From 1.
    pub rank: u64,
    /// The player's name.
    pub player: String,
    /// The score that they are ranked by.
    pub score: i64,
    /// The finished games in that score; 0 if it is an abandoned attempt's.
    pub finished: u32,
}

/// Checks an export: its signature, its commitment, every replay with its seed, and the ranking.
///
/// Anyone can sign a file, so also ask [`Audit::check_key`] whose key it was.
///
/// # Errors
/// The first fault found.
pub fn audit(verifier: &Verifier, export: &[u8]) -> Result<Audit, AuditError> {
    let mut export = checks::read(export)?;
    let key = export.take_signature().ok_or_else(|| {
        AuditError("the signature does not fit: the export was changed after it was signed".into())
    })?;
    let facts = checks::results(verifier, &export)?;
    checks::entitlement(&export)?;
    checks::strikes(&export)?;
    checks::ranking(&export, &facts)?;
    Ok(Audit {
        contest: export.id.clone(),
        name: export.name.clone(),
        revision: export.revision,
        results: export.results.len(),
        struck: export.results.iter().filter(|result| result.struck).count(),
        ranked: export.standings.len(),
        changes: export.log.len(),
        public_key: export.public_key.clone(),
        fingerprint: key.fingerprint(),
        export,
        facts,
    })
}

impl Audit {
    /// The ranking, from the top.
    pub fn standings(&self) -> impl Iterator<Item = Ranked> {
        self.export.standings.iter().map(|place| Ranked {
            rank: place.rank,
            player: self.export.players[&place.player].clone(),
            score: place.score,
            finished: place.finished,
        })
    }

    /// Checks that the export was signed by a key, given in hex or as its fingerprint.
    ///
    /// # Errors
    /// If another key signed it.
    pub fn check_key(&self, key: &str) -> Result<(), AuditError> {
        ensure(
            [&self.public_key, &self.fingerprint].iter().any(|ours| ours.eq_ignore_ascii_case(key)),
            || format!("the export was signed by another key, {}", self.public_key),
        )
    }

    /// Finds the result of a receipt, given as JSON.
    ///
    /// # Errors
    /// If the receipt is not this server's and this contest's, or the export does not bear it out.
    pub fn find(&self, receipt: &[u8]) -> Result<Found, AuditError> {
        let receipt: Receipt = serde_json::from_slice(receipt)
            .map_err(|error| AuditError(format!("this is no receipt: {error}")))?;
        ensure(receipt.public_key == self.public_key, || {
            "the receipt and the export were signed by different keys".into()
        })?;
        let key = PublicKey::from_hex(&self.public_key);
        ensure(key.is_some_and(|key| receipt.is_signed_by(key)), || {
            "the signature does not fit: the receipt was changed after it was signed".into()
        })?;
        ensure(receipt.contest == self.contest, || {
            format!("the receipt is of another contest, {}", quote(&receipt.contest))
        })?;

        let number = receipt.result;
        let index = usize::try_from(number.wrapping_sub(1)).unwrap_or(usize::MAX);
        let Some((fact, chain)) = self.facts.get(index).filter(|(fact, _)| *fact == receipt.fact())
        else {
            return Err(AuditError(format!("the export lacks the receipt's result, {number}")));
        };
        ensure(*chain == receipt.chain, || {
            format!(
                "the terms, or the results before {number}, are not those that the receipt pins"
            )
        })?;
        let export = &self.export;
        let strike = export.log.iter().rfind(|mend| mend.act == Act::Strike { result: number });
        Ok(Found {
            result: number,
            player: export.players[&fact.player].clone(),
            score: fact.score,
            rank: export.standings.iter().find(|it| it.player == fact.player).map(|it| it.rank),
            struck: strike
                .filter(|_| export.results[index].struck)
                .map(|mend| mend.reason.clone().unwrap_or_default()),
        })
    }
}

#[cfg(test)]
#[path = "audit_tests.rs"]
mod tests;
