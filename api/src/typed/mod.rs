//! Boards and move lists as people type and save them. `docs/typed-files.md` lists what is read.
//!
//! Titles, comments, separators and labels give the clean result. Where text can be read in two ways,
//! the error names both. Nothing is repaired, and no verdict rests on anything here: what comes out
//! is position text and inputs, which the engine reads strictly.
//!
//! ```
//! use playproof_api::typed::read_position;
//! use playproof_engine::{Game, text::print_position};
//! use playproof_games::SameGame;
//!
//! let game = &SameGame::MODES[0].1;
//! let state = read_position(game, "My level\n1,,\n1,2,2")?;
//! assert_eq!(print_position(game, &state), "1../122 turn=0 score=0");
//! # Ok::<(), playproof_engine::TextError>(())
//! ```

mod alphabet;
mod board;
mod grid;
mod input_table;
mod inputs;
mod labels;
mod lines;
mod pack;
mod sheet;

pub use inputs::{Listed, read_inputs};
pub use lines::{TypedLine, lines};
pub use pack::TypedBoard;

use playproof_engine::{
    Catalog, Game, GameInfo, Registry, Replay, Seed, Session, StartError, TextError, limits,
    text::{parse_position, print_position},
};
use std::borrow::Cow;

const GIVE_ONE: &str = "give only one of them";

/// Files that are given in place of text by mistake.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a workbook, a document or a zip archive: save it as CSV or plain text"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a document: save it as CSV or plain text"),
    (b"{\\rtf", "rich text: save it as plain text"),
    (b"\x1f\x8b", "compressed with gzip: unpack it first"),
    (&Replay::MAGIC, "a binary replay, and text is wanted here"),
];

/// The text of a file: UTF-8, or UTF-16 with a byte order mark.
///
/// # Errors
/// If the bytes are anything else.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(TextError::new(format!("this is {what}")));
    }
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    if had_errors || text.contains('\0') {
        return Err(TextError::new("this is not UTF-8 text: save it as UTF-8"));
    }
    Ok(text)
}

/// Reads one board, as a person may have typed or saved it.
///
/// # Errors
/// If the text is too long, is no position of this game and mode, holds several, or can be read
/// in two ways.
pub fn read_position<G: Game>(game: &G, text: &str) -> Result<G::State, TextError> {
    parse_position(game, &only_board(&read_boards(game, one_position(text)?)?, GIVE_ONE)?)
}

/// Reads all the boards of a text: one a line, or parted by blank lines or titles. There is at least
/// one, and a bad one hides no other.
///
/// # Errors
/// If the text is too long.
pub fn read_boards<G: Game>(game: &G, text: &str) -> Result<Vec<TypedBoard>, TextError> {
    let rules = Rules {
        read: &|text| parse_position(game, text).map(|state| print_position(game, &state)),
        import: &|text| game.import(text),
        samples: samples::<G>,
    };
    pack::read(&rules, text)
}

/// What the reader asks of a game, which keeps it from being compiled once for each.
struct Rules<'a> {
    /// Gives the position as it is printed.
    read: &'a dyn Fn(&str) -> Result<String, TextError>,
    import: &'a dyn Fn(&str) -> Result<Option<String>, TextError>,
    samples: fn() -> Vec<String>,
}

/// Positions that show what the game's cells look like: each mode's deal, and some moves after it.
fn samples<G: Game>() -> Vec<String> {
    let deal =
        |(mode, _): &(&str, G)| Session::<G>::deal(Some(mode), Seed::from_bytes([0; 16])).ok();
    let mut positions = Vec::new();
    for mut session in G::MODES.iter().filter_map(deal) {
        positions.push(session.position());
        while session.cursor() < 12
            && let Some(&input) = session.legal(None).first()
            && session.apply(input, &mut ()).is_ok()
        {
            positions.push(session.position());
        }
    }
    positions
}

/// Where a file of several is of no use, a long text is refused unread.
fn one_position(text: &str) -> Result<&str, TextError> {
    let limit = limits::POSITION_BYTES;
    let too_long = || TextError::new(format!("a position has at most {limit} bytes"));
    (text.len() <= limit).then_some(text).ok_or_else(too_long)
}

/// The position text of a file's one board.
///
/// # Errors
/// If it cannot be read, or there are several. Then `remedy` tells the user how to choose.
pub fn only_board(boards: &[TypedBoard], remedy: &str) -> Result<String, TextError> {
    match boards {
        [] => Err(TextError::new("this holds no board")),
        [board] => board.position.clone(),
        [_, TypedBoard { line, .. }, ..] => Err(TextError::new(format!(
            "this holds {} boards, and the second begins on line {line}: {remedy}; or, if they \
             are one board, take out what parts them",
            boards.len()
        ))),
    }
}

#[derive(Clone)]
struct Readers {
    /// It is given the mode's index.
    boards: fn(usize, &str) -> Result<Vec<TypedBoard>, TextError>,
    inputs: inputs::Spelling,
}

/// Reads the boards and move lists of games that are named at run time.
#[derive(Clone, Default)]
pub struct Reader(Catalog<Readers>);

impl Registry for Reader {
    fn game<G: Game>(mut self) -> Self {
        let boards = |mode: usize, text: &str| read_boards(&G::MODES[mode].1, text);
        self.0.insert::<G>(Readers { boards, inputs: inputs::Spelling::of::<G::Input>() });
        self
    }
}

impl Reader {
    /// [`read_boards`], in the named mode or else the first.
    ///
    /// # Errors
    /// If the game or mode is unknown, or the text is too long.
    pub fn boards(
        &self,
        game: &GameInfo,
        mode: Option<&str>,
        text: &str,
    ) -> Result<Vec<TypedBoard>, StartError> {
        let read = self.0.find(game.game, Some(game.rules))?.value.boards;
        Ok(read(game.mode(mode)?, text)?)
    }

    /// The position text of the one board that a text holds.
    ///
    /// # Errors
    /// As [`read_position`], and if the game or mode is unknown.
    pub fn position(
        &self,
        game: &GameInfo,
        mode: Option<&str>,
        text: &str,
    ) -> Result<String, StartError> {
        Ok(only_board(&self.boards(game, mode, one_position(text)?)?, GIVE_ONE)?)
    }

    /// [`read_inputs`].
    ///
    /// # Errors
    /// As that, and if the game is unknown.
    pub fn inputs(&self, game: &GameInfo, text: &str) -> Result<Vec<Listed>, TextError> {
        let entry = self.0.find(game.game, Some(game.rules));
        let entry = entry.map_err(|unknown| TextError::new(unknown.to_string()))?;
        inputs::read(entry.value.inputs, text)
    }
}
