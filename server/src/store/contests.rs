//! Contests.

use super::{
    Db,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{ChainHead, Contest, Phase, Round, Secret, Seeding, Terms},
    time::Time,
};
use playproof_engine::Seed;

pub(super) fn read(row: &Row) -> Result<Contest> {
    let terms: Terms = serde_json::from_str(&row.col::<String>("terms")?).map_err(Error::failed)?;
    let seeding = Seeding::of(&terms.play, row.maybe::<String>("secret")?.as_deref());
    Ok(Contest {
        id: row.col("id")?,
        name: row.col("name")?,
        seeding: seeding.ok_or_else(|| Error::failed("a contest's secret is damaged"))?,
        terms,
        held: row.col("held")?,
        board: row.maybe("board")?,
        daily: row.col("daily")?,
        private: row.col("private")?,
        added_codes: row.col("added_codes")?,
        round: (row.maybe("series")?.zip(row.maybe("round")?))
            .map(|(series, number)| Round { series, number }),
        opens: row.col("opens")?,
        closes: row.maybe("closes")?,
        closed: row.maybe("closed")?,
        revision: row.col("revision")?,
        head: ChainHead {
            results: row.col("results")?,
            chain: row.col("chain")?,
            at: row.col("latest")?,
        },
    })
}

async fn select(db: &mut Db, id: &str, ending: &str) -> Result<Option<(Contest, Time)>> {
    let select = format!("SELECT * FROM contests WHERE id = $1{ending}");
    let Some(row) = sql::first(db, &select, row![id]).await? else { return Ok(None) };
    let contest = read(&row)?;
    let now = super::now(db).await?.max(contest.head.at);
    Ok(Some((contest, now)))
}

/// A contest, and the time.
pub async fn get(db: &mut Db, id: &str) -> Result<(Contest, Time)> {
    select(db, id, "").await?.ok_or_else(|| Contest::missing(id))
}

/// The same, to change the contest or anything in it. The time is taken under the lock.
///
/// A round's results change the table of its series, so that is locked too. It always comes first,
/// and so no two transactions wait for each other.
pub async fn lock(db: &mut Db, id: &str) -> Result<(Contest, Time)> {
    let for_update = db.dialect.for_update;
    if !db.dialect.one_writer {
        if let Some(alone) = select(db, id, &format!(" AND series IS NULL{for_update}")).await? {
            return Ok(alone);
        }
        let series = "SELECT id FROM series WHERE id = (SELECT series FROM contests WHERE id = $1)";
        // A round that is made after this must not be found below, with its series unlocked.
        let locked = sql::first(db, &format!("{series}{for_update}"), row![id]).await?;
        locked.ok_or_else(|| Contest::missing(id))?;
    }
    select(db, id, for_update).await?.ok_or_else(|| Contest::missing(id))
}

/// False if the id is taken.
pub async fn insert(db: &mut Db, contest: &Contest) -> Result<bool> {
    let insert = "INSERT INTO contests
        (id, name, terms, secret, board, daily, opens, closes, revision, results, chain, latest, private,
        series, round)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, 1, 0, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING";
    let values = row![
        &contest.id,
        &contest.name,
        serde_json::to_string(&contest.terms).map_err(Error::failed)?,
        contest.seeding.secret().map(Secret::to_hex),
        contest.board.clone(),
        contest.daily,
        contest.opens,
        contest.closes,
        &contest.head.chain,
        contest.head.at,
        contest.private,
        contest.round.as_ref().map(|round| round.series.clone()),
        contest.round.as_ref().map(|round| round.number),
    ];
    Ok(sql::run(db, insert, values).await? == 1)
}

/// Stores all that can change, but for the head.
pub async fn update(db: &mut Db, contest: &Contest) -> Result {
    let Contest { id, name, opens, closes, closed, revision, held, added_codes, .. } = contest;
    let update = "UPDATE contests
        SET name = $2, opens = $3, closes = $4, closed = $5, revision = $6, held = $7,
        added_codes = $8 WHERE id = $1";
    let values = row![id, name, *opens, *closes, *closed, *revision, *held, *added_codes];
    sql::run(db, update, values).await.map(drop)
}

