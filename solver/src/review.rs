//! Rating each move of a game against the fair hint, so that luck is not taken for skill.

use crate::{
    Budget, Progress, Watch,
    hint::{self, points},
    kernel,
    workers::Workers,
};
use playproof_engine::{Advice, Game, Outcome, Replay, Session, StartError, Step, Stream};
use serde::Serialize;
use std::sync::atomic::Ordering;

/// Imagined draws over which a move's usual gain is averaged.
const LUCK_SAMPLES: u32 = 256;

/// Moves named in [`Review::worst`].
const WORST: usize = 5;

/// How well a game was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// One for each input, bounces too.
    pub moves: Vec<ReviewedMove>,
    /// From 0 to 100: how far each move was from the worst choice toward the best, on average.
    pub accuracy: f64,
    /// The points that the real draws gave, beyond what the same moves gain on average. What draws
    /// are worth to later moves counts only under [`Advice::RATES_LUCK`].
    pub luck: f64,
    /// The numbers, from 1, of the moves that lost most, the worst first.
    pub worst: Vec<usize>,
}

/// One input of a [`Review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The input that was made.
    pub input: String,
    /// The input that the fair hint puts first.
    pub best: String,
    /// What `best` does.
    pub why: String,
    /// The value of `best` less that of `input`, under the same imagined draws. A bounce loses 0.
    pub loss: f64,
    /// This move's part of [`Review::luck`].
    pub luck: f64,
}

pub(crate) fn review<G: Game, A: Advice<G>>(
    replay: &Replay,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Review, StartError> {
    let mut session = Session::<G>::resume(replay)?;
    let (game, steps) = (session.game(), session.steps().to_vec());
    let workers = Workers::new(budget.thread_count());
    let (mut moves, mut marks) = (Vec::new(), Vec::new());
    let mut last: Option<(G::State, hint::Ranking<G, A>)> = None;
    session.seek(0);
    for (index, step) in steps.iter().enumerate() {
        if watch.stop.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            break;
        }
        let before = session.state().clone();
        session.seek(index + 1);
        // A bounce that changes nothing needs no second search.
        let known = last.take().filter(|(state, _)| *state == before).map(|(_, ranking)| ranking);
        let ranking = known
            .unwrap_or_else(|| hint::rank::<G, A>(game, &before, step.at, None, budget, &workers));

        let (best, top) = ranking.inputs.first().copied().unwrap_or((step.made.input, 0));
        let played = ranking
            .inputs
            .iter()
            .find(|(input, _)| *input == step.made.input)
            .map(|&(_, rating)| rating);
        let loss = played.map_or(0, |rating| top.saturating_sub(rating));
        let range = ranking.inputs.last().map_or(0, |&(_, rating)| top.saturating_sub(rating));
        if played.is_some() && range > 0 {
            marks.push(1.0 - loss as f64 / range as f64);
        }
        moves.push(ReviewedMove {
            input: step.made.to_string(),
            best: best.to_string(),
            why: ranking.why(game, &before, best),
            loss: points::<G, A>(loss),
            luck: luck(&ranking.advice, game, &before, step, session.state()),
        });
        last = Some((before, ranking));
        if let Some(report) = watch.progress {
            let spent = Some(moves.len() as f64 / steps.len() as f64);
            report(&Progress { score: None, width: 0, nodes: 0, spent });
        }
    }

    Ok(Review::of(moves, &marks))
}

impl Review {
    /// `marks` has, for each move that had a choice, how far it was from the worst toward the best.
    fn of(moves: Vec<ReviewedMove>, marks: &[f64]) -> Self {
        let mut worst: Vec<usize> =
            (1..=moves.len()).filter(|number| moves[number - 1].loss > 0.0).collect();
        worst.sort_by(|one, other| moves[other - 1].loss.total_cmp(&moves[one - 1].loss));
        worst.truncate(WORST);
        let accuracy =
            if marks.is_empty() { 1.0 } else { marks.iter().sum::<f64>() / marks.len() as f64 };
        let luck = moves.iter().fold(0.0, |sum, reviewed| sum + reviewed.luck);
        Self { moves, accuracy: to_tenths(100.0 * accuracy), luck: to_tenths(luck), worst }
    }
}

/// The worth of where a move led, less the mean of where it leads under imagined draws.
fn luck<G: Game, A: Advice<G>>(
    advice: &A,
    game: &G,
    before: &G::State,
    step: &Step<G::Input>,
    reached: &G::State,
) -> f64 {
    if step.outcome == Outcome::Bounced {
        return 0.0;
    }
    let worth = |state: &G::State| {
        i128::from(if A::RATES_LUCK {
            kernel::rate(advice, game, state)
        } else {
            game.score(state)
        })
    };
    let (real, point) = (worth(reached), if A::RATES_LUCK { A::SCALE } else { 1 });
    let mut stream = Stream::imagined(b"luck");
    let afters = (0..LUCK_SAMPLES).filter_map(|number| {
        kernel::step(game, before, step.made.input, step.at, &stream.dice(number.into()))
    });
    let above: i128 = afters.map(|(after, _)| real - worth(&after)).sum();
    to_tenths(above as f64 / f64::from(LUCK_SAMPLES) / point as f64)
}

/// Adding 0 turns -0 into 0.
fn to_tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}
