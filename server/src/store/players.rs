//! Players, by id, name and token.

use super::{
    Db,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::Result,
    rules::{Player, names},
};

pub(super) fn read(row: &Row) -> Result<Player> {
    Ok(Player { id: row.col("id")?, name: row.col("name")?, blocked: row.col("blocked")? })
}

async fn by(db: &mut Db, column: &'static str, value: &str) -> Result<Option<Player>> {
    let select = format!("SELECT id, name, blocked FROM players WHERE {column} = $1");
    sql::first(db, &select, row![value]).await?.as_ref().map(read).transpose()
}

pub async fn by_id(db: &mut Db, id: &str) -> Result<Option<Player>> {
    by(db, "id", id).await
}

pub async fn by_token(db: &mut Db, token_hash: &str) -> Result<Option<Player>> {
    by(db, "token_hash", token_hash).await
}

/// Finds a name in any case or form.
pub async fn by_name(db: &mut Db, name: &str) -> Result<Option<Player>> {
    let Ok(name) = names::player(name) else { return Ok(None) };
    by(db, "folded", &names::fold(&name)).await
}

/// False if the name is taken.
pub async fn insert(db: &mut Db, player: &Player, token_hash: &str) -> Result<bool> {
    let Player { id, name, blocked } = player;
    let insert = "INSERT INTO players (id, name, folded, token_hash, blocked)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (folded) DO NOTHING";
    Ok(sql::run(db, insert, row![id, name, names::fold(name), token_hash, *blocked]).await? == 1)
}

pub async fn update(db: &mut Db, Player { id, name, blocked }: &Player) -> Result {
    let update = "UPDATE players SET name = $2, folded = $3, blocked = $4 WHERE id = $1";
    sql::run(db, update, row![id, name, names::fold(name), *blocked]).await.map(drop)
}

pub async fn set_token(db: &mut Db, id: &str, token_hash: &str) -> Result {
    let update = "UPDATE players SET token_hash = $2 WHERE id = $1";
    sql::run(db, update, row![id, token_hash]).await.map(drop)
}

/// The contests that a player has taken part in.
pub async fn contests(db: &mut Db, id: &str) -> Result<Vec<String>> {
    let select = "SELECT contest FROM results WHERE player = $1
        UNION SELECT contest FROM attempts WHERE player = $1
        UNION SELECT contest FROM codes WHERE player = $1 ORDER BY contest";
    sql::all(db, select, row![id]).await?.iter().map(|row| row.col("contest")).collect()
}
