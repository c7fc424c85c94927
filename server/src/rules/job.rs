//! Long searches: what may be asked, and how much.

use crate::{
    error::{Error, ErrorKind, Result},
    time::Time,
};
use playproof_solver::Goal;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use utoipa::ToSchema;

pub const SECONDS: RangeInclusive<f64> = 0.1..=60.0;
pub const DEFAULT_SECONDS: f64 = 10.0;
pub const MOST_REVIEWED_INPUTS: usize = 10_000;

/// A job whose worker is lost is started again, up to this many times in all.
pub const MOST_STARTS: u32 = 4;

/// Players' jobs are refused while this many wait.
pub const MOST_WAITING: u64 = 10_000;

/// A job is forgotten this long after its end.
pub const KEPT: i64 = 7 * Time::DAY;

/// A player's quota: so many jobs at once, and so many seconds asked for in any [`WINDOW`].
const AT_ONCE: usize = 4;
const SECONDS_A_WINDOW: u32 = 600;
pub const WINDOW: i64 = 3_600_000;

/// A player's next job has its turn this long after their last, which is what the longest takes.
const TURN: i64 = 60_000;

/// `solve` finds the best game from the replay's start; `review` rates each of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = JobKind)]
pub enum Search {
    Solve,
    Review,
}

/// What a job is to do. It is stored as JSON, so no key may change its meaning.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Task {
    /// A player's search.
    Asked { kind: Search, replay: String, seconds: f64, goal: Option<Goal> },
    /// Solves the start that all of a closed contest's games had.
    Start { contest: String },
    /// Studies a leading result of a closed contest.
    Leader { contest: String, result: u64 },
}

/// Where a job is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = JobState)]
pub enum State {
    Queued,
    Running,
    Done,
    Failed,
    Cancelled,
}

/// How a job has ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// With its result, as JSON.
    Done(String),
    /// With a sentence on why there is none.
    Failed(String),
    Cancelled,
}

pub struct Job {
    pub id: String,
    /// The id of whoever asked for it. A contest's job has none.
    pub player: Option<String>,
    pub task: Task,
    pub starts: u32,
    /// Drawn at each start, so that a worker which was given up for lost can change nothing.
    pub runner: Option<String>,
    pub permille: u32,
    pub outcome: Option<Outcome>,
}

impl Job {
    pub fn new(id: String, player: Option<String>, task: Task) -> Self {
        Self { id, player, task, starts: 0, runner: None, permille: 0, outcome: None }
    }

    pub fn state(&self) -> State {
        match (&self.outcome, &self.runner) {
            (Some(Outcome::Done(_)), _) => State::Done,
            (Some(Outcome::Failed(_)), _) => State::Failed,
            (Some(Outcome::Cancelled), _) => State::Cancelled,
            (None, Some(_)) => State::Running,
            (None, None) => State::Queued,
        }
    }

    /// What it counts against its player's quota.
    pub fn seconds(&self) -> u32 {
        match self.task {
            Task::Asked { seconds, .. } => seconds.ceil() as u32,
            Task::Start { .. } | Task::Leader { .. } => 0,
        }
    }
}

/// One of a player's jobs.
#[derive(Clone, Copy)]
pub struct Spent {
    pub queued: Time,
    pub seconds: u32,
    /// Until it has ended.
    pub turn: Option<Time>,
}

/// The time by which a player's next job is ordered among everyone's. So another player's first
/// job goes before this one's second, and no job waits for ever.
pub fn next_turn(jobs: &[Spent], now: Time) -> Time {
    jobs.iter().filter_map(|job| job.turn).map(|turn| turn.plus(TURN)).fold(now, Time::max)
}

/// Refuses a job that is beyond the quota of a player with these jobs, the oldest first.
pub fn check_quota(jobs: &[Spent], seconds: u32, now: Time) -> Result {
    if jobs.iter().filter(|job| job.turn.is_some()).count() >= AT_ONCE {
        let detail = format!("you have {AT_ONCE} jobs under way; wait for one of them to end");
        return Err(Error::new(ErrorKind::TooFast, detail));
    }
    let mut total = seconds;
    for job in jobs.iter().rev().take_while(|job| job.queued.plus(WINDOW) > now) {
        total += job.seconds;
        if total > SECONDS_A_WINDOW {
            let wait = ((job.queued.plus(WINDOW).0 - now.0) as u32).div_ceil(1000);
            let detail = format!(
                "a player may ask for {SECONDS_A_WINDOW} seconds of search an hour; \
                 this job will fit in {wait} seconds"
            );
            return Err(Error { wait, ..Error::new(ErrorKind::TooFast, detail) });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hourly_quota_says_when_a_job_will_fit() {
        let minute = |n: i64| Time(n * 60_000);
        let jobs: Vec<_> =
            (0..10).map(|n| Spent { queued: minute(n), seconds: 59, turn: None }).collect();
        assert!(check_quota(&jobs, 10, minute(30)).is_ok());
        assert_eq!(check_quota(&jobs, 11, minute(30)).unwrap_err().wait, 30 * 60);
        assert!(check_quota(&jobs, 60, minute(60).plus(-1)).is_err());
        assert!(check_quota(&jobs, 60, minute(60)).is_ok());
    }
}
