//! `report`

use crate::{
    args::{cores, positive, source, verifying_threads},
    error::{Error, Result},
    io::{Contents, Destination, ForceArg, Output},
    view::{BOLD, Table, count, progress},
};
use playproof_api::Catalogs;
use playproof_report::{Block, Options, Report};
use std::path::PathBuf;

/// Report on the balance of games, from any pile of replays
///
/// By game, mode and player: scores, wins, length, choices and events, players compared on the same
/// seeds, and skill against luck. Only valid, finished games count, and each only once.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, `-` for standard input, or share codes
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,

    /// Count only the Nth replay, from 1, of each file
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    index: Option<u64>,

    /// Write the whole report, with its plots, to this HTML file, or to standard output for `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,

    /// Scores that you think of as targets, joined by commas: how many games reach them?
    #[arg(long = "target", value_name = "SCORE", value_delimiter = ',')]
    #[arg(allow_hyphen_values = true)]
    targets: Vec<i64>,

    /// List this many players of each mode, those with the most games
    #[arg(long, value_name = "N", default_value = "12")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    top: u8,

    /// List this player before others, however few their games. May be given again
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,

    /// Threads that play replays [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    threads: Option<usize>,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let guard = self.force.guard(Contents::Report, self.replays.iter().map(PathBuf::as_path));
        let page =
            self.output.as_deref().map(|path| Destination::open(path, guard, out)).transpose()?;
        let report = self.report(catalogs)?;
        if out.is_json() {
            out.json(&report);
        } else {
            playproof_report::summary(&report).into_iter().for_each(|block| print(block, out));
        }
        match page {
            Some(page) => {
                page.write(playproof_report::page(&report).as_bytes())?;
                if !out.is_json() && !page.is_stdout() {
                    writeln!(out, "Saved to {}", page.name());
                }
            }
            None if !out.is_json() => writeln!(out, "`-o FILE.html` writes the whole report."),
            None => {}
        }
        if report.invalid() > 0 { Err(Error::AlreadyShown) } else { Ok(()) }
    }

    fn report(&self, catalogs: &Catalogs) -> Result<Report> {
        let mut options = Options::default();
        (options.top, options.threads) =
            (self.top.into(), verifying_threads(self.threads).min(cores()));
        (options.players, options.targets) = (self.players.clone(), self.targets.clone());
        options.index = self.index;
        let bar = progress(None);
        let show = |replays| bar.set_message(count(replays as usize, "replay"));
        let sources = self.replays.iter().map(|argument| source(argument));
        Report::new(&catalogs.games, &catalogs.verifier, sources, &options, show).map_err(|error| {
            use playproof_report::Error::{PastTheEnd, Sorting, Threads, Unreadable};
            match &error {
                Unreadable(name, cause) => Error::io("read", name, cause),
                Sorting(cause) => {
                    let name = format!("a temporary file in {}", std::env::temp_dir().display());
                    Error::io("use", &name, cause)
                }
                PastTheEnd(_) | Threads(_) => Error::usage(error),
                _ => Error::wrong(error),
            }
        })
    }
}

fn print(block: Block, out: &mut Output) {
    match block {
        Block::Heading(game, rest) => {
            let game = out.paint(BOLD, game);
            writeln!(out, "{game}{rest}");
        }
        Block::Line(line) => writeln!(out, "{line}"),
        Block::Table(heads, rows) => {
            let mut table = Table::new(heads);
            rows.into_iter().for_each(|row| table.add(row));
            table.print(out);
        }
    }
}
