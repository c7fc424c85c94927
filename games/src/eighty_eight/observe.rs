//! The numeric view of Eighty-Eight.

use super::{
    State,
    piece::Piece,
    resolve::{FIVES_MOVES, LOCK_MOVES, MOST_WAVES, STASIS_MOVES, wait_after},
    timers::{FULL_CLOCK, FULL_METER, LAST_TIME, LONGEST_ROUND},
};
use crate::shared::{grid8, swap::Swap};
use playproof_engine::Observer;

const EDGES: [[&str; 2]; 4] = [
    ["top_colour", "top_number"],
    ["right_colour", "right_number"],
    ["bottom_colour", "bottom_number"],
    ["left_colour", "left_number"],
];

#[inline(always)]
pub fn observe(state: &State, to: &mut impl Observer) {
    let State { board, timers, edges, .. } = state;
    grid8::observe(to, "colour", 8, 8, [0, 1, 2, 3].map(|it| board.colours().with(it)));
    grid8::observe(to, "number", 8, 8, [0, 1, 2, 3].map(|it| board.numbers().with(it)));
    grid8::observe(to, "clearing_power", 8, 8, Piece::CLEARING.map(|it| board.all(it)));
    grid8::observe(to, "scoring_power", 8, 8, Piece::SCORING.map(|it| board.all(it)));
    grid8::observe(to, "moved", 8, 8, state.moved.map(|swap| swap.map_or(0, Swap::set)));
    for (edge, [colour, number]) in EDGES.into_iter().enumerate() {
        to.number(colour, edges.colours[edge], 0..=3);
        to.number(number, edges.numbers[edge], 1..=4);
    }
    to.number("time", timers.time, 0..=LAST_TIME.into());
    to.number("wait", timers.wait, 0..=wait_after(MOST_WAVES).into());
    to.number("clock", timers.clock, 0..=FULL_CLOCK.into());
    to.number("meter", timers.meter, 0..=FULL_METER.into());
    to.number("round", timers.round, 0..=LONGEST_ROUND.into());
    to.number("lock", state.lock, 0..=LOCK_MOVES.into());
    to.number("fives", state.fives, 0..=FIVES_MOVES.into());
    to.number("stasis", state.stasis, 0..=STASIS_MOVES.into());
}
