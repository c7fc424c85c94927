//! One beam search for every game: best scores, proofs, fair hints, reviews and bots.
//! `docs/solver.md` explains how it works.
//!
//! ```
//! use playproof_engine::{Seed, Session};
//! use playproof_games::Gems;
//! use playproof_solver::{Budget, Place, Solver};
//!
//! let solver = playproof_games::all(Solver::new());
//! let session = Session::<Gems>::deal(None, Seed::from_text("demo"))?;
//!
//! // `solve` sees the draws to come, and answers with a finished replay.
//! let solution = solver.solve(&session.replay(), &Budget::width(20))?;
//! assert_eq!((solution.inputs.len(), solution.replay.score()), (20, solution.score));
//!
//! // `hint` is handed a position alone, so it cannot.
//! let hints = solver.hint(&Place::new("gems", session.position()), &Budget::default(), 3)?;
//! assert!(hints[0].value >= hints[2].value);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod bots;
mod budget;
mod estimate;
mod exact;
mod graph;
mod hint;
mod kernel;
mod key;
mod meter;
mod rank;
mod review;
mod solve;
mod widths;
mod workers;

pub use bots::{Bot, BotGame, Simulation};
pub use budget::{Budget, Progress, Watch};
pub use estimate::Estimate;
pub use hint::{Hint, Place};
pub use review::{Review, ReviewedMove};
pub use solve::Solution;

use playproof_engine::{Advice, Catalog, Game, Registry, Replay, Seed, StartError};
use std::ops::ControlFlow;

type Answer<T> = Result<T, StartError>;

/// The searches, compiled for one game and its advice.
#[derive(Clone)]
struct Searches {
    solve: fn(&Replay, &Budget, &Watch<'_>) -> Answer<Solution>,
    hint: fn(&Place, &Budget, usize) -> Answer<Vec<Hint>>,
    peek: fn(&Replay, &Budget, usize) -> Answer<Vec<Hint>>,
    review: fn(&Replay, &Budget, &Watch<'_>) -> Answer<Review>,
    play: fn(Bot, Option<&str>, Seed, &Budget) -> Answer<BotGame>,
}

/// Searches the games that were added to it.
///
/// Its methods take a replay for its start and inputs, and do not check what it claims.
#[derive(Clone, Default)]
pub struct Solver(Catalog<Searches>);

impl Registry for Solver {
    fn game<G: Game>(self) -> Self {
        self.advised::<G, G::Advice>()
    }
}

impl Solver {
    /// No games yet: add them with [`Registry::game`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game with other advice than its own.
    #[must_use]
    pub fn advised<G: Game, A: Advice<G>>(mut self) -> Self {
        self.0.insert::<G>(Searches {
            solve: solve::solve::<G, A>,
            hint: hint::fair::<G, A>,
            peek: hint::peek::<G, A>,
            review: review::review::<G, A>,
            play: bots::play::<G, A>,
        });
        self
    }

    fn searches(&self, replay: &Replay) -> Answer<&Searches> {
        Ok(&self.0.find(replay.game(), Some(replay.rules()))?.value)
    }

    /// Finishes a game as well as it can, seeing the draws to come. The default budget is 2 seconds.
    ///
    /// # Errors
    /// If the replay's rules are unknown, or it cannot be played.
    pub fn solve(&self, from: &Replay, budget: &Budget) -> Result<Solution, StartError> {
        self.solve_with(from, budget, &Watch::default())
    }

    /// [`solve`](Self::solve), with a way to follow and stop it.
    ///
    /// # Errors
    /// As `solve`.
    pub fn solve_with(
        &self,
        from: &Replay,
        budget: &Budget,
        watch: &Watch<'_>,
    ) -> Result<Solution, StartError> {
        (self.searches(from)?.solve)(from, budget, watch)
    }

    /// The best `top` inputs, best first, for a player who cannot see the draws to come; none if the
    /// game is over. The default budget is a number of positions that takes under 100 ms.
    ///
    /// # Errors
    /// If the game, version or mode is unknown, or the position cannot be read.
    pub fn hint(
        &self,
        place: &Place,
        budget: &Budget,
        top: usize,
    ) -> Result<Vec<Hint>, StartError> {
        (self.0.find(&place.game, place.rules)?.value.hint)(place, budget, top)
    }

    /// Hints that do see the draws to come. Their values are final scores.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn peek(
        &self,
        from: &Replay,
        budget: &Budget,
        top: usize,
    ) -> Result<Vec<Hint>, StartError> {
        (self.searches(from)?.peek)(from, budget, top)
    }

    /// Rates each move against the fair [`hint`](Self::hint). The budget is for one move.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn review(&self, replay: &Replay, budget: &Budget) -> Result<Review, StartError> {
        self.review_with(replay, budget, &Watch::default())
    }

    /// [`review`](Self::review), with a way to follow and stop it between moves. The share that is
    /// spent is that of the moves, and a review that is stopped has only the moves so far.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn review_with(
        &self,
        replay: &Replay,
        budget: &Budget,
        watch: &Watch<'_>,
    ) -> Result<Review, StartError> {
        (self.searches(replay)?.review)(replay, budget, watch)
    }

    /// Lets bots play, a game on each thread, and hands over the games in order: all of the first
    /// bot's, then the next one's. The budget is for a move of [`Bot::Fair`] or a game of [`Bot::Peek`].
    ///
    /// # Errors
    /// If the game, version or mode is unknown.
    pub fn simulate(
        &self,
        simulation: &Simulation,
        budget: &Budget,
        each: impl FnMut(BotGame) -> ControlFlow<()>,
    ) -> Result<(), StartError> {
        let entry = self.0.find(&simulation.game, simulation.rules)?;
        let mode = simulation.mode.as_deref();
        entry.info.mode(mode)?;
        let alone = budget.clone().threads(1);
        let play = |bot, seed| (entry.value.play)(bot, mode, seed, &alone);
        bots::simulate(simulation, budget.thread_count(), &play, each)
    }
}
