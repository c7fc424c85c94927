//! Fitting the network: back-propagation and Adam.

use crate::{
    board::COLOURS,
    features::{PATTERNS, Patterns, Roles},
    network::{self, EMBEDDING_UNIT, Embedding, HEAD_ROWS, HIDDEN, Head, INPUTS, Network, WIDTH},
    random::Random,
    search::Sample,
    traits::traits,
};
use std::{array::from_fn, collections::BTreeMap};

type Row = [f32; WIDTH];

/// Hundreds of embeddings add up in every position, so each must move more slowly than the head.
const TRAIT_SHARE: f32 = 0.2;
const PATTERN_SHARE: f32 = 0.2;
const WARM_UP_STEPS: f32 = 150.0;

/// The nearest multiples of `unit`. Adding `1.5 * 2^23` rounds, and leaves the integer in the low bits.
pub fn quantise<const N: usize>(row: &[f32; N], unit: f32) -> [i16; N] {
    from_fn(|i| (row[i] / unit + 12_582_912.0).to_bits() as i16)
}

fn add(to: &mut Row, row: &Row) {
    *to = from_fn(|i| to[i] + row[i]);
}

struct Adam {
    gradient: Vec<Row>,
    mean: Vec<Row>,
    square: Vec<Row>,
    /// Gradients well below this move a weight less, which keeps rare patterns quiet.
    floor: f32,
}

impl Adam {
    fn new(rows: usize, floor: f32) -> Self {
        let zeros = vec![[0.0; WIDTH]; rows];
        Self { gradient: zeros.clone(), mean: zeros.clone(), square: zeros, floor }
    }

    /// Moves the weights, and clears the gradient.
    fn step(&mut self, weights: &mut [Row], rate: f32) {
        // Keeps the averages of unused rows from decaying into denormal numbers, which are slow.
        const TINY: f32 = 1e-20;
        let moments = self.mean.as_flattened_mut().iter_mut().zip(self.square.as_flattened_mut());
        let weights = weights.as_flattened_mut().iter_mut().zip(self.gradient.as_flattened_mut());
        for ((weight, gradient), (mean, square)) in weights.zip(moments) {
            let gradient = std::mem::take(gradient);
            *mean = 0.9 * *mean + 0.1 * gradient + TINY;
            *square = 0.999 * *square + 0.001 * gradient * gradient + TINY;
            *weight -= rate * *mean / (square.sqrt() + self.floor);
        }
    }
}

/// The network in floats, and what it takes to improve it.
pub struct Critic {
    head: Head,
    embeddings: Vec<Row>,
    /// For each pattern, the numbers of its traits.
    traits: Vec<Vec<usize>>,
    for_head: Adam,
    for_patterns: Adam,
    for_traits: Adam,
    steps: i32,
}

impl Critic {
    pub fn new(from: Option<&Network>, random: &mut Random) -> Self {
        let mut numbers = BTreeMap::new();
        let mut number = |label| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        let traits = (0..PATTERNS)
            .map(|pattern| traits(pattern).into_iter().map(&mut number).collect())
            .collect();
        let mut critic = Self {
            head: from_fn(|row| from_fn(|_| random.within(if row < INPUTS { 0.15 } else { 0.05 }))),
            embeddings: vec![[0.0; WIDTH]; PATTERNS],
            traits,
            for_head: Adam::new(HEAD_ROWS, 1e-6),
            for_patterns: Adam::new(PATTERNS, 0.01),
            for_traits: Adam::new(numbers.len(), 0.01),
            steps: 0,
        };
        if let Some(network) = from {
            critic.head = network.head;
            for (row, embedding) in critic.embeddings.iter_mut().zip(network.embeddings.iter()) {
                *row = embedding.0.map(|number| f32::from(number) * EMBEDDING_UNIT);
            }
        } else {
            let noise: Vec<Row> =
                numbers.iter().map(|_| from_fn(|_| random.within(0.015))).collect();
            critic.move_traits(&noise);
        }
        critic
    }

    pub fn network(&self) -> Network {
        let rows = self.embeddings.iter().map(|row| Embedding(quantise(row, EMBEDDING_UNIT)));
        let embeddings =
            rows.collect::<Box<[_]>>().try_into().ok().expect("a row for each pattern");
        Network { head: self.head, embeddings }
    }

