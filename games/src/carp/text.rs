//! Positions of carp, read and printed.

use super::{
    MOST_ROLLS, PATTERNS, QUEUE, State,
    board::{Board, CELLS, SIDE},
    cube::Cube,
    pattern::Pattern,
};
use crate::shared::bits::ones;
use playproof_engine::{
    TextError,
    text::{Position, Row, push_ascii, push_field, quote},
};

const LETTERS: [u8; 6] = *b"roygbp";
const MOST_SCORE: i64 = 10_i64.pow(15);

pub fn read(text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    let rows: Vec<_> = position.rows.iter().map(read_row).collect::<Result<_, _>>()?;
    position.expect_rows(SIDE.into()..=SIDE.into())?;
    let mut board = Board::EMPTY;
    for (index, (cube, frozen)) in ones(CELLS).zip(rows.into_iter().flatten()) {
        board.put(index, cube);
        if frozen {
            board.freeze(index);
        }
    }

    let turn = position.fields.number("turn", 0..=MOST_ROLLS, 0)?;
    let score = position.fields.number("score", -MOST_SCORE..=MOST_SCORE, 0)?;
    let left = position.fields.number("left", 0..=PATTERNS, PATTERNS)?;
    let queue = position.fields.take("queue", |names| read_queue(names, left))?;
    position.fields.finish()?;
    let queue = queue.ok_or_else(|| {
        TextError::new(
            "`queue` must be given, as in `queue=crate,bed,lamp`, or `queue=-` at the end",
        )
    })?;

    let (frozen, cleared) = (board.frozen().count_ones(), PATTERNS - left);
    if frozen > cleared.into() {
        return Err(TextError::new(format!(
            "`left={left}` allows at most {cleared} frozen cubes, and the board has {frozen}; \
             a cube in capitals is frozen"
        )));
    }
    let mut state = State { board, score, turn, left, queue, end: None };
    state.judge_end();
    Ok(state)
}

/// Each cube, and whether it is frozen.
fn read_row(row: &Row) -> Result<Vec<(Cube, bool)>, TextError> {
    let (mut cubes, mut rest) = (Vec::new(), row.text());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '(' => 1 + rest.find(')').ok_or_else(|| row.error("a `(` has no `)`"))?,
            _ => first.len_utf8(),
        };
        cubes.push(read_cube(&rest[..length]).map_err(|cause| row.error(cause))?);
        rest = &rest[length..];
    }
    if cubes.len() != usize::from(SIDE) {
        return Err(row.error(format_args!("a row has 6 cubes, and this one has {}", cubes.len())));
    }
    Ok(cubes)
}

fn read_cube(text: &str) -> Result<(Cube, bool), String> {
    let refuse = |cause: &str| format!("{} {cause}", quote(text));
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let letters = bracketed.unwrap_or(text);
    let colour = |letter: u8| (0..).zip(LETTERS).find(|(_, l)| l.eq_ignore_ascii_case(&letter));
    let faces: Option<Vec<u8>> = letters.bytes().map(|letter| Some(colour(letter)?.0)).collect();
    let faces = faces.ok_or_else(|| refuse("is no cube; the colours are r o y g b p"))?;
    let frozen = letters.bytes().all(|letter| letter.is_ascii_uppercase());
    if bracketed.is_none() {
        return Ok((Cube([faces[0]; 6]), frozen));
    }
    let cube = faces
        .try_into()
        .map(Cube)
        .map_err(|_| refuse("does not list six faces: top, north, east, south, west and bottom"))?;
    if !frozen && letters.bytes().any(|letter| letter.is_ascii_uppercase()) {
        return Err(refuse("mixes cases; a frozen cube is all in capitals"));
    }
    if !cube.has_a_mixed_layout() {
        return Err(refuse(
            "has no cube's layout: 2 colours with opposite faces different, 3 with opposite faces \
             alike, or 6; a solid cube is one letter",
        ));
    }
    Ok((cube, frozen))
}

fn read_queue(names: &str, left: u8) -> Result<[Pattern; QUEUE as usize], TextError> {
    let patterns: Vec<Pattern> = match names {
        "-" => Vec::new(),
        _ => names.split(',').map(read_pattern).collect::<Result<_, _>>()?,
    };
    let (wanted, given) = (usize::from(left.min(QUEUE)), patterns.len());
    if given != wanted {
        return Err(TextError::new(format!(
            "`left={left}` needs a queue of {wanted}, and this one has {given}"
        )));
    }
    Ok(std::array::from_fn(|place| patterns.get(place).copied().unwrap_or(Pattern::UNUSED)))
}

fn read_pattern(name: &str) -> Result<Pattern, TextError> {
    Pattern::all().find(|pattern| pattern.name() == name).ok_or_else(|| {
        let names: Vec<_> = Pattern::all().map(Pattern::name).collect();
        TextError::new(format!("no pattern {}; the patterns are {}", quote(name), names.join(", ")))
    })
}

/// A cube's text, in the first so many of eight bytes.
#[inline(always)]
fn spell(Cube(faces): Cube, mixed: bool, frozen: bool) -> ([u8; 8], usize) {
    let to_capitals = if frozen { b'a' - b'A' } else { 0 };
    let mut text = *b"(......)";
    for (letter, colour) in text[1..].iter_mut().zip(faces) {
        *letter = LETTERS[usize::from(colour)] - to_capitals;
    }
    text[0] = if mixed { b'(' } else { text[1] };
    (text, if mixed { 8 } else { 1 })
}

pub fn cube_text(board: &Board, index: u32) -> String {
    let cube = board.get(index);
    let (text, length) = spell(cube, cube.value() > 1, board.frozen() >> index & 1 == 1);
    text[..length].iter().copied().map(char::from).collect()
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    print_board(&state.board, out);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
    push_field(out, "left", state.left);
    out.push_str(if state.left == 0 { " queue=-" } else { " queue=" });
    for (place, pattern) in state.queue().iter().enumerate() {
        out.push_str(if place == 0 { "" } else { "," });
        out.push_str(pattern.name());
    }
}

#[inline(always)]
fn print_board(board: &Board, out: &mut String) {
    // Eight bytes are written for every cube, and the next overwrites those that were too many.
    let (mut text, mut end) = ([0; 6 * (6 * 8 + 1)], 0);
    let [mixed, ..] = board.kinds();
    for row in 0..SIDE {
        let faces: [_; 6] = std::array::from_fn(|face| board.row_of_faces(face, row));
        for column in 0..SIDE {
            let cube = Cube(std::array::from_fn(|face| faces[face][usize::from(column)]));
            let is_in = |set: u64| set >> (8 * row + column) & 1 == 1;
            let (bytes, length) = spell(cube, is_in(mixed), is_in(board.frozen()));
            text[end..end + 8].copy_from_slice(&bytes);
            end += length;
        }
        text[end] = b'/';
        end += 1;
    }
    push_ascii(out, &text[..end - 1]);
}
