//! `contest`

use super::{
    board::{self, Board, Kind},
    connect::OrganiserArgs,
    create,
    remote::{Remote, escape, show},
    reverify, rows,
};
use crate::{error::Result, io::Output};
use clap::ArgGroup;
use playproof_api::Catalogs;
use serde_json::{Value, json};

/// Make, mend, close and export contests
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    organiser: OrganiserArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    Create(Box<create::Args>),

    /// List the contests, the latest first
    List {
        /// Only those in this state
        #[arg(long, value_parser = ["scheduled", "running", "closed"])]
        state: Option<String>,
        /// Only this game's
        #[arg(long)]
        game: Option<String>,
        /// Only this series' rounds
        #[arg(long, value_name = "ID")]
        series: Option<String>,
    },

    #[command(flatten)]
    Board(board::Action),

    /// List a contest's results, with their numbers and flags
    Results {
        #[command(flatten)]
        contest: Contest,
        /// Only this player's: an id, or else a name
        #[arg(long)]
        player: Option<String>,
        /// Only those that are flagged
        #[arg(long)]
        flagged: bool,
    },

    /// Move a contest's opening or its close, or rename it
    #[command(group = ArgGroup::new("change").required(true).multiple(true))]
    Edit {
        #[command(flatten)]
        contest: Contest,
        /// As in 2031-05-10T18:00:00Z, until it has opened
        #[arg(long, value_name = "TIME", group = "change")]
        opens: Option<String>,
        /// As in 2031-05-17T18:00:00Z, or `never`
        #[arg(long, value_name = "TIME", group = "change")]
        closes: Option<String>,
        /// A new name
        #[arg(long, group = "change")]
        name: Option<String>,
        /// Why, for the export's log
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },

    /// Let a sealed contest go on, which is held because the server was restored from a backup
    Resume(Contest),

    /// Strike out a result, so that it does not count
    Strike(Strike),

    /// Restore a result that was struck out
    Restore(Strike),

    /// Play every result again, with this program's verifier
    Reverify(Contest),
}

#[derive(clap::Args)]
struct Contest {
    /// The contest's id
    id: String,
}

impl Contest {
    fn path(&self, rest: &str) -> String {
        Board { kind: Kind::Contest, id: self.id.clone() }.path(rest)
    }

    fn results(&self, server: &Remote, player: Option<&str>, flagged: bool) -> Result<Vec<Value>> {
        let player = player.map(|player| format!("&player={}", escape(player))).unwrap_or_default();
        server.list(&self.path("/results"), &format!("&flagged={flagged}{player}"), "result")
    }
}

#[derive(clap::Args)]
struct Strike {
    #[command(flatten)]
    contest: Contest,

    /// The result's number, as `contest results` shows it
    #[arg(required_unless_present = "player")]
    result: Option<u64>,

    /// All this player's results instead: an id, or else a name
    #[arg(long, conflicts_with = "result")]
    player: Option<String>,

    /// Why; anyone can read it in the export
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Strike {
    fn run(self, server: &Remote, struck: bool, out: &mut Output) -> Result {
        let verb = if struck { "strike" } else { "restore" };
        let (path, body) = match self.result {
            Some(number) => (format!("/results/{number}/{verb}"), json!({"reason": self.reason})),
            None => (format!("/{verb}"), json!({"player": self.player, "reason": self.reason})),
        };
        let changed = server.post(&self.contest.path(&path), &body)?;
        let changed = changed.as_array().map_or(std::slice::from_ref(&changed), Vec::as_slice);
        rows::print(out, &RESULTS, changed);
        Ok(())
    }
}

const RESULTS: [&str; 7] = [">result", "player", ">score", "finished", "at", "struck", "flags"];

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let organiser = || self.organiser.connect();
        match self.action {
            Action::Create(args) => args.run(catalogs, &organiser()?, out)?,
            Action::List { state, game, series } => {
                let filters = [("state", state), ("game", game), ("series", series)];
                let query: String = filters
                    .into_iter()
                    .filter_map(|(key, value)| Some(format!("&{key}={}", escape(&value?))))
                    .collect();
                let heads = ["id", "name", "game", "kind", "state", "closes", ">results"];
                rows::print(
                    out,
                    &heads,
                    &self.organiser.reader()?.list("/contests", &query, "id")?,
                );
            }
            Action::Board(action) => action.run(Kind::Contest, &self.organiser, out)?,
            Action::Results { contest, player, flagged } => {
                rows::print(
                    out,
                    &RESULTS,
                    &contest.results(&organiser()?, player.as_deref(), flagged)?,
                );
            }
            Action::Edit { contest, opens, closes, name, reason } => {
                let mut change = json!({"name": name, "reason": reason});
                if let Some(opens) = opens {
                    change["opens"] = json!(opens);
                }
                if let Some(closes) = closes {
                    change["closes"] = json!((closes != "never").then_some(closes));
                }
                show(out, &organiser()?.patch(&contest.path(""), &change)?);
            }
            Action::Resume(contest) => {
                show(out, &organiser()?.post(&contest.path("/resume"), &json!({}))?)
            }
            Action::Strike(args) => args.run(&organiser()?, true, out)?,
            Action::Restore(args) => args.run(&organiser()?, false, out)?,
            Action::Reverify(contest) => {
                reverify::run(catalogs, &contest.results(&organiser()?, None, false)?, out)?
            }
        }
        Ok(())
    }
}
