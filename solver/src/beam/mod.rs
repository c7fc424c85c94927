//! One pass of the beam: layer by layer, list the children, build the best, keep the best of those.

mod build;
mod expand;
mod notes;
mod shortlist;
mod sieve;
mod trail;
mod variety;

pub use notes::{End, Horizon, Notes};
pub use trail::{Link, ROOT, Trail};
pub use variety::{MOST_MARKS, Marks};

use crate::{
    Goal, kernel,
    meter::Meter,
    widths::{Pace, Profile},
    workers::Workers,
};
use playproof_engine::{Advice, Dice, Game, Input, Parent, Stream};
use shortlist::{Candidate, Shortlists};
use std::collections::VecDeque;

/// A position in the beam.
#[derive(Clone)]
pub struct Node<S> {
    pub state: S,
    pub rating: i64,
    pub path: Path,
}

/// How a position was reached.
#[derive(Clone, Copy)]
pub struct Path {
    /// The link of its parent while it is being built; then its own.
    link: Link,
    /// The code of the last input.
    last: u16,
    /// The inputs made, and how many of them drew.
    inputs: u16,
    draws: u16,
}

impl Path {
    pub const ROOT: Self = Self { link: ROOT, last: 0, inputs: 0, draws: 0 };

    #[inline(always)]
    pub fn then(self, code: u16, drew: bool) -> Self {
        let (inputs, draws) =
            (self.inputs.saturating_add(1), self.draws.saturating_add(drew.into()));
        Self { link: self.link, last: code, inputs, draws }
    }
}

/// The positions that one layer kept. They live until the last layer of their children is built.
struct Generation<S> {
    nodes: Vec<Node<S>>,
    needed_until: u32,
}

/// A finished game.
#[derive(Clone)]
pub struct Line {
    pub score: i64,
    pub codes: Vec<u16>,
}

/// What a pass found.
pub struct Pass {
    pub best: Option<Line>,
    /// False if the beam was wide enough for all that the advice listed.
    pub dropped: bool,
    /// The most that a layer was allowed to keep, and whether that was for want of memory.
    pub widest: usize,
    pub capped: bool,
    pub profile: Profile,
    pub trail: Trail,
}

/// What all passes of one search share.
pub struct Search<'a, G: Game> {
    pub game: &'a G,
    pub workers: &'a Workers,
    pub meter: Meter<'a>,
    pub memory: u64,
    /// With a win as the goal, a proof prefers any win to any loss.
    pub goal: Goal,
    stream: Stream,
    /// The generator of each turn from `first_turn` on, as far as the beam has come.
    dice: Vec<Dice>,
    first_turn: u32,
    /// The most buckets that have waited at once, and the most widths of parents that they needed.
    spread: (u64, u64),
    /// The most children that a layer has had for each place, and the most layers whose children waited.
    listed: (u64, u64),
    /// The most niches that a layer has had.
    niches: u64,
    sieves: sieve::Sieves,
}

/// Of the cap on memory, this much is left for the program and for work in hand.
const RESERVED_BYTES: u64 = 12 << 20;

impl<'a, G: Game> Search<'a, G> {
    pub fn new(
        game: &'a G,
        root: &G::State,
        stream: Stream,
        memory: u64,
        workers: &'a Workers,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            game,
            workers,
            meter,
            memory,
            goal: Goal::Score,
            stream,
            dice: Vec::new(),
            first_turn: game.turn(root),
            spread: (1, 1),
            listed: (0, 1),
            niches: 1,
            sieves: sieve::Sieves::default(),
        }
    }

    /// Makes the generators of all turns up to this one.
    pub fn reach(&mut self, turn: u32) {
        for turn in self.first_turn + self.dice.len() as u32..=turn {
            self.dice.push(self.stream.dice_at_turn(turn));
        }
    }

    /// The generator for the next input of a position whose turn was [`reach`](Self::reach)ed.
    #[inline(always)]
    pub fn dice(&self, state: &G::State) -> &Dice {
        &self.dice[(self.game.turn(state) - self.first_turn) as usize]
    }

    /// A position whose turn was [`reach`](Self::reach)ed, ready for its next input.
    #[inline(always)]
    fn parent<'p>(&'p self, node: &'p Node<G::State>) -> Parent<'p, G> {
        Parent::new(self.game, &node.state, node.rating, self.dice(&node.state))
    }

    /// The position after an input at its default time, and whether it drew. `None` unless it is accepted.
    pub fn step(&mut self, state: &G::State, input: G::Input) -> Option<(G::State, bool)> {
        self.reach(self.game.turn(state));
        kernel::step(
            self.game,
            state,
            input,
            kernel::default_time(self.game, state),
            self.dice(state),
        )
    }

    /// The position after an input that is known to be accepted.
    pub fn after(&mut self, state: &G::State, input: G::Input) -> G::State {
        self.step(state, input).expect("a listed input is accepted").0
    }

    pub fn usable_memory(&self) -> u64 {
        self.memory.saturating_sub(RESERVED_BYTES).max(self.memory / 8)
    }

    /// The widest beam that fits in memory, by the most that each of its places can need.
    fn width_cap<A: Advice<G>>(&self, advice: &A) -> usize {
        let (node, breadth) = (size_of::<Node<G::State>>() as u64, advice.breadth().max(1) as u64);
        let (buckets, generations) = self.spread;
        let listed = self.listed.0 * self.listed.1 * 3 / 2;
        let shortlisted = |buckets: u64| (buckets * breadth * build::MOST_SPARE as u64).min(listed);
        let waiting = shortlisted(buckets) * 3 * size_of::<Candidate>() as u64;
        let building = shortlisted(self.niches) * sieve::bytes_a_row(A::CROWDING != 0) + node;
        let trail = 128 * generations;
        let place = waiting + building + (generations + 1) * node + trail;
        let cap = self.usable_memory() / (place * 5 / 4);
        cap.clamp(1, Candidate::MOST_PARENTS as u64 / 16) as usize
    }

    /// One pass from `starts`, which are in order of rating, until every line has ended.
    pub fn pass<A: Advice<G>>(
        &mut self,
        advice: &A,
        starts: &[Node<G::State>],
        layer: u32,
        pace: Pace,
        notes: Option<&mut Notes<G>>,
    ) -> Pass {
        let found = Pass {
            best: None,
            dropped: false,
            widest: 1,
            capped: false,
            profile: Profile::default(),
            trail: Trail::default(),
        };
        let beam = Beam {
            search: self,
            advice,
            pace,
            notes,
            found,
            shortlists: Shortlists::default(),
            generations: VecDeque::new(),
            first_generation: 0,
            retired: Vec::new(),
            spare: build::Spare::default(),
            children_each: None,
        };
        beam.run(starts, layer)
    }
}

