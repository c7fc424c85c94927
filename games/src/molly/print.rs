//! Positions of molly, printed.

use super::{
    State,
    board::{Board, COLUMNS, Kind, ROWS},
    planks::Plank,
};
use crate::shared::grid8;
use playproof_engine::text::{push_ascii, push_field};

pub const GRAINS: [u8; 4] = *b"HDUL";
pub const SUFFIXES: [(Kind, u8); 3] =
    [(Kind::Bonus, b'+'), (Kind::Varnished, b'*'), (Kind::Rotting, b'~')];

/// A cell's letter, and its suffix or 0.
#[inline(always)]
fn spelling(board: &Board, index: u32) -> [u8; 2] {
    const LETTERS: [u8; 8] = [GRAINS[0], GRAINS[1], GRAINS[2], GRAINS[3], b'h', b'.', b'l', b'.'];
    let bit = |plane: u64| (plane >> index & 1) as u8;
    let letter = board.grain(index) + 4 * bit(board.bend) + 5 * bit(!board.filled);
    let suffix = bit(board.bonus) * SUFFIXES[0].1
        + bit(board.varnished) * SUFFIXES[1].1
        + bit(board.rotting) * SUFFIXES[2].1;
    [LETTERS[usize::from(letter % 8)], suffix]
}

/// The text of one cell.
pub fn piece(board: &Board, index: u32) -> String {
    spelling(board, index).into_iter().filter(|&byte| byte != 0).map(char::from).collect()
}

/// The indices of the two cells by which a plank is named.
#[inline(always)]
pub fn ends(board: &Board, plank: Plank) -> [u32; 2] {
    let second = if plank.0 & board.bend == 0 {
        plank.0.ilog2()
    } else {
        (plank.0 & grid8::row_of(board.bend.ilog2())).trailing_zeros()
    };
    [plank.0.trailing_zeros(), second]
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    print_board(&state.board, out);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score());
    push_field(out, "banked", state.banked);
    push_field(out, "made", state.made);
    print_planks(state, out);
    push_field(out, "last", state.last);
    push_field(out, "switches", state.switches);
    push_field(out, "percent", state.percent);
}

#[inline(always)]
fn print_board(board: &Board, out: &mut String) {
    let (mut text, mut length) = ([0; (2 * COLUMNS as usize + 1) * ROWS as usize], 0);
    for row in 0..u32::from(ROWS) {
        for column in 0..u32::from(COLUMNS) {
            // A missing suffix is written too, and then written over, which spares a branch.
            let cell = spelling(board, 8 * row + column);
            text[length..length + 2].copy_from_slice(&cell);
            length += 1 + usize::from(cell[1] != 0);
        }
        text[length] = b'/';
        length += 1;
    }
    push_ascii(out, &text[..length - 1]);
}

#[inline(always)]
fn print_planks(state: &State, out: &mut String) {
    out.push_str(" planks=");
    if state.planks.locked() == 0 {
        return out.push('-');
    }
    for plank in state.planks.open(&state.board) {
        let [one, other] = ends(&state.board, plank).map(grid8::cell);
        let (a, b, c, d) = (one.column, one.row, other.column, other.row);
        let nails = state.planks.nails(plank.0);
        push_ascii(out, &[b'a' + a, b'1' + b, b'-', b'a' + c, b'1' + d, b':', b'0' + nails, b',']);
    }
    out.pop();
}
