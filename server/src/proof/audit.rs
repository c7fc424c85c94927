//! Working out a closed contest again, from its export alone.

use super::{Export, Place, Receipt, export::Exported};
use crate::rules::{Act, Fact, Head, Play, Secret, Standing};
use playproof_engine::{Seed, text::quote};
use playproof_verifier::{Verified, Verifier};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Why an export, or a receipt held against it, does not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AuditError(String);

type Checked<T = ()> = Result<T, AuditError>;

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(AuditError(otherwise())) }
}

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

/// Checks an export: its signature, its commitment, every replay with its seed, and the ranking.
///
/// Anyone can sign a file, so also ask [`Audit::check_key`] whose key it was.
///
/// # Errors
/// The first fault found.
pub fn audit(verifier: &Verifier, export: &[u8]) -> Result<Audit, AuditError> {
    let mut export = read(export)?;
    let key = export.take_signature().ok_or_else(|| {
        AuditError("the signature does not fit: the export was changed after it was signed".into())
    })?;
    let facts = check_results(verifier, &export)?;
    check_entitlement(&export)?;
    check_strikes(&export)?;
    check_ranking(&export, &facts)?;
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
        let key = super::PublicKey::from_hex(&self.public_key);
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

fn read(bytes: &[u8]) -> Checked<Export> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    let unreadable = |error| AuditError(format!("this is no export of a contest: {error}"));
    let Version { format } = serde_json::from_slice(bytes).map_err(unreadable)?;
    ensure(format == Export::FORMAT, || {
        format!("the export is in format {format}, and this release reads {}", Export::FORMAT)
    })?;
    serde_json::from_slice(bytes).map_err(unreadable)
}

/// Plays every result again, and numbers and chains them as the server must have.
fn check_results(verifier: &Verifier, export: &Export) -> Checked<Vec<(Fact, String)>> {
    let secret = export.secret.as_deref().and_then(Secret::from_hex);
    let commitment = export.terms.sealed().map(|sealed| sealed.commitment.clone());
    ensure(secret.as_ref().map(Secret::commitment) == commitment, || {
        "the secret is not the one that the contest committed to".into()
    })?;
    let games: Vec<_> = (export.results.par_iter())
        .map(|result| check_game(verifier, export, secret.as_ref(), result))
        .collect();

    let mut head = Head::new(&export.id, &export.terms, export.opens);
    let mut facts = Vec::with_capacity(games.len());
    for (result, game) in export.results.iter().zip(games) {
        let number = head.results + 1;
        let fault = |what: &str| format!("result {number}: {what}");
        ensure(result.number == number, || fault("it is missing, or out of order"))?;
        let game = game.map_err(|error| AuditError(fault(&error.0)))?;
        ensure((head.at..=export.closed).contains(&result.at), || {
            fault("its time is out of order, or outside the contest")
        })?;
        ensure(export.players.contains_key(&result.player), || fault("its player has no name"))?;
        facts.push((
            head.append(&result.player, result.attempt, &game, result.at),
            head.chain.clone(),
        ));
    }
    Ok(facts)
}

fn check_game(
    verifier: &Verifier,
    export: &Export,
    secret: Option<&Secret>,
    result: &Exported,
) -> Checked<Verified> {
    let game = (verifier.verify_bytes(result.replay.as_bytes()))
        .map_err(|invalid| AuditError(invalid.message))?;
    let seed = match (&export.terms.play, secret, result.attempt) {
        (Play::Open { seed }, _, None) if game.is_over() => Seed::from_text(seed),
        (Play::Sealed(sealed), Some(secret), Some(attempt)) => {
            secret.seed(sealed.seeds, &result.player, attempt)
        }
        _ => return Err(AuditError("this kind of contest takes no such game".into())),
    };
    export.terms.check_start(game.replay(), seed).map_err(|error| AuditError(error.detail))?;
    ensure((game.score(), game.is_over()) == (result.score, result.finished), || {
        format!("its replay scores {}, with `finished` {}", game.score(), game.is_over())
    })?;
    Ok(game)
}

/// No more players than entry codes, and each player's attempts are 1, 2, 3 and so on, within the limit.
fn check_entitlement(export: &Export) -> Checked {
    let players = export.players.len();
    ensure(export.terms.entrants.is_none_or(|codes| players <= codes as usize), || {
        format!("there are {players} players, which is more than there were entry codes")
    })?;
    let Some(sealed) = export.terms.sealed() else { return Ok(()) };
    let mut attempts: Vec<_> = export.results.iter().map(|it| (&it.player, it.attempt)).collect();
    attempts.sort_unstable();
    for own in attempts.chunk_by(|one, other| one.0 == other.0) {
        let expected = (1..=sealed.attempts).map(Some).take(own.len());
        ensure(own.iter().map(|(_, attempt)| *attempt).eq(expected), || {
            format!("player {} has an attempt missing, repeated or past the limit", quote(own[0].0))
        })?;
    }
    Ok(())
}

fn check_strikes(export: &Export) -> Checked {
    let mut logged = HashSet::new();
    for mend in &export.log {
        match mend.act {
            Act::Strike { result } => logged.insert(result),
            Act::Restore { result } => logged.remove(&result),
            _ => continue,
        };
    }
    let struck = export.results.iter().filter(|result| result.struck).map(|result| result.number);
    ensure(logged == struck.collect(), || {
        "the results that are struck out are not those that the log names".into()
    })?;
    ensure(export.revision == export.log.last().map_or(1, |mend| mend.revision), || {
        format!("the log does not account for revision {}", export.revision)
    })
}

fn check_ranking(export: &Export, facts: &[(Fact, String)]) -> Checked {
    let mut standings = HashMap::new();
    for ((fact, _), _) in facts.iter().zip(&export.results).filter(|(_, result)| !result.struck) {
        let before = standings.get(&fact.player).copied();
        standings.insert(&fact.player, Standing::after(before, export.terms.ranking(), fact));
    }
    let ranking: BTreeSet<_> = standings.into_iter().map(|(player, it)| (it, player)).collect();
    for (rank, (index, &(standing, player))) in (1..).zip(ranking.iter().enumerate()) {
        let place = Place::new(rank, player.clone(), standing);
        ensure(export.standings.get(index) == Some(&place), || {
            format!("rank {rank} belongs to player {}, with {}", quote(player), standing.score)
        })?;
    }
    ensure(export.standings.len() == ranking.len(), || {
        "the ranking has a player with no result that counts".into()
    })
}

#[cfg(test)]
#[path = "audit_tests.rs"]
mod tests;
