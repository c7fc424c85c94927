//! Fitting the network: back-propagation and Adam.

use crate::{
    features::{COUNTS, Census, Column, LONGEST, PATTERNS, Strip},
    forecast::{Forecast, dot},
    network::{self, EMBEDDING_UNIT, HEAD_ROWS, HIDDEN, Network, OUTPUTS, POOLING, Units, WIDTH},
    random::Random,
    search::Sample,
};
use std::array::from_fn;

type Row = [f32; WIDTH];

/// Every position pulls at all of the head, so it moves more slowly than the embeddings.
const HEAD_SHARE: f32 = 0.2;
const WARM_UP_STEPS: f32 = 100.0;
/// An error of this many points weighs as much as one of a joker.
const POINTS: f32 = 120.0;
/// Errors beyond this many jokers pull no harder.
const OUTLIER: f32 = 3.0;

/// The nearest multiples of `unit`. Adding `1.5 * 2^23` rounds, and leaves the integer in the low bits.
fn quantise<const N: usize>(row: &[f32; N], unit: f32) -> [i16; N] {
    from_fn(|i| (row[i] / unit + 12_582_912.0).to_bits() as i16)
}

fn add<const N: usize>(to: &mut [f32; N], row: &[f32; N], times: f32) {
    for (to, from) in to.iter_mut().zip(row) {
        *to += from * times;
    }
}

struct Adam<const N: usize> {
    gradient: Vec<[f32; N]>,
    mean: Vec<[f32; N]>,
    square: Vec<[f32; N]>,
    /// Gradients well below this move a weight less, which keeps rare patterns quiet.
    floor: f32,
}

impl<const N: usize> Adam<N> {
    fn new(rows: usize, floor: f32) -> Self {
        let zeros = vec![[0.0; N]; rows];
        Self { gradient: zeros.clone(), mean: zeros.clone(), square: zeros, floor }
    }

    /// Moves one row of weights, and clears its gradient.
    fn step(&mut self, row: usize, weights: &mut [f32; N], rate: f32) {
        // Keeps the averages of unused rows from decaying into denormal numbers, which are slow.
        const TINY: f32 = 1e-20;
        let gradient = std::mem::replace(&mut self.gradient[row], [0.0; N]);
        let (mean, square) = (&mut self.mean[row], &mut self.square[row]);
        *mean = from_fn(|i| 0.9 * mean[i] + 0.1 * gradient[i] + TINY);
        *square = from_fn(|i| 0.999 * square[i] + 0.001 * gradient[i] * gradient[i] + TINY);
        add(weights, &from_fn(|i| mean[i] / (square[i].sqrt() + self.floor)), -rate);
    }
}

/// The network, and what it takes to improve it.
pub struct Critic {
    pub network: Network,
    /// The embeddings, with the fractions that their integers cannot hold.
    exact: Vec<Row>,
    for_head: Adam<HIDDEN>,
    for_patterns: Adam<WIDTH>,
    /// Whether a pattern has ever been seen. Many cannot occur.
    seen: Vec<bool>,
    /// The patterns and units of each block of the sample in hand.
    blocks: Vec<([usize; 4], Units)>,
    steps: i32,
}

impl Critic {
    pub fn new(random: &mut Random) -> Self {
        let head = from_fn(|_| from_fn(|_| random.within(0.15)));
        let mut noise = || Units(quantise(&from_fn(|_| random.within(0.06)), EMBEDDING_UNIT));
        let rows =
            (0..PATTERNS).map(|pattern| if pattern < COUNTS { noise() } else { Units::NONE });
        let embeddings = rows.collect::<Box<[_]>>().try_into().ok().expect("one for each pattern");
        let network = Network { head, embeddings };
        let exact = |row: &Units| row.0.map(|number| f32::from(number) * EMBEDDING_UNIT);
        Self {
            exact: network.embeddings.iter().map(exact).collect(),
            network,
            for_head: Adam::new(HEAD_ROWS, 1e-6),
            for_patterns: Adam::new(PATTERNS, 0.05),
            seen: (0..PATTERNS).map(|pattern| pattern >= COUNTS).collect(),
            blocks: Vec::new(),
            steps: 0,
        }
    }

    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        batch.iter().for_each(|sample| self.add_gradient(sample));
        self.steps += 1;
        let warmth = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let rate = rate * warmth * (1.0 - 0.999f32.powi(self.steps)).sqrt();

