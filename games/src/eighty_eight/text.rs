//! Positions of Eighty-Eight, read and printed.

use super::{
    State,
    board::Board,
    edges::Edges,
    piece::{Piece, SPELLINGS},
    resolve::{FIVES_MOVES, LOCK_MOVES, MOST_WAVES, STASIS_MOVES, wait_after},
    timers::{FULL_CLOCK, FULL_METER, LAST_TIME, LONGEST_GAME, LONGEST_ROUND, Timers},
};
use crate::shared::{bits::spread, grid8, swap::Swap};
use playproof_engine::{
    TextError,
    text::{Position, push_ascii, push_field, quote},
};
use std::fmt::Write;

pub fn read(text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    let board = read_board(&position)?;
    let fields = &mut position.fields;
    let turn = fields.number("turn", 0..=9999, 0)?;
    let score = fields.number("score", 0..=10_i64.pow(15), 0)?;
    let edges = fields.take("edges", read_edges)?.unwrap_or(Edges::DEALT);
    let timers = Timers {
        time: fields.number("time", 0..=LAST_TIME, 0)?,
        wait: fields.number("wait", 0..=wait_after(MOST_WAVES), 0)?,
        clock: fields.number("clock", 0..=FULL_CLOCK, FULL_CLOCK)?,
        meter: fields.number("meter", 0..=FULL_METER, 0)?,
        round: fields.number("round", 0..=LONGEST_ROUND, 0)?,
    };
    let lock = fields.number("lock", 0..=LOCK_MOVES, 0)?;
    let fives = fields.number("fives", 0..=FIVES_MOVES, 0)?;
    let stasis = fields.number("stasis", 0..=STASIS_MOVES, 0)?;
    let swaps = fields.take("moved", |value| read_moved(value, &board))?.unwrap_or_default();
    position.fields.finish()?;

    let moved = [swaps.first().copied(), swaps.get(1).copied()];
    let state = State { board, score, timers, edges, turn, lock, fives, stasis, moved };
    match contradiction(&state, swaps.len()) {
        Some(cause) => Err(TextError::new(cause)),
        None => Ok(state),
    }
}

/// Why the fields cannot hold together, if they cannot.
fn contradiction(state: &State, moved: usize) -> Option<String> {
    let State { fives, stasis, timers: Timers { time, clock, meter, round, .. }, .. } = *state;
    let due = usize::from((STASIS_MOVES - stasis) % STASIS_MOVES);
    Some(if meter == FULL_METER && round == 0 {
        "a full `meter` begins a bonus round, so `round` must be above 0".into()
    } else if meter == 0 && round > 0 {
        "an empty `meter` ends a bonus round, so `round` must be 0".into()
    } else if fives > 0 && stasis > 0 {
        "`fives` and `stasis` cannot both be above 0".into()
    } else if moved != due {
        format!("with `stasis` at {stasis}, the swaps in `moved` must number {due}, not {moved}")
    } else if clock > 0 && time + clock > LONGEST_GAME {
        format!("`time` and `clock` add up to {}, but a game ends by {LONGEST_GAME}", time + clock)
    } else if clock > 0 && !state.has_swap() {
        "no swap would be accepted, and a game that is not over always has one".into()
    } else {
        return None;
    })
}

/// Two characters at a time.
fn read_pieces(text: &str) -> Result<Vec<Piece>, String> {
    let letters: Vec<char> = text.chars().collect();
    let read = |spelling: String| Piece::read(&spelling).ok_or(spelling);
    letters.chunks(2).map(|pair| read(pair.iter().collect())).collect()
}

fn read_board(position: &Position) -> Result<Board, TextError> {
    position.expect_rows(8..=8)?;
    let mut board = Board::default();
    for (number, row) in (0..).zip(&position.rows) {
        let pieces = read_pieces(row.text()).map_err(|spelling| {
            row.error(format_args!(
                "{} is no piece; a block is one of r b g y and a number from 1 to 4, \
                 and the power-ups are *F *B *S *W *N *L *T *C",
                quote(&spelling)
            ))
        })?;
        if pieces.len() != 8 {
            let count = pieces.len();
            return Err(row.error(format_args!("a row has 8 pieces, and this one has {count}")));
        }
        for (index, piece) in (8 * number..).zip(pieces) {
            if !piece.is_block() && board.all(piece) != 0 {
                let first = grid8::cell(board.all(piece).trailing_zeros());
                let cause = format!("`{piece}` is on {first} too, and a board holds at most one");
                return Err(row.error(cause));
            }
            board.put(1 << index, piece);
        }
    }
    Ok(board)
}

fn read_edges(value: &str) -> Result<Edges, TextError> {
    let pieces = read_pieces(value).ok().and_then(|pieces| <[Piece; 4]>::try_from(pieces).ok());
    let blocks = pieces.filter(|pieces| pieces.iter().all(|piece| piece.is_block()));
    let edges = blocks.map(|blocks| Edges {
        colours: blocks.map(Piece::colour),
        numbers: blocks.map(Piece::number),
    });
    let complete = |edges: &Edges| {
        (0..4).all(|value| edges.colours.contains(&value) && edges.numbers.contains(&(value + 1)))
    };
    edges.filter(complete).ok_or_else(|| {
        let value = quote(value);
        TextError::new(format!("{value} is not each colour and each number once, as in `r1b2g3y4`"))
    })
}

fn read_moved(value: &str, board: &Board) -> Result<Vec<Swap>, TextError> {
    if value == "-" {
        return Ok(Vec::new());
    }
    let read = |text: &str| {
        let swap: Swap = text.parse()?;
        if swap.set() & !board.blocks() != 0 {
            return Err(TextError::new(format!("{swap} is not a swap of two blocks")));
        }
        Ok(swap)
    };
    value.split(',').map(read).collect()
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    let mut text = [b'/'; 8 * 17];
    for (row, line) in text.as_chunks_mut::<17>().0.iter_mut().enumerate() {
        let plane = |bit: usize| spread((state.board.planes[bit] >> (8 * row)) as u8) << bit;
        let codes = (plane(0) | plane(1) | plane(2) | plane(3) | plane(4)).to_le_bytes();
        for (spelling, code) in line.as_chunks_mut::<2>().0.iter_mut().zip(codes) {
            *spelling = SPELLINGS[usize::from(code % 32)];
        }
    }
    push_ascii(out, &text[..8 * 17 - 1]);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
    out.push_str(" edges=");
    push_ascii(out, state.edges.as_blocks().map(Piece::spelling).as_flattened());
    push_field(out, "time", state.timers.time);
    push_field(out, "wait", state.timers.wait);
    push_field(out, "clock", state.timers.clock);
    push_field(out, "meter", state.timers.meter);
    push_field(out, "round", state.timers.round);
    push_field(out, "lock", state.lock);
    push_field(out, "fives", state.fives);
    push_field(out, "stasis", state.stasis);
    let written = match state.moved {
        [Some(first), Some(second)] => write!(out, " moved={first},{second}"),
        [Some(first), None] => write!(out, " moved={first}"),
        [None, _] => out.write_str(" moved=-"),
    };
    written.expect("a string takes any text");
}
