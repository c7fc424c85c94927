//! A series as one signed file: its rounds' own exports, and the table that they make.

use super::{
    Audit, Export, ExportedStanding, PublicKey, Ranked, Signer,
    audit::{SeriesAudit, audit_contest},
    checks::{AuditError, ensure},
    read,
};
use crate::rules::{Series, SeriesTerms, table::Totals};
use playproof_engine::text::quote;
use playproof_verifier::Verifier;
use serde::{Deserialize, Serialize};
use std::{
    collections::HashSet,
    io::{self, Cursor, Read, Seek, Write},
};

/// A series, with all that is needed to work out its table again.
#[derive(Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeriesExport {
    format: u32,
    id: String,
    name: String,
    terms: SeriesTerms,
    /// The ids of all its rounds so far, in their order.
    round_ids: Vec<String>,
    /// The exports of those that could be exported, in the same order.
    #[schema(value_type = Vec<Export>)]
    pub rounds: Vec<SignedRound>,
    /// The table of those rounds.
    standings: Vec<ExportedStanding>,
    public_key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    signature: Option<String>,
}

/// All that the series' signature covers of a round, since that signature covers the rest.
#[derive(Serialize, Deserialize)]
pub struct SignedRound {
    signature: String,
}

/// No string can hold this, since its quotes would be escaped.
const NO_ROUNDS: &str = r#""rounds":[]"#;

impl SeriesExport {
    pub fn of(series: &Series, round_ids: Vec<String>, signer: &Signer) -> Self {
        Self {
            format: Export::LATEST_FORMAT,
            id: series.id.clone(),
            name: series.name.clone(),
            terms: series.terms.clone(),
            round_ids,
            rounds: Vec::new(),
            standings: Vec::new(),
            public_key: signer.public().to_owned(),
            signature: None,
        }
    }

    fn json(&self) -> String {
        serde_json::to_string(self).expect("an export is plain data")
    }

    /// What is signed, given that it has no signature.
    fn message(&self) -> String {
        format!("playproof series v1 {}", blake3::hash(self.json().as_bytes()))
    }

    /// Whether a contest's own terms, which its receipts pin, make it this round of this series.
    fn has_place_for(&self, round: &Audit, number: u32) -> bool {
        match &round.pin {
            Some(pin) => *pin == self.terms.pin(&self.id, number),
            // A daily has no pin, but its id says its series and its day.
            None => {
                self.id.starts_with("daily-")
                    && self.terms == SeriesTerms::DAILY
                    && round.contest.starts_with(&format!("{}-", self.id))
                    && self.round_ids.is_sorted()
            }
        }
    }

