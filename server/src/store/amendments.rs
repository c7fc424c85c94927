//! Each contest's log of the organiser's changes.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{
    error::{Error, Result},
    rules::Amendment,
};

pub async fn count(db: &mut Db, contest: &str) -> Result<u64> {
    let select = "SELECT number FROM mends WHERE contest = $1 ORDER BY number DESC LIMIT 1";
    sql::first(db, select, row![contest]).await?.map_or(Ok(0), |row| row.col("number"))
}

pub async fn append(db: &mut Db, contest: &str, amendments: &[Amendment]) -> Result {
    let mut rows = Vec::new();
    for (number, amendment) in (count(db, contest).await? + 1..).zip(amendments) {
        rows.push(row![contest, number, serde_json::to_string(amendment).map_err(Error::failed)?]);
    }
    sql::for_rows(db, "INSERT INTO mends (contest, number, body) {values}", rows).await.map(drop)
}

pub async fn all(db: &mut Db, contest: &str) -> Result<Vec<Amendment>> {
    let select = "SELECT body FROM mends WHERE contest = $1 ORDER BY number";
    (sql::all(db, select, row![contest]).await?.iter())
        .map(|row| serde_json::from_str(&row.col::<String>("body")?).map_err(Error::failed))
        .collect()
}

/// Puts another in the place of the one that has this number, from 1.
pub async fn replace(db: &mut Db, contest: &str, number: u64, amendment: &Amendment) -> Result {
    let update = "UPDATE mends SET body = $3 WHERE contest = $1 AND number = $2";
    let body = serde_json::to_string(amendment).map_err(Error::failed)?;
    sql::run(db, update, row![contest, number, body]).await.map(drop)
}
