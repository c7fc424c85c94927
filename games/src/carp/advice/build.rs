//! The plan of building many copies of the lead, which one roll then completes.
//!
//! A first clear pays about the cube of its copies, but any copy that appears is cleared at once.
//! So a position is rated by the board after its **trigger**, the roll that promises most. There
//! copies can be added one by one, each lacking only what the trigger's line will bring.

use super::{
    Ratings, SCALE,
    lanes::{Lanes, Rolled, Rolls, WIDE, alone, jitter, then},
    near::{Gauge, Near},
};
use crate::carp::{
    Carp, Clear, MOST_ROLLS, QUEUE, State, board::TIPS, cube::TOP, pattern::Pattern, roll::Roll,
};
use playproof_engine::Sight;

/// About how many copies of each pattern a search gathers for one clear. Those that overlap in
/// stripes, such as `table` and `dresser`, pay ten times what some others do.
const USUAL_COPIES: [f32; 12] = [4.0, 7.0, 10.0, 6.0, 5.0, 10.0, 4.0, 5.0, 5.0, 6.0, 5.0, 4.0];

/// About how many rolls that takes, and how many cubes each copy adds.
const USUAL_ROLLS: f32 = 25.0;
const USUAL_CUBES: f32 = 3.0;

/// The part of a copy that a place with one fault counts for, and one with two. They are small
/// because such places overlap, and most of them rule each other out.
const PARTS: [f32; 2] = [0.2, 0.03];

/// The most places that one line can cross. A trigger that crosses fewer leaves less room to grow,
/// and its promise is scaled down as the points of that many copies would be.
const MOST_CROSSING: f32 = 15.0;

/// The share of a promise that is counted. It only steers: a clear in hand must outweigh it, or a
/// player would wait for ever on copies that cannot be completed.
const TRUST: f32 = 0.1;

/// Divided by the square of the rolls that each pattern can have, this is the share of a usual
/// clear that a fair player gives up to save a roll: a hundredth at first, and more as time runs out.
const IMPATIENCE: f32 = 6.0;

/// The most that [`jitter`] adds, as a share of a promise. A fair search starts afresh at every
/// move and has to find its line again; one long search needs a harder shake.
const FAIR_JITTER: f32 = 0.1;
const FUTURE_JITTER: f32 = 1.0;

/// The factors for frozen cubes in a copy, as in the rules; and for those one and two faults from it.
const FROZEN_FACTORS: [[f32; 16]; 3] = [powers(3.0), powers(1.8), powers(1.3)];

const fn powers(base: f32) -> [f32; 16] {
    let (mut powers, mut exponent) = ([1.0; 16], 1);
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * base;
        exponent += 1;
    }
    powers
}

pub struct Build {
    sight: Sight,
    /// The root's patterns left, turn and score.
    left: u8,
    turn: u16,
    score: i64,
    /// The mean value of a new cube.
    cube_value: f32,
    /// What each pattern is likely to pay, and one that is not yet drawn.
    worth: [f32; 12],
    mean_worth: f32,
    /// By how much each roll from the root lowers the worth of a clear.
    impatience: f32,
    jitter: f32,
}

impl Build {
    pub fn new(game: &Carp, root: &State, sight: Sight) -> Self {
        let [one, two, three, six] = game.shares.map(f32::from);
        let cube_value = (one + 2.0 * two + 3.0 * three + 6.0 * six) / 100.0;
        let rolls_each = f32::from((MOST_ROLLS - root.turn).max(1)) / f32::from(root.left.max(1));
        let leisure = (rolls_each / USUAL_ROLLS).min(1.0);
        let mut worth = [0.0; 12];
        for (pattern, copies) in Pattern::all().zip(USUAL_COPIES) {
            let cubes = cube_value * USUAL_CUBES * copies;
            worth[pattern.index()] = leisure * cubes * pattern.value() as f32 * copies * copies;
        }
        let drawn = &worth[usize::from(game.first - 1)..usize::from(game.last)];
        let mean_worth = drawn.iter().sum::<f32>() / drawn.len() as f32;
        // A roll spent on a poor pattern is one that a rich pattern will lack.
        let impatience = match sight {
            Sight::Future => 0.0,
            Sight::Fair => {
                IMPATIENCE * mean_worth / worth[root.lead().index()] / (rolls_each * rolls_each)
            }
        };
        let (left, turn, score) = (root.left, root.turn, root.score);
        let jitter = if sight == Sight::Fair { FAIR_JITTER } else { FUTURE_JITTER } / 256.0;
        Self { sight, left, turn, score, cube_value, worth, mean_worth, impatience, jitter }
    }

