//! START: which game to begin, and from where.

use super::PositionArgs;
use crate::error::{Error, Result};
use playproof_api::{Catalogs, read_seed};
use playproof_engine::{AnySession, GameInfo, Seed, Start};

#[derive(clap::Args)]
pub struct GameArgs {
    /// The game; `games` lists them
    #[arg(required = true)]
    game: Option<String>,

    /// The mode [default: the game's first]
    #[arg(long, value_name = "M")]
    mode: Option<String>,

    /// The version of the rules [default: the highest]
    #[arg(long, value_name = "N")]
    rules: Option<u16>,
}

impl GameArgs {
    /// The game, and the name of its mode.
    pub fn find<'a>(&self, catalogs: &'a Catalogs) -> Result<(&'a GameInfo, &'static str)> {
        let game = self.game.as_deref().unwrap_or_default();
        let info = catalogs.games.info(game, self.rules).map_err(Error::usage)?;
        Ok((info, info.modes[info.mode(self.mode.as_deref()).map_err(Error::usage)?]))
    }
}

#[derive(clap::Args)]
pub struct StartArgs {
    #[command(flatten)]
    game: GameArgs,

    /// Any text, or 32 hex digits [default: one is drawn and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,

    #[command(flatten)]
    pub position: PositionArgs,
}

impl StartArgs {
    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub fn start(&self, catalogs: &Catalogs) -> Result<Box<dyn AnySession>> {
        let seed = self.seed.as_deref().map_or_else(draw_seed, read_seed);
        let (info, mode) = self.game.find(catalogs)?;
        let mut start = Start::new(info.game, seed);
        (start.rules, start.mode) = (Some(info.rules), Some(mode.into()));
        start.position = self.position.read(catalogs, info, Some(mode))?;
        catalogs.games.start(&start).map_err(Error::wrong)
    }
}

pub fn draw_seed() -> Seed {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    Seed::from_bytes(bytes)
}
