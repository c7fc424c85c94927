//! Jobs, from their queueing to their results.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{
    error::{Error, Result},
    rules::job::{Job, Outcome, Spent},
    time::Time,
};

pub async fn get(db: &mut Db, id: &str) -> Result<Option<Job>> {
    let Some(row) = sql::first(db, "SELECT * FROM jobs WHERE id = $1", row![id]).await? else {
        return Ok(None);
    };
    let outcome = match (row.maybe("result")?, row.maybe("error")?) {
        (Some(result), _) => Some(Outcome::Done(result)),
        (None, Some(error)) => Some(Outcome::Failed(error)),
        (None, None) => row.maybe::<Time>("ended")?.map(|_| Outcome::Cancelled),
    };
    Ok(Some(Job {
        id: row.col("id")?,
        player: row.maybe("player")?,
        task: serde_json::from_str(&row.col::<String>("task")?).map_err(Error::failed)?,
        starts: row.col("starts")?,
        runner: row.maybe("runner")?,
        permille: row.col("permille")?,
        outcome,
    }))
}

/// `turn` is that of a player's job.
pub async fn insert(db: &mut Db, job: &Job, turn: Option<Time>, now: Time) -> Result {
    let insert = "INSERT INTO jobs (id, player, task, seconds, queued, turn, starts, permille)
        VALUES ($1, $2, $3, $4, $5, $6, 0, 0)";
    let task = serde_json::to_string(&job.task).map_err(Error::failed)?;
    let values = row![&job.id, job.player.clone(), task, job.seconds(), now, turn];
    sql::run(db, insert, values).await.map(drop)
}

/// A player's jobs that were queued after `since` or have not ended, the oldest first.
pub async fn spent(db: &mut Db, player: &str, since: Time) -> Result<Vec<Spent>> {
    let select = "SELECT queued, seconds, turn, ended FROM jobs
        WHERE player = $1 AND (queued > $2 OR ended IS NULL) ORDER BY queued";
    let read = |row: &sql::Row| {
        let has_ended = row.maybe::<Time>("ended")?.is_some();
        let turn = row.maybe("turn")?.filter(|_| !has_ended);
        Ok(Spent { queued: row.col("queued")?, seconds: row.col("seconds")?, turn })
    };
    sql::all(db, select, row![player, since]).await?.iter().map(read).collect()
}

/// Gives a job that has not ended to a runner, or to none.
pub async fn assign(db: &mut Db, id: &str, runner: Option<&str>, starts: u32) -> Result {
    let update = "UPDATE jobs SET runner = $2, starts = $3, permille = 0 WHERE id = $1";
    sql::run(db, update, row![id, runner.map(str::to_owned), starts]).await.map(drop)
}

/// False if the job is no longer this runner's.
pub async fn advance(db: &mut Db, id: &str, runner: &str, permille: u32) -> Result<bool> {
    let update = "UPDATE jobs SET permille = $3 WHERE id = $1 AND runner = $2";
    Ok(sql::run(db, update, row![id, runner, permille]).await? == 1)
}

pub async fn end(db: &mut Db, id: &str, outcome: Outcome, now: Time) -> Result {
    let update = "UPDATE jobs SET runner = NULL, ended = $2, result = $3, error = $4 WHERE id = $1";
    let (result, error) = match outcome {
        Outcome::Done(result) => (Some(result), None),
        Outcome::Failed(error) => (None, Some(error)),
        Outcome::Cancelled => (None, None),
    };
    sql::run(db, update, row![id, now, result, error]).await.map(drop)
}

/// Sets what a job counts against its player's quota.
pub async fn charge(db: &mut Db, id: &str, seconds: u32) -> Result {
    sql::run(db, "UPDATE jobs SET seconds = $2 WHERE id = $1", row![id, seconds]).await.map(drop)
}

/// What the queue needs to know of a job.
pub struct Ticket {
    pub id: String,
    pub queued: Time,
    /// A player's job has one.
    pub turn: Option<Time>,
}

/// Some of the jobs to put in the queue: those that never were, and those that have stayed
/// unclaimed for twice as long as when they last were, and for 15 s more.
pub async fn to_offer(db: &mut Db, now: Time) -> Result<Vec<Ticket>> {
    let select = "SELECT id, queued, turn FROM jobs WHERE ended IS NULL
        AND (offered IS NULL OR runner IS NULL AND offered + (offered - queued) + 15000 < $1)
        ORDER BY queued LIMIT 256";
    let read = |row: &sql::Row| {
        Ok(Ticket { id: row.col("id")?, queued: row.col("queued")?, turn: row.maybe("turn")? })
    };
    sql::all(db, select, row![now]).await?.iter().map(read).collect()
}

pub async fn set_offered(db: &mut Db, id: &str, now: Time) -> Result {
    sql::run(db, "UPDATE jobs SET offered = $2 WHERE id = $1", row![id, now]).await.map(drop)
}

/// Has every job that has not ended offered again, for a queue that may be new.
pub async fn offer_again(db: &mut Db) -> Result {
    sql::run(db, "UPDATE jobs SET offered = NULL WHERE ended IS NULL", row![]).await.map(drop)
}

pub struct Depth {
    pub queued: u64,
    pub running: u64,
    /// When the oldest of them all was queued.
    pub oldest: Option<Time>,
}

pub async fn depth(db: &mut Db) -> Result<Depth> {
    let select = "SELECT COUNT(*) AS unended, COUNT(runner) AS running, MIN(queued) AS oldest
        FROM jobs WHERE ended IS NULL";
    let row = sql::one(db, select, row![]).await?;
    let (unended, running) = (row.col::<u64>("unended")?, row.col("running")?);
    Ok(Depth { queued: unended - running, running, oldest: row.maybe("oldest")? })
}

pub async fn forget(db: &mut Db, ended_before: Time) -> Result {
    let delete = "DELETE FROM jobs WHERE ended IS NOT NULL AND ended < $1";
    sql::run(db, delete, row![ended_before]).await.map(drop)
}
