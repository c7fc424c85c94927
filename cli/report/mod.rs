//! `report`
//!
//! The [`pile`] verifies replays and sorts them on disk, by section, player and seed. Each
//! [`section`] reads its share once, and sorts its scores again, by seed. So no step keeps anything
//! for every seed or every player.

mod figure;
mod page;
mod pile;
mod play;
mod player;
mod section;
mod sorter;
mod stats;
mod text;

use crate::{
    App,
    args::{cores, positive, source},
    error::{Error, Result},
    io::{Destination, Output},
    view::{count, progress},
};
use pile::{Pile, Skipped};
use section::{Choices, Section};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Report on the balance of games, from any pile of replays
///
/// By game, mode and player: scores, wins, length, choices and events, players compared on the same
/// seeds, and skill against luck. Only valid, finished games count, and each only once.
#[derive(clap::Args)]
pub struct Args {
    /// Files, folders, `-` for standard input, or share codes
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<PathBuf>,

    /// Write the whole report, with its plots, to this HTML file, or to standard output for `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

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

/// All that is known of a pile. It is also the form of `--json`.
#[derive(Serialize)]
struct Report {
    replays: u64,
    counted: u64,
    skipped: Skipped,
    sections: Vec<Section>,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let page = self.output.as_deref().map(|path| self.open(path, out)).transpose()?;
        let report = self.report(app)?;
        if report.counted == 0 {
            let skipped = report.skipped.in_words().join(", ");
            let first = report.skipped.examples.first().map(|first| format!("; {first}"));
            let first = first.unwrap_or_default();
            return Err(Error::wrong(format!("no game can be counted: {skipped}{first}")));
        }
        if out.is_json() {
            out.json(&report);
        } else {
            text::print(&report, out);
        }
        match page {
            Some(page) => {
                page.write(page::render(&report).as_bytes())?;
                if !out.is_json() && !page.is_stdout() {
                    writeln!(out, "Saved to {}", page.name());
                }
            }
            None if !out.is_json() => writeln!(out, "`-o FILE.html` writes the whole report."),
            None => {}
        }
        if report.skipped.invalid > 0 { Err(Error::AlreadyShown) } else { Ok(()) }
    }

    fn open(&self, path: &Path, out: &mut Output) -> Result<Destination> {
        let destination = Destination::open(path, out)?;
        let file = path.canonicalize().ok().filter(|path| path.is_file());
        if file.is_some() && self.replays.iter().any(|read| read.canonicalize().ok() == file) {
            let name = destination.name();
            return Err(Error::usage(format!("{name} is read for replays: write to another file")));
        }
        Ok(destination)
    }

    fn report(&self, app: &App) -> Result<Report> {
        let threads = self.threads.unwrap_or(usize::MAX).min(cores());
        let bar = progress(None);
        let mut pile = Pile::default();
        app.verifier.verify_all(
            self.replays.iter().map(|argument| source(argument)),
            threads,
            |findings| pile::outcomes(app, findings),
            |part| {
                pile.add(part)?;
                bar.set_message(count(pile.replays as usize, "replay"));
                Result::Ok(())
            },
        )?;

        bar.set_message("working out the figures");
        let Pile { replays, mut skipped, kinds, rows, .. } = pile;
        let choices =
            Choices { top: self.top.into(), named: &self.players, targets: &self.targets };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| Error::usage(format!("cannot start threads: {error}")))?;
        let sections = pool.install(|| section::all(app, &kinds, rows, &choices, &mut skipped))?;
        let counted = sections.iter().map(|section| section.games).sum();
        Ok(Report { replays, counted, skipped, sections })
    }
}
