//! A game under way.

use crate::{json, raise, search::interruptible};
use numpy::{IntoPyArray, PyArray1};
use playproof_api::{Catalogs, Scene, SearchOptions, Which, env::Action, from_json};
use playproof_engine::{AnySession, Tile, text::printable};
use pyo3::{exceptions::PyValueError, prelude::*};

#[pyclass(module = "playproof")]
pub struct Session {
    pub catalogs: &'static Catalogs,
    pub game: Box<dyn AnySession>,
}

type Bytes<'py> = Bound<'py, PyArray1<u8>>;

/// Its text, the name of its colour, and whether it stands out.
type TileParts = (String, Option<String>, bool);

#[pymethods]
impl Session {
    fn which(&self) -> (&'static str, u16, &'static str, String) {
        let Which { game, rules, mode, .. } = Which::of(&*self.game);
        (game, rules, mode, self.game.seed().to_string())
    }

    fn scene(&self) -> PyResult<String> {
        json(&Scene::of(&*self.game))
    }

    fn inputs(&self) -> Vec<String> {
        self.game.inputs()
    }

    fn tallies(&self) -> PyResult<String> {
        json(&self.game.tallies())
    }

    fn code(&self, player: &str) -> PyResult<String> {
        let replay = self.game.replay_by(player);
        Ok(replay.map_err(|error| PyValueError::new_err(error.to_string()))?.to_code())
    }

    /// The rows and the notes.
    fn board(&self) -> Option<(Vec<Vec<TileParts>>, Vec<String>)> {
        let parts = |tile: &Tile| {
            let colour = tile.colour.map(|colour| format!("{colour:?}").to_lowercase());
            (printable(&tile.text), colour, tile.marked)
        };
        let board = self.game.board()?;
        let rows = board.rows.iter().map(|row| row.iter().map(parts).collect());
        Some((rows.collect(), board.notes.iter().map(|note| printable(note)).collect()))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let seen = self.catalogs.observe(&*self.game).map_err(raise)?;
        Ok((seen.observation.into_pyarray(py), seen.action_mask.into_pyarray(py)))
    }

    fn step(&mut self, input: String) -> PyResult<String> {
        json(&Action::Text(input).play(self.catalogs, &mut *self.game).map_err(raise)?)
    }

    fn act(&mut self, action: i64) -> PyResult<String> {
        json(&Action::Number(action).play(self.catalogs, &mut *self.game).map_err(raise)?)
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    fn copy(&self) -> Self {
        Self { game: self.game.duplicate(), ..*self }
    }

    fn hint(&self, py: Python<'_>, options: &str) -> PyResult<String> {
        let options: SearchOptions = from_json(options.as_bytes()).map_err(raise)?;
        let (top, peek) = (options.top(), options.peek());
        json(&interruptible(py, |watch| {
            self.catalogs.hints_with(&*self.game, &options.budget()?, top, peek, watch)
        })?)
    }

    fn solve(&self, py: Python<'_>, options: &str) -> PyResult<String> {
        let options: SearchOptions = from_json(options.as_bytes()).map_err(raise)?;
        json(&interruptible(py, |watch| {
            self.catalogs.solve(&self.game.replay(), &options.budget()?, watch)
        })?)
    }

    fn review(&self, py: Python<'_>, options: &str) -> PyResult<String> {
        let options: SearchOptions = from_json(options.as_bytes()).map_err(raise)?;
        json(&interruptible(py, |watch| {
            self.catalogs.review(&self.game.replay(), &options.budget()?, watch)
        })?)
    }
}
