//! Results, and the first of each line of play.
//!
//! `CROSS JOIN` keeps a list of values as the outer loop, so that each is one look into an index.

use super::{
    Db, contests, players,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{Contest, Exported, Flags, Player, Record, SignedResult},
    time::Time,
};
use std::collections::HashMap;

/// A page of results ends with the one that brings its replays to this many bytes.
const PAGE_BYTES: u32 = 1 << 20;

/// Holds for a result `r` that is not erased.
const KEPT: &str = "octet_length(r.replay) > 0";

fn attempt(row: &Row) -> Result<Option<u32>> {
    Ok(Some(row.col("attempt")?).filter(|&attempt| attempt > 0))
}

fn signed(row: &Row) -> Result<SignedResult> {
    Ok(SignedResult {
        number: row.col("number")?,
        player: row.col("player")?,
        attempt: attempt(row)?,
        score: row.col("score")?,
        finished: row.col("finished")?,
        digest: row.col("digest")?,
        at: row.col("accepted")?,
    })
}

fn read(row: &Row) -> Result<Record> {
    Ok(Record {
        signed: signed(row)?,
        chain: row.col("chain")?,
        replay: row.col("replay")?,
        flags: flags(row)?,
        struck: row.col("struck")?,
    })
}

pub(super) fn flags(row: &Row) -> Result<Flags> {
    Ok(Flags {
        copy_of: row.maybe("copy_of")?,
        too_close: row.maybe("too_close")?,
        solver_score: row.maybe("solver_score")?,
    })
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

impl Filter<'_> {
    /// The rows of a page that meet a `condition`, with `columns` of the result `r` and of any table that `join` adds, and
    /// whether more follow.
    async fn page(
        self,
        db: &mut Db,
        contest: &str,
        columns: &str,
        join: &str,
        condition: &str,
    ) -> Result<(Vec<Row>, bool)> {
        // With `+ 0`, a player's few results are sorted, rather than sought among all the contest's.
        let (whose, number) =
            self.player.map_or(("", "r.number"), |_| ("AND r.player = $4", "r.number + 0"));
        let flagged = if self.flagged {
            "AND (r.copy_of IS NOT NULL OR r.too_close IS NOT NULL)"
        } else {
            ""
        };
        let chosen = format!(
            "r.contest = $1 AND {number} > $2 {whose} {flagged} AND {condition} ORDER BY {number} LIMIT $3"
        );
        let values = |limit: u32| {
            let mut values = row![contest, self.after, limit];
            values.extend(self.player.map(Into::into));
            values
        };

        // Neither database reads a text to give its `octet_length`.
        let measure = format!(
            "SELECT COUNT(*) AS found, COUNT(CASE WHEN earlier < {PAGE_BYTES} THEN 1 END) AS fitting FROM (
                SELECT SUM(size) OVER (ORDER BY number ROWS UNBOUNDED PRECEDING) - size AS earlier FROM (
                    SELECT r.number, octet_length(r.replay) AS size FROM results r WHERE {chosen}
                ) AS sizes
            ) AS sums"
        );
        let measured = sql::one(db, &measure, values(self.limit + 1)).await?;
        let length = self.limit.min(measured.col("fitting")?);
        let select = format!("SELECT {columns} FROM results r {join} {chosen}");
        Ok((sql::all(db, &select, values(length)).await?, measured.col::<u32>("found")? > length))
    }
}

/// A page of results, each with its player's name, and whether more follow.
pub async fn list(
    db: &mut Db,
    contest: &str,
    filter: Filter<'_>,
) -> Result<(Vec<(Record, String)>, bool)> {
    let join = "CROSS JOIN players p WHERE p.id = r.player AND";
    let (rows, more) = filter.page(db, contest, "r.*, p.name", join, KEPT).await?;
    Ok((rows.iter().map(|row| Ok((read(row)?, row.col("name")?))).collect::<Result<_>>()?, more))
}

/// A page of all results, from behind a number. It is empty after the last.
pub async fn exported(db: &mut Db, contest: &str, after: u64) -> Result<Vec<Exported>> {
    let filter = Filter { player: None, flagged: false, after, limit: 1024 };
    let columns = "r.number, r.player, r.attempt, r.score, r.finished, r.accepted, r.struck, r.replay, r.digest";
    let read = |row: &Row| {
        let replay: String = row.col("replay")?;
        Ok(Exported {
            number: row.col("number")?,
            player: row.col("player")?,
            attempt: attempt(row)?,
            score: row.col("score")?,
            finished: row.col("finished")?,
            at: row.col("accepted")?,
            struck: row.col("struck")?,
            digest: replay.is_empty().then(|| row.col("digest")).transpose()?,
            replay,
        })
    };
    filter.page(db, contest, columns, "WHERE", "1 = 1").await?.0.iter().map(read).collect()
}

/// A result without its replay.
pub struct Summary {
    pub signed: SignedResult,
    pub flags: Flags,
    pub struck: bool,
}

/// All of a player's results, in the order of their numbers.
pub async fn of_player(db: &mut Db, contest: &str, player: &str) -> Result<Vec<Summary>> {
    let select = "SELECT number, player, attempt, score, finished, digest, accepted, struck,
        copy_of, too_close, solver_score FROM results WHERE player = $1 AND contest = $2
        ORDER BY number + 0";
    let read = |row: &Row| {
        Ok(Summary { signed: signed(row)?, flags: flags(row)?, struck: row.col("struck")? })
    };
    sql::all(db, select, row![player, contest]).await?.iter().map(read).collect()
}

/// A result in a player's history. Its record has no replay.
pub struct PastResult {
    pub contest: Contest,
    pub record: Record,
}

