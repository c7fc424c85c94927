//! One beam search for every game: best scores, wins, proofs, fair hints, reviews and bots.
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

mod anneal;
mod beam;
mod bots;
mod budget;
mod calibrate;
mod estimate;
mod exact;
mod goal;
mod graph;
mod hint;
mod kernel;
mod key;
mod level;
mod meter;
mod rank;
mod review;
mod side_by_side;
mod solve;
mod widths;
mod win;
mod workers;

pub use bots::{Bot, BotGame, Simulation};
pub use budget::{Budget, Progress, Watch};
pub use calibrate::{Calibration, GrowthStep, MeasuredGrowth};
pub use estimate::Estimate;
pub use goal::{Goal, WinOutcome};
pub use hint::{Hint, Place};
pub use level::Level;
pub use review::{Grade, Review, ReviewedMove};
pub use solve::Solution;

use budget::Limit;
use playproof_engine::{Advice, Catalog, Game, Registry, Replay, Seed, Session, StartError};
use std::ops::ControlFlow;

type Answer<T> = Result<T, StartError>;

/// The searches, compiled for one game and its advice.
#[derive(Clone)]
struct Searches {
    solve: fn(&Replay, &Budget, &Watch<'_>) -> Answer<Solution>,
    win: fn(&Replay, Limit, f64, &Budget, &Watch<'_>) -> Answer<Solution>,
    efforts: fn(&Replay, u32, Limit, &Budget, &Watch<'_>) -> Answer<Vec<u64>>,
    settle: fn(&Replay, &Budget) -> Answer<Budget>,
    hint: fn(&Place, &Budget, usize, &Watch<'_>) -> Answer<Vec<Hint>>,
    peek: fn(&Replay, &Budget, usize, &Watch<'_>) -> Answer<Vec<Hint>>,
    review: fn(&Replay, &Budget, &Watch<'_>) -> Answer<Review>,
    deal: fn(Option<&str>, Seed) -> Answer<Replay>,
    play: fn(&Self, Bot, &Simulation, Seed, &Budget) -> Answer<BotGame>,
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
            win: win::solve::<G, A>,
            efforts: win::efforts::<G, A>,
            settle: |from, budget| {
                let session = Session::<G>::resume(from)?;
                goal::settled(budget, session.game(), session.state())
            },
            hint: hint::fair::<G, A>,
            peek: hint::peek::<G, A>,
            review: review::review::<G, A>,
            deal: |mode, seed| Ok(Session::<G>::deal(mode, seed)?.replay()),
            play: bots::play::<G, A>,
        });
        self
    }

    fn searches(&self, replay: &Replay) -> Answer<&Searches> {
        Ok(&self.0.find(replay.game(), Some(replay.rules()))?.value)
    }

    /// Finishes a game as well as it can, seeing the draws to come. The default budget is 2 seconds.
    /// With a win as its [`goal`](Budget::goal), it gives the shortest win that it finds, or else its best game.
    ///
    /// # Errors
    /// If the replay's rules are unknown, it cannot be played, or a win is wanted in a game without a goal.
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
        self.searches(from)?.solve_for_goal(from, budget, watch)
    }

    /// Whether a level can be won, in how few moves, its par score, and its difficulty for so many
    /// `players`; with none, that is left out. The default budget is a million nodes.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn level(
        &self,
        from: &Replay,
        budget: &Budget,
        players: u32,
        watch: &Watch<'_>,
    ) -> Result<Level, StartError> {
        self.searches(from)?.level(from, budget, players, watch)
    }

    /// The best `top` inputs, best first, for a player who cannot see the draws to come; none if the
    /// game is over. The default budget is a number of positions, which takes under 100 ms on an idle core.
    ///
    /// # Errors
    /// If the game, version or mode is unknown, or the position cannot be read.
    pub fn hint(
        &self,
        place: &Place,
        budget: &Budget,
        top: usize,
    ) -> Result<Vec<Hint>, StartError> {
        self.hint_with(place, budget, top, &Watch::default())
    }

    /// [`hint`](Self::hint), with a way to stop it.
    ///
    /// # Errors
    /// As `hint`.
    pub fn hint_with(
        &self,
        place: &Place,
        budget: &Budget,
        top: usize,
        watch: &Watch<'_>,
    ) -> Result<Vec<Hint>, StartError> {
        (self.0.find(&place.game, place.rules)?.value.hint)(place, budget, top, watch)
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
        self.peek_with(from, budget, top, &Watch::default())
    }

    /// [`peek`](Self::peek), with a way to stop it.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn peek_with(
        &self,
        from: &Replay,
        budget: &Budget,
        top: usize,
        watch: &Watch<'_>,
    ) -> Result<Vec<Hint>, StartError> {
        (self.searches(from)?.peek)(from, budget, top, watch)
    }

    /// Rates each move against the fair [`hint`](Self::hint). The budget is for one move, unless it is
    /// [`shared`](Budget::shared).
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn review(&self, replay: &Replay, budget: &Budget) -> Result<Review, StartError> {
        self.review_with(replay, budget, &Watch::default())
    }

    /// [`review`](Self::review), with a way to follow and stop it. The share that is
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

    /// Measures how a game's score grows with the search, for its [`Advice::growth`]. Of the budget,
    /// only the threads and the memory count. Each thread searches a game of its own.
    ///
    /// # Errors
    /// If the game, version or mode is unknown.
    pub fn calibrate(
        &self,
        calibration: &Calibration,
        budget: &Budget,
        watch: &Watch<'_>,
    ) -> Result<MeasuredGrowth, StartError> {
        let entry = self.0.find(&calibration.game, calibration.rules)?;
        calibrate::calibrate(&entry.value, calibration, budget, watch)
    }

    /// Lets bots play, a game on each thread, and hands over the games in order: all of the first
    /// bot's, then the next one's. The budget is for a move of [`Bot::Fair`] or a game of [`Bot::Peek`].
    ///
    /// # Errors
    /// If the game, version or mode is unknown, or the position cannot be read.
    pub fn simulate(
        &self,
        simulation: &Simulation,
        budget: &Budget,
        each: impl FnMut(BotGame) -> ControlFlow<()>,
    ) -> Result<(), StartError> {
        let entry = self.0.find(&simulation.game, simulation.rules)?;
        entry.info.mode(simulation.mode.as_deref())?;
        let games = |&bot| (1..=simulation.games).map(move |number| (bot, number));
        let play = |(bot, number), alone: &Budget| {
            let seed = Seed::from_text(&format!("{}-{number}", simulation.seed));
            (entry.value.play)(&entry.value, bot, simulation, seed, alone)
        };
        budget.side_by_side(simulation.bots.iter().flat_map(games), &play, each)
    }
}
