//! Positions of molly, read and checked.

use super::{
    MOVES, Molly, PLANKS, SWITCHES, State,
    board::{Board, CENTRE, COLUMN_G, COLUMNS, D3, Kind, ROWS},
    planks::{NAILS, Plank, Planks},
    print::{GRAINS, SUFFIXES},
};
use crate::shared::{bits::ones, grid8};
use playproof_engine::{
    Cell, TextError,
    text::{Position, Row, quote},
};

pub fn read(game: Molly, text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    position.expect_rows(ROWS.into()..=ROWS.into())?;
    let Position { rows, fields, .. } = &mut position;
    let board = read_board(rows)?;
    let mut state = State { board, ..State::default() };
    state.turn = fields.number("turn", 0..=MOVES, 0)?;
    fields.number("score", 0..=1_000_000, 0)?;
    state.banked = fields.number("banked", 0..=1_000_000, 0)?;
    state.made = fields.number("made", 0..=PLANKS + 1, 0)?;
    state.last = fields.number("last", 0..=13, 0)?;
    state.planks = fields.take("planks", |list| read_planks(&state, list))?.unwrap_or_default();
    state.switches = fields.number("switches", 0..=SWITCHES, 0)?;
    state.percent = fields.number("percent", -65..=35, 0)?;
    position.fields.finish()?;

    let refuse = |index: u32, cause: &str| Err(position.rows[index as usize / 8].error(cause));
    if board.has_central_square() && !game.central_square {
        return refuse(D3, "`novice` has no central square, so d3 is a hole: write `.`");
    }
    if board.has_central_square() && state.last == 0 {
        return refuse(D3, "the central square comes after the first plank, but `last` is 0");
    }
    if let Some(index) = ones(board.links().in_long_runs() & !state.planks.locked()).next() {
        let cell = grid8::cell(index);
        return refuse(index, &format!("{cell} is in a run of 4 or more: list it in `planks`"));
    }
    Ok(state)
}

fn read_board(rows: &[Row]) -> Result<Board, TextError> {
    let mut board = Board::default();
    for (number, row) in (0..).zip(rows) {
        read_row(&mut board, number, row)?;
    }
    let upper = board.bend & board.bend.wrapping_neg();
    if upper & COLUMN_G == 0 || board.bend != upper | grid8::down(upper) {
        return Err(TextError::new(
            "a board has one bend: an `h` or `l` on each of two adjacent cells of column g",
        ));
    }
    if board.varnished.count_ones() > 2 {
        let count = board.varnished.count_ones();
        return Err(TextError::new(format!(
            "a board has at most 2 varnished pieces, and this one has {count}"
        )));
    }
    Ok(board)
}

fn read_row(board: &mut Board, number: u32, row: &Row) -> Result<(), TextError> {
    let mut letters = row.text().chars().peekable();
    let mut count = 0;
    while let Some(letter) = letters.next() {
        if count == u32::from(COLUMNS) {
            return Err(row.error(format_args!("it goes on after its {COLUMNS} cells")));
        }
        let index = 8 * number + count;
        count += 1;
        match (letter, (0..).zip(GRAINS).find(|&(_, grain)| char::from(grain) == letter)) {
            (_, Some((grain, _))) => {
                let suffix = SUFFIXES
                    .iter()
                    .find(|&&(_, suffix)| letters.next_if_eq(&suffix.into()).is_some());
                if index == D3 && suffix.is_some() {
                    return Err(row.error("the central square on d3 must be plain"));
                }
                board.put(index, grain, suffix.map_or(Kind::Plain, |&(kind, _)| kind));
            }
            ('h' | 'l', _) => board.put_half_of_bend(index, letter == 'l'),
            ('.', _) if index == D3 => {}
            ('.', _) => {
                let cell = grid8::cell(index);
                return Err(row.error(format_args!("{cell} is a hole, which only d3 can be")));
            }
            _ => {
                return Err(row.error(format_args!(
                    "{} is no piece: write H, D, U or L, then +, * or ~ if any; h or l for the bend",
                    quote(&letter.to_string())
                )));
            }
        }
    }
    if count < u32::from(COLUMNS) {
        return Err(row.error(format_args!("a row has {COLUMNS} cells, and this one has {count}")));
    }
    Ok(())
}

fn read_planks(state: &State, list: &str) -> Result<Planks, TextError> {
    let mut planks = Planks::default();
    if list == "-" {
        return Ok(planks);
    }
    for text in list.split(',') {
        let (first, second, nails) = read_plank(text)?;
        let plank = plank_between(state, planks.locked(), first, second)
            .map_err(|cause| TextError::new(format!("the plank {first}-{second} {cause}")))?;
        planks.lock(plank.0, nails);
    }
    Ok(planks)
}

fn read_plank(text: &str) -> Result<(Cell, Cell, u8), TextError> {
    let refuse = |cause: &str| TextError::new(format!("{} {cause}", quote(text)));
    let ((first, second), nails) = text
        .split_once(':')
        .and_then(|(cells, nails)| Some((cells.split_once('-')?, nails)))
        .ok_or_else(|| refuse("is no plank: write two cells and the nails, as in `a1-d1:4`"))?;
    let nails = nails.parse().ok().filter(|nails| (1..=NAILS).contains(nails));
    Ok((
        Cell::read_within(first, COLUMNS, ROWS)?,
        Cell::read_within(second, COLUMNS, ROWS)?,
        nails.ok_or_else(|| refuse("must have 1 to 4 nails"))?,
    ))
}

/// The plank that two cells name, or why there can be none.
fn plank_between(state: &State, locked: u64, first: Cell, second: Cell) -> Result<Plank, &str> {
    let (board, links) = (&state.board, state.board.links());
    let (one, other) = (grid8::index(first), grid8::index(second));
    let stretch = |from: u32, to: u32| (2u64 << to) - (1 << from);
    let upper = board.bend.trailing_zeros();
    let span = if first.row == second.row && one <= other && board.bend >> other & 1 == 0 {
        stretch(one, other)
    } else if one / 8 == upper / 8 && second.row == first.row + 1 {
        stretch(one, upper) | stretch(other, upper + 8)
    } else {
        return Err("must name its left end and then its right, or if it holds the bend, \
            its leftmost cell in the bend's upper row and then in the lower");
    };

    let plank = Plank(span & board.filled);
    let cells = plank.0;
    let over_the_hole = span & CENTRE != cells & CENTRE;
    let refusals = [
        ((1 << one | 1 << other) & !board.filled != 0, "names the hole"),
        (plank.pieces(board) < 4, "has fewer than 4 pieces"),
        (cells & locked != 0, "shares a piece with another"),
        (cells & cells >> 1 & !links.rightward != 0, "has neighbours that are not linked"),
        ((cells ^ cells >> 1) & links.rightward != 0, "holds only part of a run"),
        (
            over_the_hole && (!plank.is_turned(board) || state.last == 0),
            "passes over the hole, which it can only if it is turned and `last` is not 0",
        ),
    ];
    refusals.into_iter().find(|&(applies, _)| applies).map_or(Ok(plank), |(_, cause)| Err(cause))
}
