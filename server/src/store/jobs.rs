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
    Ok(Some(Job {
        id: row.col("id")?,
        task: serde_json::from_str(&row.col::<String>("task")?).map_err(Error::failed)?,
        starts: row.col("starts")?,
        runner: row.maybe("runner")?,
        permille: row.col("permille")?,
        outcome: row.maybe("result")?.map(Ok).or(row.maybe("error")?.map(Err)),
    }))
}

pub async fn insert(db: &mut Db, job: &Job, player: Option<&str>, now: Time) -> Result {
    let insert = "INSERT INTO jobs (id, player, task, seconds, queued, starts, permille)
        VALUES ($1, $2, $3, $4, $5, 0, 0)";
    let task = serde_json::to_string(&job.task).map_err(Error::failed)?;
    let values = row![&job.id, player.map(str::to_owned), task, job.seconds(), now];
    sql::run(db, insert, values).await.map(drop)
}

/// A player's jobs that were queued after `since` or have not ended, the oldest first.
pub async fn spent(db: &mut Db, player: &str, since: Time) -> Result<Vec<Spent>> {
    let select = "SELECT queued, seconds, ended FROM jobs
        WHERE player = $1 AND (queued > $2 OR ended IS NULL) ORDER BY queued";
    let read = |row: &sql::Row| {
        let has_ended = row.maybe::<Time>("ended")?.is_some();
        Ok(Spent { queued: row.col("queued")?, seconds: row.col("seconds")?, has_ended })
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
    let error = outcome.as_ref().err().cloned();
    sql::run(db, update, row![id, now, outcome.ok(), error]).await.map(drop)
}

/// What the queue needs to know of a job.
pub struct Ticket {
    pub id: String,
    pub queued: Time,
    /// Whether a player waits for it.
    pub urgent: bool,
}

/// The jobs that have not ended.
pub async fn unended(db: &mut Db) -> Result<Vec<Ticket>> {
    let select = "SELECT id, queued, player FROM jobs WHERE ended IS NULL";
    let read = |row: &sql::Row| {
        let urgent = row.maybe::<String>("player")?.is_some();
        Ok(Ticket { id: row.col("id")?, queued: row.col("queued")?, urgent })
    };
    sql::all(db, select, row![]).await?.iter().map(read).collect()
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
