//! START: which game to begin, and from where.

use crate::{
    App,
    error::{Error, Result},
    io,
};
use playproof_engine::{AnySession, GameInfo, Seed, Start, StartError};
use std::path::{Path, PathBuf};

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
    pub fn find<'a>(&self, app: &'a App) -> Result<(&'a GameInfo, &'static str)> {
        let game = self.game.as_deref().unwrap_or_default();
        let info = app.games.info(game, self.rules).map_err(Error::usage)?;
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

    /// Start from this position, and not from a deal
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,

    /// Start from the position in this file, or in standard input for `-`
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    position_file: Option<PathBuf>,
}

impl StartArgs {
    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    pub fn position_file(&self) -> Option<&Path> {
        self.position_file.as_deref()
    }

    pub fn start(&self, app: &App) -> Result<Box<dyn AnySession>> {
        let seed = self.seed.as_deref().map_or_else(draw_seed, |text| Ok(Seed::from_text(text)))?;
        let (info, mode) = self.game.find(app)?;
        let mut start = Start::new(info.game, seed);
        (start.rules, start.mode) = (Some(info.rules), Some(mode.into()));
        start.position = match self.position_file() {
            Some(path) => Some(io::read_text(path)?),
            None => self.position.clone(),
        };
        app.games.start(&start).map_err(|error| match error {
            StartError::Position(error) => Error::in_text(
                &self.position_file().map_or("--position".into(), io::name_of),
                &error,
            ),
            unknown => Error::usage(unknown),
        })
    }
}

pub fn draw_seed() -> Result<Seed> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::usage(format!("cannot draw a seed ({error}): give `--seed`")))?;
    Ok(Seed::from_bytes(bytes))
}
