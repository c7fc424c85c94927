//! The program: a set of games, and the commands that work on them.

use crate::command;
use playproof_api::Catalogs;
use playproof_engine::{Advice, Game, Registry};
use std::process::ExitCode;

/// Every command, for the games that were added to it.
#[derive(Default)]
pub struct App(Catalogs);

impl From<Catalogs> for App {
    fn from(catalogs: Catalogs) -> Self {
        Self(catalogs)
    }
}

impl App {
    /// No games yet: add them with [`game`](Self::game).
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. It replaces one with the same id and rules version.
    #[must_use]
    pub fn game<G: Game>(self) -> Self {
        self.advised::<G, G::Advice>()
    }

    /// Adds a game, whose searches take other advice than its own.
    #[must_use]
    pub fn advised<G: Game, A: Advice<G>>(self) -> Self {
        Self(self.0.advised::<G, A>())
    }

    /// Gives a game a look of its own on the page, in place of the plain view. `source` is a
    /// JavaScript module, as `docs/page.md` describes it.
    #[must_use]
    pub fn page_module(self, game: &'static str, source: &'static str) -> Self {
        Self(self.0.page_module(game, source))
    }

    /// Runs the command that the process's arguments name.
    ///
    /// The status is 0 if it is done, 1 if something was judged and found wrong, and 2 for wrong
    /// usage, or a file or server that could not be reached.
    #[must_use = "return it from `main`"]
    pub fn run(self) -> ExitCode {
        command::run(&self.0).map_or_else(|error| error.report(), |()| ExitCode::SUCCESS)
    }
}

impl Registry for App {
    fn game<G: Game>(self) -> Self {
        Self::game::<G>(self)
    }
}
