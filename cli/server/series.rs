//! `series`

use super::{
    board::{self, Kind},
    codes::EntryArgs,
    connect::OrganiserArgs,
    create::{KINDS, PlayArgs},
    remote::{Remote, escape, text},
    rows,
};
use crate::{
    error::{Error, Result},
    io::{self, Output},
};
use clap::ArgGroup;
use playproof_api::Catalogs;
use playproof_engine::text::quote;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};

/// Make and export series: contests that are the rounds of one table
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    organiser: OrganiserArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    Create(Box<Create>),

    /// List the series
    List,

    /// Let all its rounds go on that are held after a restore. First close those whose secret is out
    Resume {
        /// Its id
        id: String,
    },

    #[command(flatten)]
    Board(board::Action),
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        match self.action {
            Action::Create(args) => args.run(catalogs, &self.organiser.connect()?, out),
            Action::List => {
                let all = self.organiser.reader()?.list("/series", "", "id")?;
                rows::print(out, &["id", "name", "table", "every", "state", "current"], &all);
                Ok(())
            }
            Action::Resume { id } => resume(&self.organiser.connect()?, &id, out),
            Action::Board(action) => action.run(Kind::Series, &self.organiser, out),
        }
    }
}

fn resume(server: &Remote, id: &str, out: &mut Output) -> Result {
    let rounds = server.list("/contests", &format!("&series={}", escape(id)), "id")?;
    let mut resumed = Vec::new();
    for round in rounds.iter().rev().filter(|round| round["held"] == true) {
        let path = format!("/contests/{}/resume", escape(&text(&round["id"])));
        resumed.push(server.post(&path, &json!({}))?);
    }
    if resumed.is_empty() {
        return Err(Error::usage(format!("no round of a series {} is held", quote(id))));
    }
    rows::print(out, &["id", "name", "state", "closes"], &resumed);
    Ok(())
}

/// Make a series. The options of a contest are for each of its rounds
#[derive(clap::Args)]
#[command(group = ArgGroup::new("plan").required(true))]
struct Create {
    /// What players see it called
    #[arg(long)]
    name: String,

    /// Of `a` to `z`, digits and `-` [default: drawn]
    #[arg(long)]
    id: Option<String>,

    /// Rank each player's best round, their sum, or points by their rank in each [default: best]
    #[arg(long, value_parser = ["best", "sum", "points"])]
    table: Option<String>,

    /// What ranks 1, 2 and so on get in a round [default: 100, down to 1]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    points: Option<Vec<u32>>,

    /// A JSON list of the rounds, each with the options of a contest that it has of its own
    #[arg(long, value_name = "FILE", group = "plan")]
    rounds: Option<PathBuf>,

    /// Or make a round each day, or each week from Monday
    #[arg(long, value_parser = ["day", "week"], group = "plan", requires_all = ["game", "kind"])]
    every: Option<String>,

    /// The time zone of those days, as in Europe/Berlin [default: UTC]
    #[arg(long, value_name = "NAME", conflicts_with = "rounds")]
    zone: Option<String>,

    /// How long a round still takes results after its day or week [default: 0]
    #[arg(long, value_name = "SECONDS", conflicts_with = "rounds")]
    grace: Option<u32>,

    /// The game's id
    #[arg(long)]
    game: Option<String>,

    /// Open: players know the seed and submit replays. Sealed: the server holds seed and clock
    #[arg(long, value_parser = KINDS)]
    kind: Option<String>,

    #[command(flatten)]
    entry: EntryArgs,

    #[command(flatten)]
    play: PlayArgs,
}

impl Create {
    fn run(self, catalogs: &Catalogs, server: &Remote, out: &mut Output) -> Result {
        let mut round = self.play.options(catalogs, self.game.as_deref().unwrap_or_default())?;
        round["game"] = json!(self.game);
        round["kind"] = json!(self.kind);
        if !round["seed"].is_null() {
            return Err(Error::usage(
                "`--seed` would deal every round the same game, whose replays are public once one round closes: \
                 leave it out, or give each round a `seed` in the file of `--rounds`",
            ));
        }
        let Self { id, name, table, points, every, zone, grace, .. } = self;
        let mut options = json!({"id": id, "name": name, "table": table, "points": points,
            "every": every, "zone": zone, "grace": grace});
        match &self.rounds {
            Some(file) => options["rounds"] = read_rounds(file, &round)?,
            None => options["round"] = round,
        }
        self.entry.create(server, "/series", options, out)
    }
}

/// Each round has the `common` options, but for those that the file gives it.
fn read_rounds(file: &Path, common: &Value) -> Result<Value> {
    let fault = |error| {
        let example = r#"[{"closes": "2031-05-17T18:00:00Z"}, ...]"#;
        Error::usage(format!("{}: {error}; write the rounds as {example}", io::name_of(file)))
    };
    let rounds: Vec<Map<String, Value>> =
        serde_json::from_str(&io::read_text(file)?).map_err(fault)?;
    let whole = |own: Map<String, Value>| {
        let mut round = common.clone();
        own.into_iter().for_each(|(key, value)| round[key] = value);
        round
    };
    Ok(rounds.into_iter().map(whole).collect())
}