        // Counts that are near each other learn together, so that rare ones get sensible values.
        for count in self.for_patterns.gradient[COUNTS..].as_chunks_mut::<LONGEST>().0 {
            for _ in 0..2 {
                let own = *count;
                for (number, gradient) in count.iter_mut().enumerate().skip(6) {
                    add(gradient, &own[number - 1], 1.0);
                    add(gradient, &own[(number + 1).min(LONGEST - 1)], 1.0);
                }
            }
        }
        for (pattern, row) in self.exact.iter_mut().enumerate().filter(|row| self.seen[row.0]) {
            self.for_patterns.step(pattern, row, rate);
            self.network.embeddings[pattern] = Units(quantise(row, EMBEDDING_UNIT));
        }
        for (number, row) in self.network.head.iter_mut().enumerate() {
            self.for_head.step(number, row, rate * HEAD_SHARE);
        }
    }

    fn add_gradient(&mut self, Sample { board, planned, target }: &Sample) {
        let (census, network) = (Census::of(board, *planned), &self.network);
        let mut sum = Units::NONE;
        self.blocks.clear();
        for &columns in Column::all_of(board)[..census.columns + 2].array_windows() {
            network.each_block(Strip { columns, saved: census.saved }, |rows, units| {
                sum = sum.plus(&units);
                self.blocks.push((rows, units));
            });
        }
        let inputs = sum.inputs();
        let hidden = network.hidden(&inputs, &census);
        let forecast = Forecast::new(network, &hidden, &census);

        let points = ((forecast.points - target.points) / POINTS).clamp(-OUTLIER, OUTLIER);
        let jokers = (forecast.jokers - target.jokers).clamp(-OUTLIER, OUTLIER);
        let [a, b, c, d] = network::stakes(&census).map(|stake| points * stake / POINTS);
        let (at_hidden, at_sum) = self.through_head([a, b, c, d, jokers], &inputs, &hidden);

        let gradient = &mut self.for_patterns.gradient;
        for row in census.patterns() {
            add(&mut gradient[row], &at_hidden, 1.0);
        }
        for (rows, units) in &self.blocks {
            let mut at_units = at_sum;
            for (at_unit, unit) in at_units.iter_mut().zip(units.0) {
                *at_unit = if unit > 0 { *at_unit } else { 0.0 };
            }
            for &row in rows {
                add(&mut gradient[row], &at_units, 1.0);
                self.seen[row] = true;
            }
        }
    }

    /// Adds to the head's gradient, and gives that at the hidden units and at the sum over blocks.
    fn through_head(
        &mut self,
        at_outputs: [f32; OUTPUTS],
        inputs: &Row,
        hidden: &Row,
    ) -> (Row, Row) {
        let (head, gradient) = (&self.network.head, &mut self.for_head.gradient);
        let mut at_hidden = [0.0; HIDDEN];
        for (row, at_output) in (WIDTH..).zip(at_outputs) {
            add(&mut gradient[row], hidden, at_output);
            add(&mut at_hidden, &head[row], at_output);
        }
        // A unit that is off still hears a little, or it could never come on again.
        let at_hidden = from_fn(|j| at_hidden[j] * if hidden[j] > 0.0 { 1.0 } else { 0.01 });
        for (row, &input) in gradient.iter_mut().zip(inputs) {
            add(row, &at_hidden, input);
        }
        (at_hidden, from_fn(|i| POOLING * dot(&at_hidden, &head[i])))
    }
}