    /// Writes what goes before the next round's export.
    pub fn begin_round(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.rounds.is_empty() {
            return out.write_all(b",");
        }
        let json = self.json();
        write!(out, r#"{}"rounds":["#, json.split_once(NO_ROUNDS).expect("it has none yet").0)
    }

    pub fn end_round(&mut self, signature: String) {
        self.rounds.push(SignedRound { signature });
    }

    /// Writes what follows the last round.
    pub fn finish(
        mut self,
        totals: Totals,
        signer: &Signer,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.standings = standings(totals);
        self.signature = Some(signer.sign(&self.message()));
        self.rounds.clear();
        writeln!(out, "]{}", self.json().split_once(NO_ROUNDS).expect("they are cleared").1)
    }
}

fn standings(totals: Totals) -> Vec<ExportedStanding> {
    totals
        .ranking()
        .map(|(rank, player, place)| ExportedStanding::new(rank, player, place))
        .collect()
}

/// An option, as it is written in JSON.
fn word(option: impl Serialize) -> String {
    serde_json::json!(option).as_str().unwrap_or_default().to_owned()
}

pub(super) fn audit(
    verifier: &Verifier,
    mut export: SeriesExport,
    file: &mut (impl Read + Seek),
) -> Result<Audit, AuditError> {
    let signed = PublicKey::from_hex(&export.public_key).zip(export.signature.take());
    let (key, _) = (signed.filter(|(key, signature)| key.has_signed(&export.message(), signature)))
        .ok_or_else(|| AuditError("the signature does not fit: the series or its list of rounds was changed after it was signed".into()))?;
    let ids = &export.round_ids;
    ensure(HashSet::<&String>::from_iter(ids).len() == ids.len(), || {
        "a round is listed twice".into()
    })?;
    ensure(export.terms.rounds.is_none_or(|listed| listed as usize == ids.len()), || {
        "the list of rounds is not as long as the terms say".into()
    })?;

    let (mut rounds, mut totals) = (Vec::new(), Totals::new(&export.terms));
    let mut to_come = (1..).zip(ids);
    read::rounds(file, |text| {
        let fault = |what: &str| format!("round {} of the file: {what}", rounds.len() + 1);
        let round = audit_contest(verifier, &mut Cursor::new(text));
        let round = round.map_err(|error| AuditError(fault(&error.0)))?;
        ensure(round.public_key == export.public_key, || fault("another key has signed it"))?;
        let (number, _) = (to_come.find(|(_, id)| **id == round.contest))
            .ok_or_else(|| AuditError(fault("it is out of order, or not of this series")))?;
        ensure(export.has_place_for(&round, number), || {
            fault(
                "its terms pin another series, another rule for the table, or another place in the order",
            )
        })?;
        for (rank, player, standing) in round.tally.lines() {
            totals.add(number, rank, round.tally.players.id(player), standing);
        }
        rounds.push(round);
        Ok(())
    })?;

    let due = standings(totals);
    if let Some((line, _)) = due.iter().zip(&export.standings).find(|(due, listed)| due != listed) {
        let ExportedStanding { rank, player, score, .. } = line;
        let player = quote(player);
        return Err(AuditError(format!(
            "rank {rank} of the table belongs to player {player}, with {score}"
        )));
    }
    ensure(due.len() == export.standings.len(), || {
        format!(
            "the table lists {} players, and the rounds have {}",
            export.standings.len(),
            due.len()
        )
    })?;
    let name = |id: &str| {
        let mut rosters = rounds.iter().rev().map(|round| &round.tally.players);
        rosters.find_map(|it| Some(it.name(it.find(id)?).to_owned())).unwrap_or_default()
    };
    let line = |ExportedStanding { rank, player, score, finished, .. }| {
        (Ranked { rank, player: name(&player), score, finished }, player)
    };
    let table: Vec<_> = due.into_iter().map(line).collect();
    let erased =
        rounds.iter().flat_map(|round| &round.tally.erased).filter(|&(_, &results)| results > 0);
    let erased_players = HashSet::<&String>::from_iter(erased.map(|(id, _)| id)).len();
    let sum = |figure: fn(&Audit) -> usize| rounds.iter().map(figure).sum();
    Ok(Audit {
        contest: export.id.clone(),
        name: export.name,
        revision: rounds
            .iter()
            .fold(1, |sum: u32, it| sum.saturating_add(it.revision.saturating_sub(1))),
        running: rounds.iter().any(|round| round.running),
        results: sum(|round| round.results),
        struck: sum(|round| round.struck),
        erased: sum(|round| round.erased),
        erased_players,
        ranked: table.len(),
        changes: sum(|round| round.changes),
        public_key: export.public_key,
        fingerprint: key.fingerprint(),
        pin: None,
        log: Vec::new(),
        tally: Default::default(),
        series: Some(SeriesAudit {
            series: export.id,
            table: word(export.terms.table),
            points: export.terms.points,
            ties: word(export.terms.ties),
            rounds: rounds.len(),
            pending: ids.len() - rounds.len(),
            audits: rounds,
            lines: table,
        }),
    })
}

#[cfg(test)]
#[path = "series_tests.rs"]
mod tests;
