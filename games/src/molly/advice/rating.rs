//! The final score that a position promises.

use super::{
    arms::{self, Arms, Stage},
    weights::*,
};
use crate::{
    molly::{
        MOVE_COST, MOVES, Molly, PERCENT_A_PIECE, PLANKS, State,
        board::{Board, CELLS, CENTRE},
        planks::{BONUS, PIECE},
    },
    shared::grid8::{down, up},
};

/// For a game that is not over. `imagined` says that the bend's rows have just been refilled by
/// draws that will not come true, so that they are worth what such rows are on average.
#[inline(always)]
pub fn final_score(game: Molly, state: &State, imagined: bool) -> f32 {
    let (board, open) = (&state.board, Open::of(state));
    let (left, is_begun) = (PLANKS.saturating_sub(state.made), open.nails > 0);
    let later = left.saturating_sub(u8::from(!is_begun));
    let mut total = (state.banked + open.value) as f32 - (MOVE_COST * i32::from(state.turn)) as f32;

    let mut bonus_left_over = 0.0;
    if imagined && !is_begun {
        total += if later == 0 { LAST_PLANK } else { PLANK };
    } else {
        let (gain, bonus_taken) = plank_round_the_bend(state, &open, later);
        total += gain;
        bonus_left_over = (board.bonus & arms::rows(board)).count_ones() as f32 - bonus_taken;
    }
    if later > 0 {
        let planks = PLANK * f32::from(later - 1) + LAST_PLANK;
        total += planks.min(MOST_A_MOVE * f32::from(MOVES - state.turn))
            + SPARE_BONUS * bonus_left_over
            + spare_pieces(board, state.planks.locked());
    }
    // Not floored at 0, so that the beam can tell apart positions that all score nothing yet.
    (total * 100.0 + total.max(0.0) * percentage(game, state, &open)) / 1000.0
}

/// The open planks.
#[derive(Default)]
struct Open {
    /// Of them all.
    value: u32,
    /// Those of the plank that holds the bend or may grow to it, or 0 if there is none.
    nails: u8,
    value_at_bend: u32,
    /// Those of the plank that earns the central square's percentage, or 0.
    central_nails: u8,
}

impl Open {
    #[inline(always)]
    fn of(state: &State) -> Self {
        let (board, mut open) = (&state.board, Self::default());
        let bend_is_free = state.planks.locked() & board.bend == 0;
        let at_bend = if bend_is_free { arms::rows(board) } else { board.bend };
        for plank in state.planks.open(board) {
            let (value, nails) = (plank.value(board), state.planks.nails(plank.0));
            open.value += value;
            if plank.holds_central_square() && !plank.is_turned(board) {
                open.central_nails = nails;
            } else if plank.0 & at_bend != 0 {
                (open.value_at_bend, open.nails) = (value, nails);
            }
        }
        open
    }
}

/// What the next plank round the bend should add to the total, and the bonus pieces that it should take.
#[inline(always)]
fn plank_round_the_bend(state: &State, open: &Open, later: u8) -> (f32, f32) {
    let (board, locked) = (&state.board, state.planks.locked());
    let stage = match (open.nails, later) {
        (0, 0) => Stage::Last,
        (0, _) => Stage::Free,
        (nails, _) => Stage::Nails(nails),
    };
    let movable = CELLS & !(locked | board.bend | CENTRE);
    let arms = Arms::of_bend(board, movable, stage);
    let pieces = 1.0 + arms.expect(arms::from_bend(board, !board.rotting));
    let bonus = arms.expect(arms::from_bend(board, board.bonus));
    let value = pieces * (PIECE as f32 + BONUS as f32 * bonus) * (1.0 + arms.chance_of_both());

    let mendable = arms::from_bend(board, arms::mendable(board, movable));
    let ready = ((mendable[0] & arms.broken[0]).count_ones()
        + (mendable[1] & arms.broken[1]).count_ones()) as f32;
    let gain = if open.nails == 0 {
        let outer = usize::from(arms::corner(board) >= 16);
        let broken = arms.broken[0].count_ones() + arms.broken[1].count_ones();
        value + FREE_READY * ready
            - OUTER_GAP * f32::from(arms.gaps[outer])
            - INNER_GAP * f32::from(arms.gaps[1 - outer])
            - BROKEN_LINK * broken as f32
    } else {
        let value = if locked & board.bend == 0 { value * SHORT_OF_BEND } else { value };
        let gaps = f32::from(arms.gaps[0] + arms.gaps[1]);
        (value - open.value_at_bend as f32 + LOCKED_READY * ready - LOCKED_GAP * gaps).max(0.0)
    };
    (gain, bonus)
}

/// What the free pieces outside the bend's rows are worth to later planks.
#[inline(always)]
fn spare_pieces(board: &Board, locked: u64) -> f32 {
    let widened = |rows: u64| rows | up(rows) | down(rows);
    let rows = arms::rows(board);
    let (spare, near) = (!rows & !locked, widened(rows));
    let bonus = |cells: u64| (board.bonus & spare & cells).count_ones();
    SPARE_BONUS * bonus(!0) as f32
        - BONUS_A_ROW_AWAY * (bonus(!0) + bonus(!near) + bonus(!widened(near))) as f32
        - ROT_NEARBY * (board.rotting & spare & near).count_ones() as f32
}

/// What the central square should add to the score in the end.
#[inline(always)]
fn percentage(game: Molly, state: &State, open: &Open) -> f32 {
    let is_free = state.board.filled & !state.planks.locked() & CENTRE != 0;
    let (stage, doubt) = if is_free {
        let switches = f32::from(state.switches);
        let doubt =
            UNUSED + UNUSED_A_PLANK * f32::from(state.made) + SWITCHED * switches * switches;
        (Stage::Free, doubt)
    } else if open.central_nails > 0 {
        (Stage::Nails(open.central_nails), 0.0)
    } else if game.central_square && state.last == 0 {
        return YET_TO_APPEAR;
    } else {
        return state.percent.into();
    };
    let arms = Arms::of_central_square(&state.board, stage);
    f32::from(PERCENT_A_PIECE) * (1.0 + arms.expect([!0; 2]))
        - CENTRAL_GAP * f32::from(arms.gaps[0] + arms.gaps[1])
        - doubt
}
