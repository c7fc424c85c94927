//! Measuring how a game's score grows with the search, which is what an estimate rests on.

use crate::{Budget, Estimate, Searches, Watch, estimate::MOST_SLACK, workers::Workers};
use playproof_engine::{Replay, Seed, StartError};
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A factor is meant to cover this share of all seeds, with this much confidence.
const COVERAGE: f64 = 0.8;
const CONFIDENCE: f64 = 0.95;

/// Other seeds have another median, so a factor keeps this far inside the slack that is allowed.
const MARGIN: f64 = 0.9;

/// A factor that was cut for that reason must still cover this share of the games.
const COVERAGE_IF_CUT: f64 = 0.9;

/// Which games are to be searched, and for how long.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Calibration {
    /// The game's id.
    pub game: String,
    /// The rules version; by default the highest.
    pub rules: Option<u16>,
    /// The mode; by default the first.
    pub mode: Option<String>,
    /// Game `i`, from 1, has the seed text `{seed}-{i}`.
    pub seed: String,
    /// The games to deal. Fewer than [`FEWEST_GAMES`](Self::FEWEST_GAMES) support no factor.
    pub games: usize,
    /// The most nodes for a usual game's longest search.
    pub nodes: u64,
}

impl Calibration {
    /// With so many games, the largest growth among them covers 80% of all seeds, with a confidence of 95%.
    pub const FEWEST_GAMES: usize = 14;

    /// The default [`seed`](Self::seed).
    pub const SEED: &str = "calibrate";
    /// The default number of [`games`](Self::games).
    pub const GAMES: usize = 20;
    /// The default [`nodes`](Self::nodes).
    pub const NODES: u64 = 60_000_000;

    /// Games of the default mode and the highest rules version.
    pub fn new(game: impl Into<String>) -> Self {
        let (game, seed) = (game.into(), Self::SEED.to_owned());
        Self { game, rules: None, mode: None, seed, games: Self::GAMES, nodes: Self::NODES }
    }
}

/// What a [`Calibration`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MeasuredGrowth {
    /// The nodes of a beam of width 1, in the median game.
    pub first_pass: u64,
    /// For searches 1, 10, 100 times as long as that, and so on.
    pub steps: Vec<GrowthStep>,
    /// The Rust expression that the game's `Advice::growth` should return.
    pub growth: String,
}

/// Searches of one length, each beside one a hundred times as long.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GrowthStep {
    /// The nodes of the short search, in the median game.
    pub nodes: u64,
    /// The games that count: those that the short search did not prove.
    pub games: usize,
    /// The points that the short search gained in the median game.
    pub usual: i64,
    /// How many times as many points the long search gained as the short one, or as `usual` if that
    /// is more, in the median game.
    pub median: Option<f64>,
    /// The same on all but the luckiest seeds. `None` if the games are too few, or differ too much.
    pub factor: Option<f64>,
    /// The games in which the advice as it stands gave an upper end.
    pub estimated: usize,
    /// Those of them in which the long search did not pass it.
    pub covered: usize,
    /// That upper end over the long search's score, in the median of those games.
    pub slack: Option<f64>,
}

/// One search of one game.
#[derive(Clone, Copy)]
struct Sample {
    gain: i64,
    estimate: Estimate,
    optimal: bool,
    nodes: u64,
}