pub async fn update_head(db: &mut Db, Contest { id, head, .. }: &Contest) -> Result {
    let update = "UPDATE contests SET results = $2, chain = $3, latest = $4 WHERE id = $1";
    sql::run(db, update, row![id, head.results, &head.chain, head.at]).await.map(drop)
}

/// Whether anyone has a result or an attempt in it.
pub async fn has_play(db: &mut Db, contest: &Contest) -> Result<bool> {
    let select = "SELECT id FROM attempts WHERE contest = $1 AND result IS NULL LIMIT 1";
    Ok(contest.head.results > 0 || sql::first(db, select, row![&contest.id]).await?.is_some())
}

/// Deletes one that has had no play.
pub async fn delete(db: &mut Db, id: &str) -> Result {
    for delete in [
        "DELETE FROM contests WHERE id = $1",
        "DELETE FROM codes WHERE contest = $1",
        "DELETE FROM mends WHERE contest = $1",
        "DELETE FROM ladders WHERE contest = $1",
        "DELETE FROM jobs WHERE id = $1 || '-start'",
    ] {
        sql::run(db, delete, row![id]).await?;
    }
    Ok(())
}

/// Which contests to list.
pub struct Filter<'a> {
    pub phase: Option<Phase>,
    pub game: Option<&'a str>,
    pub series: Option<&'a str>,
    pub limit: u32,
}

/// Whose list it is. The organiser's has all that is private, and a player's what they have entered.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub is_organiser: bool,
    pub player: &'a str,
}

/// The latest to open come first, and of rounds that open together the later.
pub async fn list(
    db: &mut Db,
    Filter { phase, game, series, limit }: Filter<'_>,
    viewer: Viewer<'_>,
    after: Option<&Contest>,
    now: Time,
) -> Result<Vec<Contest>> {
    let (state, earliest, latest) = match phase {
        None => ("", i64::MIN, i64::MAX),
        Some(Phase::Scheduled) => ("closed IS NULL AND", now.0 + 1, i64::MAX),
        Some(Phase::Running) => ("closed IS NULL AND", i64::MIN, now.0),
        Some(Phase::Closed) => ("closed IS NOT NULL AND", i64::MIN, i64::MAX),
    };
    let select = format!(
        "SELECT * FROM contests t WHERE {state} opens BETWEEN $1 AND $2
        AND opens <= $3 AND (opens, COALESCE(round, 0), id) < ($3, $10, $4)
        AND substr(terms, 1, length($6)) = $6 AND ($9 = '' OR series = $9)
        AND (private <= $7 OR EXISTS (SELECT c.player FROM codes c
            WHERE c.player = $8 AND c.contest = COALESCE('series/' || t.series, t.id)))
        ORDER BY opens DESC, COALESCE(round, 0) DESC, id DESC LIMIT $5"
    );
    let (opens, id) = after.map_or((Time(i64::MAX), ""), |last| (last.opens, &last.id));
    let round = after.and_then(|last| last.round.as_ref()).map_or(0, |round| round.number);
    // Terms begin with their game.
    let terms = game.map(|game| format!(r#"{{"game":{},"#, serde_json::json!(game)));
    let Viewer { is_organiser, player } = viewer;
    let (terms, series) = (terms.unwrap_or_default(), series.unwrap_or_default());
    let values =
        row![earliest, latest, opens, id, limit, terms, is_organiser, player, series, round];
    sql::all(db, &select, values).await?.iter().map(read).collect()
}

/// The ids of those that have yet to be closed.
pub async fn unclosed(db: &mut Db) -> Result<Vec<String>> {
    let select = "SELECT id FROM contests WHERE closed IS NULL";
    sql::all(db, select, row![]).await?.iter().map(|row| row.col("id")).collect()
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

/// Whether a running open contest of a game has this seed, and allows no hints.
pub async fn runs_on_seed(db: &mut Db, game: &str, seed: Seed, now: Time) -> Result<bool> {
    let select = "SELECT * FROM contests WHERE closed IS NULL AND opens <= $1 AND terms LIKE $2";
    let rows = sql::all(db, select, row![now, format!(r#"%"seed":"{seed}"%"#)]).await?;
    let contests = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
    Ok(contests.iter().any(|contest| contest.terms.game == game && !contest.terms.hints))
}
