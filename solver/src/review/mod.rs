//! Rating each move of a game against the fair hint, so that luck is not taken for skill.
//! `docs/solver.md` defines the figures.

mod aimless;
mod judge;
mod luck;
mod verdict;

use crate::{Budget, Goal, Watch, budget::Limit, goal, kernel};
use judge::{Judge, Judgement, Turn};
use playproof_engine::{Advice, Game, Input, Outcome, Replay, Session, StartError};
use serde::Serialize;
use verdict::Ledger;

/// A move cannot be judged on less than one part in so many of the default budget.
const SMALLEST_SHARE: usize = 16;

/// How well a game was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Review {
    /// One for each input, bounces too. There are none if a [`shared`](Budget::shared) budget is
    /// too little to judge by.
    pub moves: Vec<ReviewedMove>,
    /// 100 if nothing was lost, and 0 if as much was lost as by aimless play, or more. `None` if a
    /// shared budget is too little to judge by.
    pub accuracy: Option<f64>,
    /// The points that the real draws gave, beyond what the same moves gain on average. What draws
    /// are worth to later moves counts only under [`Advice::RATES_LUCK`].
    pub luck: f64,
    /// The numbers, from 1, of the moves that lost most, the worst first.
    pub worst: Vec<usize>,
    /// Why some or all of the moves have no grade, if that is so.
    pub note: Option<String>,
}

/// One input of a [`Review`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The input that was made.
    pub input: String,
    /// False for a bounce, which loses nothing.
    pub accepted: bool,
    /// The input that the fair hint puts first, unless the one that was made is known to be better.
    pub best: String,
    /// What `best` does.
    pub why: String,
    /// The line that `best` begins, if the move lost something; otherwise empty.
    pub line: Vec<String>,
    /// The value of `best` less that of `input`, under the same imagined draws. It is never negative.
    pub loss: f64,
    /// With a win as the goal: whether `best` is seen to win, and `input` is not.
    pub lost_win: bool,
    /// Whether `loss` is proved.
    pub exact: bool,
    /// `None` if a [`shared`](Budget::shared) budget did not pay for a full search of a move that looks bad.
    pub grade: Option<Grade>,
    /// This move's part of [`Review::luck`].
    pub luck: f64,
}

/// A move's loss, beside what an aimless move loses on average in the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// It lost nothing.
    Best,
    /// It lost under a quarter of that, or bounced.
    Good,
    /// It lost under three quarters of that.
    Inaccuracy,
    /// It lost under twice that.
    Mistake,
    /// It lost more, or threw a win away.
    Blunder,
}

impl Grade {
    /// Its name in JSON and in tables.
    pub fn name(self) -> &'static str {
        ["best", "good", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}

pub(crate) fn review<G: Game, A: Advice<G>>(
    replay: &Replay,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Review, StartError> {
    let mut session = Session::<G>::resume(replay)?;
    let (game, steps, is_over) = (session.game(), session.steps().to_vec(), session.is_over());
    let budget = &goal::settled(budget, game, session.start())?;
    let end = is_over
        .then(|| (budget.goal == Some(Goal::Win) && session.won() == Some(true), session.score()));
    let (mut turns, mut lucks, mut delay) = (Vec::new(), Vec::new(), 0);
    session.seek(0);
    for (index, step) in steps.iter().enumerate() {
        let before = session.state().clone();
        session.seek(index + 1);
        if step.outcome == Outcome::Accepted {
            lucks.push(luck::luck::<G, A>(game, &before, step, session.state()));
            delay += i64::from(step.at) - i64::from(kernel::default_time(game, &before));
            turns.push(Turn { before, code: step.made.input.code() });
        }
    }
    let luck = lucks.iter().sum();

    // An unfinished game has no score to set beside aimless play's, so an aimless one is judged too.
    let player = aimless::Player::new(game, session.start(), delay / turns.len().max(1) as i64);
    let aimless = if is_over { Vec::new() } else { player.turns(turns.len()) };
    let Some(shares) = Shares::of(budget, turns.len() + aimless.len(), A::OUTLOOK.nodes) else {
        return Ok(Review::unjudged(turns.len(), luck));
    };
    let mut judge = Judge::<G, A>::new(game, &turns, end, budget, *watch);
    let mut rival = Judge::<G, A>::new(game, &aimless, None, budget, *watch);
    for done in 0..turns.len() {
        if watch.is_stopped() {
            break;
        }
        judge.judge(done, &shares.each);
        rival.judge(done, &shares.each);
        watch.report_share(done + 1, turns.len() + shares.checks.unwrap_or(0));
    }
    // A smaller search may find fault with the default hint's own move, so that has the last word.
    for _ in 0..shares.checks.unwrap_or(0) {
        let Some(worst) = judge.worst_unchecked().filter(|_| !watch.is_stopped()) else { break };
        judge.check(worst, budget);
    }

    let ends_in_a_bounce = steps.last().is_some_and(|step| step.outcome == Outcome::Bounced);
    let next = ends_in_a_bounce.then(|| judge.hint(session.state(), &shares.each)).flatten();
    let judgements = judge.finish();
    let lost = |judgements: &[Judgement]| {
        judgements.iter().map(|it| it.loss() as f64).sum::<f64>() / A::SCALE as f64
    };
    let aimless_loss = match is_over {
        true => session.score() as f64 - luck + lost(&judgements) - player.mean_score(),
        false => lost(&rival.finish()),
    };
    let inputs =
        steps.iter().map(|step| (step.made.to_string(), step.outcome == Outcome::Accepted));
    let ledger = Ledger {
        lost: lost(&judgements),
        aimless_loss,
        is_won: end.is_some_and(|(is_won, _)| is_won),
        scale: A::SCALE,
        needs_checks: shares.checks.is_some(),
    };
    Ok(ledger.review(inputs.collect(), &judgements, &lucks, next.as_ref()))
}

/// How a review spends its budget.
struct Shares {
    each: Budget,
    /// If that is less than the default: how many moves may be searched again with the default.
    checks: Option<usize>,
}

impl Shares {
    /// `None` if a shared budget is too little for so many moves.
    fn of(budget: &Budget, moves: usize, default_nodes: u64) -> Option<Self> {
        let Some(hints) = budget.shared.map(|hints| hints as usize).filter(|&hints| hints < moves)
        else {
            return Some(Self { each: budget.clone(), checks: None });
        };
        let half = hints / 2;
        let each = budget
            .with_limit(Limit::Nodes(default_nodes.saturating_mul(half as u64) / moves as u64));
        (moves <= half * SMALLEST_SHARE).then_some(Self { each, checks: Some(half) })
    }
}
