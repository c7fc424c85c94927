//! `contest create`

use super::remote::{self, Remote};
use crate::{
    App,
    error::{Error, Result},
    io::{self, Output},
};
use playproof_engine::{Seed, Start, StartError};
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

/// Make a contest
#[derive(clap::Args, Serialize)]
#[group(id = "create")]
pub struct Args {
    /// What players see it called
    #[arg(long)]
    name: String,

    /// The game's id
    #[arg(long)]
    game: String,

    /// Open: players know the seed and submit replays. Sealed: the server holds seed and clock
    #[arg(long, value_parser = ["open", "sealed"])]
    kind: String,

    /// The mode [default: the game's first]
    #[arg(long)]
    mode: Option<String>,

    /// The rules version [default: the highest]
    #[arg(long, value_name = "N")]
    rules: Option<u16>,

    /// A made level that every game starts from
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,

    /// The same, from a file
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    #[serde(skip)]
    position_file: Option<PathBuf>,

    /// When it opens, as in 2031-05-17T18:00:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    opens: Option<String>,

    /// When it closes [default: never]
    #[arg(long, value_name = "TIME")]
    closes: Option<String>,

    /// Make this many entry codes, and let only their holders play
    #[arg(long, value_name = "N")]
    entrants: Option<u32>,

    /// Open: the seed [default: drawn]
    #[arg(long)]
    seed: Option<String>,

    /// Sealed: a seed for each attempt, or one for all [default: private]
    #[arg(long, value_parser = ["private", "shared"])]
    seeds: Option<String>,

    /// Sealed: each player's attempts [default: 1]
    #[arg(long, value_name = "N")]
    attempts: Option<u32>,

    /// Sealed: count a player's best attempt, or add them all [default: best]
    #[arg(long, value_parser = ["best", "sum"])]
    ranking: Option<String>,

    /// Sealed: the milliseconds that a move of a timed game is forgiven [default: 500]
    #[arg(long, value_name = "MS")]
    lag: Option<u32>,
}

impl Args {
    pub fn run(mut self, app: &App, server: &Remote, out: &mut Output) -> Result {
        let mut source = "--position".to_owned();
        if let Some(path) = &self.position_file {
            (source, self.position) = (io::name_of(path), Some(io::read_text(path)?));
        }
        let mut start = Start::new(&self.game, Seed::from_bytes([0; 16]));
        (start.rules, start.mode, start.position) =
            (self.rules, self.mode.clone(), self.position.clone());
        // Any other fault is for the server to find: it may have games that this program has not.
        if let Err(StartError::Position(error)) = app.games.start(&start) {
            return Err(Error::in_text(&source, &error));
        }
        remote::show(out, &server.post("/contests", &json!(self))?);
        Ok(())
    }
}
