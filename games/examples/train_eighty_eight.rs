//! Learns the weights of Eighty-Eight's advice from dealt games, in about a minute. After a change to
//! the signs, run this and put what it prints into the advice's `weights.rs`:
//!
//! ```sh
//! cargo run --release -p playproof-games --example train_eighty_eight
//! ```
//!
//! It is a step of policy iteration on a game without end. It plays by the present weights, and finds
//! those for which, on average and as far as any sign can tell,
//!
//! ```text
//! promise(before) = points - price(time taken) + promise(after the best move)
//! ```
//!
//! Give a new sign the weight 0 and keep the others: from poor weights, the steps for a player that
//! sees the future can swing without settling.

// The game's own sources, so that training sees what the search sees and none of it is public.
#[path = "../src/eighty_eight/mod.rs"]
mod eighty_eight;
#[allow(dead_code)]
#[path = "../src/shared/mod.rs"]
mod shared;

use eighty_eight::{
    EightyEight, State,
    action::Action,
    advice::{
        signs::{self, SIGNS, Sign},
        weights::{TABLE, Weights},
    },
    timers::{DEFAULT_PACE, FULL_CLOCK},
};
use playproof_engine::{Chance, Dice, Game, Sight, Stream};
use std::cmp::Reverse;

/// The deals played. A fair player's move is studied over many outcomes, so it needs fewer.
const FAIR_DEALS: u32 = 150;
const FUTURE_DEALS: u32 = 300;
const MOVES_A_DEAL: u32 = 200;
/// One move in this many goes astray, so that poor positions are studied too.
const STRAY: u32 = 5;
/// A fair player's first tries of each input, and the tries that tell what its choice is worth.
const FIRST_TRIES: u32 = 3;
const FAIR_OUTCOMES: usize = 48;
/// A beam takes the best of many lines. It is imitated by the best of this many rolls of every input.
const ROLLS: usize = 12;
/// Keeps the weight of a sign that is hardly ever seen near 0.
const RIDGE: f64 = 3.0;

/// A weight for each sign outside a round, then inside. Only differences of promise count, so the
/// first `Base` is free to stand for the price of a second.
const UNKNOWNS: usize = 2 * SIGNS;
type Row = [f64; UNKNOWNS];

struct Player {
    sight: Sight,
    weights: Weights,
    dice: Dice,
}

impl Player {
    fn play(&mut self, state: &State, action: Action) -> State {
        let (mut after, at) = (*state, state.timers.next_input().default);
        EightyEight.apply(&mut after, action, at, &mut self.dice, &mut ()).unwrap();
        after
    }

    fn worth(&self, after: &State) -> i64 {
        after.score - self.weights.price(after.timers.wait + DEFAULT_PACE)
            + self.weights.promise(after, after.timers.at_next_input())
    }

    /// The best position that one roll of each of these inputs gives.
    fn luckiest(&mut self, state: &State, actions: &[Action]) -> State {
        let rolls: Vec<_> = actions.iter().map(|&action| self.play(state, action)).collect();
        rolls.into_iter().max_by_key(|after| self.worth(after)).unwrap()
    }

    /// A position such as a worse move leads to, or as a beam holds besides its best.
    fn stray(&mut self, state: &State, legal: &[Action]) -> State {
        if self.sight == Sight::Future && self.dice.below(4) > 0 {
            return self.luckiest(state, legal);
        }
        let any = legal[self.dice.below(legal.len() as u32) as usize];
        self.play(state, any)
    }

    /// Where the best move may lead.
    fn best_outcomes(&mut self, state: &State, legal: &[Action]) -> Vec<State> {
        if self.sight == Sight::Future {
            return vec![self.luckiest(state, &legal.repeat(ROLLS))];
        }
        let mut sums: Vec<_> = legal.iter().map(|&action| (action, 0)).collect();
        let mut tries = FIRST_TRIES;
        while sums.len() > 1 {
            for (action, sum) in &mut sums {
                for _ in 0..tries {
                    let after = self.play(state, *action);
                    *sum += self.worth(&after);
                }
            }
            sums.sort_by_key(|&(_, sum)| Reverse(sum));
            sums.truncate(sums.len().div_ceil(2));
            tries += tries * 3 / 4;
        }
        // New tries, since those that made the choice were lucky.
        (0..FAIR_OUTCOMES).map(|_| self.play(state, sums[0].0)).collect()
    }

