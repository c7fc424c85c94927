//! Results, and the first of each line of play.
//!
//! `CROSS JOIN` keeps a list of values as the outer loop, so that each is one look into an index.

use super::{
    Db, players,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{Fact, Flags, Player, Record},
};
use std::collections::HashMap;

fn read(row: &Row) -> Result<Record> {
    Ok(Record {
        fact: Fact {
            number: row.col("number")?,
            player: row.col("player")?,
            attempt: Some(row.col("attempt")?).filter(|&attempt| attempt > 0),
            score: row.col("score")?,
            finished: row.col("finished")?,
            digest: row.col("digest")?,
            at: row.col("accepted")?,
        },
        chain: row.col("chain")?,
        replay: row.col("replay")?,
        flags: flags(row)?,
        struck: row.col("struck")?,
    })
}

pub(super) fn flags(row: &Row) -> Result<Flags> {
    Ok(Flags { copy_of: row.maybe("copy_of")?, too_close: row.maybe("too_close")? })
}

pub async fn get(db: &mut Db, contest: &str, number: u64) -> Result<Record> {
    let select = "SELECT * FROM results WHERE contest = $1 AND number = $2";
    let row = sql::first(db, select, row![contest, number]).await?;
    read(&row.ok_or_else(|| Error::not_found(format!("the contest has no result {number}")))?)
}

/// Which results to list, in the order of their numbers.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub player: Option<&'a str>,
    pub flagged: bool,
    pub after: u64,
    pub limit: u32,
}

/// Results, each with its player's name.
pub async fn list(db: &mut Db, contest: &str, filter: Filter<'_>) -> Result<Vec<(Record, String)>> {
    let mut values = row![contest, filter.after, filter.limit];
    values.extend(filter.player.map(Into::into));
    // With `+ 0`, a player's few results are sorted, rather than sought among all the contest's.
    let (whose, number) =
        filter.player.map_or(("", "r.number"), |_| ("AND r.player = $4", "r.number + 0"));
    let flagged =
        if filter.flagged { "AND (r.copy_of IS NOT NULL OR r.too_close IS NOT NULL)" } else { "" };
    let select = format!(
        "SELECT r.*, p.name FROM results r CROSS JOIN players p
        WHERE r.contest = $1 AND {number} > $2 {whose} {flagged} AND p.id = r.player
        ORDER BY {number} LIMIT $3"
    );
    sql::all(db, &select, values)
        .await?
        .iter()
        .map(|row| Ok((read(row)?, row.col("name")?)))
        .collect()
}

pub async fn insert(db: &mut Db, contest: &str, records: &[Record]) -> Result {
    let rows = records.iter().map(|Record { fact, chain, replay, flags, struck }| {
        let Fact { number, player, attempt, score, finished, digest, at } = fact;
        let attempt = attempt.unwrap_or(0);
        row![
            contest,
            *number,
            player,
            attempt,
            *score,
            *finished,
            digest,
            *at,
            chain,
            replay,
            flags.copy_of,
            *struck
        ]
    });
    let insert = "INSERT INTO results (contest, number, player, attempt, score, finished, digest,
        accepted, chain, replay, copy_of, struck) {values}";
    sql::for_rows(db, insert, rows.collect()).await.map(drop)
}

pub async fn set_struck(db: &mut Db, contest: &str, number: u64, struck: bool) -> Result {
    let update = "UPDATE results SET struck = $3 WHERE contest = $1 AND number = $2";
    sql::run(db, update, row![contest, number, struck]).await.map(drop)
}

pub async fn set_too_close(db: &mut Db, contest: &str, number: u64, accuracy: u32) -> Result {
    let update = "UPDATE results SET too_close = $3 WHERE contest = $1 AND number = $2";
    sql::run(db, update, row![contest, number, accuracy]).await.map(drop)
}

/// The highest score of a finished game, struck out or not. It reads every result.
pub async fn highest(db: &mut Db, contest: &str) -> Result<Option<i64>> {
    let select = "SELECT score FROM results WHERE contest = $1 AND finished = 1
        ORDER BY score DESC LIMIT 1";
    sql::first(db, select, row![contest]).await?.map(|row| row.col("score")).transpose()
}

/// What is known of whoever sends a replay.
pub struct Sender {
    pub player: Player,
    pub entered: bool,
    /// The result that this replay of theirs already is.
    pub sent_before: Option<u64>,
}

/// For each token's hash and replay's digest, the sender, if the token is anyone's.
pub async fn senders(
    db: &mut Db,
    contest: &str,
    sent: Vec<(&str, String)>,
) -> Result<Vec<Option<Sender>>> {
    let mut senders: Vec<_> = sent.iter().map(|_| None).collect();
    let rows =
        (0_u32..).zip(sent).map(|(index, (token, digest))| row![index, contest, token, digest]);
    let select = "SELECT v.column1 AS place, p.id, p.name, p.blocked,
        (SELECT c.player FROM codes c WHERE c.player = p.id AND c.contest = v.column2) AS entrant,
        (SELECT r.number FROM results r WHERE r.player = p.id AND r.contest = v.column2
            AND r.digest = v.column4 AND r.attempt = 0) AS sent_before
        FROM {rows} CROSS JOIN players p WHERE p.token_hash = v.column3";
    for row in sql::for_rows(db, select, rows.collect()).await? {
        senders[row.col::<u32>("place")? as usize] = Some(Sender {
            player: players::read(&row)?,
            entered: row.maybe::<String>("entrant")?.is_some(),
            sent_before: row.maybe("sent_before")?,
        });
    }
    Ok(senders)
}

/// The player and number of the first result of each line of play, by its likeness.
pub type Originals = HashMap<String, (String, u64)>;

pub async fn originals(db: &mut Db, contest: &str, likenesses: Vec<&str>) -> Result<Originals> {
    let rows = likenesses.into_iter().map(|likeness| row![contest, likeness]).collect();
    let select = "SELECT o.likeness, o.player, o.number FROM {rows}
        CROSS JOIN originals o WHERE o.contest = v.column1 AND o.likeness = v.column2";
    (sql::for_rows(db, select, rows).await?.iter())
        .map(|row| Ok((row.col("likeness")?, (row.col("player")?, row.col("number")?))))
        .collect()
}

pub async fn insert_originals(db: &mut Db, contest: &str, originals: Originals) -> Result {
    let rows = (originals.into_iter())
        .map(|(likeness, (player, number))| row![contest, likeness, player, number]);
    let insert = "INSERT INTO originals (contest, likeness, player, number) {values}";
    sql::for_rows(db, insert, rows.collect()).await.map(drop)
}
