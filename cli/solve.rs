//! `solve`

use crate::{
    App,
    args::{BudgetArgs, PlaceArgs, SaveArgs, resume},
    error::{Error, Result},
    io::{Destination, Output, on_interrupt},
    view::{self, Summary},
};
use playproof_engine::Replay;
use playproof_solver::{Progress, Solution, Watch};
use serde_json::json;
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

/// Find the best game that it can, seeing the draws to come
///
/// The default budget is 2 seconds. Ctrl-C gives the best game so far.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,

    #[command(flatten)]
    budget: BudgetArgs,

    #[command(flatten)]
    save: SaveArgs,

    /// Write the explored moves to this file, in Graphviz's DOT language
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
}

static STOP: AtomicBool = AtomicBool::new(false);

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        if self.graph.is_some() && self.graph.as_deref() == self.save.path() {
            return Err(Error::usage("`-o` and `--graph` name the same file"));
        }
        let from = self.place.open(app)?.session.replay();
        on_interrupt(|| STOP.store(true, Ordering::Relaxed))?;
        let save = self.save.open(out)?;
        let graph = self.graph.as_deref().map(|path| Destination::open(path, out)).transpose()?;

        let solution = self.search(app, &from)?;
        let summary = Summary::check(app, solution.replay.clone())?;
        if out.is_json() {
            out.json(&view::merged(json!(solution), json!(summary)));
        } else {
            let session = resume(app, &summary.verified)?;
            view::heading(out, &*session);
            print_inputs(out, &solution.inputs);
            view::results(out, &*session);
            print_search(out, &solution);
        }
        summary.deliver(app, save.as_ref(), out)?;
        graph.zip(solution.graph).map_or(Ok(()), |(file, dot)| file.write(dot.as_bytes()))
    }

    fn search(&self, app: &App, from: &Replay) -> Result<Solution> {
        let bar = view::progress(None);
        let report = |progress: &Progress| bar.set_message(describe(progress));
        let watch = Watch::default().stop(&STOP).graph(self.graph.is_some());
        let watch = if bar.is_hidden() { watch } else { watch.progress(&report) };
        app.solver.solve_with(from, &self.budget.budget(), &watch).map_err(Error::wrong)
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
    if solution.optimal {
        writeln!(out, "The replay is verified, and no game scores more.");
    } else {
        let (low, high) = (estimate.low, estimate.high);
        writeln!(out, "The replay is verified. The best possible is estimated at {low} to {high}.");
    }
}
