//! The search that sees the future: wider passes while the budget lasts, annealing where the game
//! says how, and a proof where it can.

use crate::{
    Budget, Estimate, Watch, WinOutcome,
    anneal::{self, Annealing},
    beam::{Line, Node, Pass, Path, Search, input_of},
    budget::Limit,
    exact::{self, Proof},
    graph::MoveGraph,
    kernel,
    meter::Meter,
    rank::best_first,
    widths::{self, Pace, Profile},
    workers::Workers,
};
use playproof_engine::{Advice, Game, Growth, Replay, Session, Sight, StartError, Stream};
use serde::Serialize;
use std::time::Duration;

pub(crate) const DEFAULT_LIMIT: Limit = Limit::Time(Duration::from_secs(2));

/// A graph shows every move of the passes that kept no more positions than this.
const GRAPH_LINKS: usize = 2000;

/// Annealing starts from the best game of each plan, and from those of so many of the last passes.
const STARTS: usize = 4;

/// The best game that a search found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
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
    /// With a win as the goal: whether one was found, or proved impossible.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<WinOutcome>,
    /// If that found one: whether it is proved that no win has fewer inputs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<bool>,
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
    /// Whether the game was won, if it has a goal.
    #[serde(skip)]
    pub won: Option<bool>,
}

pub(crate) fn solve<G: Game, A: Advice<G>>(
    from: &Replay,
    budget: &Budget,
    watch: &Watch<'_>,
) -> Result<Solution, StartError> {
    let meter = Meter::start(budget.limit.unwrap_or(DEFAULT_LIMIT), *watch);
    let mut session = Session::<G>::resume(from)?;
    let (game, root) = (session.game(), session.state().clone());
    let (stream, workers) = (Stream::new(G::ID, from.seed()), Workers::new(budget.thread_count()));
    // Growth is measured on dealt games. A typed start is held against the deal of its seed.
    let is_new = game.turn(&root) == 0;
    let dealt_pass = (is_new && from.position().is_some())
        .then(|| first_pass_nodes::<G, A>(game, &game.deal(&mut stream.clone().dice(0)), &stream));

    let mut search = Search::new(game, &root, stream, budget.memory, &workers, meter);
    let mut solving = Solving::<G, A>::new(&mut search, &root);
    solving.graph = watch.graph.then(MoveGraph::default);
    workers.run(&mut || {
        if let Some(until) = solving.search(1.0) {
            solving.retrace(until);
        }
    });

    let Solving { plans, best, proof, first_pass, mut graph, .. } = solving;
    let (advice, codes) = (&plans[0].advice, best.map(|line| line.codes).unwrap_or_default());
    let optimal = proof.is_some();
    drop(proof);
    if let Some(graph) = graph.as_mut().filter(|_| optimal) {
        *graph = MoveGraph::whole(&mut search, advice, &root);
        graph.add_line(&mut search, advice, &root, &codes);
    }
    let inputs = play_line(&mut session, &codes)?;

    let (score, meter) = (session.score(), &search.meter);
    let is_usual = is_new
        && dealt_pass.is_none_or(|dealt| (dealt / 2..=dealt * 2).contains(&first_pass))
        && !matches!(meter.limit, Limit::Nodes(nodes) if nodes < first_pass / 2);
    let growth = if is_usual { advice.growth(game) } else { Growth::UNKNOWN };
    let effort = meter.nodes as f64 / first_pass as f64;
    Ok(Solution {
        score,
        inputs,
        optimal,
        estimate: match optimal || codes.is_empty() {
            true => Estimate::exactly(score),
            false => Estimate::from_growth(game.score(&root), score, effort, growth),
        },
        outcome: None,
        shortest: None,
        nodes: meter.nodes,
        seconds: meter.elapsed().as_secs_f64(),
        replay: session.replay(),
        graph: graph.map(|graph| graph.dot::<G::Input>(&codes)),
        won: session.won(),
    })
}

/// Makes a search's inputs, and gives them as text.
pub(crate) fn play_line<G: Game>(
    session: &mut Session<G>,
    codes: &[u16],
) -> Result<Vec<String>, StartError> {
    let mut inputs = Vec::new();
    for &code in codes {
        let number = session.cursor() + 1;
        let step = session
            .apply(input_of::<G::Input>(code), &mut ())
            .map_err(|cause| StartError::Input { number, cause })?;
        inputs.push(step.made.to_string());
    }
    Ok(inputs)
}

/// The nodes of a pass of width 1.
fn first_pass_nodes<G: Game, A: Advice<G>>(game: &G, root: &G::State, stream: &Stream) -> u64 {
    let (workers, meter) = (Workers::new(1), Meter::start(Limit::Nodes(0), Watch::default()));
    let mut search = Search::new(game, root, stream.clone(), 0, &workers, meter);
    Solving::<G, A>::new(&mut search, root).pass_from_root(0, Pace::fixed(1, f64::INFINITY));
    search.meter.nodes
}

pub(crate) struct Plan<A> {
    pub advice: A,
    number: usize,
    /// The best that it has made.
    score: i64,
}

/// The search for the best game from one position.
pub(crate) struct Solving<'s, 'a, G: Game, A> {
    search: &'s mut Search<'a, G>,
    /// The most promising first.
    pub plans: Vec<Plan<A>>,
    root: &'s G::State,
    pub best: Option<Line>,
    pub proof: Option<Proof>,
    /// The nodes of the first pass.
    first_pass: u64,
    /// The game of each pass from the root, with the number of its plan.
    lines: Vec<(usize, Line)>,
    profile: Profile,
    graph: Option<MoveGraph>,
}

