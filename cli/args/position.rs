//! `--position`, `--position-file` and `--board`: a start of one's own.

use super::positive;
use crate::{
    error::{Error, Result},
    io,
};
use playproof_api::{Catalogs, typed::only_board};
use playproof_engine::{GameInfo, StartError, TextError};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("typed"))]
pub struct PositionArgs {
    /// Start from this position, and not from a deal
    #[arg(long, value_name = "TEXT", group = "typed", allow_hyphen_values = true)]
    position: Option<String>,

    /// Start from the position in this file, or in standard input for `-`
    #[arg(long, value_name = "FILE", group = "typed")]
    position_file: Option<PathBuf>,

    /// Take the Nth board, from 1, of a file that holds several
    #[arg(long, value_name = "N", requires = "typed", value_parser = positive::<usize>)]
    pub board: Option<usize>,
}

impl PositionArgs {
    pub fn file(&self) -> Option<&Path> {
        self.position_file.as_deref()
    }

    /// The text as it was typed or saved.
    pub fn text(&self) -> Result<Option<String>> {
        self.file().map_or_else(|| Ok(self.position.clone()), |path| io::read_text(path).map(Some))
    }

    /// The position text of the chosen board, if there is one.
    pub fn read(
        &self,
        catalogs: &Catalogs,
        game: &GameInfo,
        mode: Option<&str>,
    ) -> Result<Option<String>> {
        let Some(text) = self.text()? else { return Ok(None) };
        let blame =
            |error| Error::in_text(&self.file().map_or("--position".into(), io::name_of), &error);
        let boards = catalogs.reader.boards(game, mode, &text).map_err(|error| match error {
            StartError::Position(error) => blame(error),
            unknown => Error::usage(unknown),
        })?;
        let position = match self.board {
            None => only_board(&boards, "choose one with `--board N`"),
            Some(number) if number <= boards.len() => boards[number - 1].position.clone(),
            Some(number) => Err(TextError::new(format!(
                "there is no board {number}: the last is board {}",
                boards.len()
            ))),
        };
        position.map(Some).map_err(blame)
    }
}
