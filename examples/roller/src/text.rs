//! Positions, as text and as a picture for the terminal.

use crate::{State, rules::SIDE};
use playproof_engine::{
    Board, Colour, TextError, Tile,
    text::{Position, push_field, quote},
};

const WALL: char = '#';
const BARE: char = '.';
const PAINTED: char = '+';
const BALL: char = 'o';

fn sign(state: &State, row: u8, column: u8) -> char {
    match SIDE * row + column {
        cell if cell == state.ball => BALL,
        cell if state.bare >> cell & 1 == 1 => BARE,
        cell if state.floor >> cell & 1 == 1 => PAINTED,
        _ => WALL,
    }
}

pub fn print(state: &State, out: &mut String) {
    for row in 0..state.rows {
        out.extend((row > 0).then_some('/'));
        out.extend((0..state.columns).map(|column| sign(state, row, column)));
    }
    push_field(out, "moves", state.moves);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
}

pub fn read(text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    position.expect_rows(1..=SIDE.into())?;
    let (rows, columns) = (position.rows.len(), position.rows[0].text().chars().count());
    let (mut state, mut balls) =
        (State { rows: rows as u8, columns: columns as u8, ..State::default() }, 0);
    for (first, row) in (0..).step_by(SIDE.into()).zip(&position.rows) {
        if row.text().chars().count() != columns || columns > SIDE.into() {
            return Err(row.error(format!("all rows must have the same length, of at most {SIDE}")));
        }
        for (cell, sign) in (first..).zip(row.text().chars()) {
            match sign.to_ascii_lowercase() {
                WALL => continue,
                BARE => state.bare |= 1 << cell,
                BALL => (state.ball, balls) = (cell, balls + 1),
                PAINTED => {}
                _ => {
                    return Err(
                        row.error(format!("{} is none of `#.+o`", quote(&sign.to_string())))
                    );
                }
            }
            state.floor |= 1 << cell;
        }
    }
    if balls != 1 {
        return Err(TextError::new(format!("a level has one ball, `o`, and this one has {balls}")));
    }
    state.moves = position.fields.number("moves", 0..=999, 50)?;
    state.turn = position.fields.number("turn", 0..=state.moves, 0)?;
    state.score = position.fields.number("score", 0..=1_000_000, 0)?;
    position.fields.finish()?;
    Ok(state)
}

pub fn board(state: &State) -> Board {
    Board::new(state.columns, state.rows, |cell| {
        let sign = sign(state, cell.row, cell.column);
        Tile::new(sign).coloured(if matches!(sign, WALL | BARE) {
            Colour::Grey
        } else {
            Colour::Orange
        })
    })
}
