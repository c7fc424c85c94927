//! What is said of a whole game.

use super::{BOLD, count};
use crate::{args::Save, error::Result, io::Output};
use playproof_api::{Catalogs, Recording};
use playproof_engine::AnySession;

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

/// Writes a replay, if there is a place for it. The share code is shown first, so that the game
/// outlives a failed write.
pub fn deliver(
    catalogs: &Catalogs,
    game: &Recording,
    save: Option<&Save>,
    out: &mut Output,
) -> Result {
    if !out.is_json() {
        writeln!(out, "Share code: {}", game.code);
    }
    let Some(save) = save else { return Ok(()) };
    save.write(catalogs, &game.verified)?;
    if !out.is_json() && !save.destination.is_stdout() {
        writeln!(out, "Saved to {}", save.destination.name());
    }
    Ok(())
}
