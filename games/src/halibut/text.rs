//! Positions of halibut, read and printed, and the words of its refusals.

use super::{
    Halibut, MOVES, PANELS, State,
    board::{Board, CELLS, Kind, Layer, Piece, Planes, SIDE},
    input::{Line, Use},
};
use crate::shared::{
    bits::{ones, spread},
    grid8,
};
use playproof_engine::{
    Colour, Illegal, TextError, Tile,
    text::{Position, Row, push_ascii, push_field, quote},
};
use std::fmt;

const MOST_POINTS: i32 = 1_000_000_000;
/// The last move can clear the whole board.
const MOST_CLEARED: u8 = PANELS - 1 + (SIDE * SIDE) as u8;

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Panel(Kind { colour, shape }) => {
                write!(f, "{}{}", Layer::Colours.sign(colour), Layer::Shapes.sign(shape))
            }
            Self::Wild { colour } => write!(f, "{}*", Layer::Colours.sign(colour)),
            Self::Button => f.write_str("##"),
        }
    }
}

pub fn read(game: Halibut, text: &str) -> Result<State, TextError> {
    let mut position = Position::split(text)?;
    position.expect_rows(SIDE as usize..=SIDE as usize)?;
    let mut board = Board::default();
    let (mut wild, mut button) = (None, None);
    for (number, row) in (0..).zip(&position.rows) {
        for (index, piece) in ones(CELLS & grid8::row_of(8 * number)).zip(read_row(game, row)?) {
            board.put(index, piece);
            let (seen, name) = match piece {
                Piece::Panel(_) => continue,
                Piece::Wild { .. } => (&mut wild, "wild"),
                Piece::Button => (&mut button, "button"),
            };
            let cell = grid8::cell(index);
            if let Some(first) = seen.replace(cell) {
                return Err(row.error(format_args!(
                    "a board has at most one {name}, but {first} and {cell} both hold one"
                )));
            }
        }
    }

    let fields = &mut position.fields;
    let points = || -MOST_POINTS..=MOST_POINTS;
    let state = State {
        board,
        turn: fields.number("turn", 0..=MOVES, 0)?,
        score: fields.number("score", points(), 0)?,
        cleared: fields.number("cleared", 0..=MOST_CLEARED, 0)?,
        wildmark: fields.number("wildmark", points(), 0)?,
        buttonmark: fields.number("buttonmark", points(), 0)?,
    };
    position.fields.finish()?;
    Ok(state)
}

fn read_row(game: Halibut, row: &Row) -> Result<Vec<Piece>, TextError> {
    let signs: Vec<char> = row.text().chars().collect();
    let read = |signs: &[char]| {
        read_piece(game, signs).ok_or_else(|| {
            row.error(format_args!(
                "{} is no piece of this mode: write a colour, A to {}, then a shape, 1 to {}, or * \
                 for the wild; the button is ##",
                quote(&String::from_iter(signs)),
                Layer::Colours.sign(game.colours - 1),
                game.shapes,
            ))
        })
    };
    let pieces: Vec<Piece> = signs.chunks(2).map(read).collect::<Result<_, _>>()?;
    if pieces.len() != SIDE as usize {
        let count = pieces.len();
        return Err(row.error(format_args!("a row has {SIDE} cells, and this one has {count}")));
    }
    Ok(pieces)
}

fn read_piece(game: Halibut, signs: &[char]) -> Option<Piece> {
    let colour = |sign| Layer::Colours.value(sign).filter(|&colour| colour < game.colours);
    let shape = |sign| Layer::Shapes.value(sign).filter(|&shape| shape < game.shapes);
    match *signs {
        ['#', '#'] => Some(Piece::Button),
        [under, '*'] => Some(Piece::Wild { colour: colour(under)? }),
        [first, last] => Some(Piece::Panel(Kind { colour: colour(first)?, shape: shape(last)? })),
        _ => None,
    }
}

#[inline(always)]
pub fn print(state: &State, out: &mut String) {
    const WIDTH: usize = 2 * SIDE as usize + 1;
    let board = &state.board;
    let mut text = [b'/'; WIDTH * SIDE as usize];
    for (row, line) in text.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let (colours, shapes) = (signs(&board.colours, row, b'A'), signs(&board.shapes, row, b'1'));
        for (column, cell) in line.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            *cell = [colours[column], shapes[column]];
        }
    }
    let offset = |index: u32| index as usize / 8 * WIDTH + index as usize % 8 * 2;
    for index in ones(board.wild()) {
        text[offset(index) + 1] = b'*';
    }
    for index in ones(board.button()) {
        text[offset(index)..][..2].fill(b'#');
    }
    push_ascii(out, &text[..text.len() - 1]);
    push_field(out, "turn", state.turn);
    push_field(out, "score", state.score);
    push_field(out, "cleared", state.cleared);
    push_field(out, "wildmark", state.wildmark);
    push_field(out, "buttonmark", state.buttonmark);
}

/// The characters of one layer of a row, where plane 0 is `first`.
#[inline(always)]
fn signs(planes: &Planes, row: usize, first: u8) -> [u8; 8] {
    let (low, high) = ((planes[1] | planes[3]) >> (8 * row), (planes[2] | planes[3]) >> (8 * row));
    (u64::from_le_bytes([first; 8]) + spread(low as u8) + 2 * spread(high as u8)).to_le_bytes()
}

#[cold]
pub fn held_by_the_button(line: Line) -> Illegal {
    let (noun, name) = (if line.is_row() { "row" } else { "column" }, line.name());
    Illegal::new(format!("the button holds {noun} {name}, which moves only whole, with layer `b`"))
}

#[cold]
pub fn cannot_use(board: Board, Use { layer, from, to }: Use) -> Illegal {
    if board.button() == 0 {
        return Illegal::new("there is no button on the board");
    }
    let missing = if board.shows(layer, from) { to } else { from };
    Illegal::new(format!("no panel has the {} {}", layer.noun(), layer.sign(missing)))
}

pub fn picture(state: &State) -> playproof_engine::Board {
    const PAINT: [Colour; 4] = [Colour::Yellow, Colour::Green, Colour::Blue, Colour::Red];
    let mut picture = playproof_engine::Board::new(SIDE as u8, SIDE as u8, |cell| {
        let piece = state.board.get(grid8::index(cell));
        let tile = Tile::new(piece.to_string());
        match piece {
            Piece::Panel(kind) => tile.coloured(PAINT[usize::from(kind.colour)]),
            Piece::Wild { colour } => tile.coloured(PAINT[usize::from(colour)]).marked(true),
            Piece::Button => tile.marked(true),
        }
    })
    .note(format!("Cleared: {} of {PANELS}. Moves: {} of {MOVES}.", state.cleared, state.turn));
    if state.is_over() {
        return picture;
    }
    picture = picture.note(format!("The next move costs {}.", state.next_cost()));
    if state.board.wild() != 0 {
        picture = picture.note("The wild, *, matches every kind, and moves with the shapes.");
    }
    if state.board.button() != 0 {
        picture = picture.note(
            "The button, ##, changes a colour or a shape everywhere: BtoA, 3to1. Its row and \
             column move only with b.",
        );
    }
    picture
}
