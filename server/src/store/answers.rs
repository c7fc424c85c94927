//! The answers to requests that had an `Idempotency-Key`. They come here already encrypted.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{error::Result, time::Time};
use std::collections::HashMap;

/// The answers that there are for these keys' hashes.
pub async fn find(db: &mut Db, key_hashes: Vec<&str>) -> Result<HashMap<String, String>> {
    let select = "SELECT a.key_hash, a.answer FROM {rows} CROSS JOIN answers a
        WHERE a.key_hash = v.column1";
    let rows = key_hashes.into_iter().map(|hash| row![hash]).collect();
    let found = sql::for_rows(db, select, rows).await?;
    found.iter().map(|row| Ok((row.col("key_hash")?, row.col("answer")?))).collect()
}

/// A key keeps its first answer.
pub async fn insert(db: &mut Db, answers: Vec<(&str, String)>, now: Time) -> Result {
    let insert = "INSERT INTO answers (key_hash, answer, answered) {values} ON CONFLICT DO NOTHING";
    let rows = answers.into_iter().map(|(hash, answer)| row![hash, answer, now]).collect();
    sql::for_rows(db, insert, rows).await.map(drop)
}

/// Has an answer deleted when this player is erased.
pub async fn set_player(db: &mut Db, key_hash: &str, player: &str) -> Result {
    let update = "UPDATE answers SET player = $2 WHERE key_hash = $1";
    sql::run(db, update, row![key_hash, player]).await.map(drop)
}

/// Forgets some of the oldest, and gives how many.
pub async fn forget(db: &mut Db, answered_before: Time) -> Result<u64> {
    let delete = "DELETE FROM answers WHERE key_hash IN
        (SELECT key_hash FROM answers WHERE answered < $1 ORDER BY answered LIMIT 1024)";
    sql::run(db, delete, row![answered_before]).await
}