/// A player's results in all contests, the newest first, from behind a time, a contest and a number.
pub async fn history(
    db: &mut Db,
    player: &str,
    (at, contest, number): (Time, &str, u64),
    limit: u32,
) -> Result<Vec<PastResult>> {
    let select = "SELECT c.*, r.* FROM (
            SELECT contest, number, player, attempt, score, finished, digest, accepted, struck, chain AS link
            FROM results WHERE player = $1 AND (accepted, contest, number) < ($2, $3, $4)
            ORDER BY accepted DESC, contest DESC, number DESC LIMIT $5
        ) AS r CROSS JOIN contests c WHERE c.id = r.contest
        ORDER BY r.accepted DESC, r.contest DESC, r.number DESC";
    let read = |row: &Row| {
        let (signed, chain, struck) = (signed(row)?, row.col("link")?, row.col("struck")?);
        let record =
            Record { signed, chain, replay: String::new(), flags: Flags::default(), struck };
        Ok(PastResult { contest: contests::read(row)?, record })
    };
    sql::all(db, select, row![player, at, contest, number, limit]).await?.iter().map(read).collect()
}

/// The ids and names of the players who have these results.
pub async fn players_of(
    db: &mut Db,
    contest: &str,
    numbers: &[u64],
) -> Result<Vec<(String, String)>> {
    let select = "SELECT p.id, p.name FROM {rows} CROSS JOIN results r CROSS JOIN players p
        WHERE r.contest = v.column1 AND r.number = v.column2 AND p.id = r.player";
    let rows = numbers.iter().map(|&number| row![contest, number]).collect();
    let found = sql::for_rows(db, select, rows).await?;
    found.iter().map(|row| Ok((row.col("id")?, row.col("name")?))).collect()
}

pub async fn insert(db: &mut Db, contest: &str, records: &[Record]) -> Result {
    let rows = records.iter().map(|Record { signed, chain, replay, flags, struck }| {
        let SignedResult { number, player, attempt, score, finished, digest, at } = signed;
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

/// Flags a result as the solver's.
pub async fn set_too_close(
    db: &mut Db,
    contest: &str,
    number: u64,
    accuracy: u32,
    solver_score: Option<i64>,
) -> Result {
    let update =
        "UPDATE results SET too_close = $3, solver_score = $4 WHERE contest = $1 AND number = $2";
    sql::run(db, update, row![contest, number, accuracy, solver_score]).await.map(drop)
}

/// The highest score of a finished game, struck out or not. It reads every result.
pub async fn highest(db: &mut Db, contest: &str) -> Result<Option<i64>> {
    let select = &format!(
        "SELECT score FROM results r WHERE contest = $1 AND finished = 1 AND {KEPT}
        ORDER BY score DESC LIMIT 1"
    );
    sql::first(db, select, row![contest]).await?.map(|row| row.col("score")).transpose()
}

/// What is known of whoever sends a replay.
pub struct Sender {
    pub player: Player,
    pub entered: bool,
    /// How many results they have in the contest.
    pub results: u32,
    /// The result that this replay of theirs already is.
    pub sent_before: Option<u64>,
}

/// For each token's hash and replay's digest, the sender, if the token is anyone's.
pub async fn senders(
    db: &mut Db,
    contest: &Contest,
    sent: Vec<(&str, String)>,
) -> Result<Vec<Option<Sender>>> {
    let mut senders: Vec<_> = sent.iter().map(|_| None).collect();
    let (id, codes) = (&contest.id, &contest.codes_key());
    let rows =
        (0_u32..).zip(sent).map(|(index, (token, digest))| row![index, id, token, digest, codes]);
    let select = "SELECT v.column1 AS place, p.id, p.name, p.blocked,
        (SELECT c.player FROM codes c WHERE c.player = p.id AND c.contest = v.column5) AS entrant,
        (SELECT COUNT(*) FROM results r WHERE r.player = p.id AND r.contest = v.column2) AS made,
        (SELECT r.number FROM results r WHERE r.player = p.id AND r.contest = v.column2
            AND r.digest = v.column4 AND r.attempt = 0) AS sent_before
        FROM {rows} CROSS JOIN players p WHERE p.token_hash = v.column3";
    for row in sql::for_rows(db, select, rows.collect()).await? {
        senders[row.col::<u32>("place")? as usize] = Some(Sender {
            player: players::read(&row)?,
            entered: row.maybe::<String>("entrant")?.is_some(),
            results: row.col("made")?,
            sent_before: row.maybe("sent_before")?,
        });
    }
    Ok(senders)
}

/// The player and number of the first result of each line of play, by its fingerprints.
pub type Originals = HashMap<String, (String, u64)>;

pub async fn originals(db: &mut Db, contest: &str, fingerprints: Vec<&str>) -> Result<Originals> {
    let rows = fingerprints.into_iter().map(|fingerprint| row![contest, fingerprint]).collect();
    let select = "SELECT o.likeness, o.player, o.number FROM {rows}
        CROSS JOIN originals o WHERE o.contest = v.column1 AND o.likeness = v.column2";
    (sql::for_rows(db, select, rows).await?.iter())
        .map(|row| Ok((row.col("likeness")?, (row.col("player")?, row.col("number")?))))
        .collect()
}

pub async fn insert_originals(db: &mut Db, contest: &str, originals: Originals) -> Result {
    let rows = (originals.into_iter())
        .map(|(fingerprint, (player, number))| row![contest, fingerprint, player, number]);
    let insert = "INSERT INTO originals (contest, likeness, player, number) {values}
        ON CONFLICT DO NOTHING";
    sql::for_rows(db, insert, rows.collect()).await.map(drop)
}
