//! What a search is for: the highest score, or a win.

use crate::{Budget, kernel};
use playproof_engine::{Chance, Game, StartError, Stream, TextError, limits, text::quote};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// The highest score, won or lost.
    Score,
    /// A win, in a game that has a goal.
    Win,
}

impl FromStr for Goal {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Self, TextError> {
        match name.trim().to_ascii_lowercase().as_str() {
            "score" => Ok(Self::Score),
            "win" => Ok(Self::Win),
            _ => {
                Err(TextError::new(format!("no goal {}; the goals are score and win", quote(name))))
            }
        }
    }
}

/// What came of a search for a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum WinOutcome {
    /// It found one.
    Won,
    /// It proved that there is none.
    Impossible,
    /// It did neither.
    Unknown,
}

impl WinOutcome {
    /// Its name in JSON and in tables.
    pub fn name(self) -> &'static str {
        ["won", "impossible", "unknown"][self as usize]
    }
}

/// The budget, with its goal settled: by default a win, if the game has a goal.
pub(crate) fn settled<G: Game>(
    budget: &Budget,
    game: &G,
    state: &G::State,
) -> Result<Budget, StartError> {
    if budget.goal == Some(Goal::Score) {
        return Ok(budget.clone());
    }
    // Only an end tells whether there is a goal.
    let end = play_out(game, state.clone(), 0);
    match (game.won(&end), budget.goal) {
        (Some(_), _) => Ok(budget.clone().goal(Goal::Win)),
        (None, None) => Ok(budget.clone().goal(Goal::Score)),
        (None, Some(_)) => Err(StartError::NoGoal(G::ID)),
    }
}

pub(crate) fn is_won<G: Game>(game: &G, state: &G::State) -> bool {
    game.won(state) == Some(true)
}

/// The end of a game of random inputs. Each `number` gives another.
pub(crate) fn play_out<G: Game>(game: &G, state: G::State, number: u64) -> G::State {
    random_steps(game, &state, number).last().map_or(state, |(end, _)| end)
}

/// Each position of such a game, and whether the input that led to it drew.
pub(crate) fn random_steps<G: Game>(
    game: &G,
    start: &G::State,
    number: u64,
) -> impl Iterator<Item = (G::State, bool)> {
    let (mut state, mut stream) = (start.clone(), Stream::imagined(&number.to_le_bytes()));
    (0..limits::INPUTS as u64).map_while(move |turn| {
        let (at, mut dice) = (kernel::default_time(game, &state), stream.dice(turn));
        let legal = kernel::legal(game, &state, at);
        let &input = legal.get(dice.below(legal.len() as u32) as usize)?;
        let (after, drew) = kernel::step(game, &state, input, at, &dice)?;
        state = after.clone();
        Some((after, drew))
    })
}
