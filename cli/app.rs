//! The program: a set of games, and the commands that work on them.

use crate::command;
use playproof_engine::{
    Advice, AnySession, Catalog, Game, Games, Registry, TextError,
    text::{Listed, read_inputs},
};
use playproof_solver::Solver;
use playproof_verifier::Verifier;
use std::process::ExitCode;

/// Every command, for the games that were added to it.
#[derive(Default)]
pub struct App {
    pub(crate) games: Games,
    pub(crate) verifier: Verifier,
    pub(crate) solver: Solver,
    pub(crate) notations: Catalog<Notation>,
    pub(crate) page_modules: Vec<(&'static str, &'static str)>,
}

/// A game's inputs as text, apart from any position.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub read: fn(&str) -> Result<Vec<Listed>, TextError>,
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
    pub fn advised<G: Game, A: Advice<G>>(mut self) -> Self {
        self.games = self.games.game::<G>();
        self.verifier = self.verifier.game::<G>();
        self.solver = self.solver.advised::<G, A>();
        self.notations.insert::<G>(Notation { read: read_inputs::<G::Input> });
        self
    }

    /// Gives a game a look of its own on the page, in place of the plain view. `source` is a
    /// JavaScript module, as `docs/page.md` describes it.
    #[must_use]
    pub fn page_module(mut self, game: &'static str, source: &'static str) -> Self {
        self.page_modules.push((game, source));
        self
    }

    pub(crate) fn notation(&self, session: &dyn AnySession) -> Notation {
        let info = session.info();
        self.notations
            .find(info.game, Some(info.rules))
            .expect("only added games have sessions")
            .value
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
