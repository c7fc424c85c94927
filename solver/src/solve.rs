//! The search that sees the future: wider passes while the budget lasts, and a proof where it can.

use crate::{
    Budget, Estimate, Watch,
    beam::{Line, Link, Node, Pass, Path, Search, input_of},
    budget::Limit,
    exact,
    graph::MoveGraph,
    kernel,
    meter::Meter,
    rank::best_first,
    widths::{self, Pace, Profile},
    workers::Workers,
};
use playproof_engine::{Advice, Game, Replay, Session, Sight, StartError, Stream};
use serde::Serialize;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

/// A graph shows every move of the passes that kept no more positions than this.
const GRAPH_LINKS: usize = 2000;

/// The budget for retracing is shared by searches from this many points.
const RETRACED: usize = 5;

/// The best game that a search found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Its score.
    pub score: i64,
    /// The inputs that the search added.
    pub inputs: Vec<String>,
    /// Whether it is proved that no game scores more.
    pub optimal: bool,
    /// Where the best possible score probably lies.
    pub estimate: Estimate,
    /// The positions rated.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
    /// The whole game, finished.
    #[serde(skip)]
    pub replay: Replay,
    /// The explored moves in Graphviz's DOT language, if [`Watch::graph`] asked for them: all moves
    /// there are after a proof, and else those of the narrow passes and each pass's best line.
    #[serde(skip)]
    pub graph: Option<String>,
}

pub(crate) fn solve<G: Game, A: Advice<G>>(
    from: &Replay,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Solution, StartError> {
    let meter = Meter::start(budget.limit.unwrap_or(Limit::Time(DEFAULT_TIME)), None, *watch);
    let mut session = Session::<G>::resume(from)?;
    let (game, root) = (session.game(), session.state().clone());
    let workers = Workers::new(budget.thread_count());
    let mut solving = Solving {
        search: Search::new(
            game,
            &root,
            Stream::new(G::ID, from.seed()),
            budget.memory,
            &workers,
            meter,
        ),
        plans: A::plans(game, &root, Sight::Future)
            .into_iter()
            .map(|advice| Plan { advice, score: i64::MIN })
            .collect(),
        root: &root,
        best: None,
        proved: false,
        history: Vec::new(),
        profile: Profile::default(),
        graph: watch.graph.then(MoveGraph::default),
    };
    workers.run(&mut || solving.run());

    let Solving { search, plans, best, proved, history, graph, .. } = solving;
    let codes = best.map(|line| line.codes).unwrap_or_default();
    let mut inputs = Vec::new();
    for &code in &codes {
        let number = session.cursor() + 1;
        let step = session
            .apply(input_of::<G::Input>(code), &mut ())
            .map_err(|cause| StartError::Input { number, cause })?;
        inputs.push(step.made.to_string());
    }
    let score = session.score();
    let settled = proved || codes.is_empty();
    Ok(Solution {
        score,
        inputs,
        optimal: proved,
        estimate: if settled {
            Estimate::exactly(score)
        } else {
            Estimate::from_growth(game.score(&root), score, &history, plans[0].advice.growth(game))
        },
        nodes: search.meter.nodes,
        seconds: search.meter.elapsed().as_secs_f64(),
        replay: session.replay(),
        graph: graph.map(|graph| graph.dot::<G::Input>(&codes)),
    })
}

struct Plan<A> {
    advice: A,
    /// The best that it has made.
    score: i64,
}

struct Solving<'a, G: Game, A> {
    search: Search<'a, G>,
    /// The most promising first.
    plans: Vec<Plan<A>>,
    root: &'a G::State,
    best: Option<Line>,
    proved: bool,
    /// The width and score of each pass from the root.
    history: Vec<(usize, i64)>,
    profile: Profile,
    graph: Option<MoveGraph>,
}

