//! `calibrate`

use crate::{
    args::{GameArgs, positive},
    error::{Error, Result},
    io::Output,
    view::{self, Table},
};
use playproof_api::Catalogs;
use playproof_solver::{Budget, Calibration, MeasuredGrowth, Progress, Watch};

/// Measure how a game's score grows with the search, for the estimate that `solve` gives
///
/// It solves dealt games under budgets that rise tenfold, which takes minutes. It prints the
/// `Growth` for the game's advice, and how well the advice's present one holds.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Game i, from 1, has the seed text S-i
    #[arg(long, value_name = "S", default_value = Calibration::SEED, allow_negative_numbers = true)]
    seed: String,

    /// The games to deal, at least 14
    #[arg(long, value_name = "N", default_value_t = Calibration::GAMES as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(Calibration::FEWEST_GAMES as i64..=10_000))]
    games: u32,

    /// About the most positions for one search
    #[arg(long, value_name = "N", default_value_t = Calibration::NODES, value_parser = positive::<u64>)]
    nodes: u64,

    /// The games to search side by side [default: one on each core]
    #[arg(long, value_name = "N", value_parser = positive::<usize>)]
    threads: Option<usize>,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (info, mode) = self.game.find(catalogs)?;
        let mut calibration = Calibration::new(info.game);
        (calibration.rules, calibration.mode) = (Some(info.rules), Some(mode.into()));
        (calibration.seed, calibration.games, calibration.nodes) =
            (self.seed, self.games as usize, self.nodes);
        let budget =
            self.threads.map_or_else(Budget::default, |threads| Budget::default().threads(threads));

        let bar = view::progress(Some(self.games.into()));
        let report = |_: &Progress| bar.inc(1);
        let measured =
            catalogs.solver.calibrate(&calibration, &budget, &Watch::default().progress(&report));
        drop(bar);
        let measured = measured.map_err(Error::usage)?;
        if measured.steps.is_empty() {
            return Err(Error::usage(format!(
                "a beam of width 1 rates {} positions in this game, so `--nodes` must be at least {}",
                measured.first_pass,
                100 * measured.first_pass,
            )));
        }
        if out.is_json() {
            out.json(&measured);
        } else {
            writeln!(out, "{}, mode {mode}, rules {}: {} games", info.game, info.rules, self.games);
            print(out, &measured);
        }
        Ok(())
    }
}

fn print(out: &mut Output, measured: &MeasuredGrowth) {
    let mut table = Table::new([
        ">positions",
        ">usual gain",
        ">median growth",
        ">factor",
        ">covered now",
        ">high / score",
    ]);
    let figure = |figure: Option<f64>| figure.map_or("-".into(), |figure| format!("{figure:.2}"));
    for step in &measured.steps {
        let covered = match step.estimated {
            0 => "-".to_owned(),
            estimated => format!("{} of {estimated}", step.covered),
        };
        table.row([
            &step.nodes,
            &step.usual,
            &figure(step.median),
            &figure(step.factor),
            &covered,
            &figure(step.slack),
        ]);
    }
    table.print(out);
    writeln!(out, "Each row compares a search with one a hundred times as long.");
    writeln!(out, "For this mode, the advice's `growth` should return:\n\n    {}", measured.growth);
}
