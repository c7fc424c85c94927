//! Positions of gems, read and printed.

use super::{
    Gems, MOVES, State,
    board::{Board, COLOURS, Gem, Kind},
};
use crate::shared::{
    bits::{ones, spread},
    grid8,
    swap::Swap,
};
use playproof_engine::{
    Colour, Illegal, TextError, Tile,
    text::{Position, Row, push_ascii, push_field, quote},
};
use std::fmt::{self, Write};

/// By colour code. The last is never printed.
const LETTERS: [u8; 8] = *b"ROYGBP*.";
const SUFFIXES: [(Kind, char); 3] = [(Kind::Row, 'h'), (Kind::Column, 'v'), (Kind::Bomb, 'x')];

impl fmt::Display for Gem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(LETTERS[usize::from(self.colour())].into())?;
        SUFFIXES
            .iter()
            .filter(|(kind, _)| *kind == self.kind())
            .try_for_each(|&(_, suffix)| f.write_char(suffix))
    }
}

#[cold]
pub fn read(game: Gems, text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    let rows: Vec<Vec<Gem>> =
        position.rows.iter().map(|row| read_row(game, row)).collect::<Result<_, _>>()?;
    position.expect_rows(3..=8)?;
    let columns = rows[0].len();
    if let Some((gems, row)) =
        rows.iter().zip(&position.rows).find(|(gems, _)| gems.len() != columns)
    {
        return Err(row.error(format_args!("it has {} gems, but row 1 has {columns}", gems.len())));
    }
    if !(3..=8).contains(&columns) {
        return Err(position.rows[0]
            .error(format_args!("a row has 3 to 8 gems, and this one has {columns}")));
    }

    let mut board = Board::empty(grid8::rectangle(columns as u32, rows.len() as u32));
    for (index, &gem) in ones(board.cells()).zip(rows.iter().flatten()) {
        board.put(index, gem);
    }
    if let Some(cell) = ones(board.runs().cells()).next().map(grid8::cell) {
        let row = &position.rows[usize::from(cell.row)];
        return Err(
            row.error(format_args!("a run begins at {cell}, and a board between moves holds none"))
        );
    }

    let turn = position.fields.number("turn", 0..=MOVES, 0)?;
    let score = position.fields.number("score", 0..=1_000_000_000, 0)?;
    position.fields.finish()?;
    Ok(State { board, score, turn, over: turn == MOVES || !board.has_valid_swap() })
}

fn read_row(game: Gems, row: &Row) -> Result<Vec<Gem>, TextError> {
    let mut letters = row.text().chars().peekable();
    let mut gems = Vec::new();
    while let Some(letter) = letters.next() {
        let colour = (0..COLOURS)
            .find(|&colour| char::from(LETTERS[usize::from(colour)]).eq_ignore_ascii_case(&letter));
        let gem = match colour {
            Some(colour) => {
                let suffix = SUFFIXES.iter().find(|(_, suffix)| {
                    letters.next_if(|next| next.eq_ignore_ascii_case(suffix)).is_some()
                });
                Gem::new(colour, suffix.map_or(Kind::Plain, |&(kind, _)| kind))
            }
            None if letter == '*' => Gem::COLOUR,
            None => {
                return Err(row.error(format_args!(
                    "{} is no gem; the colours are R O Y G B P",
                    quote(&letter.to_string())
                )));
            }
        };
        if !game.special && (gem == Gem::COLOUR || gem.kind() != Kind::Plain) {
            return Err(row.error(format_args!(
                "`{gem}` is a special gem, which only the mode `special` has"
            )));
        }
        gems.push(gem);
    }
    Ok(gems)
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    let board = &state.board;
    if board.cells() == !0 && board.planes[3] | board.planes[4] == 0 {
        print_plain_8_by_8(board, out);
    } else {
        print_any(board, out);
    }
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
}

#[inline(always)]
fn print_plain_8_by_8(board: &Board, out: &mut String) {
    let mut text = [b'/'; 72];
    for (row, line) in text.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let plane = |plane: usize| spread((board.planes[plane] >> (8 * row)) as u8) << plane;
        let colours = (plane(0) | plane(1) | plane(2)).to_le_bytes();
        for (letter, colour) in line.iter_mut().zip(colours) {
            *letter = LETTERS[usize::from(colour % 8)];
        }
    }
    push_ascii(out, &text[..71]);
}

fn print_any(board: &Board, out: &mut String) {
    for index in ones(board.cells()) {
        if index % 8 == 0 && index > 0 {
            out.push('/');
        }
        let gem = board.get(index);
        out.push(LETTERS[usize::from(gem.colour())].into());
        out.extend(
            SUFFIXES.iter().filter(|(kind, _)| *kind == gem.kind()).map(|&(_, suffix)| suffix),
        );
    }
}

#[cold]
pub fn off_the_board(board: Board, swap: Swap) -> Illegal {
    let cell = grid8::cell((swap.set() & !board.cells()).trailing_zeros());
    let last = grid8::cell(board.cells().ilog2());
    Illegal::new(format!("{cell} is off the board, which ends at {last}"))
}

pub fn picture(game: Gems, state: &State) -> playproof_engine::Board {
    const PAINT: [Colour; 6] =
        [Colour::Red, Colour::Orange, Colour::Yellow, Colour::Green, Colour::Blue, Colour::Purple];
    let (columns, rows) = state.board.size();
    let picture = playproof_engine::Board::new(columns as u8, rows as u8, |cell| {
        let index = grid8::index(cell);
        let gem = state.board.get(index);
        let mut tile = Tile::new(gem.to_string()).marked(state.board.specials() >> index & 1 == 1);
        tile.colour = PAINT.get(usize::from(gem.colour())).copied();
        tile
    })
    .note(format!("Target {}. Moves left: {}.", game.target, MOVES - state.turn));
    if game.special {
        return picture
            .note("A gem with h clears its row, v its column, x a square; * clears a colour.");
    }
    picture
}
