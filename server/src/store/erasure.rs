//! Taking a player out of the tables, and out of SQLite's files.

use super::{
    Db, Store,
    settings::Setting,
    sql::{self, Columns, row},
};
use crate::{error::Result, random, time::Time};

/// Locks all that can take a player's write. Each such write looks its player up under one of these
/// locks, so it either is seen from here on, or finds the player gone.
pub async fn lock_all(db: &mut Db) -> Result {
    if db.dialect.one_writer {
        return Ok(());
    }
    sql::all(db, "SELECT id FROM series FOR UPDATE", row![]).await?;
    sql::all(db, "SELECT id FROM contests WHERE closed IS NULL FOR UPDATE", row![]).await.map(drop)
}

/// The player's names on rosters, at their issuer, and before each renaming.
pub async fn other_names(db: &mut Db, player: &str) -> Result<Vec<String>> {
    let select = "SELECT label AS name FROM codes WHERE player = $1 AND label IS NOT NULL
        UNION SELECT claimed FROM accounts WHERE player = $1 AND claimed IS NOT NULL
        UNION SELECT name FROM former_names WHERE player = $1";
    sql::all(db, select, row![player]).await?.iter().map(|row| row.col("name")).collect()
}

/// The rounds that have a reason in their log, of each series in which the player has a code, a
/// result or an attempt.
pub async fn rounds_with_reasons(db: &mut Db, player: &str) -> Result<Vec<String>> {
    let select = r#"SELECT DISTINCT c.id FROM contests c CROSS JOIN mends m WHERE c.series IN (
            SELECT substr(contest, 8) FROM codes WHERE player = $1 AND contest LIKE 'series/%'
            UNION SELECT series FROM contests WHERE id IN (
                SELECT contest FROM results WHERE player = $1
                UNION SELECT contest FROM attempts WHERE player = $1))
        AND m.contest = c.id AND m.body LIKE '%"reason":%'"#;
    sql::all(db, select, row![player]).await?.iter().map(|row| row.col("id")).collect()
}

/// The share codes of a player's results in a contest.
pub async fn replays(db: &mut Db, contest: &str, player: &str) -> Result<Vec<String>> {
    let select = "SELECT replay FROM results WHERE player = $2 AND contest = $1";
    sql::all(db, select, row![contest, player]).await?.iter().map(|row| row.col("replay")).collect()
}

/// Forgets that a line of play was first this player's.
pub async fn forget_original(
    db: &mut Db,
    contest: &str,
    fingerprint: &str,
    player: &str,
) -> Result {
    let delete = "DELETE FROM originals WHERE contest = $1 AND likeness = $2 AND player = $3";
    sql::run(db, delete, row![contest, fingerprint, player]).await.map(drop)
}

/// Deletes everyone's jobs that hold this share code.
pub async fn forget_jobs(db: &mut Db, replay: &str) -> Result {
    let delete = "DELETE FROM jobs WHERE replace(task, $1, '') <> task";
    sql::run(db, delete, row![replay]).await.map(drop)
}

/// Leaves of a player's results in a contest only what is in its chain.
pub async fn strip_results(db: &mut Db, contest: &str, player: &str) -> Result {
    for statement in [
        "DELETE FROM reviews WHERE contest = $1
            AND number IN (SELECT number FROM results WHERE player = $2 AND contest = $1)",
        "UPDATE results SET replay = '', copy_of = NULL, too_close = NULL, solver_score = NULL
            WHERE player = $2 AND contest = $1",
    ] {
        sql::run(db, statement, row![contest, player]).await?;
    }
    Ok(())
}

/// Deletes all else. Their entry codes stay used.
pub async fn forget(db: &mut Db, player: &str, now: Time) -> Result {
    let note = "INSERT INTO erased_accounts (token_hash, erased, blocked)
        SELECT p.token_hash, $2, p.blocked FROM players p CROSS JOIN accounts a
        WHERE p.id = $1 AND a.player = p.id
        ON CONFLICT (token_hash) DO UPDATE SET erased = excluded.erased, blocked = excluded.blocked";
    sql::run(db, note, row![player, now]).await?;
    for statement in [
        "DELETE FROM players WHERE id = $1",
        "DELETE FROM accounts WHERE player = $1",
        "DELETE FROM former_names WHERE player = $1",
        "DELETE FROM attempts WHERE player = $1",
        "DELETE FROM jobs WHERE player = $1",
        "DELETE FROM answers WHERE player = $1",
        "UPDATE codes SET label = NULL, nonce = NULL WHERE player = $1",
    ] {
        sql::run(db, statement, row![player]).await?;
    }
    Ok(())
}

/// When an account was last erased, and whether it was blocked then.
pub async fn erased_account(db: &mut Db, token_hash: &str) -> Result<Option<(Time, bool)>> {
    let select = "SELECT erased, blocked FROM erased_accounts WHERE token_hash = $1";
    let found = sql::first(db, select, row![token_hash]).await?;
    found.map(|row| Ok((row.col("erased")?, row.col("blocked")?))).transpose()
}

/// When the account of this player was last erased, before they were made.
pub async fn last_erased(db: &mut Db, player: &str) -> Result<Option<Time>> {
    let select = "SELECT e.erased FROM players p CROSS JOIN erased_accounts e
        WHERE p.id = $1 AND e.token_hash = p.token_hash";
    sql::first(db, select, row![player]).await?.map(|row| row.col("erased")).transpose()
}

/// Notes, in the transaction that erases something, that SQLite's files may still hold it.
pub async fn mark_unscrubbed(db: &mut Db) -> Result {
    if db.dialect.one_writer { Setting::Unscrubbed.set(db, &random::id()).await } else { Ok(()) }
}

/// How far a scrub has come.
pub enum Scrubbed {
    Wholly,
    /// The write-ahead log is empty, but the file was too large to be written anew.
    LogOnly,
    /// A reader still holds the log.
    NotYet,
}

impl Store {
    /// Rids SQLite's files of what has been deleted.
    ///
    /// A deleted row is overwritten at once, but the log has its old pages, and a page that was split
    /// may have a copy in its unused part. Only writing the file anew reaches those. That holds up all
    /// writes, so it is left undone if the file has more than `most_bytes`.
    pub async fn scrub(&self, most_bytes: u64) -> Result<Scrubbed> {
        let mut db = self.address.connect().await?;
        let size =
            "SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size";
        let fits = sql::one(&mut db, size, row![]).await?.col::<u64>("bytes")? <= most_bytes;
        if fits {
            sql::script(&mut db, "PRAGMA temp_store = FILE; VACUUM").await?;
        }
        // Writers wait for as long as this waits for readers, and an export may read for a minute.
        sql::script(&mut db, "PRAGMA busy_timeout = 2000").await?;
        let emptied = sql::one(&mut db, "PRAGMA wal_checkpoint(TRUNCATE)", row![]).await?;
        db.close().await;
        Ok(match (emptied.col::<bool>("busy")?, fits) {
            (true, _) => Scrubbed::NotYet,
            (false, true) => Scrubbed::Wholly,
            (false, false) => Scrubbed::LogOnly,
        })
    }
}
