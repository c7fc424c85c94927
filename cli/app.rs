//! The program: a set of games, and the commands that work on them.

use crate::command;
use playproof_engine::{Catalog, Game, Games, Input, Registry};
use playproof_verifier::Verifier;
use std::process::ExitCode;

/// Every command, for the games that were added to it.
#[derive(Default)]
pub struct App {
    pub(crate) games: Games,
    pub(crate) verifier: Verifier,
    /// The text of an input's code, which an invalid replay needs: it has no session to ask.
    pub(crate) spellings: Catalog<fn(u16) -> Option<String>>,
}

impl App {
    /// No games yet: add them with [`game`](Self::game).
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. It replaces one with the same id and rules version.
    #[must_use]
    pub fn game<G: Game>(mut self) -> Self {
        self.games = self.games.game::<G>();
        self.verifier = self.verifier.game::<G>();
        self.spellings.insert::<G>(|code| G::Input::from_code(code).map(|input| input.to_string()));
        self
    }

    /// Runs the command that the process's arguments name.
    ///
    /// The status is 0 if it is done, 1 if something was judged and found wrong, and 2 for wrong
    /// usage, or a file or server that could not be reached.
    #[must_use = "return it from `main`"]
    pub fn run(self) -> ExitCode {
        command::run(&self).map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
    }
}

impl Registry for App {
    fn game<G: Game>(self) -> Self {
        Self::game::<G>(self)
    }
}
