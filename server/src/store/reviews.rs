//! What the solver has found out about closed contests.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{error::Result, rules::review::Studied};

pub async fn best(db: &mut Db, start: &str) -> Result<Option<i64>> {
    let found = sql::first(db, "SELECT score FROM bests WHERE start = $1", row![start]).await?;
    found.map(|row| row.col("score")).transpose()
}

/// Notes a score from a start, unless a better one is known.
pub async fn raise_best(db: &mut Db, start: &str, score: i64) -> Result {
    let upsert = "INSERT INTO bests (start, score) VALUES ($1, $2)
        ON CONFLICT (start) DO UPDATE SET score = excluded.score WHERE excluded.score > bests.score";
    sql::run(db, upsert, row![start, score]).await.map(drop)
}

pub async fn exists(db: &mut Db, contest: &str, number: u64) -> Result<bool> {
    let select = "SELECT number FROM reviews WHERE contest = $1 AND number = $2";
    Ok(sql::first(db, select, row![contest, number]).await?.is_some())
}

pub async fn insert(
    db: &mut Db,
    contest: &str,
    number: u64,
    accuracy: u32,
    best: Option<i64>,
) -> Result {
    let insert = "INSERT INTO reviews (contest, number, accuracy, best) VALUES ($1, $2, $3, $4)
        ON CONFLICT DO NOTHING";
    sql::run(db, insert, row![contest, number, accuracy, best]).await.map(drop)
}

/// The results that have been studied, but for those that are struck out.
pub async fn studied(db: &mut Db, contest: &str) -> Result<Vec<Studied>> {
    let select = "SELECT v.number, v.accuracy, v.best, r.player FROM reviews v CROSS JOIN results r
        WHERE v.contest = $1 AND r.contest = v.contest AND r.number = v.number AND r.struck = 0";
    let read = |row: &sql::Row| {
        Ok(Studied {
            result: row.col("number")?,
            player: row.col("player")?,
            accuracy: row.col("accuracy")?,
            best: row.maybe("best")?,
        })
    };
    sql::all(db, select, row![contest]).await?.iter().map(read).collect()
}
