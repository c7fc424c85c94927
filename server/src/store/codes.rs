//! Entry codes, of which only hashes are kept.

use super::{
    Db,
    sql::{self, row},
};
use crate::error::Result;

pub async fn insert(db: &mut Db, contest: &str, hashes: Vec<String>) -> Result {
    let rows = hashes.into_iter().map(|hash| row![contest, hash]).collect();
    sql::for_rows(db, "INSERT INTO codes (contest, code_hash) {values}", rows).await.map(drop)
}

pub async fn has_entered(db: &mut Db, contest: &str, player: &str) -> Result<bool> {
    let select = "SELECT player FROM codes WHERE player = $1 AND contest = $2";
    Ok(sql::first(db, select, row![player, contest]).await?.is_some())
}

pub async fn exists(db: &mut Db, contest: &str, hash: &str) -> Result<bool> {
    let select = "SELECT contest FROM codes WHERE contest = $1 AND code_hash = $2";
    Ok(sql::first(db, select, row![contest, hash]).await?.is_some())
}

/// False if the code has been used.
pub async fn redeem(db: &mut Db, contest: &str, hash: &str, player: &str) -> Result<bool> {
    let update =
        "UPDATE codes SET player = $3 WHERE contest = $1 AND code_hash = $2 AND player IS NULL";
    Ok(sql::run(db, update, row![contest, hash, player]).await? == 1)
}