    /// The patterns that should be left at a turn. A fair line ends at its first clear; a whole
    /// game gives each pattern an equal share of the rolls.
    #[inline(always)]
    fn due(&self, turn: u16) -> u8 {
        let (rolls, at_root) = (MOST_ROLLS - turn, (MOST_ROLLS - self.turn).max(1));
        match self.sight {
            Sight::Fair => self.left,
            Sight::Future => (rolls * u16::from(self.left)).div_ceil(at_root) as u8,
        }
    }

    /// Positions that have made the clear that is due wait apart from those still building it.
    #[inline(always)]
    pub fn niche(&self, left: u8, turn: u16) -> u8 {
        u8::from(left < self.due(turn))
    }

    /// What the patterns after the one that is due are likely to pay.
    #[inline(always)]
    fn later_patterns(&self, state: &State, due: u8) -> f32 {
        let mut worth = self.mean_worth * f32::from(state.left.min(due.saturating_sub(1)));
        for (place, pattern) in (0..).zip(state.queue()) {
            let left_then = state.left - place;
            let is_real = self.sight == Sight::Future || left_then + QUEUE > self.left;
            if left_then < due && is_real {
                worth += self.worth[pattern.index()] - self.mean_worth;
            }
        }
        worth
    }

    /// The rating, but for the lead's promise, of a position after `rolls` that clear nothing; and
    /// what a point of promise adds.
    #[inline(always)]
    fn terms(&self, state: &State, rolls: u16) -> (i64, f32) {
        let (turn, gain) = (state.turn + rolls, state.score - i64::from(rolls) - self.score);
        let (due, waited) = (self.due(turn), f32::from(turn.saturating_sub(self.turn)));
        // One that has missed its time for a clear is kept only for want of any other.
        let later = if state.left > due { 0.0 } else { self.later_patterns(state, due) };
        let point = SCALE as f32 / (1.0 + self.impatience * waited);
        let rating = self.score * SCALE + (gain as f32 * point) as i64 + later as i64 * SCALE;
        (rating, TRUST * point)
    }

    #[inline(always)]
    pub fn rate(&self, state: &State) -> i64 {
        let terms = self.terms(state, 0);
        if self.sight == Sight::Fair && state.left < self.left {
            return terms.0;
        }
        let (gauge, tops) =
            (Gauge::new(state.lead(), &state.board), Rolled::new(&state.board, TOP));
        let trigger = self.trigger(state, &gauge, &tops, &Rolls::free(&state.board));
        self.rating(terms, trigger.promise, jitter(alone(state.board.tops()), state.turn)[0])
    }

