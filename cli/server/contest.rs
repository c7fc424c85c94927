//! `contest`

use super::{
    create,
    remote::{OrganiserArgs, Remote, escape, show, text},
    reverify,
};
use crate::{
    App,
    error::{Error, Result},
    io::{Destination, Output},
    view::Table,
};
use clap::ArgGroup;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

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
    },

    /// Show a contest
    Show(Contest),

    /// Show the leaders
    Standings {
        #[command(flatten)]
        contest: Contest,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
        top: u32,
    },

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

    /// Move a contest's closing time, or rename it
    #[command(group = ArgGroup::new("change").required(true).multiple(true))]
    Edit {
        #[command(flatten)]
        contest: Contest,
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

    /// Close a contest now, for good
    Close(Contest),

    /// Strike out a result, so that it does not count
    Strike(Strike),

    /// Restore a result that was struck out
    Restore(Strike),

    /// Play every result again, with this program's verifier
    Reverify(Contest),

    /// Fetch a closed contest's signed file, for `audit`
    Export {
        #[command(flatten)]
        contest: Contest,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// The standings instead, as CSV; also before the close
        #[arg(long)]
        csv: bool,
    },
}

#[derive(clap::Args)]
struct Contest {
    /// The contest's id
    id: String,
}

impl Contest {
    fn path(&self, rest: &str) -> String {
        format!("/contests/{}{rest}", escape(&self.id))
    }

    fn results(&self, server: &Remote, player: Option<&str>, flagged: bool) -> Result<Vec<Value>> {
        let player = player.map(|player| format!("&player={}", escape(player))).unwrap_or_default();
        server.list(&self.path("/results"), &format!("&flagged={flagged}{player}"), "result")
    }

    fn export(
        &self,
        server: &Remote,
        output: Option<&Path>,
        csv: bool,
        out: &mut Output,
    ) -> Result {
        let path = self.path(if csv { "/standings.csv" } else { "/export" });
        let Some(output) = output.or(csv.then_some("-".as_ref())) else {
            out.bytes(&server.download(&path)?);
            return Ok(());
        };
        let file = Destination::open(output, out)?;
        file.write(&server.download(&path)?)?;
        if !file.is_stdout() {
            show(out, &json!({"contest": self.id, "file": output.to_string_lossy()}));
        }
        Ok(())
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
        let mut numbers = Vec::from_iter(self.result);
        if let Some(player) = &self.player {
            let own = self.contest.results(server, Some(player), false)?;
            numbers.extend(
                own.iter()
                    .filter(|it| it["struck"] != struck)
                    .filter_map(|it| it["result"].as_u64()),
            );
        }
        if numbers.is_empty() {
            return Err(Error::usage(format!("the player has no result to {verb}")));
        }
        let reason = json!({"reason": self.reason});
        let send =
            |number| server.post(&self.contest.path(&format!("/results/{number}/{verb}")), &reason);
        table(out, RESULTS, &numbers.into_iter().map(send).collect::<Result<Vec<_>>>()?);
        Ok(())
    }
}

const RESULTS: [&str; 7] = [">result", "player", ">score", "finished", "at", "struck", "flags"];

fn flag(flag: &Value) -> String {
    match flag["type"].as_str() {
        Some("copy") => format!("copy of {}", text(&flag["of"])),
        Some("solver") => format!("follows the solver, at {}% accuracy", text(&flag["accuracy"])),
        _ => text(&flag["type"]),
    }
}

/// Each column's head is its key.
fn table<const N: usize>(out: &mut Output, heads: [&'static str; N], rows: &[Value]) {
    if out.is_json() {
        return rows.iter().for_each(|row| out.json(row));
    }
    let mut table = Table::new(heads);
    for row in rows {
        let cells = heads.map(|head| match head.trim_start_matches('>') {
            "flags" => {
                let flags = row["flags"].as_array().into_iter().flatten();
                flags.map(flag).collect::<Vec<_>>().join("; ")
            }
            "share" => {
                row["share"].as_f64().map(|it| format!("{:.1}%", 100.0 * it)).unwrap_or_default()
            }
            key => text(&row[key]),
        });
        table.row(cells.each_ref().map(|cell| cell as _));
    }
    table.print(out);
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let (public, organiser) =
            (self.organiser.server.connect(None), || self.organiser.connect());
        match self.action {
            Action::Create(args) => args.run(app, &organiser()?, out)?,
            Action::List { state } => {
                let query = state.map(|state| format!("&state={state}")).unwrap_or_default();
                let heads = ["id", "name", "game", "kind", "state", "closes", ">results"];
                table(out, heads, &public.list("/contests", &query, "id")?);
            }
            Action::Show(contest) => show(out, &public.get(&contest.path(""))?),
            Action::Standings { contest, top } => {
                let page = public.get(&contest.path(&format!("/leaderboard?limit={top}")))?;
                let entries = page["entries"].as_array().map_or(&[][..], Vec::as_slice);
                if page["best_known"].is_null() {
                    table(out, [">rank", "player", ">score", ">finished", ">result"], entries);
                } else {
                    table(
                        out,
                        [">rank", "player", ">score", ">share", ">finished", ">result"],
                        entries,
                    );
                }
            }
            Action::Results { contest, player, flagged } => {
                table(out, RESULTS, &contest.results(&organiser()?, player.as_deref(), flagged)?);
            }
            Action::Edit { contest, closes, name, reason } => {
                let mut change = json!({"name": name, "reason": reason});
                if let Some(closes) = closes {
                    change["closes"] = json!((closes != "never").then_some(closes));
                }
                show(out, &organiser()?.patch(&contest.path(""), &change)?);
            }
            Action::Close(contest) => {
                show(out, &organiser()?.post(&contest.path("/close"), &json!({}))?)
            }
            Action::Strike(args) => args.run(&organiser()?, true, out)?,
            Action::Restore(args) => args.run(&organiser()?, false, out)?,
            Action::Reverify(contest) => {
                reverify::run(app, &contest.results(&organiser()?, None, false)?, out)?
            }
            Action::Export { contest, output, csv } => {
                contest.export(&public, output.as_deref(), csv, out)?
            }
        }
        Ok(())
    }
}
