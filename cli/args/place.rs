//! PLACE: a new game, or a point in a replay.

use super::{Claim, StartArgs, resume};
use crate::{
    App,
    error::{Error, Result},
    view::count,
};
use playproof_engine::AnySession;
use std::path::PathBuf;

const START: [&str; 6] = ["game", "mode", "rules", "seed", "position", "position_file"];

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("from")))]
pub struct PlaceArgs {
    #[command(flatten)]
    start: StartArgs,

    /// Go on from a replay: a file, `-` for standard input, or a share code
    #[arg(long, value_name = "REPLAY", conflicts_with_all = START)]
    from: Option<PathBuf>,

    /// Go on after this many of its inputs [default: all]
    #[arg(long, value_name = "N", requires = "from", conflicts_with_all = START)]
    at: Option<usize>,
}

/// A game to go on with.
pub struct Opened {
    pub session: Box<dyn AnySession>,
    /// The name in the replay that it comes from.
    pub player: Option<String>,
}

impl PlaceArgs {
    /// Whether the seed is drawn, so that the user only knows it if it is shown.
    pub fn draws_seed(&self) -> bool {
        self.from.is_none() && !self.start.has_seed()
    }

    pub fn open(&self, app: &App) -> Result<Opened> {
        let Some(from) = &self.from else {
            return Ok(Opened { session: self.start.start(app)?, player: None });
        };
        let claim = Claim::read(from)?;
        let verified = claim.verify(app)?;
        let mut session = resume(app, &verified)?;
        let at = self.at.unwrap_or(session.cursor());
        if at > session.cursor() {
            let (name, inputs) = (claim.name, count(session.cursor(), "input"));
            return Err(Error::usage(format!("`--at {at}` is past the end: {name} has {inputs}")));
        }
        session.seek(at);
        Ok(Opened { session, player: verified.replay().player().map(str::to_owned) })
    }
}
