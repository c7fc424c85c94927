//! The games that a program knows.

use crate::{numeric::Views, typed::Reader};
use playproof_engine::{Advice, Catalog, Game, Games, Registry};
use playproof_solver::Solver;
use playproof_verifier::Verifier;
use std::collections::BTreeMap;

/// The games that a program knows: how to play, verify and search each. A game is added to all
/// at once, so they always hold the same games.
#[derive(Clone, Default)]
pub struct Catalogs {
    /// Starts and resumes the games.
    pub games: Games,
    /// Verifies their replays.
    pub verifier: Verifier,
    /// Searches them.
    pub solver: Solver,
    /// Reads their typed boards and move lists.
    pub reader: Reader,
    pub(crate) views: Catalog<Views>,
    page_modules: BTreeMap<&'static str, &'static str>,
}

impl Registry for Catalogs {
    fn game<G: Game>(self) -> Self {
        self.advised::<G, G::Advice>()
    }
}

impl Catalogs {
    /// No games yet: add them with [`Registry::game`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, whose searches take other advice than its own.
    #[must_use]
    pub fn advised<G: Game, A: Advice<G>>(mut self) -> Self {
        self.games = self.games.game::<G>();
        self.verifier = self.verifier.game::<G>();
        self.solver = self.solver.advised::<G, A>();
        self.reader = self.reader.game::<G>();
        // A browser's module offers no observations, and is the smaller without them.
        if !cfg!(target_family = "wasm") {
            Views::add::<G>(&mut self.views);
        }
        self
    }

    /// Gives a game a look of its own on the page, in place of the plain view. `source` is a
    /// JavaScript module, as `docs/page.md` describes it.
    #[must_use]
    pub fn page_module(mut self, game: &'static str, source: &'static str) -> Self {
        self.page_modules.insert(game, source);
        self
    }

    /// The module that was given for a game.
    pub fn page_module_of(&self, game: &str) -> Option<&'static str> {
        self.page_modules.get(game).copied()
    }
}
