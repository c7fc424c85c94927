//! The best line known through each input of one position.

use super::{plan::plan, sample::Sampling, wins::Reach};
use crate::{
    Budget, Goal, Watch,
    anneal::{self, Annealing},
    beam::{End, Horizon, Node, Path, Search, input_of},
    budget::Limit,
    exact::{self, Proof},
    kernel,
    meter::Meter,
    rank::best_first,
    solve::Solving,
    workers::Workers,
};
use playproof_engine::{Advice, Game, Input, Sight, Stream};

/// With the future in sight, at least this share of the budget is for the inputs besides the best.
const OTHERS_SHARE: f64 = 0.4;

/// How far annealing has cooled when it starts from the best line, to find one through another input.
const COOLED: f32 = 0.5;

/// So many of those get a second search.
const RUNNERS_UP: usize = 3;

/// In fair play, this share of the budget gives inputs a line each before they compete in one beam.
const SURVEY_SHARE: f64 = 0.08;

/// Of the lines that a later search finds, so many are sampled.
const LATE_LINES: usize = 3;

/// A line from the root, and what it is worth.
#[derive(Clone)]
pub struct Variation {
    /// There is at least one.
    pub codes: Vec<u16>,
    /// In the unit of the advice's ratings.
    pub value: i64,
    pub exact: bool,
    /// Always false, unless a win is the goal.
    pub wins: bool,
}

impl Variation {
    /// Higher is better.
    pub fn worth(&self) -> (bool, i64) {
        (self.wins, self.value)
    }

    pub fn first(&self) -> u16 {
        self.codes[0]
    }
}

/// A legal input, and where it leads.
pub(super) struct Choice<G: Game> {
    pub code: u16,
    pub node: Node<G::State>,
    pub drew: bool,
}

pub struct Analysis<'a, G: Game, A> {
    pub(super) search: Search<'a, G>,
    pub(super) root: &'a G::State,
    pub(super) advice: A,
    pub(super) sight: Sight,
    limit: Limit,
    /// If a win is the goal.
    reach: Option<Reach>,
    /// How a fair search has valued its lines. Without it, a line is worth its rating.
    sampling: Option<Sampling>,
    /// Best rated first.
    pub(super) choices: Vec<Choice<G>>,
    /// At most one for each choice, best first.
    pub(super) variations: Vec<Variation>,
}

impl<'a, G: Game, A: Advice<G>> Analysis<'a, G, A> {
    /// Searches a position at its default time. Without the `real` generators, it plays fair.
    /// The budget's goal is settled.
    pub fn new(
        game: &'a G,
        root: &'a G::State,
        real: Option<Stream>,
        budget: &Budget,
        workers: &'a Workers,
        watch: &Watch<'a>,
    ) -> Self {
        let limit = budget.limit.unwrap_or(Limit::Nodes(A::OUTLOOK.nodes));
        // Where nothing is drawn, a fair player sees as far as any.
        let sight = if real.is_some() || !G::DRAWS_IN_PLAY { Sight::Future } else { Sight::Fair };
        let reach = (budget.goal == Some(Goal::Win))
            .then(|| Reach::of(game, root, sight, budget.limit, limit));
        let stream = real.unwrap_or_else(|| Stream::imagined(b"plan"));
        let mut search = Search::new(
            game,
            root,
            stream,
            budget.memory,
            workers,
            Meter::start(limit, watch.only_stop()),
        );
        search.goal = budget.goal.unwrap_or(Goal::Score);
        let mut analysis = Self {
            search,
            root,
            advice: A::plans(game, root, sight).swap_remove(0),
            sight,
            limit,
            reach,
            sampling: None,
            choices: Vec::new(),
            variations: Vec::new(),
        };
        if !game.is_over(root) {
            workers.run(&mut || analysis.search_all(budget.limit.is_none()));
        }
        analysis
    }

