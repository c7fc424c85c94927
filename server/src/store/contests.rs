//! Contests.

use super::{
    Db, dialect,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{Contest, Head, Phase, Secret},
    time::Time,
};
use playproof_engine::{Seed, text::quote};

fn read(row: &Row) -> Result<Contest> {
    Ok(Contest {
        id: row.col("id")?,
        name: row.col("name")?,
        terms: serde_json::from_str(&row.col::<String>("terms")?).map_err(Error::failed)?,
        secret: row.maybe::<String>("secret")?.as_deref().and_then(Secret::from_hex),
        board: row.maybe("board")?,
        daily: row.col("daily")?,
        opens: row.col("opens")?,
        closes: row.maybe("closes")?,
        closed: row.maybe("closed")?,
        revision: row.col("revision")?,
        head: Head {
            results: row.col("results")?,
            chain: row.col("chain")?,
            at: row.col("latest")?,
        },
    })
}

async fn select(db: &mut Db, id: &str, locking: &str) -> Result<(Contest, Time)> {
    let select = format!("SELECT * FROM contests WHERE id = $1{locking}");
    let row = sql::first(db, &select, row![id]).await?;
    let contest = read(&row.ok_or_else(|| Error::not_found(format!("no contest {}", quote(id))))?)?;
    let now = super::now(db).await?.max(contest.head.at);
    Ok((contest, now))
}

/// A contest, and the time.
pub async fn get(db: &mut Db, id: &str) -> Result<(Contest, Time)> {
    select(db, id, "").await
}

/// The same, to change the contest or anything in it. The time is taken under the lock.
pub async fn lock(db: &mut Db, id: &str) -> Result<(Contest, Time)> {
    select(db, id, dialect::of(db).for_update).await
}

/// False if the id is taken.
pub async fn insert(db: &mut Db, contest: &Contest) -> Result<bool> {
    let insert = "INSERT INTO contests
        (id, name, terms, secret, board, daily, opens, closes, revision, results, chain, latest)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1, 0, $9, $10) ON CONFLICT DO NOTHING";
    let values = row![
        &contest.id,
        &contest.name,
        serde_json::to_string(&contest.terms).map_err(Error::failed)?,
        contest.secret.as_ref().map(Secret::to_hex),
        contest.board.clone(),
        contest.daily,
        contest.opens,
        contest.closes,
        &contest.head.chain,
        contest.head.at,
    ];
    Ok(sql::run(db, insert, values).await? == 1)
}

/// Stores all that can change, but for the head.
pub async fn update(db: &mut Db, contest: &Contest) -> Result {
    let Contest { id, name, opens, closes, closed, revision, .. } = contest;
    let update =
        "UPDATE contests SET name = $2, opens = $3, closes = $4, closed = $5, revision = $6
        WHERE id = $1";
    sql::run(db, update, row![id, name, *opens, *closes, *closed, *revision]).await.map(drop)
}

pub async fn update_head(db: &mut Db, Contest { id, head, .. }: &Contest) -> Result {
    let update = "UPDATE contests SET results = $2, chain = $3, latest = $4 WHERE id = $1";
    sql::run(db, update, row![id, head.results, &head.chain, head.at]).await.map(drop)
}

/// The latest to open come first.
pub async fn list(
    db: &mut Db,
    phase: Option<Phase>,
    after: Option<&Contest>,
    limit: u32,
    now: Time,
) -> Result<Vec<Contest>> {
    let (state, earliest, latest) = match phase {
        None => ("", i64::MIN, i64::MAX),
        Some(Phase::Scheduled) => ("closed IS NULL AND", now.0 + 1, i64::MAX),
        Some(Phase::Running) => ("closed IS NULL AND", i64::MIN, now.0),
        Some(Phase::Closed) => ("closed IS NOT NULL AND", i64::MIN, i64::MAX),
    };
    let select = format!(
        "SELECT * FROM contests WHERE {state} opens BETWEEN $1 AND $2 AND (opens, id) < ($3, $4)
        ORDER BY opens DESC, id DESC LIMIT $5"
    );
    let (opens, id) = after.map_or((Time(i64::MAX), ""), |last| (last.opens, &last.id));
    sql::all(db, &select, row![earliest, latest, opens, id, limit])
        .await?
        .iter()
        .map(read)
        .collect()
}

/// The ids of those whose time is up, and which have yet to be closed.
pub async fn overdue(db: &mut Db, now: Time) -> Result<Vec<String>> {
    let select = "SELECT id FROM contests WHERE closed IS NULL AND closes <= $1";
    sql::all(db, select, row![now]).await?.iter().map(|row| row.col("id")).collect()
}

/// Whether a running contest starts from a board, or a live attempt stands at it.
pub async fn is_in_play(db: &mut Db, board: &str, now: Time) -> Result<bool> {
    let select = "SELECT id FROM contests WHERE board = $1 AND closed IS NULL AND opens <= $2
        UNION ALL SELECT id FROM attempts WHERE board = $1 AND result IS NULL LIMIT 1";
    Ok(sql::first(db, select, row![board, now]).await?.is_some())
}

/// Whether a running open contest of a game has this seed.
pub async fn runs_on_seed(db: &mut Db, game: &str, seed: Seed, now: Time) -> Result<bool> {
    let select = "SELECT * FROM contests WHERE closed IS NULL AND opens <= $1 AND terms LIKE $2";
    let rows = sql::all(db, select, row![now, format!(r#"%"seed":"{seed}"%"#)]).await?;
    let contests = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
    Ok(contests.iter().any(|contest| contest.terms.game == game))
}
