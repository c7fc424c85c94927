//! What each kind of job does.

use super::search::{Answer, Gauge, Searcher};
use crate::{
    desk::{IN_PLAY, is_in_play},
    error::{Error, Result},
    rules::{
        job::{Outcome, Search, Task},
        review, rewind,
    },
    store::{Db, Store, contests, results, reviews},
};
use playproof_engine::{Replay, Start};
use playproof_solver::Budget;
use serde_json::{Value, json};
use std::time::Duration;

/// The time for the start that all of a contest's games had, and for a leader's private one.
const COMMON_START: Duration = Duration::from_secs(10);
const PRIVATE_START: Duration = Duration::from_secs(3);

/// A review can be followed and stopped only between moves.
const LONGEST_MOVE: Duration = Duration::from_secs(3);

/// A search keeps to its budget, but has steps that it cannot break off. Past this, its job fails.
pub fn longest(task: &Task) -> Duration {
    match task {
        Task::Asked { seconds, .. } => Duration::from_secs_f64(30.0 + 2.0 * seconds),
        Task::Start { .. } | Task::Leader { .. } => Duration::from_secs(300),
    }
}

/// What has come of a job.
pub struct Yield {
    pub outcome: Outcome,
    finding: Option<Finding>,
}

enum Finding {
    Best { start: String, score: i64 },
    Leader { contest: String, result: u64, accuracy: u32, too_close: bool, best: Option<i64> },
}

impl Yield {
    pub fn failure(why: impl Into<String>) -> Self {
        Self { outcome: Err(why.into()), finding: None }
    }

    fn of(answer: Answer<(Value, Option<Finding>)>) -> Self {
        answer.map_or_else(Self::failure, |(result, finding)| Self {
            outcome: Ok(result.to_string()),
            finding,
        })
    }

    /// Stores what was found out about a contest, and gives the rest.
    pub async fn keep(self, db: &mut Db) -> Result<Outcome> {
        match self.finding {
            Some(Finding::Best { start, score }) => reviews::raise_best(db, &start, score).await?,
            Some(Finding::Leader { contest, result, accuracy, too_close, best }) => {
                contests::lock(db, &contest).await?;
                reviews::insert(db, &contest, result, accuracy, best).await?;
                if too_close {
                    results::set_too_close(db, &contest, result, accuracy).await?;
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
    gauge: &Gauge,
) -> Result<Yield> {
    let work = Work { store, searcher, gauge };
    let answer = match task {
        Task::Asked { kind, replay, seconds } => {
            let time = Duration::from_secs_f64(*seconds);
            work.asked(*kind, read(replay)?, time).await?.map(|result| (result, None))
        }
        Task::Start { contest } => work.common_start(contest).await?,
        Task::Leader { contest, result } => work.leader(contest, *result).await?,
    };
    Ok(Yield::of(answer))
}

fn read(code: &str) -> Result<Replay> {
    Replay::from_code(code).map_err(Error::failed)
}

fn start_of(replay: &Replay) -> Start {
    let mut start = Start::new(replay.game(), replay.seed());
    (start.rules, start.mode) = (Some(replay.rules()), Some(replay.mode().to_owned()));
    start.position = replay.position().map(str::to_owned);
    start
}

struct Work<'a> {
    store: &'a Store,
    searcher: &'a Searcher,
    gauge: &'a Gauge,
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

    async fn asked(&self, kind: Search, replay: Replay, time: Duration) -> Result<Answer<Value>> {
        let Some(start) = self.if_free(&start_of(&replay)).await? else {
            return Ok(Err(IN_PLAY.into()));
        };
        if kind == Search::Review {
            let moves = replay.codes().len().max(1) as u32;
            let budget = Budget::time((time / moves).min(LONGEST_MOVE));
            return Ok(self.searcher.review(replay, budget, self.gauge).await?.map(|it| json!(it)));
        }
        let solved = self.searcher.solve(start, Budget::time(time), self.gauge).await?;
        Ok(solved.map(|(solution, verified)| {
            let code = verified.replay().to_code();
            let parts = [json!(solution), json!(verified), json!({"code": code, "replay": code})];
            let members = parts.iter().filter_map(Value::as_object).flatten();
            members.map(|(key, value)| (key.clone(), value.clone())).collect()
        }))
    }

    /// The solver's score from a start, unless that is in play.
    async fn best_from(&self, start: &Start, time: Duration) -> Result<Answer<Option<i64>>> {
        let Some(start) = self.if_free(start).await? else { return Ok(Ok(None)) };
        let solved = self.searcher.solve(start, Budget::time(time), self.gauge).await?;
        Ok(solved.map(|(_, game)| game.is_over().then(|| game.score())))
    }

    /// A player may have done better than the solver. Where the start is another contest's too,
    /// the solver's part waits for that one's close.
    async fn common_start(&self, id: &str) -> Result<Answer<(Value, Option<Finding>)>> {
        let mut db = self.store.read().await?;
        let start = contests::get(&mut db, id).await?.0.common_start();
        let start = start.ok_or_else(|| Error::failed("the contest has no common start"))?;
        let played = results::highest(&mut db, id).await?;
        drop(db);
        Ok(self.best_from(&start, COMMON_START).await?.map(|solved| {
            let best = solved.max(played);
            let finding = best.map(|score| Finding::Best { start: review::key(&start), score });
            (json!({"best_known": best}), finding)
        }))
    }

    async fn leader(&self, id: &str, result: u64) -> Result<Answer<(Value, Option<Finding>)>> {
        let mut db = self.store.read().await?;
        let contest = contests::get(&mut db, id).await?.0;
        let record = results::get(&mut db, id, result).await?;
        drop(db);
        let replay = read(&record.replay)?;
        let games = &self.searcher.catalogs.games;
        let moves = rewind(&mut *games.resume(&replay).map_err(Error::failed)?);
        let best = match contest.common_start() {
            Some(_) => Ok(None),
            None => {
                let solved = self.best_from(&start_of(&replay), PRIVATE_START).await?;
                solved.map(|solved| solved.map(|score| score.max(record.fact.score)))
            }
        };
        // The very search of `playproof hint`, and the same on a busy worker.
        let budget = Budget::default().unhurried();
        let rated = self.searcher.review(replay, budget, self.gauge).await?;
        Ok(best.and_then(|best| {
            let rated = rated?;
            let finding = Finding::Leader {
                contest: contest.id,
                result,
                accuracy: (rated.accuracy * 10.0).round() as u32,
                too_close: contest.secret.is_some() && review::is_too_close(&rated, moves),
                best,
            };
            Ok((json!({"best_known": best, "accuracy": rated.accuracy}), Some(finding)))
        }))
    }
}
