//! Players, by id, name and token.

use super::{
    Db, accounts,
    sql::{self, Columns, Row, row},
};
use crate::{
    error::{Error, Result},
    rules::{Player, names},
};
use playproof_engine::text::quote;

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

/// The player with this id, or else this name. Ids come first: a name can be made to look like one.
pub async fn find(db: &mut Db, text: &str) -> Result<Option<Player>> {
    if let Some(player) = by_id(db, text).await? {
        return Ok(Some(player));
    }
    let mut holders = by_name(db, text).await?;
    if holders.len() > 1 {
        return Err(Error::conflict(format!(
            "several players are named {}; give an id",
            quote(text)
        )));
    }
    Ok(holders.pop())
}

/// Two of the players, registered or accounts, who have a name in any case or form.
async fn by_name(db: &mut Db, name: &str) -> Result<Vec<Player>> {
    let select = "SELECT id, name, blocked FROM players
        WHERE folded = COALESCE((SELECT v.folded FROM players v WHERE v.folded = $2), $1)
        UNION ALL SELECT p.id, p.name, p.blocked FROM accounts a CROSS JOIN players p
        WHERE a.folded = $1 AND p.id = a.player LIMIT 2";
    sql::all(db, select, row![names::fold(name), verbatim(name)]).await?.iter().map(read).collect()
}

/// What stands for the folded form of a name that was let in beside one which it now folds to. No
/// folded name has a line break.
fn verbatim(name: &str) -> String {
    format!("\n{name}")
}

/// Folds a stored name again. If it then is another player's, it is found only as it is written.
pub async fn fold_again(db: &mut Db, Player { id, name, .. }: &Player) -> Result {
    let folded = names::fold(name);
    let folded = match by(db, "folded", &folded).await? {
        Some(holder) if holder.id == *id => return Ok(()),
        Some(_) => verbatim(name),
        None => folded,
    };
    sql::run(db, "UPDATE players SET folded = $2 WHERE id = $1", row![id, folded]).await.map(drop)
}

pub async fn list(db: &mut Db, only_blocked: bool, after: &str, limit: u32) -> Result<Vec<Player>> {
    let select = "SELECT id, name, blocked FROM players WHERE blocked >= $1 AND id > $2 ORDER BY id LIMIT $3";
    sql::all(db, select, row![only_blocked, after, limit]).await?.iter().map(read).collect()
}

/// False if the name is taken.
pub async fn insert(db: &mut Db, player: &Player, token_hash: &str) -> Result<bool> {
    let Player { id, name, blocked } = player;
    let insert = "INSERT INTO players (id, name, folded, token_hash, blocked)
        VALUES ($1, $2, $3, $4, $5) ON CONFLICT (folded) DO NOTHING";
    Ok(sql::run(db, insert, row![id, name, names::fold(name), token_hash, *blocked]).await? == 1)
}

/// False if the name is another player's.
pub async fn rename(db: &mut Db, id: &str, name: &str) -> Result<bool> {
    let remember =
        "INSERT INTO former_names (player, name) SELECT id, name FROM players WHERE id = $1
        ON CONFLICT DO NOTHING";
    sql::run(db, remember, row![id]).await?;
    if accounts::rename(db, id, name).await? {
        return Ok(true);
    }
    let update = "UPDATE players SET name = $2, folded = $3
        WHERE id = $1 AND NOT EXISTS (SELECT id FROM players WHERE folded = $3 AND id <> $1)";
    Ok(sql::run(db, update, row![id, name, names::fold(name)]).await? == 1)
}

pub async fn set_blocked(db: &mut Db, id: &str, blocked: bool) -> Result {
    sql::run(db, "UPDATE players SET blocked = $2 WHERE id = $1", row![id, blocked]).await.map(drop)
}

pub async fn set_token(db: &mut Db, id: &str, token_hash: &str) -> Result {
    let update = "UPDATE players SET token_hash = $2 WHERE id = $1";
    sql::run(db, update, row![id, token_hash]).await.map(drop)
}

/// The contests that a player has taken part in.
pub async fn contests(db: &mut Db, id: &str) -> Result<Vec<String>> {
    let select = "SELECT contest FROM results WHERE player = $1
        UNION SELECT contest FROM attempts WHERE player = $1
        UNION SELECT contest FROM codes WHERE player = $1 AND contest NOT LIKE 'series/%'
        ORDER BY contest";
    sql::all(db, select, row![id]).await?.iter().map(|row| row.col("contest")).collect()
}
