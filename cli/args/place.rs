//! PLACE: a new game, or a point in a replay.

use super::{INDEX_HELP, StartArgs, Unverified, positive, resume};
use crate::{
    error::{Error, Result},
    view::count,
};
use playproof_api::Catalogs;
use playproof_engine::{AnySession, Claim};
use std::path::{Path, PathBuf};

const START: [&str; 7] = ["game", "mode", "rules", "seed", "position", "position_file", "board"];

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("from")))]
pub struct PlaceArgs {
    #[command(flatten)]
    start: StartArgs,

    /// Go on from a replay: a file, `-` for standard input, or a share code or link
    #[arg(long, value_name = "REPLAY", conflicts_with_all = START)]
    from: Option<PathBuf>,

    #[arg(long, value_name = "N", requires = "from", conflicts_with_all = START)]
    #[arg(value_parser = positive::<usize>, help = INDEX_HELP)]
    index: Option<usize>,

    /// Go on after this many of its inputs [default: all]
    #[arg(long, value_name = "N", requires = "from", conflicts_with_all = START)]
    at: Option<usize>,
}

/// A game to go on with.
pub struct Opened {
    pub session: Box<dyn AnySession>,
    /// The name in the replay that it comes from.
    pub player: Option<String>,
    /// That replay, unless `--at` has left some of its inputs out.
    pub resumed: Option<Claim>,
}

impl PlaceArgs {
    /// Whether the seed is drawn, so that the user only knows it if it is shown.
    pub fn draws_seed(&self) -> bool {
        self.from.is_none() && !self.start.has_seed()
    }

    /// The file that the game is read from.
    pub fn file(&self) -> Option<&Path> {
        self.from.as_deref().or(self.start.position.file())
    }

    pub fn open(&self, catalogs: &Catalogs) -> Result<Opened> {
        let Some(from) = &self.from else {
            return Ok(Opened {
                session: self.start.start(catalogs)?,
                player: None,
                resumed: None,
            });
        };
        let claim = Unverified::read(catalogs, from, self.index)?;
        let verified = claim.verify(catalogs)?;
        let mut session = resume(catalogs, &verified)?;
        let at = self.at.unwrap_or(session.cursor());
        if at > session.cursor() {
            let (name, inputs) = (claim.name, count(session.cursor(), "input"));
            return Err(Error::usage(format!("`--at {at}` is past the end: {name} has {inputs}")));
        }
        let resumed =
            catalogs.verifier.read_bytes(&claim.bytes).ok().filter(|_| at == session.cursor());
        session.seek(at);
        Ok(Opened { session, player: verified.replay().player().map(str::to_owned), resumed })
    }
}
