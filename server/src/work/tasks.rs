//! What each kind of job does.

use super::search::{Answer, JobProgress, Searcher};
use crate::{
    error::{Error, Result},
    rules::{
        job::{Outcome, Search, Task},
        review,
    },
    service::{IN_PLAY, is_in_play},
    store::{Db, Store, contests, results, reviews},
};
use playproof_api::start_of;
use playproof_engine::{Replay, Start};
use playproof_solver::{Budget, Goal};
use serde_json::{Value, json};
use std::time::Duration;

/// The time for the start that all of a contest's games had, and for a leader's private one.
const COMMON_START: Duration = Duration::from_secs(10);
const PRIVATE_START: Duration = Duration::from_secs(3);

/// A search keeps to its budget, but has steps that it cannot break off. Past this, its job fails.
pub fn longest(task: &Task) -> Duration {
    match task {
        // Its budget is in nodes, so on a busy worker it rightly takes longer.
        Task::Asked { kind: Search::Review, seconds, .. } => {
            Duration::from_secs_f64(300.0 + 10.0 * seconds)
        }
        Task::Asked { seconds, .. } => Duration::from_secs_f64(30.0 + 2.0 * seconds),
        Task::Start { .. } | Task::Leader { .. } => Duration::from_secs(300),
    }
}

/// What has come of a job.
pub struct JobOutput {
    pub outcome: Outcome,
    finding: Option<Finding>,
}

enum Finding {
    Best {
        start: String,
        score: i64,
    },
    Leader {
        contest: String,
        result: u64,
        accuracy: u32,
        too_close: bool,
        solver_score: Option<i64>,
        best: Option<i64>,
    },
}

impl JobOutput {
    pub fn failure(why: impl Into<String>) -> Self {
        Self { outcome: Outcome::Failed(why.into()), finding: None }
    }

    fn of(answer: Answer<(Value, Option<Finding>)>) -> Self {
        answer.map_or_else(Self::failure, |(result, finding)| Self {
            outcome: Outcome::Done(result.to_string()),
            finding,
        })
    }

    /// Stores what was found out about a contest, and gives the rest.
    pub async fn keep(self, db: &mut Db) -> Result<Outcome> {
        match self.finding {
            Some(Finding::Best { start, score }) => reviews::raise_best(db, &start, score).await?,
            Some(Finding::Leader { contest, result, accuracy, too_close, solver_score, best }) => {
                contests::lock(db, &contest).await?;
                if results::get(db, &contest, result).await?.replay.is_empty() {
                    return Ok(Outcome::Cancelled);
                }
                reviews::insert(db, &contest, result, accuracy, best).await?;
                if too_close || solver_score.is_some() {
                    results::set_too_close(db, &contest, result, accuracy, solver_score).await?;
                }
            }
            None => {}
        }
        Ok(self.outcome)
    }
}

/// An error is this worker's own, and leaves the job to be started again.
pub async fn perform(
    store: &Store,
    searcher: &Searcher,
    task: &Task,
    progress: &JobProgress,
) -> Result<JobOutput> {
    let work = Work { store, searcher, progress };
    let answer = match task {
        Task::Asked { kind, replay, seconds, goal } => {
            let time = Duration::from_secs_f64(*seconds);
            work.asked(*kind, read(replay)?, time, *goal).await?.map(|result| (result, None))
        }
        Task::Start { contest } => work.common_start(contest).await?,
        Task::Leader { contest, result } => work.leader(contest, *result).await?,
    };
    Ok(JobOutput::of(answer))
}

fn read(code: &str) -> Result<Replay> {
    Replay::from_code(code).map_err(Error::failed)
}

struct Work<'a> {
    store: &'a Store,
    searcher: &'a Searcher,
    progress: &'a JobProgress,
}