struct Beam<'s, 'a, G: Game, A> {
    search: &'s mut Search<'a, G>,
    advice: &'s A,
    pace: Pace,
    /// Present if the pass is for a hint.
    notes: Option<&'s mut Notes<G>>,
    found: Pass,
    shortlists: Shortlists,
    generations: VecDeque<Generation<G::State>>,
    /// The number of the generation at the front.
    first_generation: usize,
    /// The positions last freed. The next layer's are written over them.
    retired: Vec<Node<G::State>>,
    spare: build::Spare,
    /// The children that a position of the last layer had on average, and one more.
    children_each: Option<usize>,
}

impl<G: Game, A: Advice<G>> Beam<'_, '_, G, A> {
    fn run(mut self, starts: &[Node<G::State>], first_layer: u32) -> Pass {
        let mut next = Some(first_layer);
        while let Some(layer) = next {
            let spent = self.search.meter.spent();
            let width = self.width_at(layer);
            let nodes = if layer == first_layer {
                self.best_of(starts, width)
            } else {
                self.build_layer(layer, width)
            };
            self.forget_up_to(layer);
            let needed_until = self.expand(&nodes, layer, width);
            self.generations.push_back(Generation { nodes, needed_until });
            self.sweep_trail();

            self.found.profile.add(layer, self.search.meter.spent() - spent, width);
            self.search.meter.report(width);
            next = self.shortlists.next_layer();
        }
        self.found.dropped |= self.shortlists.dropped;
        self.found
    }

    /// The first of each niche, up to its width.
    fn best_of(&mut self, starts: &[Node<G::State>], width: usize) -> Vec<Node<G::State>> {
        let mut counts = [0; 256];
        let has_room = |node: &&Node<G::State>| {
            let niche = self.advice.niche(self.search.game, &node.state);
            counts[usize::from(niche)] += 1;
            counts[usize::from(niche)] <= build::width_of(self.advice, niche, width)
        };
        let mut nodes: Vec<_> = starts.iter().filter(has_room).cloned().collect();
        for node in nodes.iter_mut().filter(|node| node.path.inputs > 0) {
            node.path.link = self.found.trail.add(node.path.link, node.path.last);
        }
        nodes.iter().for_each(|node| self.search.reach(self.search.game.turn(&node.state)));
        self.found.dropped |= nodes.len() < starts.len();
        nodes
    }

    fn width_at(&mut self, layer: u32) -> usize {
        let parents: usize = self.generations.iter().map(|generation| generation.nodes.len()).sum();
        let (buckets, generations) = &mut self.search.spread;
        *buckets = (*buckets).max(self.shortlists.len() as u64);
        *generations = (*generations).max(parents.div_ceil(self.found.widest) as u64);

        let cap = self.search.width_cap(self.advice);
        let width = self.pace.width_at(layer, cap, &self.search.meter);
        self.found.widest = self.found.widest.max(width);
        self.found.capped |= self.pace.width >= cap;
        width
    }

    #[inline(always)]
    fn parent_of(&self, candidate: Candidate) -> &Node<G::State> {
        &self.generations[candidate.generation() - self.first_generation].nodes[candidate.parent()]
    }

    /// Frees the positions that have no children beyond this layer.
    fn forget_up_to(&mut self, layer: u32) {
        for generation in
            self.generations.iter_mut().filter(|generation| generation.needed_until <= layer)
        {
            if !generation.nodes.is_empty() {
                self.retired = std::mem::take(&mut generation.nodes);
            }
        }
        while self.generations.pop_front_if(|generation| generation.nodes.is_empty()).is_some() {
            self.first_generation += 1;
        }
    }

    fn sweep_trail(&mut self) {
        if self.found.trail.wants_sweep() {
            let live = self.generations.iter().flat_map(|generation| &generation.nodes);
            let places = self.found.trail.sweep(live.map(|node| node.path.link));
            for node in self.generations.iter_mut().flat_map(|generation| &mut generation.nodes) {
                node.path.link = places.get(node.path.link as usize).copied().unwrap_or(ROOT);
            }
        }
    }
}

/// The input whose code the search has kept.
#[inline(always)]
pub fn input_of<I: Input>(code: u16) -> I {
    I::from_code(code).expect("an input reads back from its code")
}
