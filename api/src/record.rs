//! A replay that was made here.

use crate::{Catalogs, Error, Result};
use playproof_engine::{AnySession, JsonReplay, Replay};
use playproof_verifier::Verified;
use serde::Serialize;

/// A valid replay: its verdict and its share code.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Recording {
    /// The verdict.
    #[serde(flatten)]
    pub verified: Verified,
    /// The share code.
    pub code: String,
}

impl From<Verified> for Recording {
    fn from(verified: Verified) -> Self {
        Self { code: verified.replay().to_code(), verified }
    }
}

impl Catalogs {
    /// A session's game so far, under a player's name. An empty name is none.
    ///
    /// # Errors
    /// If the name is too long, or the game does not verify.
    pub fn record(&self, session: &dyn AnySession, player: &str) -> Result<Recording> {
        self.check(session.replay_by(player).map_err(Error::request)?)
    }

    /// Verifies a new replay as anyone else would, so that no score is shown on trust.
    ///
    /// # Errors
    /// If it does not verify.
    pub fn check(&self, replay: Replay) -> Result<Recording> {
        self.verifier.verify(replay).map(Recording::from).map_err(Error::Unrepeatable)
    }

    /// A valid replay in its JSON form.
    ///
    /// # Errors
    /// If its game is not one of these.
    pub fn to_json(&self, verified: &Verified) -> Result<JsonReplay> {
        let replay = verified.replay();
        Ok(JsonReplay::of(replay, self.games.resume(replay)?.inputs()))
    }
}