pub(crate) fn calibrate(
    searches: &Searches,
    calibration: &Calibration,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<MeasuredGrowth, StartError> {
    let Calibration { mode, seed, games, .. } = calibration;
    let deal =
        |number| (searches.deal)(mode.as_deref(), Seed::from_text(&format!("{seed}-{number}")));
    let deals: Vec<Replay> = (1..=*games).map(deal).collect::<Result<_, _>>()?;
    let workers = Workers::new(budget.thread_count());
    let solve = |game: usize, nodes| {
        let budget = Budget::nodes(nodes).memory(budget.memory).threads(1);
        let solution =
            (searches.solve)(&deals[game], &budget, &Watch { progress: None, ..*watch })?;
        let (gain, estimate) = (solution.score - deals[game].score(), solution.estimate);
        Ok(Sample { gain, estimate, optimal: solution.optimal, nodes: solution.nodes })
    };

    let passes = workers.map(*games, 1, &|game| Ok(solve(game, 0)?.nodes.max(1)));
    let passes: Vec<u64> = passes.collect::<Result<_, StartError>>()?;
    let first_pass =
        median(passes.iter().map(|&nodes| nodes as f64)).map_or(1, |nodes| nodes as u64);
    let efforts =
        || (0..=(calibration.nodes / first_pass).max(1).ilog10()).map(|power| 10_u64.pow(power));
    let done = AtomicUsize::new(0);
    let ladders = workers.map(*games, 1, &|game| {
        let ladder =
            efforts().map(|effort| solve(game, passes[game].saturating_mul(effort))).collect();
        watch.report_share(done.fetch_add(1, Relaxed) + 1, *games);
        ladder
    });
    let ladders: Vec<Vec<Sample>> = ladders.collect::<Result<_, StartError>>()?;

    // Searches that were cut short measure nothing.
    let count = if watch.is_stopped() { 0 } else { efforts().count().saturating_sub(2) };
    let step = |(short, effort): (usize, u64)| {
        let pairs = ladders.iter().map(|ladder| (ladder[short], ladder[short + 2]));
        GrowthStep::of(
            first_pass * effort,
            &pairs.filter(|pair| !pair.0.optimal).collect::<Vec<_>>(),
        )
    };
    let steps: Vec<_> = efforts().enumerate().take(count).map(step).collect();
    Ok(MeasuredGrowth { first_pass, growth: expression(&steps), steps })
}

impl GrowthStep {
    /// `pairs` has each game's short search and its long one.
    fn of(nodes: u64, pairs: &[(Sample, Sample)]) -> Self {
        let usual =
            median(pairs.iter().map(|(short, _)| short.gain as f64)).map_or(0, |gain| gain as i64);
        let growth = |(short, long): &(Sample, Sample)| match short.gain.max(usual) {
            gain @ 1.. => long.gain as f64 / gain as f64,
            _ => f64::INFINITY,
        };
        let mut growths: Vec<f64> = pairs.iter().map(growth).collect();
        growths.sort_by(f64::total_cmp);
        let middle = median(growths.iter().copied()).filter(|middle| middle.is_finite());
        let factor = tolerance_rank(growths.len()).zip(middle).and_then(|(rank, middle)| {
            let factor = growths[rank].min(MARGIN * MOST_SLACK * middle);
            let covered = growths.partition_point(|&growth| growth <= factor);
            (covered > rank || covered as f64 >= COVERAGE_IF_CUT * growths.len() as f64)
                .then_some((factor.max(1.0) * 100.0).ceil() / 100.0)
        });

        let ends = || {
            pairs.iter().filter_map(|(short, long)| Some((short.estimate.high?, long.estimate.low)))
        };
        Self {
            nodes,
            games: pairs.len(),
            usual,
            median: middle.map(to_hundredths),
            factor,
            estimated: ends().count(),
            covered: ends().filter(|(high, score)| high >= score).count(),
            slack: median(ends().map(|(high, score)| high as f64 / score.max(1) as f64))
                .map(to_hundredths),
        }
    }
}

/// Of so many samples in order, the index of the lowest that is above `COVERAGE` of their
/// population with `CONFIDENCE`: a one-sided tolerance limit, which assumes no distribution.
fn tolerance_rank(samples: usize) -> Option<usize> {
    let count = samples as f64;
    // The chance that just `below` samples lie within the share that is to be covered.
    let chance = |below: f64| {
        let ways = libm::lgamma(count + 1.0)
            - libm::lgamma(below + 1.0)
            - libm::lgamma(count - below + 1.0);
        libm::exp(ways + below * libm::log(COVERAGE) + (count - below) * libm::log(1.0 - COVERAGE))
    };
    let mut confidence = 0.0;
    (0..samples).find(|&below| {
        confidence += chance(below as f64);
        confidence >= CONFIDENCE
    })
}

fn expression(steps: &[GrowthStep]) -> String {
    let factor = |step: &GrowthStep| {
        step.factor.map_or("f64::INFINITY".into(), |factor| format!("{factor:?}"))
    };
    let list =
        |item: fn(&GrowthStep) -> String| steps.iter().map(item).collect::<Vec<_>>().join(", ");
    match steps.iter().any(|step| step.factor.is_some()) {
        true => format!(
            "Growth::new(&[{}]).usual(&[{}])",
            list(factor),
            list(|step| step.usual.to_string())
        ),
        false => "Growth::UNKNOWN".to_owned(),
    }
}

fn median(numbers: impl Iterator<Item = f64>) -> Option<f64> {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers.get(numbers.len() / 2).copied()
}

fn to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn step(long_gains: impl Iterator<Item = i64>) -> GrowthStep {
        let outcome = |gain| Sample {
            gain,
            estimate: Estimate { low: gain, high: Some(115) },
            optimal: false,
            nodes: 0,
        };
        GrowthStep::of(1, &long_gains.map(|gain| (outcome(100), outcome(gain))).collect::<Vec<_>>())
    }

    #[test]
    fn more_samples_let_the_limit_leave_out_more_of_the_highest() {
        let fewest = Calibration::FEWEST_GAMES;
        let ranks = [0, fewest - 1, fewest, 21, 22, 30].map(tolerance_rank);
        assert_eq!(ranks, [None, None, Some(13), Some(20), Some(20), Some(27)]);
    }

    #[test]
    fn a_step_gives_its_factor_and_checks_the_present_one() {
        let step = step(101..=120);
        assert_eq!((step.factor, step.median), (Some(1.2), Some(1.11)));
        assert_eq!((step.estimated, step.covered, step.slack), (20, 15, Some(1.05)));
    }

    #[test]
    fn a_few_lucky_games_do_not_make_a_factor_useless() {
        let factor =
            |lucky| step((1..=20).map(|game| if game <= lucky { 900 } else { 125 })).factor;
        assert_eq!([2, 3].map(factor), [Some(2.25), None]);
    }

    #[test]
    fn games_that_differ_too_much_or_are_too_few_support_no_factor() {
        let steps =
            [step((1..=20).map(|game| 100 * game * game)), step(101..=120), step(101..=110)];
        assert_eq!(
            expression(&steps),
            "Growth::new(&[f64::INFINITY, 1.2, f64::INFINITY]).usual(&[100, 100, 100])"
        );
        assert_eq!(expression(&steps[..1]), "Growth::UNKNOWN");
    }
}
