//! Series, and which contests are their rounds.

use super::{
    Db,
    contests::Viewer,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{Phase, Round, Series, Standing},
    time::Time,
};

fn read(row: &Row) -> Result<Series> {
    let schedule = row.maybe::<String>("schedule")?.map(|json| serde_json::from_str(&json));
    Ok(Series {
        id: row.col("id")?,
        name: row.col("name")?,
        terms: serde_json::from_str(&row.col::<String>("terms")?).map_err(Error::failed)?,
        schedule: schedule.transpose().map_err(Error::failed)?,
        private: row.col("private")?,
        daily: row.col("daily")?,
        entrants: row.maybe("entrants")?,
        due: row.maybe("due")?,
    })
}

async fn select(db: &mut Db, id: &str, locking: &str) -> Result<Series> {
    let select = format!("SELECT * FROM series WHERE id = $1{locking}");
    read(&sql::first(db, &select, row![id]).await?.ok_or_else(|| Series::missing(id))?)
}

pub async fn get(db: &mut Db, id: &str) -> Result<Series> {
    select(db, id, "").await
}

/// The same, to change the series, its table or its rounds.
pub async fn lock(db: &mut Db, id: &str) -> Result<Series> {
    select(db, id, db.dialect.for_update).await
}

/// False if the id is taken.
pub async fn insert(db: &mut Db, series: &Series) -> Result<bool> {
    let Series { id, name, terms, schedule, private, daily, entrants, due } = series;
    let insert = "INSERT INTO series (id, name, terms, schedule, private, daily, entrants, due)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
    let terms = serde_json::to_string(terms).map_err(Error::failed)?;
    let schedule =
        schedule.as_ref().map(serde_json::to_string).transpose().map_err(Error::failed)?;
    let values = row![id, name, terms, schedule, *private, *daily, *entrants, *due];
    Ok(sql::run(db, insert, values).await? == 1)
}

/// Stores all that can change.
pub async fn update(db: &mut Db, series: &Series) -> Result {
    let update = "UPDATE series SET entrants = $2, due = $3 WHERE id = $1";
    sql::run(db, update, row![&series.id, series.entrants, series.due]).await.map(drop)
}

/// Deletes one whose rounds have been deleted.
pub async fn delete(db: &mut Db, id: &str) -> Result {
    sql::run(db, "DELETE FROM codes WHERE contest = $1", row![Series::key_of(id)]).await?;
    sql::run(db, "DELETE FROM series WHERE id = $1", row![id]).await.map(drop)
}

/// In the order of their ids, from behind one.
pub async fn list(db: &mut Db, viewer: Viewer<'_>, after: &str, limit: u32) -> Result<Vec<Series>> {
    let select = "SELECT * FROM series s WHERE id > $1 AND (private <= $2 OR EXISTS
        (SELECT c.player FROM codes c WHERE c.player = $3 AND c.contest = 'series/' || s.id))
        ORDER BY id LIMIT $4";
    let values = row![after, viewer.is_organiser, viewer.player, limit];
    sql::all(db, select, values).await?.iter().map(read).collect()
}

/// The ids of those whose next round is to be made, with or without the `dailies`.
pub async fn due(db: &mut Db, now: Time, dailies: bool) -> Result<Vec<String>> {
    let select = "SELECT id FROM series WHERE due IS NOT NULL AND due <= $1 AND daily <= $2";
    sql::all(db, select, row![now, dailies]).await?.iter().map(|row| row.col("id")).collect()
}

/// Each round's id, and where it is in its life, in the order of their numbers.
pub async fn rounds(db: &mut Db, id: &str, now: Time) -> Result<Vec<(String, Phase)>> {
    let select = "SELECT id, opens, closes, closed FROM contests WHERE series = $1 ORDER BY round";
    let read = |row: &Row| {
        let phase = Phase::at(now, row.col("opens")?, row.maybe("closes")?, row.maybe("closed")?);
        Ok((row.col("id")?, phase))
    };
    sql::all(db, select, row![id]).await?.iter().map(read).collect()
}

/// The number and the id of the newest round.
pub async fn last_round(db: &mut Db, id: &str) -> Result<Option<(u32, String)>> {
    let select = "SELECT round, id FROM contests WHERE series = $1 ORDER BY round DESC LIMIT 1";
    let last = sql::first(db, select, row![id]).await?;
    last.map(|row| Ok((row.col("round")?, row.col("id")?))).transpose()
}

/// Over the closed rounds, or with `unclosed` over all: their results, the time of the last, and their
/// amendments. Then how many rounds have been made, have opened and have closed. `None` if it is over no round.
pub async fn progress(
    db: &mut Db,
    id: &str,
    now: Time,
    unclosed: bool,
) -> Result<Option<[i64; 4]>> {
    let counted = if unclosed { "series = $1" } else { "series = $1 AND closed IS NOT NULL" };
    let select = format!(
        "SELECT CAST(SUM(results) AS BIGINT) AS results, MAX(latest) AS latest,
        (SELECT COUNT(*) FROM contests c CROSS JOIN mends m WHERE {counted} AND m.contest = c.id)
            AS amendments,
        (SELECT COUNT(*) + COUNT(CASE WHEN opens <= $2 THEN 1 END) + COUNT(closed)
            FROM contests WHERE series = $1) AS steps
        FROM contests WHERE {counted}"
    );
    let row = sql::one(db, &select, row![id, now]).await?;
    let Some(results) = row.maybe("results")? else { return Ok(None) };
    Ok(Some([results, row.col("latest")?, row.col("amendments")?, row.col("steps")?]))
}

/// A player's standing in each round in which they have one, with the round's number.
pub async fn standings_of(db: &mut Db, id: &str, player: &str) -> Result<Vec<(u32, Standing)>> {
    let select = "SELECT c.round, s.player, s.finished, s.score, s.result
        FROM contests c CROSS JOIN standings s
        WHERE c.series = $1 AND s.contest = c.id AND s.player = $2";
    let read = |row: &Row| Ok((row.col("round")?, super::rank_index::read(row)?.1));
    sql::all(db, select, row![id, player]).await?.iter().map(read).collect()
}

/// The oldest daily that has this series' id before its date, and was made before there were series.
pub async fn stray_daily(db: &mut Db, id: &str) -> Result<Option<String>> {
    let select = "SELECT id FROM contests WHERE daily = 1 AND series IS NULL
        AND length(id) = length($1) + 11 AND substr(id, 1, length($1)) = $1 ORDER BY opens LIMIT 1";
    sql::first(db, select, row![id]).await?.map(|row| row.col("id")).transpose()
}

pub async fn adopt(db: &mut Db, contest: &str, Round { series, number }: &Round) -> Result {
    let update = "UPDATE contests SET series = $2, round = $3 WHERE id = $1";
    sql::run(db, update, row![contest, series, *number]).await.map(drop)
}