    /// First for a win, if that is the goal, and then for the score.
    fn search_all(&mut self, is_default: bool) {
        let win = self.reach.and_then(|reach| self.hunt(self.root, reach));
        if self.reach.is_some() {
            let meter = &self.search.meter;
            let left = self.limit.less(meter.nodes, meter.elapsed().as_secs_f64());
            self.search.meter.restart(if is_default { self.limit } else { left });
        }
        match self.sight {
            Sight::Future => self.search_to_the_end(win),
            Sight::Fair => {
                self.plan_and_sample();
                self.add_line(win);
                self.settle_wins();
            }
        }
    }

    /// The search of `solve`, so that a hint proves what that proves, and then searches of the other inputs.
    fn search_to_the_end(&mut self, win: Option<Vec<u16>>) {
        let mut solving = Solving::<G, A>::new(&mut self.search, self.root);
        solving.search(1.0 - OTHERS_SHARE);
        let Solving { mut plans, best, proof, .. } = solving;
        self.advice = plans.swap_remove(0).advice;
        self.list_choices();
        if let Some(proof) = proof {
            return self.read_proof(&proof);
        }
        self.add_line(best.map(|line| line.codes));
        self.add_line(win);
        self.add_transpositions();

        if let Limit::Width(_) = self.limit {
            self.search.meter.limit = Limit::Nodes(2 * self.search.meter.nodes);
        }
        let total = self.search.meter.total();
        self.search_each(&self.unsearched(), self.search.meter.share(total, 2));
        let worth = self.best().map(Variation::worth);
        let behind = self.variations.iter().filter(|variation| Some(variation.worth()) < worth);
        self.search_each(&behind.map(Variation::first).take(RUNNERS_UP).collect::<Vec<_>>(), total);
        self.add_transpositions();

        // Many inputs can begin an annealed line, and its own first is any of them. The next hint may not find
        // that line again, so of equals the one that leaves the best rated position comes first.
        if anneal::is_possible(self.search.game, self.root) {
            let mut variations = std::mem::take(&mut self.variations);
            variations.sort_by_cached_key(|it| {
                self.choices.iter().position(|choice| choice.code == it.first())
            });
            variations.into_iter().for_each(|variation| self.insert(variation));
        }
    }

    /// Gives each of these inputs a search of its own while the budget lasts. They aim to end by `until`.
    fn search_each(&mut self, codes: &[u16], until: f64) {
        for (done, &code) in codes.iter().enumerate() {
            if !self.search.meter.is_past(self.search.meter.total()) {
                self.search_through(code, self.search.meter.share(until, codes.len() - done));
            }
        }
    }

    fn plan_and_sample(&mut self) {
        self.list_choices();
        // Most lines of such a game draw, so a proof that is hopeless fails at once.
        let cost = self.search.meter.spent();
        if let Some(proof) =
            exact::prove_if_small(&mut self.search, &self.advice, self.root, Sight::Fair, cost)
        {
            return self.read_proof(&proof);
        }

        let (mut ends, mut starts) = (Vec::new(), Vec::new());
        let (total, spent) = (self.search.meter.total(), self.search.meter.spent());
        for index in 0..self.choices.len() {
            let Choice { code, node, .. } = &self.choices[index];
            let goes_on = self.goes_on(node);
            starts.extend(goes_on.then(|| node.clone()));
            if !goes_on || !self.search.meter.is_past(spent + total * SURVEY_SHARE) {
                ends.extend(self.lines_through(*code, 0.0).into_iter().take(1));
            }
        }
        let (horizon, planning) =
            (self.horizon(), f64::from(A::OUTLOOK.planning.clamp(1, 100)) / 100.0);
        let mut planned =
            plan(&mut self.search, &self.advice, self.root, &starts, horizon, total * planning);
        // The beam has often found an input's first line again, or a better one.
        ends.retain(|end| {
            !planned.iter().any(|other| other.first() == end.first() && other.rating >= end.rating)
        });
        planned.append(&mut ends);

        let ends = best_first(planned, |end| end.rating);
        let (sampling, ends) = Sampling::rank(&mut self.search, &self.advice, ends);
        self.sampling = sampling;
        ends.into_iter().for_each(|end| self.add_end(end));
        self.add_transpositions();
    }

