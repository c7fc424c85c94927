//! Queueing long searches: those that players ask for, and those that follow a contest's close.

use super::{Caller, Once, Service, players::check_exists};
use crate::{
    error::{Error, ErrorKind, Result},
    random,
    rules::{
        Contest, Player, Ranking,
        job::{self, Job, Outcome, Search, Task},
        review::{self, Findings},
    },
    store::{self, Db, jobs, rank_index::RankIndex, results, reviews},
    time::Time,
};
use playproof_api::start_of;
use playproof_engine::text::quote;
use playproof_solver::{Budget, Goal};

impl Service {
    /// The job is on disk before this returns.
    pub async fn queue_job(
        &self,
        player: Player,
        kind: Search,
        replay: String,
        seconds: f64,
        goal: Option<Goal>,
        once: Once<Job>,
    ) -> Result<String> {
        // A refusal waits until the request is known not to have been granted before.
        let task = self.check_task(kind, replay, seconds, goal).await;
        let stored = self.create_once(None, once, |db| {
            Box::pin(async move {
                let (job, now) = (
                    Job::new(random::hex::<16>(), Some(player.id.clone()), task?),
                    store::now(db).await?,
                );
                check_exists(db, &player.id).await?;
                let spent = jobs::spent(db, &player.id, now.plus(-job::WINDOW)).await?;
                job::check_quota(&spent, job.seconds(), now)?;
                if jobs::depth(db).await?.queued >= job::MOST_WAITING {
                    let full =
                        Error::new(ErrorKind::Busy, "the queue is full; try again in a minute");
                    return Err(Error { wait: 60, ..full });
                }
                jobs::insert(db, &job, Some(job::next_turn(&spent, now)), now).await?;
                Ok(job)
            })
        });
        stored.await.inspect(|_| self.queue.news.notify_one())
    }

    async fn check_task(
        &self,
        kind: Search,
        replay: String,
        seconds: f64,
        goal: Option<Goal>,
    ) -> Result<Task> {
        if !job::SECONDS.contains(&seconds) {
            let (least, most) = job::SECONDS.into_inner();
            return Err(Error::invalid(format!("`seconds` must be from {least} to {most}")));
        }
        let replay = self.check_searchable(replay.into_bytes()).await?;
        if kind == Search::Review && replay.codes().len() > job::MOST_REVIEWED_INPUTS {
            let most = job::MOST_REVIEWED_INPUTS;
            return Err(Error::invalid(format!("a review takes a game of up to {most} inputs")));
        }
        // A search of no length, to learn whether the game has this goal.
        let (catalogs, game) = (self.catalogs.clone(), replay.clone());
        if goal.is_some() {
            let budget = Budget::nodes(1).threads(1).goal(goal);
            let try_goal =
                move || catalogs.hints(&*catalogs.games.start(&start_of(&game))?, &budget, 1);
            self.hinting.run(0, try_goal).await??;
        }
        Ok(Task::Asked { kind, replay: replay.to_code(), seconds, goal })
    }

    pub async fn job(&self, id: &str) -> Result<Job> {
        players_job(&mut *self.store.read().await?, id).await
    }

    /// Its worker, if it has one, notices when it next stores its progress.
    pub async fn cancel_job(&self, id: String, caller: Caller) -> Result {
        let cancelled = self.writer.run(|db| {
            Box::pin(async move {
                let job = players_job(db, &id).await?;
                match caller {
                    Caller::Organiser => {}
                    Caller::Player(player) if job.player.as_ref() == Some(&player.id) => {}
                    _ => return Err(Error::forbidden("this is another player's job")),
                }
                match job.outcome {
                    Some(Outcome::Cancelled) => return Ok(()),
                    Some(_) => return Err(Error::conflict("the job has ended")),
                    None => {}
                }
                // Not 0, so that the quota still bounds how many jobs are stored.
                if job.starts == 0 {
                    jobs::charge(db, &id, 1).await?;
                }
                let now = store::now(db).await?;
                jobs::end(db, &id, Outcome::Cancelled, now).await
            })
        });
        cancelled.await
    }
}

/// The jobs that follow a contest's close are nobody's to look at.
async fn players_job(db: &mut Db, id: &str) -> Result<Job> {
    let job = jobs::get(db, id).await?.filter(|job| job.player.is_some());
    job.ok_or_else(|| Error::not_found(format!("no job {}", quote(id))))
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
            jobs::insert(db, &Job::new(id, None, task), None, now).await?;
        }
    }
    Ok(())
}

/// The finished games in the leaders' scores.
async fn leading_results(db: &mut Db, contest: &Contest) -> Result<Vec<u64>> {
    let leaders = RankIndex::locked(contest.leaderboard()).rows(db, 0..review::LEADERS).await?;
    let mut numbers = Vec::new();
    for leader in leaders.iter().filter(|leader| leader.standing.finished > 0) {
        if contest.terms.ranking() == Ranking::Best {
            numbers.push(leader.standing.result);
            continue;
        }
        let own = results::of_player(db, &contest.id, &leader.player).await?;
        let counted = own.iter().filter(|result| result.signed.finished && !result.struck);
        numbers.extend(counted.map(|result| result.signed.number).take(review::GAMES_A_LEADER));
    }
    Ok(numbers)
}

/// Nothing until the close: a contest may share its start with one that has been solved.
pub(super) async fn findings(db: &mut Db, contest: &Contest) -> Result<Findings> {
    if contest.closed.is_none() {
        return Ok(Findings::new(contest, None, Vec::new()));
    }
    let best = match contest.best_key() {
        Some(key) => reviews::best(db, &key).await?,
        None => None,
    };
    Ok(Findings::new(contest, best, reviews::studied(db, &contest.id).await?))
}
