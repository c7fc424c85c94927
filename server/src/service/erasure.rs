//! Erasing a player. Only what the chains of results need stays: their id, scores, times and digests.

use super::{
    Caller, Service,
    amendments::{find, log},
    jobs,
    scrubbing::SCRUBBED_LIVE,
    tables,
};
use crate::{
    Catalogs,
    error::{Error, Result},
    rules::{Act, Amendment, Entry, Redactor},
    store::{self, Db, amendments, contests, erasure, players, rank_index::RankIndex, results},
    time::Time,
};
use playproof_engine::Replay;
use std::{collections::BTreeSet, sync::Arc};

impl Service {
    /// Erases the holder of a token, even one who is blocked.
    pub async fn erase_self(self: &Arc<Self>, token: &str) -> Result {
        if let Some(account) = self.account(token).await? {
            return self.erase(account.player.id, account.issued).await;
        }
        match self.caller(Some(token)).await? {
            Caller::Player(player) => self.erase(player.id, None).await,
            Caller::Anyone | Caller::Organiser => {
                Err(Error::forbidden("the organiser is no player"))
            }
        }
    }

    /// `issued` is the time of the JWT that asks for it, whose issuer's clock may be ahead.
    pub async fn erase(self: &Arc<Self>, id: String, issued: Option<Time>) -> Result {
        let service = self.clone();
        // A task of its own, so that a client that gives up leaves nothing half done.
        let erased = tokio::spawn(async move {
            let catalogs = service.catalogs.clone();
            let erased = service
                .writer
                .run(move |db| Box::pin(async move { erase(db, &catalogs, &id, issued).await }));
            erased.await?;
            service.downloads.clear();
            service.scrub(SCRUBBED_LIVE).await;
            Ok(())
        });
        erased.await.map_err(Error::failed)?
    }
}

async fn erase(db: &mut Db, catalogs: &Catalogs, id: &str, issued: Option<Time>) -> Result {
    erasure::lock_all(db).await?;
    let mut known_as = erasure::other_names(db, id).await?;
    known_as.push(find(db, id).await?.name);
    let redactor = Redactor::new(&known_as);
    let own = BTreeSet::from_iter(players::contests(db, id).await?);
    let near = &own | &BTreeSet::from_iter(erasure::rounds_with_reasons(db, id).await?);
    let copied = copied_reasons(db, &near, &redactor).await?;
    let mut all = near.clone();
    for other in BTreeSet::from_iter(copied.iter().flat_map(|(other, _)| other)) {
        all.extend(players::contests(db, other).await?);
    }
    for contest in all {
        let (mut contest, now) = contests::lock(db, &contest).await?;
        // Where they had no part, the same name in any other reason is someone else's.
        let is_near = near.contains(&contest.id);
        let may_name = |amendment: &Amendment| is_near || copied.contains(&subject(amendment));
        let was_named = redact_reasons(db, &contest.id, id, &redactor, may_name).await?;
        if !was_named && !own.contains(&contest.id) {
            continue;
        }
        if let Some(old) = RankIndex::locked(contest.leaderboard()).standing(db, id).await? {
            tables::rank(db, &contest, &[(id, Some(old), None)]).await?;
        }
        forget_games(db, catalogs, &contest.id, id).await?;
        log(db, &mut contest, now, vec![Act::Erase { player: id.to_owned() }], None).await?;
        if contest.closed.is_some() {
            jobs::queue_study(db, &contest, now).await?;
        }
    }
    let now = store::now(db).await?;
    tracing::info!(player = id, "erasing");
    erasure::forget(db, id, issued.unwrap_or(now).max(now)).await?;
    erasure::mark_unscrubbed(db).await
}

/// The player whom an amendment is about, and its reason.
type Subject = (Option<String>, Option<String>);

fn subject(amendment: &Amendment) -> Subject {
    (amendment.act.player().map(str::to_owned), amendment.reason.clone())
}

/// What is done to a player is logged in all their contests. Gives those amendments of these contests
/// that have been so copied, and have one of the names.
async fn copied_reasons(
    db: &mut Db,
    contests: &BTreeSet<String>,
    redactor: &Redactor,
) -> Result<BTreeSet<Subject>> {
    let has_name =
        |it: &Subject| matches!(it, (Some(_), Some(reason)) if redactor.redact(reason) != *reason);
    let mut copied = BTreeSet::new();
    for contest in contests {
        copied.extend(amendments::all(db, contest).await?.iter().map(subject).filter(has_name));
    }
    Ok(copied)
}

/// Takes out of a contest's log the reasons for what was done to a player, and their names out of
/// those other reasons that may name them. Gives whether anything changed.
async fn redact_reasons(
    db: &mut Db,
    contest: &str,
    player: &str,
    redactor: &Redactor,
    may_name: impl Fn(&Amendment) -> bool,
) -> Result<bool> {
    let own = results::of_player(db, contest, player).await?;
    let own: Vec<_> = own.iter().map(|result| result.signed.number).collect();
    let mut has_changed = false;
    for (number, mut amendment) in (1..).zip(amendments::all(db, contest).await?) {
        let is_candidate = may_name(&amendment);
        let Some(reason) = amendment.reason.take().filter(|_| is_candidate) else { continue };
        if !amendment.act.concerns(player, &own) {
            amendment.reason = Some(redactor.redact(&reason));
        }
        if amendment.reason != Some(reason) {
            amendments::replace(db, contest, number, &amendment).await?;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

/// Deletes a player's replays in a contest, and what was made of them.
async fn forget_games(db: &mut Db, catalogs: &Catalogs, contest: &str, player: &str) -> Result {
    for code in erasure::replays(db, contest, player).await? {
        // Without a name, the same replay may be another player's own.
        if Replay::from_code(&code).is_ok_and(|replay| replay.player().is_some()) {
            erasure::forget_jobs(db, &code).await?;
        }
        // Lines of play are indexed by fingerprint alone, so each is worked out again. Its game may
        // be one that this program no longer has.
        let Ok(game) = catalogs.verifier.verify_bytes(code.as_bytes()) else { continue };
        let entry = Entry::new(game, &catalogs.games)?;
        for fingerprint in entry.fingerprints() {
            erasure::forget_original(db, contest, fingerprint, player).await?;
        }
    }
    erasure::strip_results(db, contest, player).await
}
