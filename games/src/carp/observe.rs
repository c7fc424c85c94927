//! The numeric view of carp.

use super::{MOST_ROLLS, PATTERNS, QUEUE, State, board::SIDE};
use crate::shared::grid8;
use playproof_engine::Observer;

/// In the order of a cube's faces.
const FACES: [&str; 6] = ["top", "north", "east", "south", "west", "bottom"];
const PLACES: [&str; QUEUE as usize] = ["lead_pattern", "second_pattern", "third_pattern"];

#[inline(always)]
pub fn observe(state: &State, to: &mut impl Observer) {
    for (face, name) in FACES.into_iter().enumerate() {
        let [a, b, c] = state.board.faces(face);
        let colours = [!(a | b | c), a & !(b | c), b & !a, a & b, c & !a, c & a];
        grid8::observe(to, name, SIDE, SIDE, colours);
    }
    grid8::observe(to, "frozen", SIDE, SIDE, [state.board.frozen()]);
    for (place, name) in PLACES.into_iter().enumerate() {
        let letters = state.queue().get(place).map_or([0; 3], |pattern| pattern.letters());
        grid8::observe(to, name, SIDE, SIDE, letters);
    }
    to.number("patterns_left", state.left, 0..=PATTERNS.into());
    to.number("rolls_left", MOST_ROLLS - state.turn, 0..=MOST_ROLLS.into());
}
