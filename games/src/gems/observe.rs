//! The numeric view of gems.

use super::{Gems, MOVES, State, board::COLOURS};
use crate::shared::grid8;
use playproof_engine::Observer;

#[inline(always)]
pub fn observe(game: Gems, state: &State, to: &mut impl Observer) {
    let board = &state.board;
    let colours: [u64; COLOURS as usize] = std::array::from_fn(|it| board.of_colour(it as u8));
    grid8::observe(to, "colour", 8, 8, colours);
    if game.special {
        let [.., low, high] = board.planes;
        grid8::observe(
            to,
            "special",
            8,
            8,
            [low & !high, high & !low, low & high, board.colour_gems()],
        );
    }
    to.number("moves_left", MOVES - state.turn, 0..=MOVES.into());
    to.number("points_to_win", game.target.saturating_sub(state.score), 0..=2047);
}
