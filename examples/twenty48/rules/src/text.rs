//! Positions, as text and as a picture for the terminal.

use crate::State;
use playproof_engine::{
    Board, Colour, TextError, Tile,
    text::{Position, push_field, quote},
};

pub fn print(state: &State, out: &mut String) {
    let rows = state.tiles.as_chunks::<4>().0.iter().map(|row| row.map(spell).join(","));
    out.push_str(&rows.collect::<Vec<_>>().join("/"));
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
}

pub fn read(text: &str, moves: u32) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    position.expect_rows(4..=4)?;
    let mut tiles = [0; 16];
    for (row, tiles) in position.rows.iter().zip(tiles.chunks_mut(4)) {
        if row.words().count() != 4 {
            return Err(row.error("write four cells, as in `2,.,.,16`"));
        }
        for (word, tile) in row.words().zip(tiles) {
            let mut all = (1..=16).map(|power| 1 << power).chain([0]);
            let found = all.find(|&tile| spell(tile) == word);
            *tile = found.ok_or_else(|| row.error(format!("{} is no tile", quote(word))))?;
        }
    }
    let turn = position.fields.number("turn", 0..=moves, 0)?;
    let score = position.fields.number("score", 0..=1_000_000_000, 0)?;
    position.fields.finish()?;
    Ok(State { tiles, turn, score })
}

fn spell(tile: u32) -> String {
    if tile == 0 { ".".into() } else { tile.to_string() }
}

pub fn board(state: &State) -> Board {
    Board::new(4, 4, |cell| {
        let tile = state.tiles[usize::from(4 * cell.row + cell.column)];
        Tile::new(spell(tile)).coloured(match tile {
            0 => Colour::Grey,
            1..=8 => Colour::Cyan,
            9..=128 => Colour::Orange,
            _ => Colour::Yellow,
        })
    })
}