    fn study(&mut self, equations: &mut Equations) {
        for _ in 0..if self.sight == Sight::Fair { FAIR_DEALS } else { FUTURE_DEALS } {
            let mut state = EightyEight.deal(&mut self.dice);
            for _ in 0..MOVES_A_DEAL {
                (state.score, state.timers.time, state.timers.clock) = (0, 0, FULL_CLOCK);
                let (mut legal, at) = (Vec::new(), state.timers.next_input().default);
                EightyEight.inputs(&state, at, |action| legal.push(action));
                let outcomes = self.best_outcomes(&state, &legal);
                equations.add(&state, &outcomes);
                let strays = self.dice.below(STRAY) == 0;
                state = if strays { self.stray(&state, &legal) } else { outcomes[0] };
            }
        }
    }
}

fn row(state: &State) -> Row {
    let (mut row, next) = ([0.0; UNKNOWNS], state.timers.at_next_input());
    let counts = signs::count(state, next).map(f64::from);
    row[usize::from(next.round > 0) * SIGNS..][..SIGNS].copy_from_slice(&counts);
    row
}

fn add_times(sum: &mut Row, row: &Row, factor: f64) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

/// Least-squares temporal differences: `matrix * weights = points`.
struct Equations {
    matrix: Vec<Row>,
    points: Row,
    /// The sum of the positions' rows.
    seen: Row,
}

impl Equations {
    fn new() -> Self {
        let zeros = [0.0; UNKNOWNS];
        Self { matrix: vec![zeros; UNKNOWNS], points: zeros, seen: zeros }
    }

    fn add(&mut self, state: &State, outcomes: &[State]) {
        let (before, share) = (row(state), 1.0 / outcomes.len() as f64);
        let (mut spent, mut points, mut seconds) = (before, 0.0, 0.0);
        for after in outcomes {
            add_times(&mut spent, &row(after), -share);
            points += share * after.score as f64;
            seconds += share * f64::from(after.timers.wait + DEFAULT_PACE) / 1000.0;
        }
        spent[Sign::Base as usize] = seconds;
        for (equation, count) in self.matrix.iter_mut().zip(before) {
            add_times(equation, &spent, count);
        }
        add_times(&mut self.points, &before, points);
        add_times(&mut self.seen, &before, 1.0);
    }

    /// By Gauss-Jordan elimination.
    fn solve(mut self) -> Weights {
        (0..UNKNOWNS).for_each(|at| self.matrix[at][at] += RIDGE);
        for at in 0..UNKNOWNS {
            let size = |&equation: &usize| self.matrix[equation][at].abs();
            let largest = (at..UNKNOWNS).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap();
            self.matrix.swap(at, largest);
            self.points.swap(at, largest);
            let pivot = self.matrix[at];
            for other in (0..UNKNOWNS).filter(|&other| other != at) {
                let factor = -self.matrix[other][at] / pivot[at];
                add_times(&mut self.matrix[other], &pivot, factor);
                self.points[other] += factor * self.points[at];
            }
        }
        let mut solved: Row = std::array::from_fn(|at| self.points[at] / self.matrix[at][at]);
        let bases = [Sign::Base as usize, SIGNS + Sign::Base as usize];
        let second = std::mem::take(&mut solved[bases[0]]) as i32;
        let total: f64 = solved.iter().zip(self.seen).map(|(weight, count)| weight * count).sum();
        let mean = total / (self.seen[bases[0]] + self.seen[bases[1]]);
        bases.into_iter().for_each(|base| solved[base] -= mean);
        let signs = [0, SIGNS].map(|first| std::array::from_fn(|at| solved[first + at] as i32));
        Weights { second, signs }
    }
}

fn learn(sight: Sight) -> Weights {
    let dice = Stream::imagined(b"eighty-eight weights").dice(0);
    let mut equations = Equations::new();
    Player { sight, weights: Weights::of(sight), dice }.study(&mut equations);
    equations.solve()
}

fn main() {
    let sights = [Sight::Fair, Sight::Future];
    let learned = sights.map(learn);
    println!("SECOND = {:?}", learned.map(|weights| weights.second));
    for (sign, _) in TABLE {
        let [[a, b], [c, d]] = learned.map(|weights| weights.signs.map(|of| of[sign as usize]));
        println!("    (Sign::{:20} [[{a:8}, {b:8}], [{c:8}, {d:8}]]),", format!("{sign:?},"));
    }
    for (sight, learned) in sights.into_iter().zip(learned) {
        let present = Weights::of(sight).second;
        if (learned.second - present).abs() >= present / 10 {
            eprintln!(
                "The price of time has not settled for {sight:?}: put these in, and run this again."
            );
        }
    }
}
