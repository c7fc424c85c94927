//! Sampling: rating the ends of lines by their mean over many imagined draws.
//!
//! All lines meet the same draws, and after each round the worse half is given up, so most samples
//! go to telling the best few apart.

use crate::{
    beam::{End, Search},
    budget::Limit,
    kernel,
    rank::best_first,
};
use playproof_engine::{Advice, Dice, Game, Parent, Stream};
use std::cmp::Reverse;

/// More samples than this tell nothing new.
const MOST_SAMPLES: usize = 1 << 18;

/// Samples of one line between two looks at the budget.
const BATCH: usize = 64;

/// Gives each end its mean rating, and puts them in order, best first.
pub fn rate_ends<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    mut ends: Vec<End<G>>,
) -> Vec<End<G>> {
    let mut sampler =
        Sampler { search, advice, stream: Stream::imagined(b"sample"), samples: 0, cost: 0.0 };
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
        counts.push(sampler.samples as i128);
        alive.sort_unstable();
        let mean = |&line: &usize| (sums[line][counts.len() - 1] / sampler.samples as i128) as i64;
        alive = best_first(alive, mean);
        alive.truncate(alive.len().div_ceil(2));
    }

    // A line that was given up is measured against the winner on the samples that both had.
    let Some(&winner) = alive.first() else { return ends };
    let best = sums[winner][counts.len() - 1] / counts[counts.len() - 1];
    for (end, own) in ends.iter_mut().zip(&sums) {
        let round = own.len() - 1;
        let behind = ((sums[winner][round] - own[round]) / counts[round]).max(0);
        end.rating = i64::try_from(best - behind).unwrap_or(i64::MIN);
    }
    ends.swap(0, winner);
    best_first(ends, |end| end.rating)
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
    /// The input itself, then for each that follows one generator to choose by and one to play by.
    const DICE_EACH: usize = 1 + 2 * A::OUTLOOK.follow as usize;

    /// Spends an even share of what is left, and gives what each line's sum gains.
    fn round(&mut self, lines: &[&End<G>], rounds_left: u32) -> Vec<i128> {
        let meter = &self.search.meter;
        let until = meter.spent() + (meter.total() - meter.spent()) / f64::from(rounds_left);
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
            let numbers = self.samples * Self::DICE_EACH..(self.samples + count) * Self::DICE_EACH;
            let dice: Vec<Dice> = numbers.map(|number| self.stream.dice(number as u64)).collect();
            let (game, advice) = (self.search.game, self.advice);
            let results = self.search.workers.map(lines.len(), 1, &|line| {
                sample(game, advice, lines[line], dice.chunks(Self::DICE_EACH))
            });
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
fn sample<'d, G: Game, A: Advice<G>>(
    game: &G,
    advice: &A,
    end: &End<G>,
    sets: impl Iterator<Item = &'d [Dice]>,
) -> (i128, u64) {
    let (mut sum, mut nodes, mut children) = (0, 0, Vec::new());
    for dice in sets {
        nodes += 1;
        let Some((mut state, _)) = kernel::step(game, &end.before, end.input, end.at, &dice[0])
        else {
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
