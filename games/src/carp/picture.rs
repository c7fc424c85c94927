//! A position of carp, drawn for the terminal.

use super::{
    MOST_ROLLS, State,
    board::{Board, SIDE},
    cube::TOP,
    pattern::Pattern,
    roll::{Roll, Way},
    text::cube_text,
};
use crate::shared::grid8;
use playproof_engine::{Colour, Tile};

const PAINT: [Colour; 6] =
    [Colour::Red, Colour::Orange, Colour::Yellow, Colour::Green, Colour::Blue, Colour::Purple];

pub fn picture(state: &State) -> playproof_engine::Board {
    let board = &state.board;
    let mut picture =
        playproof_engine::Board::new(SIDE, SIDE, |cell| tile(board, grid8::index(cell)))
            .note(format!("Patterns left: {}. Rolls: {} of {MOST_ROLLS}.", state.left, state.turn));
    picture.notes.extend(queue(state.queue()));
    if board.kinds()[0] != 0 {
        picture = picture
            .note("A cube is its top, then after a colon its north, east, south, west and bottom.")
            .note("L brings the east face to the top, R the west, U the south, D the north.");
    }
    let locked: Vec<String> = Roll::all()
        .filter(|&roll| matches!(roll.way(), Way::Left | Way::Up) && board.is_locked(roll))
        .map(Roll::line_name)
        .collect();
    if !locked.is_empty() {
        picture = picture.note(format!("Capitals are frozen. Locked: {}.", locked.join(", ")));
    }
    picture
}

fn tile(board: &Board, index: u32) -> Tile {
    let mut text = cube_text(board, index).replace(['(', ')'], "");
    if text.len() > 1 {
        text.insert(1, ':');
    }
    let top = board.get(index).0[TOP];
    Tile::new(text).coloured(PAINT[usize::from(top)]).marked(board.frozen() >> index & 1 == 1)
}

/// The queue's patterns side by side, each under its name and value.
fn queue(patterns: &[Pattern]) -> Vec<String> {
    let columns: Vec<Vec<String>> = (patterns.iter().zip(["Lead", "then", "then"]))
        .map(|(pattern, place)| {
            let heading = format!("{place} {} ({})", pattern.name(), pattern.value());
            let rows = pattern.picture().split('/').map(|row| format!("     {row}"));
            std::iter::once(heading).chain(rows).collect()
        })
        .collect();
    let line = |row: usize| {
        let cells = columns.iter().map(|column| column.get(row).map_or("", String::as_str));
        cells.map(|cell| format!("{cell:20}")).collect::<String>().trim_end().to_owned()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
