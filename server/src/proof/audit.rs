//! Working out a contest or a series again, from its export alone.

use super::{
    Export, PublicKey, Receipt,
    checks::{AuditError, Auditor, Tally, ensure},
    read::{self, Frame},
    series,
};
use crate::rules::{Act, Amendment, RoundPin, Standing, link};
use playproof_api::typed::decode;
use playproof_engine::text::quote;
use playproof_verifier::Verifier;
use serde::{Deserialize, Serialize};
use std::io::{Read, Seek};

/// An export that has passed. It serializes as a summary.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The id of the contest, or of the series.
    pub contest: String,
    /// Its name.
    pub name: String,
    /// The export's revision, from 1. A series' grows with each of its rounds'.
    pub revision: u32,
    /// Whether the contest was still running, so that more results may have come since.
    pub running: bool,
    /// The results, each of which was played again unless it is erased.
    pub results: usize,
    /// Those of them that the organiser struck out.
    pub struck: usize,
    /// Those of them that are erased, and count for nothing.
    pub erased: usize,
    /// The players whose results those were.
    pub erased_players: usize,
    /// The players in the ranking.
    pub ranked: usize,
    /// The changes that the organiser made.
    pub changes: usize,
    /// The key that signed the export, in hex.
    pub public_key: String,
    /// A short form of that key.
    pub fingerprint: String,
    /// If it is the export of a series. The figures above are then of all its rounds.
    #[serde(flatten)]
    pub series: Option<SeriesAudit>,
    #[serde(skip)]
    pub(super) pin: Option<RoundPin>,
    #[serde(skip)]
    pub(super) log: Vec<Amendment>,
    #[serde(skip)]
    pub(super) tally: Tally,
}

/// What is particular to the audit of a series.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SeriesAudit {
    /// Its id.
    pub series: String,
    /// What its table ranks by: `best`, `sum` or `points`.
    pub table: String,
    /// What the ranks of a round get, from the first, in a table of points.
    pub points: Vec<u32>,
    /// `earlier` or `shared`.
    pub ties: String,
    /// The rounds in the export, each of which has passed.
    pub rounds: usize,
    /// The rounds that it names and does not hold, as it does those that are not closed.
    pub pending: usize,
    #[serde(skip)]
    pub(super) audits: Vec<Audit>,
    /// Each line, with its player's id.
    #[serde(skip)]
    pub(super) lines: Vec<(Ranked, String)>,
}

/// A receipt's result, as an export has it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The result's number.
    pub result: u64,
    /// The player's name. It is empty if they have been erased.
    pub player: String,
    /// Whether the player has been erased.
    pub erased: bool,
    /// The result's score.
    pub score: i64,
    /// The player's rank, in a series that in its table, unless all their results were struck out.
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

/// What a submission or an attempt is answered with.
#[derive(Deserialize)]
struct Answer {
    receipt: Option<Receipt>,
}

/// Checks an export: its signature, its commitment, every replay with its seed, and the ranking.
///
/// It reads the file more than once, and holds about 130 bytes for each player with one result.
/// Of a series it checks each round and then the table, and also holds one round's text at a time.
/// Anyone can sign a file, so also ask [`Audit::check_key`] whose key it was.
///
/// # Errors
/// The first fault found.
pub fn audit(verifier: &Verifier, mut file: impl Read + Seek) -> Result<Audit, AuditError> {
    match read::frame(&mut file)? {
        Frame::Contest(export) => audit_lists(verifier, *export, &mut file),
        Frame::Series(export) => series::audit(verifier, *export, &mut file),
    }
}

pub(super) fn audit_contest(
    verifier: &Verifier,
    file: &mut (impl Read + Seek),
) -> Result<Audit, AuditError> {
    match read::frame(file)? {
        Frame::Contest(export) => audit_lists(verifier, *export, file),
        Frame::Series(_) => Err(AuditError("this is no export of a contest".into())),
    }
}

