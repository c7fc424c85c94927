//! What the search should value in Eighty-Eight.
//!
//! A move's points grow with the square of what it removes, so a game is made by its long combos,
//! and by having them fall in bonus rounds. But each wave takes time. A position is therefore worth
//! its score, the price of the time that is left, and what its [`signs`] promise.

pub(crate) mod signs;
pub(crate) mod weights;
mod why;

use super::{
    Action, EightyEight, State,
    resolve::wait_after,
    timers::{DEFAULT_PACE, LONGEST_GAME},
};
use playproof_engine::{Game, Growth, Millis, Outlook, Sight};
use std::hash::{Hash, Hasher};
use weights::Weights;

/// The least time from one swap to the next, so that each leads to a later layer. Thinner layers only
/// share the same budget among more beams.
const LAYER: Millis = wait_after(1) + DEFAULT_PACE;

/// Good play keeps the clock frozen for about three seconds of every four.
const PLAY_PER_CLOCK: u32 = 4;

/// A move that is begun in time is played out, so the last one has about this much for nothing.
const OVERTIME: Millis = 4000;

/// With less time left than this, a position's promise is kept only in part.
const TIME_TO_PAY: Millis = 14_000;

pub struct Advice {
    weights: Weights,
}

impl playproof_engine::Advice<EightyEight> for Advice {
    /// What follows a draw is better judged by the signs than by a move picked on one imagined roll.
    const OUTLOOK: Outlook = Outlook::new().plan(1).follow(0).nodes(40_000);

    fn plans(_: &EightyEight, _: &State, sight: Sight) -> Vec<Self> {
        vec![Self { weights: Weights::of(sight) }]
    }

    #[inline(always)]
    fn rate(&self, _: &EightyEight, state: &State) -> i64 {
        let next = state.timers.at_next_input();
        if next.clock == 0 {
            return state.score;
        }
        let by_clock = next.round_left() + PLAY_PER_CLOCK * next.clock;
        let left = by_clock.min(LONGEST_GAME - next.time) + OVERTIME;
        let promise = self.weights.promise(state, next) * i64::from(left.min(TIME_TO_PAY))
            / i64::from(TIME_TO_PAY);
        state.score + (self.weights.price(left) + promise).max(0)
    }

    /// When the next input is made. `end` takes no wait, so it is put a layer on.
    #[inline(always)]
    fn layer(&self, game: &EightyEight, state: &State) -> u32 {
        state.timers.next_input().default / LAYER + u32::from(game.is_over(state))
    }

    #[inline(always)]
    fn key(&self, _: &EightyEight, state: &State, hasher: &mut impl Hasher) {
        // Word by word, since an array is hashed in the machine's byte order.
        let State { board, score: _, timers, edges, turn, lock, fives, stasis, moved } = state;
        board.planes.iter().for_each(|plane| plane.hash(hasher));
        (timers, edges, turn, lock, fives, stasis, moved).hash(hasher);
    }

    /// From `playproof calibrate eighty-eight`.
    fn growth(&self, _: &EightyEight) -> Growth {
        Growth::new(&[1.98, 1.56]).usual(&[94_873_681, 142_855_812])
    }

    fn why(&self, _: &EightyEight, state: &State, action: Action) -> Option<String> {
        Some(why::why(state, action))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use playproof_engine::{Advice as _, Stream};

    #[test]
    fn time_has_a_price_until_the_game_is_over() {
        let (game, dealt) =
            (&EightyEight, EightyEight.deal(&mut Stream::imagined(b"time").dice(0)));
        for sight in [Sight::Fair, Sight::Future] {
            let advice = Advice::plans(game, &dealt, sight).swap_remove(0);
            let ratings = [(0, 300_000), (9000, 291_000), (9000, 60_000), (899_000, 1000)].map(
                |(time, clock)| {
                    let mut state = State { score: 10_i64.pow(15), ..dealt };
                    (state.timers.time, state.timers.clock) = (time, clock);
                    advice.rate(game, &state)
                },
            );
            assert!(ratings.is_sorted_by(|earlier, later| earlier > later), "{ratings:?}");
            assert_eq!(ratings[3], 10_i64.pow(15));
        }
    }
}
