//! What the server will not search: the games that are being played in its contests.

use super::Service;
use crate::{
    error::{Error, Result},
    rules::board_hash,
    store::{self, Db, contests},
};
use playproof_engine::Replay;

pub const IN_PLAY: &str =
    "this game is being played in a contest; the server searches it only after the close";

/// Whether a replay, whose first position is `start`, has the seed or the first position of a
/// running contest, or starts where a live attempt stands.
pub async fn is_in_play(db: &mut Db, replay: &Replay, start: &str) -> Result<bool> {
    let now = store::now(db).await?;
    Ok(contests::is_in_play(db, &board_hash(replay.game(), start), now).await?
        || contests::runs_on_seed(db, replay.game(), replay.seed(), now).await?)
}

impl Service {
    /// A replay that is valid, and not [in play](is_in_play).
    pub(super) async fn check_searchable(&self, replay: Vec<u8>) -> Result<Replay> {
        let replay = self.verify(replay).await??.into_replay();
        let (catalogs, game) = (self.catalogs.clone(), replay.clone());
        let deal = move || catalogs.games.resume(&game).map(|session| session.start());
        let start =
            self.verifying.run(replay.as_bytes().len(), deal).await?.map_err(Error::invalid)?;
        if is_in_play(&mut *self.store.read().await?, &replay, &start).await? {
            return Err(Error::conflict(IN_PLAY));
        }
        Ok(replay)
    }

    /// `position` is as the game prints it.
    pub(super) async fn check_hintable(&self, game: &str, position: &str) -> Result {
        let mut db = self.store.read().await?;
        let now = store::now(&mut db).await?;
        if contests::is_in_play(&mut db, &board_hash(game, position), now).await? {
            return Err(Error::conflict(
                "this position is being played in a contest; the server gives no hints for it",
            ));
        }
        Ok(())
    }
}