impl<'s, 'a, G: Game, A: Advice<G>> Solving<'s, 'a, G, A> {
    pub fn new(search: &'s mut Search<'a, G>, root: &'s G::State) -> Self {
        let plans = A::plans(search.game, root, Sight::Future).into_iter();
        Self {
            search,
            plans: plans
                .zip(0..)
                .map(|(advice, number)| Plan { advice, number, score: i64::MIN })
                .collect(),
            root,
            best: None,
            proof: None,
            first_pass: 0,
            lines: Vec::new(),
            profile: Profile::default(),
            graph: None,
        }
    }

    /// Searches from the root, with this share of the budget unless a proof needs more.
    /// If more search by the beam could find a better game, gives the cost at which that should end.
    pub fn search(&mut self, share: f64) -> Option<f64> {
        // The first pass is always finished, so that there is an answer. Any later one can be
        // finished at the same width, so that much is held back.
        let before = self.search.meter.spent();
        let mut pass = self.pass_from_root(0, Pace::fixed(1, f64::INFINITY));
        let (meter, cost) = (&self.search.meter, self.search.meter.spent() - before);
        let until = meter.total() - cost;
        self.first_pass = meter.nodes;

        let advice = &self.plans[0].advice;
        self.proof = exact::prove_if_small(self.search, advice, self.root, Sight::Future, cost);
        if self.follow_proof() {
            return None;
        }

        let width = self.try_plans(&mut pass, until);
        let anneals = until.is_finite() && anneal::is_possible(self.search.game, self.root);
        if pass.dropped
            && !pass.capped
            && !anneals
            && let Some(pace) =
                widths::last_pass(width, &self.profile, &self.search.meter, until * share)
        {
            pass = self.pass_from_root(0, pace);
        }

        if !pass.dropped {
            // The beam held all that the advice listed, so the game is small after all. Advice may
            // have left out most inputs, so a budget of width needs a bound of its own.
            let bound = 20.0 * self.search.meter.spent() + 1e5;
            let (advice, until) =
                (&self.plans[0].advice, if until.is_finite() { until } else { bound });
            self.proof = exact::prove(self.search, advice, self.root, Sight::Future, until);
            self.follow_proof();
        } else if anneals {
            self.anneal(self.search.meter.total() * share);
        }
        (pass.dropped && until.is_finite() && !anneals).then_some(until)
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
            let Some((plans, wider)) = (1..=self.plans.len()).rev().find_map(trial) else {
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

    fn pass_from_root(&mut self, plan: usize, pace: Pace) -> Pass {
        self.pass(plan, Vec::new(), self.root.clone(), pace)
    }

    /// A pass with one of the plans, from the position that the inputs of `prefix` lead to.
    fn pass(&mut self, plan: usize, prefix: Vec<u16>, state: G::State, pace: Pace) -> Pass {
        let from_root = prefix.is_empty();
        let (game, Plan { advice, number, score }) = (self.search.game, &mut self.plans[plan]);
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
            pass.profile.follow(&self.profile);
            self.profile = std::mem::take(&mut pass.profile);
            self.lines.extend(line.clone().map(|line| (*number, line)));
        }
        let trail = std::mem::take(&mut pass.trail);
        if let Some(graph) =
            self.graph.as_mut().filter(|_| from_root && trail.links().len() <= GRAPH_LINKS)
        {
            graph.add_tree(self.search, advice, self.root, trail.links());
        }
        self.consider(line);
        pass
    }

    fn consider(&mut self, line: Option<Line>) {
        if let Some(graph) = &mut self.graph {
            let codes = line.as_ref().map_or(&[][..], |line| &line.codes);
            graph.add_line(self.search, &self.plans[0].advice, self.root, codes);
        }
        if let Some(line) =
            line.filter(|line| self.best.as_ref().is_none_or(|best| line.score > best.score))
        {
            self.search.meter.best = Some(line.score);
            self.best = Some(line);
        }
    }

    /// Anneals the games of the passes. That of a plan which was given up may still end best.
    fn anneal(&mut self, until: f64) {
        let ages = self.lines.drain(..).rev().enumerate().collect();
        let (mut plans, mut lines, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for (age, (plan, line)) in best_first(ages, |(_, (_, line))| line.score) {
            if !plans.contains(&plan) {
                plans.push(plan);
                lines.push(line.codes);
            } else if age < STARTS {
                others.push(line.codes);
            }
        }
        lines.append(&mut others);
        if !lines.is_empty() {
            let annealing = Annealing { lines: &lines, first: None, cooled: 0.0, until };
            let line = anneal::anneal(self.search, self.root, &annealing);
            self.consider(line);
        }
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

    /// Takes the best game from the proof, if there is one.
    fn follow_proof(&mut self) -> bool {
        let Some(proof) = &self.proof else { return false };
        self.best = Some(proof.line(self.search, &self.plans[0].advice, self.root.clone()));
        true
    }

    /// Spends what memory kept the wide pass from spending on searches from points along the best line.
    fn retrace(&mut self, until: f64) {
        let length = self.best.as_ref().map_or(0, |line| line.codes.len());
        // Every ninth of the line first, and then the points between.
        let stride = length.div_ceil(9).max(1);
        for kept in (0..stride).flat_map(|offset| (stride - offset..length).step_by(stride)) {
            if self.search.meter.is_past(until * 0.97) {
                return;
            }
            let (prefix, state) = self.along_best(kept);
            let layer = self.plans[0].advice.layer(self.search.game, &state);
            let pace = Pace::steered(&self.profile, layer, &self.search.meter, until);
            self.pass(0, prefix, state, pace);
        }
    }
}
