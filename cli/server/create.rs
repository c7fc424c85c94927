//! `contest create`

use super::{codes::EntryArgs, remote::Remote};
use crate::{
    args::PositionArgs,
    error::{Error, Result},
    io::Output,
};
use playproof_api::Catalogs;
use serde::Serialize;
use serde_json::{Value, json};

pub const KINDS: [&str; 2] = ["open", "sealed"];

/// Make a contest
#[derive(clap::Args)]
#[group(id = "create")]
pub struct Args {
    /// What players see it called
    #[arg(long)]
    name: String,

    /// Of `a` to `z`, digits and `-` [default: drawn]
    #[arg(long)]
    id: Option<String>,

    /// The game's id
    #[arg(long)]
    game: String,

    /// Open: players know the seed and submit replays. Sealed: the server holds seed and clock
    #[arg(long, value_parser = KINDS)]
    kind: String,

    /// When it opens, as in 2031-05-17T18:00:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    opens: Option<String>,

    /// When it closes [default: never]
    #[arg(long, value_name = "TIME")]
    closes: Option<String>,

    #[command(flatten)]
    entry: EntryArgs,

    #[command(flatten)]
    play: PlayArgs,
}

/// How a contest is played.
#[derive(clap::Args, Serialize)]
pub struct PlayArgs {
    /// The mode [default: the game's first]
    #[arg(long)]
    mode: Option<String>,

    /// The rules version [default: the highest]
    #[arg(long, value_name = "N")]
    rules: Option<u16>,

    #[command(flatten)]
    #[serde(skip)]
    level: PositionArgs,

    /// Open: the seed [default: drawn]
    #[arg(long)]
    seed: Option<String>,

    /// Open: take every finished game, or only one that was won [default: score]
    #[arg(long, value_parser = ["score", "win"])]
    goal: Option<String>,

    /// Open: let the server give hints and reviews for this start while it runs
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hints: bool,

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
    pub fn run(self, catalogs: &Catalogs, server: &Remote, out: &mut Output) -> Result {
        let mut options = self.play.options(catalogs, &self.game)?;
        options["id"] = json!(self.id);
        options["name"] = json!(self.name);
        options["game"] = json!(self.game);
        options["kind"] = json!(self.kind);
        options["opens"] = json!(self.opens);
        options["closes"] = json!(self.closes);
        self.entry.create(server, "/contests", options, out)
    }
}

impl PlayArgs {
    /// As the server takes them, for a contest of this game.
    pub fn options(&self, catalogs: &Catalogs, game: &str) -> Result<Value> {
        let mode = self.mode.as_deref();
        let known = catalogs.games.info(game, self.rules).and_then(|it| it.mode(mode).map(|_| it));
        let mut options = json!(self);
        options["position"] = json!(match known {
            Ok(game) => self.level.read(catalogs, game, mode)?,
            Err(unknown) if self.level.board.is_some() => return Err(Error::usage(unknown)),
            // The server may have games that this program has not.
            Err(_) => self.level.text()?,
        });
        Ok(options)
    }
}
