//! What is said of a whole game.

use super::{BOLD, count};
use crate::{
    App,
    args::Save,
    error::{Error, Result},
    io::Output,
};
use playproof_engine::{AnySession, Replay};
use playproof_verifier::Verified;
use serde::Serialize;

/// Which game this is: all that it takes to start it again.
pub fn heading(out: &mut Output, session: &dyn AnySession) {
    let info = session.info();
    let game = out.paint(BOLD, info.game);
    writeln!(out, "{game}, mode {}, rules {}, seed {}", session.mode(), info.rules, session.seed());
}

/// The score, how the game stands, and its tallies.
pub fn results(out: &mut Output, session: &dyn AnySession) {
    let standing = match (session.is_over(), session.won()) {
        (false, _) => "not finished",
        (true, None) => "finished",
        (true, Some(true)) => "won",
        (true, Some(false)) => "lost",
    };
    let score = out.paint(BOLD, format_args!("Score {}", session.score()));
    writeln!(out, "{score} after {}, {standing}", count(session.cursor(), "input"));
    let tallies = session.tallies();
    let width = tallies.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, figure) in tallies.iter() {
        writeln!(out, "  {:width$}  {figure}", name.replace('_', " "));
    }
}

/// A replay that a command has made: its verdict and its share code.
#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    pub verified: Verified,
    code: String,
}

impl Summary {
    pub fn of(verified: Verified) -> Self {
        Self { code: verified.replay().to_code(), verified }
    }

    /// Verifies a new replay as anyone else would, so that no score is shown on trust.
    pub fn check(app: &App, replay: Replay) -> Result<Self> {
        app.verifier.verify(replay).map(Self::of).map_err(|invalid| {
            Error::wrong(format!("the game's own replay is invalid, which is a bug: {invalid}"))
        })
    }

    /// Writes the replay, if there is a place for it. The share code is shown first, so that the
    /// game outlives a failed write.
    pub fn deliver(&self, app: &App, save: Option<&Save>, out: &mut Output) -> Result {
        if !out.is_json() {
            writeln!(out, "Share code: {}", self.code);
        }
        let Some(save) = save else { return Ok(()) };
        save.write(app, &self.verified)?;
        if !out.is_json() && !save.destination.is_stdout() {
            writeln!(out, "Saved to {}", save.destination.name());
        }
        Ok(())
    }
}
