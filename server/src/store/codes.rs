//! Entry codes. A code's hash is kept, and a nonce from which only the signing key gives the code.

use super::{
    Db,
    sql::{self, Columns, Row, row},
};
use crate::error::Result;

pub struct NewCode {
    pub hash: String,
    pub nonce: String,
    pub label: Option<String>,
}

/// `before` is how many there are already.
pub async fn insert(db: &mut Db, contest: &str, before: u32, codes: Vec<NewCode>) -> Result {
    let rows = (before + 1..).zip(codes);
    let rows = rows.map(|(number, it)| row![contest, it.hash, number, it.nonce, it.label]);
    let insert = "INSERT INTO codes (contest, code_hash, number, nonce, label) {values}";
    sql::for_rows(db, insert, rows.collect()).await.map(drop)
}

pub struct Code {
    pub label: Option<String>,
    /// Schemas 1 to 3 kept none.
    pub nonce: Option<String>,
    pub used: bool,
    /// The id and the name of whoever used it.
    pub player: Option<(String, String)>,
}

/// In the order of their making.
pub async fn all(db: &mut Db, contest: &str) -> Result<Vec<Code>> {
    let select = "SELECT c.label, c.nonce, c.player, p.name
        FROM codes c LEFT JOIN players p ON p.id = c.player
        WHERE c.contest = $1 ORDER BY c.number, c.code_hash";
    let read = |row: &Row| {
        let id: Option<String> = row.maybe("player")?;
        Ok(Code {
            label: row.maybe("label")?,
            nonce: row.maybe("nonce")?,
            used: id.is_some(),
            player: id.zip(row.maybe("name")?),
        })
    };
    sql::all(db, select, row![contest]).await?.iter().map(read).collect()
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

/// False if there is no such code, or it has been used.
pub async fn delete_unused(db: &mut Db, contest: &str, hash: &str) -> Result<bool> {
    let delete = "DELETE FROM codes WHERE contest = $1 AND code_hash = $2 AND player IS NULL";
    Ok(sql::run(db, delete, row![contest, hash]).await? == 1)
}
