//! Who is who.

use super::{Once, Service};
use crate::{
    error::{Error, ErrorKind, Result},
    random,
    rules::{Player, names},
    store::{Db, contests::Viewer, players},
};
use playproof_engine::text::quote;

/// Whoever sent a request.
pub enum Caller {
    Anyone,
    Player(Player),
    Organiser,
}

impl Caller {
    pub(super) fn viewer(&self) -> Viewer<'_> {
        let player = if let Self::Player(player) = self { &*player.id } else { "" };
        Viewer { is_organiser: matches!(self, Self::Organiser), player }
    }
}

fn unknown_token() -> Error {
    Error::new(ErrorKind::Unidentified, "no player has this token")
}

/// Refuses a token that is nobody's, or a blocked player's.
pub(super) fn admit(holder: Option<&Player>) -> Result<&Player> {
    match holder {
        None => Err(unknown_token()),
        Some(Player { blocked: true, .. }) => {
            Err(Error::forbidden("the organiser has blocked you"))
        }
        Some(player) => Ok(player),
    }
}

/// Refuses a player who has been erased since their token was read.
pub(super) async fn check_exists(db: &mut Db, id: &str) -> Result {
    players::by_id(db, id).await?.map(drop).ok_or_else(unknown_token)
}

pub(super) fn name_taken(name: &str) -> Error {
    Error::conflict(format!("the name {} is taken; choose another", quote(name)))
}

impl Service {
    /// Makes a player, and gives their token, which is never shown again.
    pub async fn register(&self, name: &str, once: Once<(Player, String)>) -> Result<String> {
        if !self.admission.is_open {
            return Err(Error::forbidden("registration is closed: sign in through the game"));
        }
        let player = Player { id: random::id(), name: names::player(name)?, blocked: false };
        let token = random::token();
        let registered = self.create_once(None, once.naming(&player.id), |db| {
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
        admit(self.holder(token).await?.as_ref()).cloned()
    }

    async fn holder(&self, token: &str) -> Result<Option<Player>> {
        if let Some(account) = self.account(token).await? {
            return Ok(Some(account.player));
        }
        players::by_token(&mut *self.store.read().await?, &random::token_hash(token)).await
    }

    /// Whose a token is, blocked or not. One that is nobody's is refused, even where none is needed.
    pub async fn caller(&self, token: Option<&str>) -> Result<Caller> {
        let Some(token) = token else { return Ok(Caller::Anyone) };
        if self.is_organiser(token) {
            return Ok(Caller::Organiser);
        }
        self.holder(token).await?.map(Caller::Player).ok_or_else(unknown_token)
    }

    /// A page of all players, or of the blocked, in the order of their ids.
    pub async fn players(
        &self,
        only_blocked: bool,
        after: Option<&str>,
        limit: u32,
    ) -> Result<Vec<Player>> {
        let after = match after {
            Some(id) => self.find_player(id).await?.id,
            None => String::new(),
        };
        players::list(&mut *self.store.read().await?, only_blocked, &after, limit).await
    }

    /// The player with this id, or else this name.
    pub async fn find_player(&self, text: &str) -> Result<Player> {
        let missing = || Error::not_found(format!("no player {}", quote(text)));
        let text = names::player(text).map_err(|_| missing())?;
        players::find(&mut *self.store.read().await?, &text).await?.ok_or_else(missing)
    }
}
