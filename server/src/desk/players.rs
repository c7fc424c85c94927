//! Who is who.

use super::Desk;
use crate::{
    error::{Error, Kind, Result},
    random,
    rules::{Player, names},
    store::players,
};
use playproof_engine::text::quote;

/// Whoever sent a request.
pub enum Caller {
    Anyone,
    Player(Player),
    Organiser,
}

/// Refuses a token that is nobody's, or a blocked player's.
pub(super) fn admit(holder: Option<&Player>) -> Result<&Player> {
    match holder {
        None => Err(Error::new(Kind::Unidentified, "no player has this token")),
        Some(Player { blocked: true, .. }) => {
            Err(Error::forbidden("the organiser has blocked you"))
        }
        Some(player) => Ok(player),
    }
}

pub(super) fn name_taken(name: &str) -> Error {
    Error::conflict(format!("the name {} is taken; choose another", quote(name)))
}

impl Desk {
    /// Makes a player, and gives their token, which is never shown again.
    pub async fn register(&self, name: &str) -> Result<(Player, String)> {
        let player = Player { id: random::id(), name: names::player(name)?, blocked: false };
        let token = random::token();
        let registered = self.writer.run(|db| {
            Box::pin(async move {
                match players::insert(db, &player, &random::token_hash(&token)).await? {
                    true => Ok((player, token)),
                    false => Err(name_taken(&player.name)),
                }
            })
        });
        registered.await
    }

    pub fn is_organiser(&self, token: &str) -> bool {
        // These hashes are compared in constant time.
        blake3::hash(token.as_bytes()) == self.organiser
    }

    /// The player who may play with a token.
    pub async fn player(&self, token: &str) -> Result<Player> {
        let mut db = self.store.read().await?;
        admit(players::by_token(&mut db, &random::token_hash(token)).await?.as_ref()).cloned()
    }

    /// Whose a token is, blocked or not.
    pub async fn caller(&self, token: Option<&str>) -> Result<Caller> {
        let Some(token) = token else { return Ok(Caller::Anyone) };
        if self.is_organiser(token) {
            return Ok(Caller::Organiser);
        }
        let mut db = self.store.read().await?;
        let holder = players::by_token(&mut db, &random::token_hash(token)).await?;
        Ok(holder.map_or(Caller::Anyone, Caller::Player))
    }

    /// The player with this id, or else this name. Ids come first: a name can be made to look like one.
    pub async fn find_player(&self, text: &str) -> Result<Player> {
        let missing = || Error::not_found(format!("no player {}", quote(text)));
        let text = names::player(text).map_err(|_| missing())?;
        let mut db = self.store.read().await?;
        match players::by_id(&mut db, &text).await? {
            Some(player) => Ok(player),
            None => players::by_name(&mut db, &text).await?.ok_or_else(missing),
        }
    }
}
