//! What is kept of the players whom an issuer vouches for, beside their rows in `players`.

use super::{
    Db, players,
    sql::{self, Columns, row},
};
use crate::{
    error::Result,
    rules::{Player, names},
    time::Time,
};

/// The name in a token, and that token's times.
pub struct Claimed {
    pub name: Option<String>,
    pub issued: Option<Time>,
    pub expires: Time,
}

/// The player, and the last claim that named them.
pub async fn get(db: &mut Db, token_hash: &str) -> Result<Option<(Player, Claimed)>> {
    let select = "SELECT p.id, p.name, p.blocked, a.claimed, a.issued, a.expires
        FROM players p CROSS JOIN accounts a WHERE p.token_hash = $1 AND a.player = p.id";
    let Some(row) = sql::first(db, select, row![token_hash]).await? else { return Ok(None) };
    let claimed = Claimed {
        name: row.maybe("claimed")?,
        issued: row.maybe("issued")?,
        expires: row.col("expires")?,
    };
    Ok(Some((players::read(&row)?, claimed)))
}

pub async fn exists(db: &mut Db, player: &str) -> Result<bool> {
    let select = "SELECT player FROM accounts WHERE player = $1";
    Ok(sql::first(db, select, row![player]).await?.is_some())
}

pub async fn insert(db: &mut Db, player: &Player, token_hash: &str, claimed: &Claimed) -> Result {
    let Player { id, name, blocked } = player;
    // No name folds to this, so an account takes none away from anyone.
    let unique = format!("\n\n{id}");
    let insert =
        "INSERT INTO players (id, name, folded, token_hash, blocked) VALUES ($1, $2, $3, $4, $5)";
    sql::run(db, insert, row![id, name, unique, token_hash, *blocked]).await?;
    let insert = "INSERT INTO accounts (player, folded, claimed, issued, expires) VALUES ($1, $2, $3, $4, $5)";
    let values = row![id, names::fold(name), claimed.name.clone(), claimed.issued, claimed.expires];
    sql::run(db, insert, values).await.map(drop)
}

pub async fn set_claimed(db: &mut Db, player: &str, claimed: &Claimed) -> Result {
    let update = "UPDATE accounts SET claimed = $2, issued = $3, expires = $4 WHERE player = $1";
    sql::run(db, update, row![player, claimed.name.clone(), claimed.issued, claimed.expires])
        .await
        .map(drop)
}

/// False if the player is no account.
pub(super) async fn rename(db: &mut Db, player: &str, name: &str) -> Result<bool> {
    let update = "UPDATE accounts SET folded = $2 WHERE player = $1";
    if sql::run(db, update, row![player, names::fold(name)]).await? == 0 {
        return Ok(false);
    }
    sql::run(db, "UPDATE players SET name = $2 WHERE id = $1", row![player, name])
        .await
        .map(|_| true)
}
