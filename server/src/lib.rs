//! Playproof's contest server, and the offline audit of what it exports.
//!
//! ```
//! use playproof_server::{Catalogs, Options, Server};
//!
//! let data = tempfile::tempdir()?;
//! let mut options = Options::new(data.path());
//! options.listen.set_port(0);
//! let server = Server::start(playproof_games::all(Catalogs::new()), &options)?;
//! assert!(server.address().ip().is_loopback());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It logs through `tracing`. `docs/server.md` has the routes, the limits and the formats, and
//! `docs/operating.md` tells of PostgreSQL, workers and backups.

// The layers. Each uses only those below it.
mod node;

mod http;
mod work;

mod desk;

mod proof;
mod store;

mod rules;

// What they share.
mod data;
mod error;
mod metrics;
mod pool;
mod random;
mod time;

pub use node::{Options, ServeError, Server, Worker, backup, import};
pub use proof::{Audit, AuditError, Found, Ranked, audit};

use playproof_engine::{Game, Games, Registry};
use playproof_solver::Solver;
use playproof_verifier::Verifier;
use std::collections::BTreeMap;

/// The games that a server knows: how to play them, verify them and give hints in them.
#[derive(Clone, Default)]
pub struct Catalogs {
    games: Games,
    verifier: Verifier,
    solver: Solver,
    page_modules: BTreeMap<&'static str, &'static str>,
}

impl Catalogs {
    /// No games yet: add them with [`Registry::game`].
    pub fn new() -> Self {
        Self::default()
    }

    /// From registries that were each given the same games.
    pub fn from_parts(games: Games, verifier: Verifier, solver: Solver) -> Self {
        Self { games, verifier, solver, page_modules: BTreeMap::new() }
    }

    /// Gives a game a look of its own on the page, in place of the plain view. `source` is a
    /// JavaScript module, as `docs/page.md` describes it.
    #[must_use]
    pub fn page_module(mut self, game: &'static str, source: &'static str) -> Self {
        self.page_modules.insert(game, source);
        self
    }
}

impl Registry for Catalogs {
    fn game<G: Game>(self) -> Self {
        Self {
            games: self.games.game::<G>(),
            verifier: self.verifier.game::<G>(),
            solver: self.solver.game::<G>(),
            ..self
        }
    }
}
