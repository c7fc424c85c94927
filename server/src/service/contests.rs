//! Making, finding, closing and deleting contests.

use super::{Caller, Once, Service, amendments, attempts::commit, jobs, scrubbing::SCRUBBED_LIVE};
use crate::{
    Catalogs,
    error::{Error, Result},
    random,
    rules::{Act, Contest, Draft, Phase},
    store::{
        self, Db, attempts,
        contests::{self, Filter},
        erasure,
    },
    time::Time,
};
use playproof_engine::text::quote;
use std::sync::Arc;

/// The live attempts that a close ends in one transaction.
const CLOSING_BATCH: u32 = 256;

impl Service {
    /// Makes a contest, and gives its entry codes.
    pub async fn create(
        self: &Arc<Self>,
        draft: Draft,
        once: Once<(Contest, Time, Vec<String>)>,
    ) -> Result<String> {
        let service = self.clone();
        let created = self.create_once(None, once, |db| {
            Box::pin(async move {
                let (now, labels) = (store::now(db).await?, draft.labels()?);
                let contest = draft.into_contest(random::id(), &service.catalogs, now)?;
                insert(db, &contest).await?;
                let codes = service.make_codes(db, &contest.id, 0, labels).await?;
                Ok((contest, now, codes))
            })
        });
        created.await
    }

    /// A contest, and the time. If its time is up it is closed first, so nobody sees it in between.
    pub async fn contest(&self, id: &str) -> Result<(Contest, Time)> {
        let (contest, now) = contests::get(&mut *self.store.read().await?, id).await?;
        if contest.is_overdue(now) {
            self.close_overdue(contest.id).await
        } else {
            Ok((contest, now))
        }
    }

    /// The same, unless it is hidden from the caller.
    pub async fn contest_for(&self, id: &str, caller: &Caller) -> Result<(Contest, Time)> {
        let (contest, now) = self.contest(id).await?;
        if contest.private {
            contest.check_visible(self.is_insider(&contest.codes_key(), caller).await?)?;
        }
        Ok((contest, now))
    }

    pub async fn contests(
        &self,
        filter: Filter<'_>,
        caller: &Caller,
        after: Option<&str>,
    ) -> Result<(Vec<Contest>, Time)> {
        let now = self.close_all_overdue().await?;
        let after = match after {
            Some(id) => Some(self.contest_for(id, caller).await?.0),
            None => None,
        };
        let mut db = self.store.read().await?;
        Ok((contests::list(&mut db, filter, caller.viewer(), after.as_ref(), now).await?, now))
    }

    /// Gives the time up to which it has looked. A contest that fails holds up no other.
    pub(super) async fn close_all_overdue(&self) -> Result<Time> {
        let mut db = self.store.read().await?;
        let now = store::now(&mut db).await?;
        let overdue = contests::overdue(&mut db, now).await?;
        drop(db);
        for contest in overdue {
            if let Err(error) = self.close_overdue(contest.clone()).await {
                tracing::error!(contest, %error, "could not be closed");
            }
        }
        Ok(now)
    }

    /// A batch of attempts a transaction, so that other writes come in between.
    async fn close_overdue(&self, id: String) -> Result<(Contest, Time)> {
        loop {
            let (catalogs, id, _turn) =
                (self.catalogs.clone(), id.clone(), self.long_write.lock().await);
            let batch = self.writer.run_in(id.clone(), |db| {
                Box::pin(async move {
                    let (mut contest, now) = contests::lock(db, &id).await?;
                    if contest.is_overdue(now) {
                        close_further(db, &catalogs, &mut contest, now).await?;
                    }
                    Ok((contest, now))
                })
            });
            let (contest, now) = batch.await?;
            if !contest.is_overdue(now) {
                return Ok((contest, now));
            }
        }
    }

    /// Closes a contest before its time. From the first commit on it is overdue, so the close is
    /// carried through even if this node dies.
    pub async fn close_now(&self, id: String) -> Result<(Contest, Time)> {
        let catalogs = self.catalogs.clone();
        let begun = self.writer.run_in(id.clone(), |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                if contest.phase(now) == Phase::Closed {
                    return Err(Error::conflict("the contest is already closed"));
                }
                let act = Act::Close { planned: contest.closes.replace(now) };
                amendments::log(db, &mut contest, now, vec![act], None).await?;
                close_further(db, &catalogs, &mut contest, now).await?;
                Ok((contest, now))
            })
        });
        match begun.await? {
            (contest, _) if contest.closed.is_none() => {
                self.close_overdue(contest.id).await.map_err(Error::in_doubt)
            }
            closed => Ok(closed),
        }
    }

    /// Lets a contest that was restored from a backup be played again.
    pub async fn resume(&self, id: String) -> Result<(Contest, Time)> {
        let resumed = self.writer.run_in(id.clone(), |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                if !std::mem::take(&mut contest.held) {
                    return Err(Error::conflict("the contest is not held"));
                }
                tracing::info!(contest = id, "resuming");
                contests::update(db, &contest).await.map(|()| (contest, now))
            })
        });
        resumed.await
    }

    /// Deletes a contest in which nobody has played.
    pub async fn delete(&self, id: String) -> Result {
        let deleted = self.writer.run(|db| {
            Box::pin(async move {
                let (contest, _) = contests::lock(db, &id).await?;
                contest.check_alone()?;
                delete_unplayed(db, &contest).await
            })
        });
        deleted.await?;
        self.scrub(SCRUBBED_LIVE).await;
        Ok(())
    }
}

/// Stores a new contest.
pub(super) async fn insert(db: &mut Db, contest: &Contest) -> Result {
    if !contests::insert(db, contest).await? {
        return Err(Error::conflict(format!("the id {} is taken", quote(&contest.id))));
    }
    tracing::info!(contest = contest.id, "creating");
    Ok(())
}

pub(super) async fn delete_unplayed(db: &mut Db, contest: &Contest) -> Result {
    if contests::has_play(db, contest).await? {
        let id = quote(&contest.id);
        return Err(Error::conflict(format!("{id} has a result or an attempt; close it instead")));
    }
    tracing::info!(contest = contest.id, "deleting");
    if contest.terms.entrants.is_some() {
        // Its codes may have had a roster's names.
        erasure::mark_unscrubbed(db).await?;
    }
    contests::delete(db, &contest.id).await
}

/// Gives some live attempts of an overdue contest their results. Once none is left, it is closed,
/// which lets its secret be shown.
async fn close_further(
    db: &mut Db,
    catalogs: &Catalogs,
    contest: &mut Contest,
    now: Time,
) -> Result {
    let end = contest.closes.unwrap_or(now);
    // No late input can come any more, so a game past its deadline is not held open for one.
    let lag = contest.terms.sealed().map_or(0, |sealed| i64::from(sealed.lag));
    let live = attempts::live(db, &contest.id, CLOSING_BATCH).await?;
    let is_last = live.len() < CLOSING_BATCH as usize;
    let ended = live.into_iter().map(|attempt| attempt.end(catalogs, end.plus(lag)));
    commit(db, contest, end, ended.collect::<Result<_>>()?).await?;
    if !is_last {
        return Ok(());
    }
    contest.close(now);
    tracing::info!(contest = contest.id, results = contest.head.results, "closing");
    jobs::queue_study(db, contest, now).await?;
    contests::update(db, contest).await
}