    /// Every legal input is tried, whatever the advice would leave out.
    fn list_choices(&mut self) {
        let (game, root) = (self.search.game, self.root);
        let choice = |input: G::Input| {
            let (state, drew) = self.search.step(root, input)?;
            let (rating, code) = (kernel::rate(&self.advice, game, &state), input.code());
            Some(Choice {
                code,
                node: Node { state, rating, path: Path::ROOT.then(code, drew) },
                drew,
            })
        };
        let legal = kernel::legal(game, root, kernel::default_time(game, root));
        self.choices =
            best_first(legal.into_iter().filter_map(choice).collect(), |choice| choice.node.rating);
        self.search.meter.nodes += self.choices.len() as u64;
    }

    fn read_proof(&mut self, proof: &Proof) {
        for index in 0..self.choices.len() {
            let Choice { code, node, .. } = &self.choices[index];
            let line = proof.line(&mut self.search, &self.advice, node.state.clone());
            let (codes, value) =
                ([&[*code], &line.codes[..]].concat(), line.score.saturating_mul(A::SCALE));
            let wins = self.wins(&codes);
            self.add(Variation { codes, value, exact: true, wins });
        }
    }

    fn horizon(&self) -> Horizon {
        match self.sight {
            Sight::Future => Horizon::NONE,
            Sight::Fair => Horizon { inputs: A::OUTLOOK.plan, draws: A::OUTLOOK.draws },
        }
    }

    fn goes_on(&self, node: &Node<G::State>) -> bool {
        !self.search.game.is_over(&node.state) && !self.horizon().stops(node.path)
    }

    /// The inputs that have no line yet, best rated first.
    fn unsearched(&self) -> Vec<u16> {
        let codes = self.choices.iter().map(|choice| choice.code);
        codes.filter(|&code| self.through(code).is_none()).collect()
    }

    /// The lines, best first, of a search that begins with one input. A pass of width 1 is always made.
    fn lines_through(&mut self, code: u16, until: f64) -> Vec<End<G>> {
        let Some(node) = self.choice(code).map(|choice| choice.node.clone()) else {
            return Vec::new();
        };
        if !self.goes_on(&node) {
            return vec![End { codes: vec![code], before: self.root.clone(), rating: node.rating }];
        }
        let horizon = self.horizon();
        plan(&mut self.search, &self.advice, self.root, &[node], horizon, until)
    }

    fn search_through(&mut self, code: u16, until: f64) {
        // Most of the best line is still good after another first move, so annealing soon mends it.
        if let Some(known) = self.through(code).or(self.best())
            && !matches!(self.limit, Limit::Width(_))
            && anneal::is_possible(self.search.game, self.root)
        {
            let codes = known.codes.clone();
            let lines = &[codes];
            let annealing = Annealing { lines, first: Some(code), cooled: COOLED, until };
            if let Some(line) = anneal::anneal(&mut self.search, self.root, &annealing) {
                return self.add_line(Some(line.codes));
            }
        }
        for end in self.lines_through(code, until).into_iter().take(LATE_LINES) {
            let end = self.sampled(end);
            self.add_end(end);
        }
    }

    /// Searches through one input alone, with half the budget again, unless more search cannot help it.
    /// If a win is the goal and only another input is seen to win, it gets a search for one too.
    pub fn deepen(&mut self, code: u16) {
        let goes_on = self.choice(code).is_some_and(|choice| self.goes_on(&choice.node));
        if self.through(code).is_some_and(|known| !goes_on || known.exact) {
            return;
        }
        let limit = match self.limit {
            Limit::Width(width) => Limit::Width(width.div_ceil(2)),
            limit => limit.times(0.5),
        };
        self.search.meter.restart(limit);
        let (workers, until) = (self.search.workers, self.search.meter.total());
        workers.run(&mut || {
            self.search_through(code, until);
            let wins = |variation: Option<&Variation>| variation.is_some_and(|it| it.wins);
            if let Some(reach) =
                self.reach.filter(|_| wins(self.best()) && !wins(self.through(code)))
                && let Some(after) = self.foreseen(self.root, code)
            {
                let win = self.hunt(&after, reach);
                self.add_line(win.map(|codes| [&[code], &codes[..]].concat()));
            }
        });
    }

