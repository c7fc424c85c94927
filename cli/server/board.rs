//! The actions that `contest` and `series` share.

use super::{
    codes,
    connect::OrganiserArgs,
    remote::{Remote, escape, show},
    rows,
};
use crate::{
    error::Result,
    io::{Contents, Destination, ForceArg, Output},
};
use serde_json::json;
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub enum Kind {
    Contest,
    Series,
}

/// A contest or a series.
pub struct Board {
    pub kind: Kind,
    pub id: String,
}

impl Board {
    fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Contest => "contest",
            Kind::Series => "series",
        }
    }

    pub fn path(&self, rest: &str) -> String {
        let all = match self.kind {
            Kind::Contest => "contests",
            Kind::Series => "series",
        };
        format!("/{all}/{}{rest}", escape(&self.id))
    }

    /// Its address on the page. An id that a server has taken needs no escaping.
    pub fn link(&self, server: &str) -> String {
        format!("{}/#/{}/{}", server.trim_end_matches('/'), self.noun(), self.id)
    }
}

#[derive(clap::Args)]
pub struct Id {
    /// Its id
    id: String,
}

/// An id, and what an action takes besides.
#[derive(clap::Args)]
pub struct With<T: clap::Args> {
    /// Its id
    id: String,

    #[command(flatten)]
    args: T,
}

#[derive(clap::Args)]
pub struct Code {
    /// As `entries` lists it
    code: String,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show its terms and its state
    Show(Id),

    /// Show the leaders
    Standings(With<Standings>),

    /// Make more entry codes, for latecomers
    Codes(With<codes::More>),

    /// List who has entered, and the codes that are unused
    Entries(Id),

    /// Write the unused codes as a page to print and cut up
    Sheet(With<codes::Sheet>),

    /// Revoke an unused entry code, and erase its name in the roster
    Revoke(With<Code>),

    /// Close it now, for good
    Close(Id),

    /// Delete it, if nobody has played in it
    Delete(Id),

    /// Fetch its signed file, for `audit`. Before the close only the organiser can, and only of open play
    Export(With<Export>),
}

impl Action {
    pub fn run(self, kind: Kind, organiser: &OrganiserArgs, out: &mut Output) -> Result {
        let board = |id| Board { kind, id };
        match self {
            Self::Show(Id { id }) => show(out, &organiser.reader()?.get(&board(id).path(""))?),
            Self::Standings(With { id, args }) => {
                args.run(&organiser.reader()?, &board(id), out)?
            }
            Self::Codes(With { id, args }) => args.run(&organiser.connect()?, &board(id), out)?,
            Self::Entries(Id { id }) => {
                let entries = organiser.connect()?.get(&board(id).path("/entries"))?;
                let heads = ["label", "code", "used", "player", "player_id"];
                rows::print(out, &heads, rows::items(&entries));
            }
            Self::Sheet(With { id, args }) => args.run(organiser, &board(id), out)?,
            Self::Revoke(With { id, args: Code { code } }) => {
                organiser
                    .connect()?
                    .delete(&board(id).path(&format!("/entries/{}", escape(&code))))?;
                show(out, &json!({"revoked": code}));
            }
            Self::Close(Id { id }) => {
                show(out, &organiser.connect()?.post(&board(id).path("/close"), &json!({}))?);
            }
            Self::Delete(Id { id }) => {
                let board = board(id);
                organiser.connect()?.delete(&board.path(""))?;
                show(out, &json!({"deleted": board.id}));
            }
            Self::Export(With { id, args }) => {
                let server = if args.running { organiser.connect() } else { organiser.reader() };
                args.run(&server?, &board(id), out)?;
            }
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Standings {
    /// How many
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1000))]
    top: u32,

    /// Those around this player instead: an id, or else a name
    #[arg(long, value_name = "PLAYER")]
    around: Option<String>,

    /// Only the players with these ids, each with their overall rank
    #[arg(long, value_name = "ID,ID", conflicts_with_all = ["around", "top"])]
    players: Option<String>,
}

impl Standings {
    fn run(self, server: &Remote, board: &Board, out: &mut Output) -> Result {
        let query = match (self.players, self.around) {
            (Some(players), _) => format!("limit=1000&players={}", escape(&players)),
            (_, Some(player)) => format!("limit={}&around={}", self.top, escape(&player)),
            _ => format!("limit={}", self.top),
        };
        let page = server.get(&board.path(&format!("/leaderboard?{query}")))?;
        let more: &[_] = match board.kind {
            Kind::Series => &[],
            Kind::Contest if page["best_known"].is_null() => &[">finished", ">result"],
            Kind::Contest => &[">share", ">finished", ">result"],
        };
        let heads = [&[">rank", "player", ">score"][..], more].concat();
        rows::print(out, &heads, rows::items(&page["entries"]));
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Export {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The standings instead, as CSV; also before the close
    #[arg(long)]
    csv: bool,

    /// As the organiser, also open play that has not closed. Whoever gets the file can copy those games
    #[arg(long, conflicts_with = "csv")]
    running: bool,

    #[command(flatten)]
    force: ForceArg,
}

impl Export {
    fn run(self, server: &Remote, board: &Board, out: &mut Output) -> Result {
        let path = board.path(match self {
            Self { csv: true, .. } => "/standings.csv",
            Self { running: true, .. } => "/export?running=true",
            _ => "/export",
        });
        let Some(output) = self.output.as_deref().or(self.csv.then_some("-".as_ref())) else {
            return server.download_to(&path, out);
        };
        let contents = if self.csv { Contents::Standings } else { Contents::Export };
        let file = Destination::open(output, self.force.guard(contents, None), out)?;
        file.write_from(server.download(&path)?)?;
        if !file.is_stdout() {
            show(out, &json!({board.noun(): board.id, "file": output.to_string_lossy()}));
        }
        Ok(())
    }
}