impl<G: Game, A: Advice<G>> Solving<'_, G, A> {
    fn run(&mut self) {
        // The first pass is always finished, so that there is an answer. Any later one can be
        // finished at the same width, so that much is held back.
        let before = self.search.meter.spent();
        let mut pass = self.pass_from_root(0, Pace::fixed(1, f64::INFINITY));
        let until = self.search.meter.total() - (self.search.meter.spent() - before);

        let width = self.try_plans(&mut pass, until);
        let (finalists, wide_until) = match self.search.meter.limit {
            Limit::Width(_) => (1, until),
            _ => (A::FINALISTS.max(1), until * f64::from(100 - A::RETRACING.min(90)) / 100.0),
        };
        self.plans.truncate(finalists);
        for plan in 0..self.plans.len() {
            let until = self.share_of(wide_until, self.plans.len() - plan);
            if pass.dropped
                && (plan > 0 || !pass.capped)
                && let Some(pace) =
                    widths::last_pass(width, &self.profile, &self.search.meter, until)
            {
                pass = self.pass_from_root(plan, pace);
            }
        }
        self.rank_plans();

        if !pass.dropped {
            self.prove(until);
        } else if until.is_finite() {
            self.retrace(until);
        }
    }

    /// Ever wider passes with each plan, while they are cheap. Gives the width of the last.
    fn try_plans(&mut self, last: &mut Pass, until: f64) -> usize {
        let mut width = 1;
        while last.dropped && !last.capped && !self.search.meter.is_past(until) {
            // Where the budget cannot pay for a trial of every plan, the worst are given up.
            let trial = |plans| {
                let first = width == 1 && plans == 1;
                let share = if first { widths::FIRST_TRIAL_SHARE } else { widths::TRIAL_SHARE };
                let meter = &self.search.meter;
                Some((
                    plans,
                    widths::next_trial(width, plans, &self.profile, meter, until * share)?,
                ))
            };
            let fewest = A::FINALISTS.clamp(1, self.plans.len());
            let Some((plans, wider)) = (fewest..=self.plans.len()).rev().find_map(trial) else {
                break;
            };
            self.plans.truncate(plans);
            width = wider;
            for plan in (0..plans).rev() {
                *last = self.pass_from_root(plan, Pace::fixed(width, until));
            }
            self.rank_plans();
        }
        width
    }

    fn rank_plans(&mut self) {
        self.plans = best_first(std::mem::take(&mut self.plans), |plan| plan.score);
    }

    /// When the first of so many passes should end, if they share alike what is left before `until`.
    fn share_of(&self, until: f64, passes: usize) -> f64 {
        let spent = self.search.meter.spent();
        spent + (until - spent) / passes as f64
    }

    fn pass_from_root(&mut self, plan: usize, pace: Pace) -> Pass {
        self.pass(plan, Vec::new(), self.root.clone(), pace)
    }

    /// A pass with one of the plans, from the position that the inputs of `prefix` lead to.
    fn pass(&mut self, plan: usize, prefix: Vec<u16>, state: G::State, pace: Pace) -> Pass {
        let from_root = prefix.is_empty();
        let (game, Plan { advice, score }) = (self.search.game, &mut self.plans[plan]);
        let layer = advice.layer(game, &state);
        let start = [Node { rating: kernel::rate(advice, game, &state), state, path: Path::ROOT }];
        let mut pass = self.search.pass(
            advice,
            &start[..usize::from(!game.is_over(&start[0].state))],
            layer,
            pace,
            None,
        );

        let line =
            pass.best.take().map(|line| Line { codes: [prefix, line.codes].concat(), ..line });
        if from_root {
            *score = line.as_ref().map_or(*score, |line| line.score.max(*score));
            self.history.extend(line.as_ref().map(|line| (pass.profile.usual_width(), line.score)));
            pass.profile.follow(&self.profile);
            self.profile = std::mem::take(&mut pass.profile);
        }
        let trail = std::mem::take(&mut pass.trail);
        if let Some(graph) = &mut self.graph {
            if from_root && trail.links().len() <= GRAPH_LINKS {
                graph.add_tree(&mut self.search, advice, self.root, trail.links().iter().copied());
            }
            let chain = line.iter().flat_map(|line| {
                (0..).map(|number: Link| number.wrapping_sub(1)).zip(line.codes.iter().copied())
            });
            graph.add_tree(&mut self.search, advice, self.root, chain);
        }
        if let Some(line) =
            line.filter(|line| self.best.as_ref().is_none_or(|best| line.score > best.score))
        {
            self.search.meter.best = Some(line.score);
            self.best = Some(line);
        }
        pass
    }

    /// The first inputs of the best line, and the position after them.
    fn along_best(&mut self, kept: usize) -> (Vec<u16>, G::State) {
        let prefix: Vec<u16> =
            self.best.iter().flat_map(|line| &line.codes).take(kept).copied().collect();
        let state = prefix
            .iter()
            .fold(self.root.clone(), |state, &code| self.search.after(&state, input_of(code)));
        (prefix, state)
    }

    /// The beam held all that the advice listed, so the game is small enough to try in full. Where
    /// the rules read the time nothing is proved, since another pace would score otherwise.
    fn prove(&mut self, until: f64) {
        if self.search.game.clock(self.root).is_some() {
            return;
        }
        // Advice may have left out most inputs, so a budget of width needs a bound of its own.
        let until = if until.is_finite() { until } else { 20.0 * self.search.meter.spent() + 1e5 };
        if let Some((line, graph)) =
            exact::prove(&mut self.search, &self.plans[0].advice, self.root, until)
        {
            (self.best, self.proved) = (Some(line), true);
            self.graph = self.graph.take().and(Some(graph));
        }
    }

    /// Spends what is left on searches from points along the best line.
    fn retrace(&mut self, until: f64) {
        let length = self.best.as_ref().map_or(0, |line| line.codes.len());
        // Every ninth of the line first, and then the points between. The first few share the budget.
        let stride = length.div_ceil(9).max(1);
        let points = (0..stride).flat_map(|offset| (stride - offset..length).step_by(stride));
        let planned = if A::RETRACING > 0 { RETRACED } else { 1 };
        for (number, kept) in points.enumerate() {
            if self.search.meter.is_past(until * 0.97) {
                return;
            }
            let (prefix, state) = self.along_best(kept);
            let layer = self.plans[0].advice.layer(self.search.game, &state);
            let until = self.share_of(until, planned.saturating_sub(number).max(1));
            let pace = Pace::steered(&self.profile, layer, &self.search.meter, until);
            self.pass(0, prefix, state, pace);
        }
    }
}