    /// An end with a rating that can be compared with the values of the variations.
    fn sampled(&self, end: End<G>) -> End<G> {
        let mean = |sampling: &Sampling| sampling.value(self.search.game, &self.advice, &end);
        End { rating: self.sampling.as_ref().map_or(end.rating, mean), ..end }
    }

    /// A line that ends the game with no hidden draw is worth just its score, whatever the samples say.
    fn variation(&mut self, end: End<G>) -> Variation {
        let game = self.search.game;
        let (after, drew) =
            self.search.step(&end.before, input_of(end.last())).expect("a line is legal");
        let is_sure = game.is_over(&after) && !(drew && self.sight == Sight::Fair);
        Variation {
            value: if is_sure { kernel::rate(&self.advice, game, &after) } else { end.rating },
            exact: is_sure && end.codes.len() == 1 && game.clock(self.root).is_none(),
            wins: self.wins(&end.codes),
            codes: end.codes,
        }
    }

    fn add_line(&mut self, codes: Option<Vec<u16>>) {
        if let Some(variation) = codes.and_then(|codes| self.appraise(&codes)) {
            self.add(variation);
        }
    }

    fn add_end(&mut self, end: End<G>) {
        let variation = self.variation(end);
        self.add(variation);
    }

    /// Keeps a line if it is the best known through its first input. Of equals, the earlier stays ahead.
    pub fn add(&mut self, variation: Variation) {
        if self.through(variation.first()).is_none_or(|known| variation.worth() > known.worth()) {
            self.variations.retain(|known| known.first() != variation.first());
            self.insert(variation);
        }
    }

    pub(super) fn insert(&mut self, variation: Variation) {
        let place = self.variations.partition_point(|known| known.worth() >= variation.worth());
        self.variations.insert(place, variation);
    }

    /// The worth of some inputs, as far as they can be foreseen. `None` unless they are legal, and
    /// end the game, or in fair play draw or are as many as a plan has.
    pub fn appraise(&mut self, codes: &[u16]) -> Option<Variation> {
        let (game, mut before) = (self.search.game, self.root.clone());
        for (count, &code) in (1..).zip(codes) {
            let (after, drew) = self.search.step(&before, input_of(code))?;
            let is_planned = count == codes.len() && count >= A::OUTLOOK.plan as usize;
            if game.is_over(&after) || self.sight == Sight::Fair && (drew || is_planned) {
                let rating = kernel::rate(&self.advice, game, &after);
                let end = self.sampled(End { codes: codes[..count].to_vec(), before, rating });
                return Some(self.variation(end));
            }
            before = after;
        }
        None
    }

    /// The position after an input, unless that depends on a hidden draw.
    pub(super) fn foreseen(&mut self, state: &G::State, code: u16) -> Option<G::State> {
        let (after, drew) = self.search.step(state, input_of(code))?;
        (!drew || self.sight == Sight::Future).then_some(after)
    }

    /// `None` only if the game is over.
    pub fn best(&self) -> Option<&Variation> {
        self.variations.first()
    }

    pub fn is_legal(&self, code: u16) -> bool {
        self.choice(code).is_some()
    }

    fn choice(&self, code: u16) -> Option<&Choice<G>> {
        self.choices.iter().find(|choice| choice.code == code)
    }

    /// Whether the value of every input is proved.
    pub fn is_exact(&self) -> bool {
        self.variations.iter().filter(|variation| variation.exact).count() == self.choices.len()
    }

    pub fn through(&self, code: u16) -> Option<&Variation> {
        self.variations.iter().find(|variation| variation.first() == code)
    }

    /// The best `count` variations. If the budget has paid for fewer, more inputs get a pass of width 1.
    pub fn top(&mut self, count: usize) -> Vec<Variation> {
        let mut missing = self.unsearched();
        missing.truncate(count.saturating_sub(self.variations.len()));
        if !missing.is_empty() {
            missing.into_iter().for_each(|code| self.search_through(code, 0.0));
            self.add_transpositions();
            self.settle_wins();
        }
        self.variations.iter().take(count).cloned().collect()
    }
}
