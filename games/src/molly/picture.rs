//! The board as a terminal shows it.

use super::{
    MOVES, PLANKS, SWITCHES, State,
    board::{CENTRE, COLUMNS, ROWS},
    planks::Plank,
    print,
};
use crate::shared::grid8;
use playproof_engine::{Board, Colour, Tile};

pub fn picture(state: &State) -> Board {
    let mut picture = Board::new(COLUMNS, ROWS, |cell| tile(state, grid8::index(cell)))
        .note("Neighbours link where their edges are level: ‾ high, _ low. [ ] is locked.")
        .note("+ adds 25%, * stays, ~ pays nothing. A plank round the bend ) pays double.")
        .note(format!(
            "Planks made: {} of {PLANKS}. Moves: {} of {MOVES}. Total: {}.",
            state.made,
            state.turn,
            state.total()
        ));
    picture.notes.extend(state.planks.open(&state.board).map(|plank| plank_note(state, plank)));
    picture.notes.extend(central_square_note(state));
    picture
}

/// A piece's text between its two edges, as `‾D+_`.
fn tile(state: &State, index: u32) -> Tile {
    let board = &state.board;
    let is = |set: u64| set >> index & 1 == 1;
    if !is(board.filled) {
        return Tile::new("  ..  ");
    }
    let edge = |low: u64| if is(low) { '_' } else { '‾' };
    let left = edge(board.low_left);
    let right = if is(board.bend) { ')' } else { edge(board.low_right) };
    let mut piece = print::piece(board, index);
    if piece.len() == 1 {
        piece.push(right);
    }
    let locked = is(state.planks.locked());
    let (open, close) = if locked { ('[', ']') } else { (' ', ' ') };
    let mut tile = Tile::new(format!("{open}{left}{piece}{right}{close}")).marked(locked);
    let paints = [
        (board.bonus, Colour::Green),
        (board.varnished, Colour::Yellow),
        (board.rotting, Colour::Grey),
        (board.bend, Colour::Cyan),
        (CENTRE, Colour::Purple),
    ];
    tile.colour = paints.into_iter().find(|&(set, _)| is(set)).map(|(_, colour)| colour);
    tile
}

fn plank_note(state: &State, plank: Plank) -> String {
    let board = &state.board;
    let [one, other] = print::ends(board, plank).map(grid8::cell);
    format!(
        "Plank {one}-{other}: {} pieces{}, worth {}. Nails: {}.",
        plank.pieces(board),
        if plank.is_turned(board) { ", turned" } else { "" },
        plank.value(board),
        state.planks.nails(plank.0)
    )
}

fn central_square_note(state: &State) -> Option<String> {
    let percent = state.percentage();
    if state.board.filled & !state.planks.locked() & CENTRE != 0 {
        let left = SWITCHES - state.switches;
        return Some(format!(
            "Central square on d3. Switches of c3 or e3 that it can bear: {left}."
        ));
    }
    (percent != 0).then(|| format!("Central square: {percent:+}% on the score."))
}
