//! Hints, solutions and reviews. The front end chooses the budget.

use crate::{Catalogs, Error, Recording, Result, StartRequest};
use playproof_engine::{AnySession, Replay, Seed};
use playproof_solver::{Budget, Hint, Place, Review, Solution, Watch};
use serde::{Deserialize, Serialize, Serializer, ser::Error as _};
use std::num::NonZero;

/// A position to find inputs for: one that is typed, or a seed's deal.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(examples(
    json!({"game": "gems", "position": "GBY/RGG/BYR"})
)))]
#[non_exhaustive]
pub struct HintRequest {
    /// The position.
    #[serde(flatten, deserialize_with = "StartRequest::flattened")]
    pub start: StartRequest,
    /// The most hints to give. By default 3.
    #[cfg_attr(feature = "schema", schema(value_type = Option<u32>, minimum = 1))]
    pub top: Option<NonZero<usize>>,
    /// What the hints are for. By default a win, in a game that has a goal. The front end gives it to the budget.
    pub goal: Option<playproof_solver::Goal>,
}

impl HintRequest {
    /// The session to hand to [`Catalogs::hints`], and how many hints are wanted.
    ///
    /// # Errors
    /// If it names no position, or the game cannot be started.
    pub fn open(self, catalogs: &Catalogs) -> Result<(Box<dyn AnySession>, usize)> {
        if self.start.position.is_none() && self.start.seed.is_none() {
            return Err(Error::request("a hint needs a `position`, or the `seed` of a deal"));
        }
        // A fair hint never sees the seed, so any will do for a typed position.
        let session = catalogs.start(&self.start.or_draw(|| Seed::from_bytes([0; 16])))?;
        Ok((session, self.top.map_or(Hints::DEFAULT_TOP, NonZero::get)))
    }
}

/// The best next inputs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hints {
    /// The best first. There are none if the game is over.
    pub hints: Vec<Hint>,
    /// The position that they are for.
    pub position: String,
    /// The seed in hex, if the front end drew one and the hints depend on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
}

impl Hints {
    /// How many are given unless a number is asked for.
    pub const DEFAULT_TOP: usize = 3;
}

/// The best game that a search found, verified.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Solved {
    /// What the search says.
    #[serde(flatten, serialize_with = "without_score")]
    pub solution: Solution,
    /// What the verifier says.
    #[serde(flatten)]
    pub recording: Recording,
    /// The share code, as `code` is.
    pub replay: String,
}

/// The verdict has the score, and no key may come twice.
fn without_score<S: Serializer>(
    solution: &Solution,
    to: S,
) -> std::result::Result<S::Ok, S::Error> {
    let keys = serde_json::to_value(solution).map_err(S::Error::custom)?;
    to.collect_map(keys.as_object().into_iter().flatten().filter(|(key, _)| *key != "score"))
}

impl Catalogs {
    /// The best `top` inputs, for a player who cannot see the draws to come. The solver is handed
    /// the position alone, never the seed.
    ///
    /// # Errors
    /// If the position's text cannot be read back.
    pub fn hints(&self, session: &dyn AnySession, budget: &Budget, top: usize) -> Result<Hints> {
        self.hints_with(session, budget, top, false, &Watch::default())
    }

    /// Hints that do see the draws to come.
    ///
    /// # Errors
    /// If the session's game is not one of these.
    pub fn peek(&self, session: &dyn AnySession, budget: &Budget, top: usize) -> Result<Hints> {
        self.hints_with(session, budget, top, true, &Watch::default())
    }

    /// [`hints`](Self::hints) or [`peek`](Self::peek), with a way to stop it.
    ///
    /// # Errors
    /// As those.
    pub fn hints_with(
        &self,
        session: &dyn AnySession,
        budget: &Budget,
        top: usize,
        peek: bool,
        watch: &Watch<'_>,
    ) -> Result<Hints> {
        let info = session.info();
        let mut place = Place::new(info.game, session.position());
        (place.rules, place.mode) = (Some(info.rules), Some(session.mode().into()));
        let hints = match peek {
            true => self.solver.peek_with(&session.replay(), budget, top, watch)?,
            false => self.solver.hint_with(&place, budget, top, watch)?,
        };
        Ok(Hints { hints, position: place.position, seed: None })
    }

    /// Finishes a game as well as it can, seeing the draws to come, and verifies the result.
    ///
    /// # Errors
    /// If the game cannot be played, or the result does not verify.
    pub fn solve(&self, from: &Replay, budget: &Budget, watch: &Watch<'_>) -> Result<Solved> {
        let solution = self.solver.solve_with(from, budget, watch)?;
        let recording = self.check(solution.replay.clone())?;
        Ok(Solved { solution, replay: recording.code.clone(), recording })
    }

    /// Rates each move of a game. The budget is for one move, unless it is shared.
    ///
    /// # Errors
    /// If the game cannot be played.
    pub fn review(&self, game: &Replay, budget: &Budget, watch: &Watch<'_>) -> Result<Review> {
        Ok(self.solver.review_with(game, budget, watch)?)
    }
}
