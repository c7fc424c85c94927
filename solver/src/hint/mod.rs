//! Ranking the next inputs: fairly, from a position alone, or with a peek at the draws to come.

mod plan;
mod sample;

use crate::{
    Budget, Watch,
    beam::{Horizon, Search},
    budget::Limit,
    kernel,
    meter::Meter,
    rank::best_first,
    workers::Workers,
};
use playproof_engine::{
    Advice, Game, GameInfo, Input, Millis, Parent, Replay, Session, Sight, StartError, Stream, text,
};
use serde::Serialize;
use std::time::Duration;

/// The default budget is in nodes, so that hints repeat. On a slow or busy machine this cuts it short.
const DEFAULT_CUTOFF: Duration = Duration::from_millis(85);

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
#[non_exhaustive]
pub struct Hint {
    /// The input, in canonical spelling.
    pub input: String,
    /// The worth, in points, of where it leads: the score there, and what that position promises.
    /// Only the values of one position's hints can be compared.
    pub value: f64,
    /// What it does, in the game's own words.
    pub why: String,
}

/// Every legal input of a position with its rating, best first, and the advice that rated them.
pub(crate) struct Ranking<G: Game, A> {
    pub inputs: Vec<(G::Input, i64)>,
    pub advice: A,
}

/// Ratings as points, to two places.
pub(crate) fn points<G: Game, A: Advice<G>>(rating: i64) -> f64 {
    (rating as f64 * 100.0 / A::SCALE as f64).round() / 100.0
}

pub(crate) fn fair<G: Game, A: Advice<G>>(
    place: &Place,
    budget: &Budget,
    top: usize,
) -> Result<Vec<Hint>, StartError> {
    let game = &G::MODES[GameInfo::of::<G>().mode(place.mode.as_deref())?].1;
    let state = text::read_position(game, &place.position)?;
    let workers = Workers::new(budget.thread_count());
    let at = Parent::new(game, &state, 0, &Stream::imagined(b"plan").dice(0)).at;
    let ranking = rank::<G, A>(game, &state, at, None, budget, &workers);
    Ok(ranking.hints(game, &state, top))
}

pub(crate) fn peek<G: Game, A: Advice<G>>(
    from: &Replay,
    budget: &Budget,
    top: usize,
) -> Result<Vec<Hint>, StartError> {
    let session = Session::<G>::resume(from)?;
    let (game, state, real) = (session.game(), session.state(), Stream::new(G::ID, from.seed()));
    let workers = Workers::new(budget.thread_count());
    Ok(rank::<G, A>(game, state, session.default_time(), Some(real), budget, &workers)
        .hints(game, state, top))
}

/// Ranks the inputs that can be made at time `at`. Without the `real` generators, it plays fair.
pub(crate) fn rank<G: Game, A: Advice<G>>(
    game: &G,
    root: &G::State,
    at: Millis,
    real: Option<Stream>,
    budget: &Budget,
    workers: &Workers,
) -> Ranking<G, A> {
    let outlook = A::OUTLOOK;
    let limit = budget.limit.unwrap_or(Limit::Nodes(outlook.nodes));
    let cutoff = (budget.limit.is_none() && budget.hurried).then_some(DEFAULT_CUTOFF);
    let meter = Meter::start(limit, cutoff, Watch::default());
    // Where nothing is drawn, a fair player sees as far as any.
    let sight = if real.is_some() || !G::DRAWS_IN_PLAY { Sight::Future } else { Sight::Fair };
    let (horizon, planning) = match sight {
        Sight::Future => (Horizon::NONE, 1.0),
        Sight::Fair => (
            Horizon { inputs: outlook.plan, draws: outlook.draws },
            f64::from(outlook.planning.clamp(1, 100)) / 100.0,
        ),
    };
    let advice = A::plans(game, root, sight).swap_remove(0);
    let stream = real.unwrap_or_else(|| Stream::imagined(b"plan"));
    let mut search = Search::new(game, root, stream, budget.memory, workers, meter);

    let (mut ends, mut lags) = (Vec::new(), Vec::new());
    workers.run(&mut || {
        let until = search.meter.total() * planning;
        plan::Plan { ends, lags } = plan::plan(&mut search, &advice, root, at, horizon, until);
        if sight == Sight::Fair {
            ends = sample::rate_ends(&mut search, &advice, std::mem::take(&mut ends));
        }
    });

    // An input has the rating of its best line. One whose lines were all dropped is put as far
    // behind the best as it was then.
    let best = ends.first().map_or(0, |end| end.rating);
    let mut inputs = Vec::with_capacity(lags.len());
    for end in &ends {
        if let Some(place) = lags.iter().position(|(input, _)| input.code() == end.first) {
            inputs.push((lags.remove(place).0, end.rating));
        }
    }
    inputs.extend(lags.into_iter().map(|(input, lag)| (input, best.saturating_sub(lag))));
    Ranking { inputs: best_first(inputs, |&(_, rating)| rating), advice }
}

impl<G: Game, A: Advice<G>> Ranking<G, A> {
    fn hints(&self, game: &G, state: &G::State, top: usize) -> Vec<Hint> {
        let hint = |&(input, rating): &(G::Input, i64)| Hint {
            input: input.to_string(),
            value: points::<G, A>(rating),
            why: self.why(game, state, input),
        };
        self.inputs.iter().take(top).map(hint).collect()
    }

    /// The advice's words, or else what the input scores under an imagined draw.
    pub fn why(&self, game: &G, state: &G::State, input: G::Input) -> String {
        self.advice.why(game, state, input).unwrap_or_else(|| {
            let dice = Stream::imagined(b"why").dice(0);
            let after =
                kernel::step(game, state, input, Parent::new(game, state, 0, &dice).at, &dice);
            match after.map(|(after, drew)| (game.score(&after) - game.score(state), drew)) {
                Some((gain @ 1.., false)) => format!("scores {gain}"),
                Some((gain @ 1.., true)) => format!("scores about {gain}"),
                _ => "prepares a later move".to_owned(),
            }
        })
    }
}