impl Work<'_> {
    /// A start as a replay of no inputs, unless a contest is being played from it. One may have
    /// opened since the job was queued.
    async fn if_free(&self, start: &Start) -> Result<Option<Replay>> {
        let (replay, position) = {
            let session = self.searcher.catalogs.games.start(start).map_err(Error::failed)?;
            (session.replay(), session.start())
        };
        let in_play = is_in_play(&mut *self.store.read().await?, &replay, &position).await?;
        Ok((!in_play).then_some(replay))
    }

    async fn asked(
        &self,
        kind: Search,
        replay: Replay,
        time: Duration,
        goal: Option<Goal>,
    ) -> Result<Answer<Value>> {
        let Some(start) = self.if_free(&start_of(&replay)).await? else {
            return Ok(Err(IN_PLAY.into()));
        };
        if kind == Search::Review {
            let budget = review::budget(time.as_secs_f64()).goal(goal);
            let rated = self.searcher.review(replay, budget, self.progress).await?;
            return Ok(rated.map(|it| json!(it)));
        }
        let solved =
            self.searcher.solve(start, Budget::time(time).goal(goal), self.progress).await?;
        Ok(solved.map(|it| json!(it)))
    }

    /// The solver's score from a start, unless that is in play.
    async fn best_from(&self, start: &Start, time: Duration) -> Result<Answer<Option<i64>>> {
        let Some(start) = self.if_free(start).await? else { return Ok(Ok(None)) };
        let solved = self.searcher.solve(start, Budget::time(time), self.progress).await?;
        Ok(solved.map(|it| it.recording.verified).map(|game| game.is_over().then(|| game.score())))
    }

    /// A player may have done better than the solver. Where the start is another contest's too,
    /// the solver's part waits for that one's close.
    async fn common_start(&self, id: &str) -> Result<Answer<(Value, Option<Finding>)>> {
        let mut db = self.store.read().await?;
        let (contest, _) = contests::get(&mut db, id).await?;
        let start = contest.common_start().zip(contest.best_key());
        let (start, key) = start.ok_or_else(|| Error::failed("the contest has no common start"))?;
        let played = results::highest(&mut db, id).await?;
        drop(db);
        Ok(self.best_from(&start, COMMON_START).await?.map(|solved| {
            let best = solved.max(played);
            let finding = best.map(|score| Finding::Best { start: key, score });
            (json!({"best_known": best}), finding)
        }))
    }

    /// What a short search scores from a game's start, if a player could have run it too: that is,
    /// if nothing is drawn after the deal.
    async fn bar(&self, replay: &Replay) -> Result<Option<i64>> {
        let start = {
            let session =
                self.searcher.catalogs.games.start(&start_of(replay)).map_err(Error::failed)?;
            if session.info().draws_in_play {
                return Ok(None);
            }
            session.replay()
        };
        let solved = self.searcher.solve(start, review::bar(), self.progress).await?;
        Ok(solved
            .ok()
            .map(|it| it.recording.verified)
            .filter(|it| it.is_over())
            .map(|it| it.score()))
    }

    async fn leader(&self, id: &str, result: u64) -> Result<Answer<(Value, Option<Finding>)>> {
        let mut db = self.store.read().await?;
        let contest = contests::get(&mut db, id).await?.0;
        let record = results::get(&mut db, id, result).await?;
        drop(db);
        if record.replay.is_empty() {
            return Ok(Err("its player has been erased".into()));
        }
        let replay = read(&record.replay)?;
        let best = match contest.common_start() {
            Some(_) => Ok(None),
            None => {
                let solved = self.best_from(&start_of(&replay), PRIVATE_START).await?;
                solved.map(|solved| solved.map(|score| score.max(record.signed.score)))
            }
        };
        let is_sealed = contest.terms.sealed().is_some();
        let bar = if is_sealed { self.bar(&replay).await? } else { None };
        // The very search of `playproof hint`.
        let rated = self.searcher.review(replay, Budget::default(), self.progress).await?;
        Ok(best.and_then(|best| {
            let rated = rated?;
            let accuracy = rated.accuracy.ok_or("the review has no accuracy, which is a bug")?;
            let finding = Finding::Leader {
                contest: contest.id,
                result,
                accuracy: (accuracy * 10.0).round() as u32,
                too_close: is_sealed && review::is_too_close(&rated),
                solver_score: bar.filter(|&bar| record.signed.score >= bar),
                best,
            };
            Ok((json!({"best_known": best, "accuracy": accuracy}), Some(finding)))
        }))
    }
}
