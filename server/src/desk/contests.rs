//! Making, finding, entering and closing contests.

use super::{Desk, attempts::commit, jobs, mends};
use crate::{
    Catalogs,
    error::{Error, Result},
    random,
    rules::{Act, Contest, Draft, Phase},
    store::{self, Db, attempts, codes, contests},
    time::Time,
};

impl Desk {
    /// Makes a contest, and gives its entry codes, which are never shown again.
    pub async fn create(&self, draft: Draft) -> Result<(Contest, Time, Vec<String>)> {
        let catalogs = self.catalogs.clone();
        let created = self.writer.run(|db| {
            Box::pin(async move {
                let now = store::now(db).await?;
                let contest = draft.into_contest(random::id(), &catalogs.games, now)?;
                if !contests::insert(db, &contest).await? {
                    return Err(Error::failed("a contest's id was drawn twice"));
                }
                let entrants = contest.terms.entrants.unwrap_or(0);
                let codes: Vec<_> = (0..entrants).map(|_| random::entry_code()).collect();
                let hashes = codes.iter().map(|code| random::code_hash(code)).collect();
                codes::insert(db, &contest.id, hashes).await?;
                Ok((contest, now, codes))
            })
        });
        created.await.inspect(|(contest, ..)| tracing::info!(contest = contest.id, "created"))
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

    pub async fn contests(
        &self,
        phase: Option<Phase>,
        after: Option<&str>,
        limit: u32,
    ) -> Result<(Vec<Contest>, Time)> {
        let now = self.close_all_overdue().await?;
        let mut db = self.store.read().await?;
        let after = match after {
            Some(id) => Some(contests::get(&mut db, id).await?.0),
            None => None,
        };
        Ok((contests::list(&mut db, phase, after.as_ref(), limit, now).await?, now))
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

    async fn close_overdue(&self, id: String) -> Result<(Contest, Time)> {
        let catalogs = self.catalogs.clone();
        let closed = self.writer.run_in(id.clone(), |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                if contest.is_overdue(now) {
                    close(db, &catalogs, &mut contest, now).await?;
                }
                Ok((contest, now))
            })
        });
        closed.await
    }

    /// Closes a contest before its time.
    pub async fn close_now(&self, id: String) -> Result<(Contest, Time)> {
        let catalogs = self.catalogs.clone();
        let closed = self.writer.run_in(id.clone(), |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                if contest.phase(now) == Phase::Closed {
                    return Err(Error::conflict("the contest is already closed"));
                }
                let act = Act::Close { planned: contest.closes };
                mends::log(db, &mut contest, now, act, None).await?;
                close(db, &catalogs, &mut contest, now).await?;
                Ok((contest, now))
            })
        });
        closed.await
    }

    pub async fn enter(&self, id: String, player: String, code: &str) -> Result {
        let hash = random::code_hash(code);
        let entered = self.writer.run_in(id.clone(), |db| {
            Box::pin(async move {
                let (contest, now) = contests::lock(db, &id).await?;
                contest.check_running(now)?;
                if contest.terms.entrants.is_none() {
                    Err(Error::conflict("the contest has no entry codes: anyone may play"))
                } else if !codes::exists(db, &id, &hash).await? {
                    Err(Error::forbidden("this is none of the contest's entry codes"))
                } else if codes::has_entered(db, &id, &player).await? {
                    Err(Error::conflict("you have already entered this contest"))
                } else if !codes::redeem(db, &id, &hash, &player).await? {
                    Err(Error::conflict("this entry code has been used"))
                } else {
                    Ok(())
                }
            })
        });
        entered.await
    }
}

/// Gives every live attempt its result, in the transaction that lets the secret be shown.
async fn close(db: &mut Db, catalogs: &Catalogs, contest: &mut Contest, now: Time) -> Result {
    let end = contest.close(now);
    // No late input can come any more, so a game past its deadline is not held open for one.
    let lag = contest.terms.sealed().map_or(0, |sealed| i64::from(sealed.lag));
    loop {
        let live = attempts::live(db, &contest.id).await?;
        if live.is_empty() {
            break;
        }
        let ended = live.into_iter().map(|attempt| attempt.end(catalogs, end.plus(lag)));
        commit(db, contest, end, ended.collect::<Result<_>>()?).await?;
    }
    tracing::info!(contest = contest.id, results = contest.head.results, "closing");
    jobs::queue_study(db, contest, now).await?;
    contests::update(db, contest).await
}
