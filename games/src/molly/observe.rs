//! The numeric view of molly.

use super::{
    MOVES, PLANKS, SWITCHES, State,
    board::{Board, COLUMNS, ROWS},
};
use crate::shared::grid8;
use playproof_engine::Observer;

#[inline(always)]
pub fn observe(state: &State, to: &mut impl Observer) {
    let Board { filled, bend, low_left: left, low_right: right, bonus, varnished, rotting } =
        state.board;
    let grains = [!left & !right, !left & right, left & !right, left & right];
    grid8::observe(to, "grain", COLUMNS, ROWS, grains.map(|cells| cells & filled & !bend));
    grid8::observe(to, "bend", COLUMNS, ROWS, [bend & !left, bend & left]);
    grid8::observe(to, "kind", COLUMNS, ROWS, [bonus, varnished, rotting]);
    grid8::observe(to, "nails", COLUMNS, ROWS, [1, 2, 3, 4].map(|it| state.planks.with_nails(it)));
    to.number("moves_left", MOVES - state.turn, 0..=MOVES.into());
    to.number("planks_left", PLANKS.saturating_sub(state.made), 0..=PLANKS.into());
    to.number("banked", state.banked, 0..=2_000_000);
    to.number("last", state.last, 0..=15);
    to.number("switches", state.switches, 0..=SWITCHES.into());
    to.number("percent", state.percent, i8::MIN.into()..=i8::MAX.into());
}
