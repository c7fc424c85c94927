//! A pack of levels as one HTML file: its curve, and the levels to mend or move.

use crate::{
    figure::tick,
    levels::{LevelRow, Pack},
    stats::Axis,
};
use askama::Template;
use playproof_solver::WinOutcome;

/// The plot's area, in the units of its SVG. Levels without a win lie in a band above it.
const LEFT: f64 = 64.0;
const WIDTH: f64 = 920.0;
const TOP: f64 = 56.0;
const HEIGHT: f64 = 300.0;
const BAND: f64 = 24.0;

/// A level is out of place if its difficulty is so far from its neighbours': about six times the search.
const OUT_OF_PLACE: f64 = 15.0;

/// The neighbours of a level are a share of the pack on either side, within these bounds.
const NEIGHBOURS: (usize, usize) = (2, 50);

/// The most levels that are listed as out of place.
const MOST_MOVED: usize = 20;

#[derive(Template)]
#[template(path = "levels.html")]
struct Page<'a> {
    pack: &'a Pack,
    has_goal: bool,
    /// What the plot shows.
    measure: &'static str,
    levels: Vec<Plotted<'a>>,
    trend: String,
    /// Each label, and its place across or down.
    across: Vec<(String, f64)>,
    down: Vec<(String, f64)>,
    radius: f64,
    /// Indices into `levels`.
    moved: Vec<usize>,
    version: &'static str,
}

impl Page<'_> {
    fn has(&self, outcome: &str) -> bool {
        self.levels.iter().any(|level| level.outcome == outcome)
    }
}

struct Plotted<'a> {
    /// In the whole pack, from 1.
    number: usize,
    row: &'a LevelRow,
    outcome: &'static str,
    /// `None` for a level without a win.
    value: Option<f64>,
    /// The median of its neighbours.
    usual: f64,
    /// About the place that it would have if the pack rose steadily, if it is out of place.
    fits: Option<usize>,
    x: f64,
    y: f64,
}

pub fn page(pack: &Pack) -> String {
    let has_goal = pack.rows.iter().any(|row| row.level.outcome.is_some());
    let has_difficulty = pack.rows.iter().any(|row| row.level.difficulty.is_some());
    let value = |LevelRow { level, .. }: &LevelRow| match level.outcome {
        None => Some(level.par as f64),
        Some(WinOutcome::Won) => level.difficulty.or(level.moves.map(|moves| moves as f64)),
        Some(_) => None,
    };
    let values: Vec<f64> = pack.rows.iter().filter_map(value).collect();
    let (usual, sorted) = (moving_median(&values), sorted(&values));
    let down = match (sorted.first(), sorted.last()) {
        (Some(&least), Some(&most)) if !has_difficulty => {
            Axis::around(least.min(0.0) as i128, most as i128, 6)
        }
        _ => Axis::around(0, 99, 5),
    };
    let count = pack.rows.last().map_or(1, |last| last.place);
    let x = |number: usize| (LEFT + WIDTH * (number as f64 - 0.5) / count as f64).round();
    let y = |value: f64| (TOP + HEIGHT * (1.0 - down.place(value) / down.steps as f64)).round();

    let mut usual = usual.into_iter();
    let plot = |row| {
        let (value, &LevelRow { place: number, .. }) = (value(row), row);
        let usual = value.and_then(|_| usual.next()).unwrap_or_default();
        let is_far = |value: &f64| has_difficulty && (value - usual).abs() >= OUT_OF_PLACE;
        let place =
            |value| 1 + sorted.partition_point(|&other| other < value) * count / sorted.len();
        let outcome = row.level.outcome.map_or("", WinOutcome::name);
        Plotted {
            number,
            row,
            outcome,
            value,
            usual,
            fits: value.filter(is_far).map(place).filter(|fits| fits.abs_diff(number) > count / 16),
            x: x(number),
            y: value.map_or(BAND, y),
        }
    };
    let mut levels: Vec<Plotted> = pack.rows.iter().map(plot).collect();

    let distance = |level: &Plotted| level.value.map_or(0.0, |value| (value - level.usual).abs());
    let mut moved: Vec<usize> = (0..levels.len()).filter(|&at| levels[at].fits.is_some()).collect();
    moved.sort_by(|&one, &other| distance(&levels[other]).total_cmp(&distance(&levels[one])));
    moved.drain(MOST_MOVED.min(moved.len())..).for_each(|at| levels[at].fits = None);
    moved.sort_unstable();

    let trend = levels.iter().filter(|level| level.value.is_some());
    let numbers = Axis::around(0, count as i128, 12).ticks().map(|tick| (tick as usize).max(1));
    let page = Page {
        pack,
        has_goal,
        measure: match (has_goal, has_difficulty) {
            (_, true) => "Difficulty",
            (true, false) => "Moves to win",
            (false, _) => "Par score",
        },
        trend: trend.map(|level| format!("{},{} ", level.x, y(level.usual))).collect(),
        across: numbers
            .filter(|&number| number <= count)
            .map(|number| (number.to_string(), x(number)))
            .collect(),
        down: down.ticks().map(|value| (tick(value), y(value as f64))).collect(),
        radius: (WIDTH / count as f64).clamp(2.0, 7.0).round(),
        levels,
        moved,
        version: env!("CARGO_PKG_VERSION"),
    };
    page.to_string()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn moving_median(values: &[f64]) -> Vec<f64> {
    let reach = (values.len() / 16).clamp(NEIGHBOURS.0, NEIGHBOURS.1);
    let median = |at: usize| {
        let near = sorted(&values[at.saturating_sub(reach)..values.len().min(at + reach + 1)]);
        near[near.len() / 2].midpoint(near[(near.len() - 1) / 2])
    };
    (0..values.len()).map(median).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_spike_does_not_bend_the_trend() {
        let trend = super::moving_median(&[10.0, 12.0, 14.0, 90.0, 18.0, 20.0, 22.0]);
        assert_eq!(trend, [12.0, 13.0, 14.0, 18.0, 20.0, 21.0, 20.0]);
    }
}