    pub fn learn(&mut self, batch: &[Sample], hope: f32, rate: f32) {
        batch.iter().for_each(|sample| self.add_gradient(sample, hope));
        for (traits, gradient) in self.traits.iter().zip(&self.for_patterns.gradient) {
            traits.iter().for_each(|&number| add(&mut self.for_traits.gradient[number], gradient));
        }

        self.steps += 1;
        let warmth = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let rate = rate * warmth * (1.0 - 0.999f32.powi(self.steps)).sqrt();
        let mut moves = vec![[0.0; WIDTH]; self.for_traits.gradient.len()];
        self.for_traits.step(&mut moves, rate * TRAIT_SHARE);
        self.move_traits(&moves);
        self.for_patterns.step(&mut self.embeddings, rate * PATTERN_SHARE);
        self.for_head.step(&mut self.head, rate);
    }

    fn move_traits(&mut self, moves: &[Row]) {
        for (embedding, traits) in self.embeddings.iter_mut().zip(&self.traits) {
            traits.iter().for_each(|&number| add(embedding, &moves[number]));
        }
    }

    /// The loss is least at `hope * ln(mean(exp(target / hope)))`, not at the mean: a wide beam
    /// gets the best of what may follow a position.
    fn add_gradient(&mut self, sample: &Sample, hope: f32) {
        let roles = Roles::new(&sample.board, sample.planned);
        let patterns = Patterns::new(&sample.board, &roles);
        let sums: [Row; COLOURS] = from_fn(|role| {
            let mut sum = self.embeddings[roles.count_pattern(role)];
            if role == 0 {
                add(&mut sum, &self.embeddings[roles.core_pattern()]);
            }
            patterns.each(roles.blocks[role], |rows| {
                rows.into_iter().for_each(|row| add(&mut sum, &self.embeddings[row]));
            });
            sum
        });
        let inputs = network::pool(&sums);
        let units = network::hidden(&self.head, &inputs);
        let surprise = sample.target - network::output(&self.head, &units, &roles);
        let at_output = 5e-6 * hope * (1.0 - (surprise / hope).min(2.0).exp());

        let at_inputs = self.through_head(at_output, &roles, &inputs, &units);
        for (role, sum) in sums.iter().enumerate() {
            let (own, whole) = (&at_inputs[role.min(2) * WIDTH..], &at_inputs[3 * WIDTH..]);
            let at_sum = from_fn(|i| whole[i] + if sum[i] > 0.0 { own[i] } else { 0.0 });
            let gradient = &mut self.for_patterns.gradient;
            add(&mut gradient[roles.count_pattern(role)], &at_sum);
            if role == 0 {
                add(&mut gradient[roles.core_pattern()], &at_sum);
            }
            patterns.each(roles.blocks[role], |rows| {
                rows.into_iter().for_each(|row| add(&mut gradient[row], &at_sum));
            });
        }
    }

    /// Adds to the head's gradient, and gives the gradient at its inputs.
    fn through_head(
        &mut self,
        at_output: f32,
        roles: &Roles,
        inputs: &[f32; INPUTS],
        units: &[f32; HIDDEN],
    ) -> [f32; INPUTS] {
        let (head, gradient) = (&self.head, &mut self.for_head.gradient);
        let mut at_units = [0.0; HIDDEN];
        for (row, stake) in (INPUTS + 1..).zip(network::stakes(roles)) {
            add(&mut gradient[row], &units.map(|unit| at_output * stake * unit));
            add(&mut at_units, &head[row].map(|weight| at_output * stake * weight));
        }
        let at_units: Row = from_fn(|j| if units[j] > 0.0 { at_units[j] } else { 0.0 });
        add(&mut gradient[INPUTS], &at_units);

        let mut at_inputs = [0.0; INPUTS];
        for (i, &input) in inputs.iter().enumerate() {
            add(&mut gradient[i], &from_fn(|j| input * at_units[j]));
            let term = |j: usize| at_units[j] * head[i][j];
            let sums: [f32; 8] = from_fn(|j| term(j) + term(j + 8) + term(j + 16) + term(j + 24));
            at_inputs[i] = sums.iter().sum::<f32>() * f32::from(input > 0.0);
        }
        at_inputs
    }
}
