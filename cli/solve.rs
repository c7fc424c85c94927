//! `solve`

use crate::{
    args::{PlaceArgs, SaveArgs, SearchArgs, resume},
    error::{Error, Result},
    io::{Contents, Destination, Output, on_interrupt},
    view,
};
use playproof_api::{Catalogs, Solved};
use playproof_engine::Replay;
use playproof_solver::{Progress, Solution, Watch, WinOutcome};
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

/// Find the best game that it can, seeing the draws to come
///
/// With `--goal win`, it finds the shortest win that it can, or proves that there is none. The default
/// budget is 2 seconds. Ctrl-C gives the best game so far.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    save: SaveArgs,

    /// Write the explored moves to this file, in Graphviz's DOT language
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

static STOP: AtomicBool = AtomicBool::new(false);

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let from = self.place.open(catalogs)?.session.replay();
        on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;
        let save = self.save.open(Contents::Replays, self.place.file(), out)?;
        let guard = self.save.force.guard(Contents::Graph, self.place.file());
        let graph =
            self.graph.as_deref().map(|path| Destination::open(path, guard, out)).transpose()?;
        if graph.iter().zip(&save).any(|(graph, save)| graph.is_same(&save.destination)) {
            return Err(Error::usage("`-o` and `--graph` name the same file"));
        }

        let solved = self.search(catalogs, &from)?;
        let Solved { solution, recording, .. } = &solved;
        if out.is_json() {
            out.json(&solved);
        } else {
            let session = resume(catalogs, &recording.verified)?;
            view::heading(out, &*session);
            print_inputs(out, &solution.inputs);
            view::results(out, &*session);
            print_search(out, solution);
        }
        view::deliver(catalogs, recording, save.as_ref(), out)?;
        graph.zip(solved.solution.graph).map_or(Ok(()), |(file, dot)| file.write(dot.as_bytes()))
    }

    fn search(&self, catalogs: &Catalogs, from: &Replay) -> Result<Solved> {
        let bar = view::progress(None);
        let report = |progress: &Progress| bar.set_message(describe(progress));
        let watch = Watch::default().stop(&STOP).graph(self.graph.is_some());
        let watch = if bar.is_hidden() { watch } else { watch.progress(&report) };
        Ok(catalogs.solve(from, &self.search.budget(), &watch)?)
    }
}

fn describe(progress: &Progress) -> String {
    let spent = progress.spent.map(|share| format!("{:.0}%, ", 100.0 * share));
    let best = progress.score.map(|score| format!("best {score}, "));
    let (spent, best) = (spent.unwrap_or_default(), best.unwrap_or_default());
    format!("{spent}{best}width {}, {} positions", progress.width, progress.nodes)
}

fn print_inputs(out: &mut Output, inputs: &[String]) {
    if inputs.is_empty() {
        writeln!(out, "The game is already over.");
    }
    view::words(out, inputs);
}

fn print_search(out: &mut Output, solution: &Solution) {
    let Solution { estimate, nodes, seconds, .. } = solution;
    let stopped = if STOP.load(Ordering::Relaxed) { ", then was stopped" } else { "" };
    writeln!(out, "The search rated {nodes} positions in {seconds:.2} s{stopped}.");
    let verdict = match (solution.outcome, estimate.high) {
        (Some(WinOutcome::Won), _) if solution.shortest == Some(true) => {
            ", and no win is shorter.".into()
        }
        (Some(WinOutcome::Won), _) => ". Whether there is a shorter win is not known.".into(),
        (Some(WinOutcome::Impossible), _) => ". It is proved that this game cannot be won.".into(),
        (Some(WinOutcome::Unknown), _) => {
            ". No win was found, and none was ruled out: a larger budget may tell.".into()
        }
        (None, _) if solution.optimal => ", and no game scores more.".into(),
        (None, Some(high)) => {
            format!(". The best possible is estimated at {} to {high}.", estimate.low)
        }
        (None, None) => ". How much more is possible is not known.".to_owned(),
    };
    writeln!(out, "The replay is verified{verdict}");
    if solution.outcome.is_none() && solution.won == Some(false) && !solution.inputs.is_empty() {
        writeln!(
            out,
            "This game is lost, as the search wanted only points. `--goal win` looks for a win."
        );
    }
}
