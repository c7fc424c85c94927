//! The numeric view of halibut.

use super::{MOVES, PANELS, State, board::SIDE};
use crate::shared::grid8;
use playproof_engine::Observer;

#[inline(always)]
pub fn observe(state: &State, to: &mut impl Observer) {
    let (board, side) = (&state.board, SIDE as u8);
    grid8::observe(to, "colour", side, side, board.colours);
    grid8::observe(to, "shape", side, side, board.shapes);
    grid8::observe(to, "button", side, side, [board.button()]);
    to.number("turn", state.turn, 0..=MOVES.into());
    to.number("panels_left", PANELS.saturating_sub(state.cleared), 0..=PANELS.into());
    let any = || i32::MIN.into()..=i32::MAX.into();
    to.number("gain_over_wildmark", state.gain_over(state.wildmark), any());
    to.number("gain_over_buttonmark", state.gain_over(state.buttonmark), any());
}