fn audit_lists(
    verifier: &Verifier,
    export: Export,
    file: &mut (impl Read + Seek),
) -> Result<Audit, AuditError> {
    let mut auditor = Auditor::new(verifier, &export);
    read::lists(file, |item| auditor.take(item))?;
    let (key, tally) = auditor.finish()?;
    Ok(Audit {
        contest: export.id,
        name: export.name,
        revision: export.revision,
        running: export.closed.is_none(),
        results: tally.chains.len() - 1,
        struck: tally.struck.len(),
        erased: tally.erased.values().sum(),
        erased_players: tally.erased_players(),
        ranked: tally.ranking.len(),
        changes: export.log.len(),
        public_key: export.public_key,
        fingerprint: key.fingerprint(),
        series: None,
        pin: export.terms.series,
        log: export.log,
        tally,
    })
}

impl Audit {
    /// The ranking, from the top.
    pub fn standings(&self) -> impl Iterator<Item = Ranked> {
        let table =
            self.series.iter().flat_map(|series| &series.lines).map(|(line, _)| line.clone());
        table.chain(self.tally.lines().map(|(rank, player, Standing { score, finished, .. })| {
            Ranked { rank, player: self.tally.players.name(player).to_owned(), score, finished }
        }))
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

    /// Finds the result of a receipt, given as JSON: alone, or in the answer that it came in.
    ///
    /// # Errors
    /// If the receipt is not this server's and this contest's, or the export does not bear it out.
    pub fn find(&self, receipt: &[u8]) -> Result<Found, AuditError> {
        let text = decode(receipt).map_err(|error| AuditError(error.to_string()))?;
        let receipt = match serde_json::from_str(&text) {
            Ok(Answer { receipt: Some(receipt) }) => Ok(receipt),
            Ok(Answer { receipt: None }) => serde_json::from_str::<Receipt>(&text),
            Err(error) => Err(error),
        };
        let receipt =
            receipt.map_err(|error| AuditError(format!("this is no receipt: {error}")))?;
        ensure(receipt.public_key == self.public_key, || {
            "the receipt and the export were signed by different keys".into()
        })?;
        let key = PublicKey::from_hex(&self.public_key);
        ensure(key.is_some_and(|key| receipt.is_signed_by(key)), || {
            "the signature does not fit: the receipt was changed after it was signed".into()
        })?;
        let Some(series) = &self.series else { return self.locate(&receipt) };
        let round = series.audits.iter().find(|round| round.contest == receipt.contest);
        let round = round.ok_or_else(|| {
            AuditError(format!("the export lacks the receipt's round, {}", quote(&receipt.contest)))
        })?;
        let line = series.lines.iter().find(|(_, id)| *id == receipt.player);
        Ok(Found { rank: line.map(|(line, _)| line.rank), ..round.locate(&receipt)? })
    }

    fn locate(&self, receipt: &Receipt) -> Result<Found, AuditError> {
        ensure(receipt.contest == self.contest, || {
            format!("the receipt is of another contest, {}", quote(&receipt.contest))
        })?;

        // A result is the receipt's if it leads from the chain before it to the chain after.
        let (number, tally) = (receipt.result, &self.tally);
        let chain = |results: u64| {
            let bytes = tally.chains.get(usize::try_from(results).ok()?)?;
            Some(blake3::Hash::from(*bytes).to_string())
        };
        let found = chain(number.wrapping_sub(1)).zip(chain(number));
        let found = found.filter(|(before, after)| link(before, &receipt.signed()) == *after);
        let Some((_, after)) = found else {
            let excuse = if self.running { "; it may have been made before that came" } else { "" };
            let fault = format!("the export lacks the receipt's result, {number}{excuse}");
            return Err(AuditError(fault));
        };
        ensure(after == receipt.chain, || {
            format!(
                "the terms, or the results before {number}, are not those that the receipt pins"
            )
        })?;
        let strike =
            self.log.iter().rfind(|amendment| amendment.act == Act::Strike { result: number });
        let player = tally.players.find(&receipt.player);
        Ok(Found {
            result: number,
            player: player.map(|it| tally.players.name(it).to_owned()).unwrap_or_default(),
            erased: player.is_none(),
            score: receipt.score,
            rank: tally.lines().find(|&(_, it, _)| Some(it) == player).map(|(rank, ..)| rank),
            struck: strike
                .filter(|_| tally.struck.contains(&number))
                .map(|amendment| amendment.reason.clone().unwrap_or_default()),
        })
    }
}

#[cfg(test)]
#[path = "audit_tests.rs"]
mod tests;
