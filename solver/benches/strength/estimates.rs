//! Whether an estimate covers what a search a hundred times as long finds.

use crate::{Result, solver, start, verified_score};
use playproof_solver::Budget;
use rayon::prelude::*;

/// The share of seeds that a game's `growth` is set to cover: above 80%, so that other seeds reach that.
const AIM: f64 = 0.9;

/// Calibrates and checks the estimate.
#[derive(clap::Args)]
pub struct Estimates {
    /// Each as GAME or GAME:MODE
    #[arg(required = true)]
    games: Vec<String>,
    /// For the short search
    #[arg(long, default_value_t = 50_000)]
    nodes: u64,
    #[arg(long, default_value_t = 30)]
    count: usize,
    #[arg(long, default_value = "report")]
    seed: String,
}

impl Estimates {
    pub fn run(self) -> Result {
        for game in &self.games {
            let seeds = (1..=self.count.max(1)).into_par_iter();
            let figures =
                seeds.map(|number| self.on_seed(game, number).map_err(|error| error.to_string()));
            let (mut shares, mut spans): (Vec<_>, Vec<_>) =
                figures.collect::<std::result::Result<_, _>>()?;
            shares.sort_by(f64::total_cmp);
            spans.sort_by(f64::total_cmp);
            let count = shares.len();
            println!(
                "{game}\tcovers {} of {count}; the median span is {:.0}% of the score; {:.2} times the span would cover {:.0}%",
                shares.partition_point(|&share| share <= 1.0),
                100.0 * spans[count / 2],
                shares[(AIM * count as f64).ceil() as usize - 1],
                100.0 * AIM,
            );
        }
        Ok(())
    }

    /// The long search's gain as a share of the estimate's span, and that span as a share of the score.
    fn on_seed(&self, game: &str, number: usize) -> Result<(f64, f64)> {
        let from = start(game, &format!("{}-{number}", self.seed), None)?;
        let solve = |nodes| solver().solve(&from, &Budget::nodes(nodes).threads(1));
        let estimate = solve(self.nodes)?.estimate;
        let gain = (verified_score(solve(100 * self.nodes)?.replay)? - estimate.low).max(0);
        let span = (estimate.high - estimate.low) as f64;
        Ok((gain as f64 / span.max(0.5), span / estimate.low.abs().max(1) as f64))
    }
}
