//! Sampling: rating the ends of lines by their mean over many imagined draws.
//!
//! All lines meet the same draws, and after each round the worse half is given up, so most samples
//! go to telling the best few apart.

use crate::{
    beam::{End, Search, input_of},
    budget::Limit,
    kernel,
    rank::best_first,
};
use playproof_engine::{Advice, Dice, Game, Parent, Stream};
use std::{cmp::Reverse, ops::Range};

/// More samples than this tell nothing new.
const MOST_SAMPLES: usize = 1 << 18;

/// Samples of one line between two looks at the budget.
const BATCH: usize = 64;

/// How the best line fared, against which a line that is found later is measured.
pub struct Sampling {
    /// Its mean rating over all its samples.
    value: i128,
    /// The number of its first samples, and their sum.
    count: usize,
    sum: i128,
}

impl Sampling {
    /// Gives each end its mean rating, and puts them in order, best first.
    pub fn rank<G: Game, A: Advice<G>>(
        search: &mut Search<'_, G>,
        advice: &A,
        mut ends: Vec<End<G>>,
    ) -> (Option<Self>, Vec<End<G>>) {
        let mut sampler = Sampler { search, advice, stream: stream(), samples: 0, cost: 0.0 };
        // For each line, the sum of its samples at the end of each round that it was in.
        let mut sums: Vec<Vec<i128>> = vec![Vec::new(); ends.len()];
        let mut counts = Vec::new();
        let mut alive: Vec<usize> = (0..ends.len()).collect();
        let rounds = ends.len().max(2).next_power_of_two().ilog2();
        for rounds_left in (1..=rounds).rev() {
            let lines: Vec<&End<G>> = alive.iter().map(|&line| &ends[line]).collect();
            for (&line, sum) in alive.iter().zip(sampler.round(&lines, rounds_left)) {
                let total = sums[line].last().unwrap_or(&0) + sum;
                sums[line].push(total);
            }
            counts.push(sampler.samples);
            alive.sort_unstable();
            let mean =
                |&line: &usize| (sums[line][counts.len() - 1] / sampler.samples as i128) as i64;
            alive = best_first(alive, mean);
            alive.truncate(alive.len().div_ceil(2));
        }

        // A line that was given up is measured against the winner on the samples that both had.
        let Some(&winner) = alive.first() else { return (None, ends) };
        let last = counts.len() - 1;
        let value = sums[winner][last] / counts[last] as i128;
        let after = |round: usize| Self { value, count: counts[round], sum: sums[winner][round] };
        for (end, own) in ends.iter_mut().zip(&sums) {
            end.rating = after(own.len() - 1).beside(own[own.len() - 1]).min(value as i64);
        }
        ends.swap(0, winner);
        let enough = counts.iter().position(|&count| count >= BATCH).unwrap_or(last);
        (Some(after(enough)), best_first(ends, |end| end.rating))
    }

    /// The value of another line, under the same draws as the best one.
    pub fn value<G: Game, A: Advice<G>>(&self, game: &G, advice: &A, end: &End<G>) -> i64 {
        let dice = dice::<G, A>(&mut stream(), 0..self.count);
        self.beside(sample(game, advice, end, &dice).0)
    }

    fn beside(&self, sum: i128) -> i64 {
        let value = self.value - (self.sum - sum) / self.count as i128;
        value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

fn stream() -> Stream {
    Stream::imagined(b"sample")
}

/// For the line's last input, then for each that follows one to choose by and one to play by.
const fn dice_a_sample<G: Game, A: Advice<G>>() -> usize {
    1 + 2 * A::OUTLOOK.follow as usize
}

/// The generators of these samples.
fn dice<G: Game, A: Advice<G>>(stream: &mut Stream, samples: Range<usize>) -> Vec<Dice> {
    let each = dice_a_sample::<G, A>();
    (samples.start * each..samples.end * each).map(|number| stream.dice(number as u64)).collect()
}

struct Sampler<'s, 'a, G: Game, A> {
    search: &'s mut Search<'a, G>,
    advice: &'s A,
    stream: Stream,
    /// How many samples each line that is still in has had.
    samples: usize,
    /// What one sample of one line has lately cost.
    cost: f64,
}

impl<G: Game, A: Advice<G>> Sampler<'_, '_, G, A> {
    /// Spends an even share of what is left, and gives what each line's sum gains.
    fn round(&mut self, lines: &[&End<G>], rounds_left: u32) -> Vec<i128> {
        let meter = &self.search.meter;
        let until = meter.share(meter.total(), rounds_left as usize);
        let most = match meter.limit {
            _ if lines.len() < 2 => BATCH,
            Limit::Width(width) => self.samples.saturating_add(width).min(MOST_SAMPLES),
            Limit::Time(_) | Limit::Nodes(_) => {
                self.samples + (MOST_SAMPLES - self.samples) / rounds_left as usize
            }
        };
        let mut sums = vec![0; lines.len()];
        loop {
            let (meter, spent) = (&self.search.meter, self.search.meter.spent());
            let affordable =
                ((until - spent) / (self.cost * lines.len() as f64) / 2.0 + 0.75) as usize;
            let count = match self.samples {
                0 => 1,
                _ if meter.is_past(until) => 0,
                done => affordable.min(BATCH).min(most.saturating_sub(done)),
            };
            if count == 0 {
                return sums;
            }
            let dice = dice::<G, A>(&mut self.stream, self.samples..self.samples + count);
            let (game, advice) = (self.search.game, self.advice);
            let results = self
                .search
                .workers
                .map(lines.len(), 1, &|line| sample(game, advice, lines[line], &dice));
            for (sum, (ratings, nodes)) in sums.iter_mut().zip(results) {
                *sum += ratings;
                self.search.meter.nodes += nodes;
            }
            self.samples += count;
            self.cost = (self.search.meter.spent() - spent) / (count * lines.len()) as f64;
        }
    }
}

/// The sum of the ratings that a line reaches under each set of generators, and the nodes spent.
fn sample<G: Game, A: Advice<G>>(game: &G, advice: &A, end: &End<G>, dice: &[Dice]) -> (i128, u64) {
    let (mut sum, mut nodes, mut children) = (0, 0, Vec::new());
    let (last, at) = (input_of(end.last()), kernel::default_time(game, &end.before));
    for dice in dice.chunks(dice_a_sample::<G, A>()) {
        nodes += 1;
        let Some((mut state, _)) = kernel::step(game, &end.before, last, at, &dice[0]) else {
            continue;
        };
        let mut rating = kernel::rate(advice, game, &state);
        for [choose, play] in dice[1..].as_chunks().0 {
            if game.is_over(&state) {
                break;
            }
            let parent = Parent::new(game, &state, rating, choose);
            let at = parent.at;
            kernel::children(advice, game, parent, &mut children);
            nodes += children.len() as u64;
            let best = children.iter().min_by_key(|child| Reverse(child.rating));
            let Some((after, _)) =
                best.and_then(|child| kernel::step(game, &state, child.input, at, play))
            else {
                break;
            };
            rating = kernel::rate(advice, game, &after);
            state = after;
        }
        sum += i128::from(rating);
    }
    (sum, nodes)
}
