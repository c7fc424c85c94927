//! Ranking the next inputs: fairly, from a position alone, or with a peek at the draws to come.

mod analysis;
mod plan;
mod reasons;
mod sample;
mod transpose;
mod wins;

pub(crate) use analysis::{Analysis, Variation};

use crate::{Budget, Goal, Watch, beam::input_of, goal, workers::Workers};
use playproof_engine::{Advice, Game, GameInfo, Input, Replay, Session, StartError, Stream, text};
use serde::Serialize;

/// A position, with the game that it belongs to. It holds no seed, so a hint cannot cheat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The game's id.
    pub game: String,
    /// The rules version; by default the highest.
    pub rules: Option<u16>,
    /// The mode; by default the first.
    pub mode: Option<String>,
    /// Position text.
    pub position: String,
}

impl Place {
    /// A position of a game's default mode and highest rules version.
    pub fn new(game: impl Into<String>, position: impl Into<String>) -> Self {
        Self { game: game.into(), rules: None, mode: None, position: position.into() }
    }
}

/// An input, and what the search thinks of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Hint {
    /// The input, in canonical spelling.
    pub input: String,
    /// The worth, in points, of the best line known through it. Where no draw is hidden, that is the
    /// line's final score. Otherwise it is the score where the line ends and what that position
    /// promises, and only the values of one position's hints can be compared.
    pub value: f64,
    /// What it does, in the game's own words.
    pub why: String,
    /// The inputs of that line, from this one on.
    pub line: Vec<String>,
    /// Whether it is proved that the best game through this input scores just `value`. With a win as the
    /// goal, that game is the best win, if there is one.
    pub exact: bool,
    /// With a win as the goal: whether the line is seen to win. Hints go by this first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<bool>,
}

/// Ratings as points, to two places.
pub(crate) fn points(rating: i64, scale: i64) -> f64 {
    ((i128::from(rating) * 100) as f64 / scale as f64).round() / 100.0
}

pub(crate) fn spelled<I: Input>(codes: &[u16]) -> Vec<String> {
    codes.iter().map(|&code| input_of::<I>(code).to_string()).collect()
}

pub(crate) fn fair<G: Game, A: Advice<G>>(
    place: &Place,
    budget: &Budget,
    top: usize,
    watch: &Watch<'_>,
) -> Result<Vec<Hint>, StartError> {
    let game = &G::MODES[GameInfo::of::<G>().mode(place.mode.as_deref())?].1;
    let state = text::parse_position(game, &place.position)?;
    hints::<G, A>(game, &state, None, budget, top, watch)
}

pub(crate) fn peek<G: Game, A: Advice<G>>(
    from: &Replay,
    budget: &Budget,
    top: usize,
    watch: &Watch<'_>,
) -> Result<Vec<Hint>, StartError> {
    let (session, real) = (Session::<G>::resume(from)?, Stream::new(G::ID, from.seed()));
    hints::<G, A>(session.game(), session.state(), Some(real), budget, top, watch)
}

fn hints<G: Game, A: Advice<G>>(
    game: &G,
    root: &G::State,
    real: Option<Stream>,
    budget: &Budget,
    top: usize,
    watch: &Watch<'_>,
) -> Result<Vec<Hint>, StartError> {
    let budget = &goal::settled(budget, game, root)?;
    let workers = Workers::new(budget.thread_count());
    let mut analysis = Analysis::<G, A>::new(game, root, real, budget, &workers, watch);
    let variations = analysis.top(top);
    let reasons = analysis.reasons(&variations);
    let hint = |(variation, why): (&Variation, String)| {
        let (line, value) =
            (spelled::<G::Input>(&variation.codes), points(variation.value, A::SCALE));
        let wins = (budget.goal == Some(Goal::Win)).then_some(variation.wins);
        Hint { input: line[0].clone(), value, why, line, exact: variation.exact, wins }
    };
    Ok(variations.iter().zip(reasons).map(hint).collect())
}
