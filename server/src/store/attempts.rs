//! Sealed attempts. One row holds an attempt's whole game.

use super::{
    Db,
    sql::{self, Columns, Row, Value, row},
};
use crate::{
    error::{Error, Result},
    rules::Attempt,
    time::Time,
};
use playproof_engine::{Replay, text::quote};
use std::collections::HashMap;

fn read(row: &Row) -> Result<Attempt> {
    Ok(Attempt {
        id: row.col("id")?,
        contest: row.col("contest")?,
        player: row.col("player")?,
        ordinal: row.col("ordinal")?,
        replay: Replay::from_code(&row.col::<String>("replay")?).map_err(Error::failed)?,
        board: row.col("board")?,
        time: row.col("game_time")?,
        heard: row.col("heard")?,
        due: row.maybe("due")?,
        timed_out: row.col("timed_out")?,
        result: row.maybe("result")?,
    })
}

async fn select(db: &mut Db, condition: &str, values: Vec<Value>) -> Result<Vec<Attempt>> {
    let select = format!("SELECT * FROM attempts WHERE {condition}");
    sql::all(db, &select, values).await?.iter().map(read).collect()
}

pub async fn get(db: &mut Db, id: &str) -> Result<Attempt> {
    let found = select(db, "id = $1", row![id]).await?.pop();
    found.ok_or_else(|| missing(id))
}

pub fn missing(id: &str) -> Error {
    Error::not_found(format!("no attempt {}", quote(id)))
}

/// A player's latest attempts in a contest, the last first.
pub async fn latest(db: &mut Db, contest: &str, player: &str, limit: u32) -> Result<Vec<Attempt>> {
    let condition = "player = $1 AND contest = $2 ORDER BY ordinal DESC LIMIT $3";
    select(db, condition, row![player, contest, limit]).await
}

/// Some of a contest's attempts that have not ended, those first that reached their score first.
pub async fn live(db: &mut Db, contest: &str, limit: u32) -> Result<Vec<Attempt>> {
    select(db, "contest = $1 AND result IS NULL ORDER BY heard, id LIMIT $2", row![contest, limit])
        .await
}

/// Some attempts whose time has run out.
pub async fn due(db: &mut Db, now: Time) -> Result<Vec<Attempt>> {
    let condition = "result IS NULL AND due IS NOT NULL AND due <= $1 ORDER BY due LIMIT 512";
    select(db, condition, row![now]).await
}

/// The next index of each of these attempts that is live.
pub async fn next_indexes(db: &mut Db, ids: Vec<&str>) -> Result<HashMap<String, usize>> {
    let select = "SELECT a.id, a.inputs, a.result FROM {rows} CROSS JOIN attempts a
        WHERE a.id = v.column1";
    let mut next = HashMap::new();
    for row in sql::for_rows(db, select, ids.into_iter().map(|id| row![id]).collect()).await? {
        if row.maybe::<u64>("result")?.is_none() {
            next.insert(row.col("id")?, row.col::<u32>("inputs")? as usize);
        }
    }
    Ok(next)
}

pub async fn save(db: &mut Db, attempts: &[Attempt]) -> Result {
    let rows = attempts.iter().map(|it| {
        let (replay, inputs) = (it.replay.to_code(), it.inputs() as u64);
        row![
            &it.id,
            &it.contest,
            &it.player,
            it.ordinal,
            replay,
            inputs,
            &it.board,
            it.time,
            it.heard,
            it.due,
            it.timed_out,
            it.result
        ]
    });
    let upsert = "INSERT INTO attempts
        (id, contest, player, ordinal, replay, inputs, board, game_time, heard, due, timed_out, result)
        {values} ON CONFLICT (id) DO UPDATE SET
        replay = excluded.replay, inputs = excluded.inputs, board = excluded.board,
        game_time = excluded.game_time, heard = excluded.heard, due = excluded.due,
        timed_out = excluded.timed_out, result = excluded.result";
    sql::for_rows(db, upsert, rows.collect()).await.map(drop)
}