    /// Rates each roll by what the parent's trigger would make after it.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn rate_rolls(&self, state: &State, rolls: &Rolls, ratings: &mut Ratings) {
        let (gauge, tops) =
            (Gauge::new(state.lead(), &state.board), Rolled::new(&state.board, TOP));
        let (trigger, terms) = (self.trigger(state, &gauge, &tops, rolls), self.terms(state, 1));
        let rising = Rolled::new(&state.board, TIPS[trigger.roll.way() as usize][TOP]);
        for (first, group) in rolls.groups() {
            let tops = tops.by(group);
            let near = gauge.near(then(tops, rising.by(group), trigger.roll));
            let promises = self.promises(state, &gauge, near, [trigger.roll; WIDE]);
            for (lane, jitter) in jitter(tops, state.turn + 1).into_iter().enumerate() {
                let clears = trigger.clearing >> (first + lane) & 1 == 1;
                ratings[first + lane] =
                    (!clears).then_some(self.rating(terms, promises[lane], jitter));
            }
        }
    }

    /// Rates a roll that clears, where the draws are imagined and so would only mislead. `None` if
    /// they are real, or if the roll ends the game.
    #[inline(always)]
    pub fn rate_clear_unseen(&self, state: &State, roll: Roll) -> Option<i64> {
        if self.sight == Sight::Future || state.left == 1 || state.turn + 1 == MOST_ROLLS {
            return None;
        }
        let score = state.score + Clear::first(&state.board, state.lead(), roll)?.points();
        Some(self.terms(&State { score, ..*state }, 1).0)
    }

    #[inline(always)]
    fn rating(&self, (rating, point): (i64, f32), promise: f32, jitter: u8) -> i64 {
        rating + (point * promise * (1.0 + self.jitter * f32::from(jitter))) as i64
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn trigger(&self, state: &State, gauge: &Gauge, tops: &Rolled, rolls: &Rolls) -> Trigger {
        let mut trigger = Trigger { roll: Roll::FIRST, promise: -1.0, clearing: 0 };
        for (first, group) in rolls.groups() {
            let near = gauge.near(tops.by(group));
            for (lane, promise) in self.promises(state, gauge, near, group).into_iter().enumerate()
            {
                trigger.clearing |= u32::from(near[0].0[lane] != 0) << (first + lane);
                if promise > trigger.promise {
                    (trigger.roll, trigger.promise) = (group[lane], promise);
                }
            }
        }
        trigger
    }

    /// The rules' formula for a first clear, in which places near to a copy count as part of one.
    /// Only places that cross a trigger's line count: any other would be cleared too soon.
    #[inline(always)]
    fn promises(
        &self,
        state: &State,
        gauge: &Gauge,
        near: Near<WIDE>,
        triggers: [Roll; WIDE],
    ) -> [f32; WIDE] {
        let (lead, frozen) = (state.lead(), state.board.frozen());
        let mut crossing = Lanes([0; WIDE]);
        for (corners, trigger) in crossing.0.iter_mut().zip(triggers) {
            *corners = lead.corners_crossing(trigger);
        }
        let near = [near[0] & crossing, near[1] & crossing, near[2] & crossing];
        let cells = gauge.cells(near);
        let (size, unit) =
            (lead.places().count_ones() as f32, self.cube_value * lead.value() as f32);
        let mut promises = [0.0; WIDE];
        for (lane, promise) in promises.iter_mut().enumerate() {
            let [whole, one, two] = by_faults(near, lane, !0);
            let part = PARTS[0] * one as f32 + PARTS[1] * two as f32;
            let (cubes, copies) =
                (cells[0].0[lane].count_ones() as f32 + size * part, whole as f32 + part);
            let room = crossing.0[lane].count_ones() as f32 / MOST_CROSSING;
            *promise = unit * cubes * copies * copies * (room * room * room);
            if frozen != 0 {
                for (factors, count) in FROZEN_FACTORS.iter().zip(by_faults(cells, lane, frozen)) {
                    *promise *= factors[count as usize % factors.len()];
                }
            }
        }
        promises
    }
}

struct Trigger {
    roll: Roll,
    promise: f32,
    /// A bit for each free roll that makes a copy.
    clearing: u32,
}

/// How many of the cells `among` have exactly no fault, one and two.
#[inline(always)]
fn by_faults(near: Near<WIDE>, lane: usize, among: u64) -> [u32; 3] {
    let count = |faults: usize| (near[faults].0[lane] & among).count_ones();
    [count(0), count(1) - count(0), count(2) - count(1)]
}
