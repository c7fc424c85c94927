//! Positions and inputs of SameGame, read and printed.

use super::{
    Size, State,
    board::{Board, COLOURS},
    cells::{Cells, LANES, SIDE},
};
use playproof_engine::{
    Cell, Colour, Illegal, Input, TextError, Tile,
    text::{Position, push_ascii, push_field, quote},
};
use std::{fmt, str::FromStr};

/// Of colours 1 to 5.
pub const NAMES: [&str; COLOURS] = ["red", "green", "blue", "yellow", "purple"];
const PAINT: [Colour; COLOURS] =
    [Colour::Red, Colour::Green, Colour::Blue, Colour::Yellow, Colour::Purple];

/// A cell of a group. Its code is 16 times the row, plus the column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Click(u8);

impl Click {
    #[inline(always)]
    pub(super) fn on(cell: Cell) -> Self {
        Self(cell.row << 4 | cell.column)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 & 15, self.0 >> 4)
    }
}

impl Input for Click {
    const BITS: u8 = 8;

    #[inline(always)]
    fn code(self) -> u16 {
        self.0.into()
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        (code / 16 < SIDE as u16 && code % 16 < SIDE as u16).then_some(Self(code as u8))
    }
}

impl FromStr for Click {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Cell::read_within(text, SIDE as u8, SIDE as u8).map(Self::on)
    }
}

impl fmt::Display for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(f)
    }
}

/// Why a click that is on no group is illegal.
#[cold]
pub fn refusal(state: &State, click: Click) -> Illegal {
    if state.over {
        return Illegal::OVER;
    }
    let Size { columns, rows } = state.size;
    Illegal::new(match state.size.place(click.cell()) {
        None => {
            format!("{click} is off the board, which ends at {}", Cell::new(columns - 1, rows - 1))
        }
        Some((x, level)) if state.board.colour_at(x, level) == 0 => format!("{click} is empty"),
        Some(_) => format!("the block on {click} has no neighbour of its colour"),
    })
}

pub fn read(text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    position.expect_rows(1..=SIDE)?;
    let columns = position.rows[0].text().chars().count();
    if columns > SIDE {
        return Err(position.rows[0]
            .error(format_args!("a row has 1 to {SIDE} cells, and this one has {columns}")));
    }
    let size = Size { columns: columns as u8, rows: position.rows.len() as u8 };

    let mut board = Board::default();
    for (row, level) in position.rows.iter().zip((0..position.rows.len()).rev()) {
        let cells = row.text().chars().count();
        if cells != columns {
            return Err(row.error(format_args!("it has {cells} cells, but row 1 has {columns}")));
        }
        for (x, letter) in row.text().chars().enumerate() {
            match letter {
                '.' => {}
                '1'..='5' => board.put(x, level, letter as u8 - b'0'),
                _ => {
                    return Err(row.error(format_args!(
                        "{} is no cell; write a colour from 1 to 5, or `.` for an empty cell",
                        quote(&letter.to_string())
                    )));
                }
            }
        }
    }
    expect_settled(&board, size, &position)?;

    let turn = position.fields.number("turn", 0..=1000, 0)?;
    let score = position.fields.number("score", -1_000_000_000..=1_000_000_000, 0)?;
    position.fields.finish()?;
    Ok(State { board, score, turn, size, over: !board.has_group() })
}

fn expect_settled(board: &Board, size: Size, position: &Position) -> Result<(), TextError> {
    let blocks = board.blocks();
    let floor = blocks & Cells::FLOOR;
    let faults = [
        ((blocks.down() & !blocks).up(), "is above an empty cell"),
        ((floor.left() & !floor).right(), "has an empty column to its left"),
    ];
    faults.into_iter().try_for_each(|(loose, fault)| {
        loose.top_left().map(|place| size.cell(place)).map_or(Ok(()), |cell| {
            Err(position.rows[usize::from(cell.row)]
                .error(format_args!("the board is not settled: the block on {cell} {fault}")))
        })
    })
}

#[inline(always)]
fn letter(colour: u8) -> u8 {
    if colour == 0 { b'.' } else { b'0' + colour }
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    let [one, two, four] = state.board.planes;
    let (one, two, four) = (one.columns(), two.columns(), four.columns());
    let mut text = [0; LANES * LANES];
    let mut end = 0;
    for level in (0..state.size.rows).rev() {
        // All lanes are written, and the next row overwrites those beyond the last column.
        for (x, byte) in text[end..end + LANES].iter_mut().enumerate() {
            let bit = |plane: &[u16; LANES]| (plane[x] >> level & 1) as u8;
            *byte = letter(bit(&one) | bit(&two) << 1 | bit(&four) << 2);
        }
        end += usize::from(state.size.columns) + 1;
        text[end - 1] = b'/';
    }
    push_ascii(out, &text[..end - 1]);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
}

pub fn picture(state: &State) -> playproof_engine::Board {
    let counts = state.board.by_colour().map(|blocks| blocks.count());
    let left: Vec<String> =
        NAMES.iter().zip(counts).map(|(name, count)| format!("{count} {name}")).collect();
    playproof_engine::Board::new(state.size.columns, state.size.rows, |cell| {
        let colour = state.size.place(cell).map_or(0, |(x, level)| state.board.colour_at(x, level));
        let mut tile = Tile::new(char::from(letter(colour)));
        tile.colour = colour.checked_sub(1).map(|index| PAINT[usize::from(index)]);
        tile
    })
    .note(format!("Blocks left: {}.", left.join(", ")))
}
