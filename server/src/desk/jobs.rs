//! Queueing long searches: those that players ask for, and those that follow a contest's close.

use super::Desk;
use crate::{
    error::{Error, Kind, Result},
    random,
    rules::{
        Contest, Player, Ranking,
        job::{self, Job, Search, Task},
        review::{self, Findings},
    },
    store::{
        self, Db,
        jobs::{self, Ticket},
        ladder::Ladder,
        results::{self, Filter},
        reviews,
    },
    time::Time,
};
use playproof_engine::text::quote;

impl Desk {
    /// The job is on disk before this returns.
    pub async fn queue_job(
        &self,
        player: Player,
        kind: Search,
        replay: String,
        seconds: f64,
    ) -> Result<Job> {
        if !job::SECONDS.contains(&seconds) {
            let (least, most) = job::SECONDS.into_inner();
            return Err(Error::wrong(format!("`seconds` must be from {least} to {most}")));
        }
        let replay = self.fit_to_study(replay.into_bytes()).await?;
        if kind == Search::Review && replay.codes().len() > job::MOST_REVIEWED_INPUTS {
            let most = job::MOST_REVIEWED_INPUTS;
            return Err(Error::wrong(format!("a review takes a game of up to {most} inputs")));
        }

        let task = Task::Asked { kind, replay: replay.to_code(), seconds };
        let job = Job::new(random::hex::<16>(), task);
        let stored = self.writer.run(|db| {
            Box::pin(async move {
                let now = store::now(db).await?;
                let spent = jobs::spent(db, &player.id, now.plus(-job::WINDOW)).await?;
                job::check_quota(&spent, job.seconds(), now)?;
                if jobs::depth(db).await?.queued >= job::MOST_WAITING {
                    let full = Error::new(Kind::Busy, "the queue is full; try again in a minute");
                    return Err(Error { wait: 60, ..full });
                }
                jobs::insert(db, &job, Some(&player.id), now).await?;
                Ok((job, now))
            })
        });
        let (job, queued) = stored.await?;
        if let Err(error) =
            self.queue.push(&Ticket { id: job.id.clone(), queued, urgent: true }).await
        {
            tracing::warn!(job = job.id, %error, "a job will be offered to the queue again");
        }
        Ok(job)
    }

    pub async fn job(&self, id: &str) -> Result<Job> {
        let job = jobs::get(&mut *self.store.read().await?, id).await?;
        job.ok_or_else(|| Error::not_found(format!("no job {}", quote(id))))
    }
}

/// Queues the study of a closed contest, but for what has been studied or queued already.
pub(super) async fn queue_study(db: &mut Db, contest: &Contest, now: Time) -> Result {
    let id = &contest.id;
    let mut tasks = Vec::new();
    if contest.revision == 1 && contest.common_start().is_some() {
        tasks.push((format!("{id}-start"), Task::Start { contest: id.clone() }));
    }
    for result in leading_results(db, contest).await? {
        if !reviews::exists(db, id, result).await? {
            tasks.push((format!("{id}-{result}"), Task::Leader { contest: id.clone(), result }));
        }
    }
    for (id, task) in tasks {
        // An insert would wait for a worker that is ending this job, and that waits for the contest.
        if jobs::get(db, &id).await?.is_none() {
            jobs::insert(db, &Job::new(id, task), None, now).await?;
        }
    }
    Ok(())
}

/// The finished games in the leaders' scores.
async fn leading_results(db: &mut Db, contest: &Contest) -> Result<Vec<u64>> {
    let leaders = Ladder::new(&contest.id).rungs(db, 0..review::LEADERS).await?;
    let mut numbers = Vec::new();
    for leader in leaders.iter().filter(|leader| leader.standing.finished > 0) {
        if contest.terms.ranking() == Ranking::Best {
            numbers.push(leader.standing.result);
            continue;
        }
        let filter = Filter { player: Some(&leader.player), flagged: false, after: 0, limit: 1000 };
        let own = results::list(db, &contest.id, filter).await?;
        let counted = own.iter().filter(|(record, _)| record.fact.finished && !record.struck);
        numbers.extend(counted.map(|(record, _)| record.fact.number).take(review::GAMES_A_LEADER));
    }
    Ok(numbers)
}

/// Nothing until the close: a contest may share its start with one that has been solved.
pub(super) async fn findings(db: &mut Db, contest: &Contest) -> Result<Findings> {
    if contest.closed.is_none() {
        return Ok(Findings::new(contest, None, Vec::new()));
    }
    let best = match contest.common_start() {
        Some(start) => reviews::best(db, &review::key(&start)).await?,
        None => None,
    };
    Ok(Findings::new(contest, best, reviews::studied(db, &contest.id).await?))
}
