//! What an audit asks of an export, even of one that is truly signed.

use super::{Export, Place, export::Exported};
use crate::rules::{Act, Fact, Head, Play, Secret, Standing};
use playproof_engine::{Seed, text::quote};
use playproof_verifier::{Verified, Verifier};
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Why an export, or a receipt held against it, does not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AuditError(pub(super) String);

type Checked<T = ()> = Result<T, AuditError>;

pub fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(AuditError(otherwise())) }
}

pub fn read(bytes: &[u8]) -> Checked<Export> {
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
pub fn results(verifier: &Verifier, export: &Export) -> Checked<Vec<(Fact, String)>> {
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
pub fn entitlement(export: &Export) -> Checked {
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

pub fn strikes(export: &Export) -> Checked {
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

pub fn ranking(export: &Export, facts: &[(Fact, String)]) -> Checked {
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
