//! One pass in search of a win: breadth first, and as a beam wherever a layer is too wide.
//!
//! It tries every input and merges only equal states, so it owes the advice nothing but its rating.
//! A pass that has dropped no position has found the shortest win, or proved that there is none.

use super::{
    clues::Clues,
    select::{Rated, Selector},
};
use crate::{
    beam::{Line, Link, ROOT, Search, Trail},
    exact::MOVES_A_NODE,
    goal::is_won,
    kernel,
    key::{Folded, mix},
    widths::{Pace, Profile},
};
use playproof_engine::{Advice, Game, Input, Sight};
use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, BuildHasherDefault},
};

/// The parents that a thread takes at once, and that all take between two looks at the budget.
const TASK: usize = 32;
const BATCH: usize = 16 * TASK;

/// The most inputs and the most positions that a pass can tell apart.
pub const UNLIMITED: usize = u32::MAX as usize / 2;

/// How to make a pass.
pub struct Sweep {
    pub pace: Pace,
    /// Whether it is given up, in place of dropping a position.
    pub is_exhaustive: bool,
    /// The most inputs of a win.
    pub longest: usize,
    /// Passes of another salt break their ties otherwise.
    pub salt: u64,
    /// One move in so many is overlooked.
    pub overlooks: Option<u64>,
    pub sight: Sight,
}

pub struct Swept {
    pub win: Option<Line>,
    /// Whether any line was given up before the pass ended.
    pub dropped: bool,
    /// Whether that was for want of width, and whether for want of memory.
    pub narrowed: bool,
    pub capped: bool,
    pub moves: u64,
    pub profile: Profile,
}

struct Child<S> {
    state: S,
    hash: u64,
    parent: Link,
    code: u16,
}

struct Pass<'s, 'a, G: Game> {
    search: &'s mut Search<'a, G>,
    sweep: Sweep,
    swept: Swept,
    trail: Trail,
    /// The next layer, and where to find a state in it.
    children: Vec<Child<G::State>>,
    places: HashMap<u64, u32, BuildHasherDefault<Folded>>,
}

/// The root is not over.
pub fn pass<G: Game, A: Advice<G>>(
    search: &mut Search<'_, G>,
    advice: &A,
    root: &G::State,
    sweep: Sweep,
) -> Swept {
    // Another pace would play a timed game otherwise.
    let dropped = search.game.clock(root).is_some() || sweep.overlooks.is_some();
    let swept = Swept {
        win: None,
        dropped,
        narrowed: false,
        capped: false,
        moves: 0,
        profile: Profile::default(),
    };
    let mut selector = Selector::new(sweep.salt);
    let mut pass = Pass {
        search,
        sweep,
        swept,
        trail: Trail::default(),
        children: Vec::new(),
        places: HashMap::default(),
    };
    let mut layer = vec![(root.clone(), ROOT)];
    for depth in 0..pass.sweep.longest as u32 {
        let spent = pass.search.meter.spent();
        pass.expand(&layer);
        if pass.swept.win.is_some()
            || pass.children.is_empty()
            || pass.sweep.is_exhaustive && pass.swept.dropped
        {
            break;
        }
        // A layer of this width must have room for as many children each as the last one had.
        let cap = (pass.room() * layer.len() / pass.children.len()).max(1);
        let width = pass.sweep.pace.width_at(depth, cap, &pass.search.meter);
        layer = if pass.sweep.is_exhaustive || pass.children.len() <= width {
            pass.keep(0..pass.children.len())
        } else {
            (pass.swept.dropped, pass.swept.narrowed) = (true, true);
            pass.swept.capped |= width == cap;
            let chosen = selector.select(&pass.rate(advice), width);
            pass.keep(chosen.into_iter())
        };
        if pass.trail.wants_sweep() {
            let places = pass.trail.sweep(layer.iter().map(|kept| kept.1));
            layer.iter_mut().for_each(|kept| kept.1 = places[kept.1 as usize]);
        }
        pass.swept.profile.add(depth, pass.search.meter.spent() - spent, width);
        pass.search.meter.report(layer.len());
    }
    pass.swept
}

impl<G: Game> Pass<'_, '_, G> {
    /// The most children that a layer may have. Tables double as they grow, and the last layer is kept.
    fn room(&self) -> usize {
        let rating = if self.sweep.is_exhaustive { 0 } else { size_of::<Rated>() + 128 };
        let bytes = 4 * size_of::<Child<G::State>>() + 96 + rating;
        (self.search.usable_memory() / bytes as u64).clamp(1, UNLIMITED as u64) as usize
    }

    /// Lists the distinct children of a layer, until one is a win.
    fn expand(&mut self, layer: &[(G::State, Link)]) {
        self.children.clear();
        self.places.clear();
        self.search.reach(self.search.game.turn(&layer[0].0));
        for (number, batch) in layer.chunks(BATCH).enumerate() {
            let is_full = self.children.len() >= self.room();
            let may_stop = number > 0 || self.sweep.is_exhaustive;
            if may_stop && (is_full || self.search.meter.is_past(self.sweep.pace.until)) {
                (self.swept.dropped, self.swept.capped) = (true, self.swept.capped || is_full);
                return;
            }
            let (search, sweep, before) = (&*self.search, &self.sweep, self.swept.moves);
            let of_task = |task| {
                children_of(search, sweep, &batch[task * TASK..batch.len().min((task + 1) * TASK)])
            };
            for (children, is_all) in search.workers.map(batch.len().div_ceil(TASK), 1, &of_task) {
                self.swept.moves += children.len() as u64;
                self.swept.dropped |= !is_all;
                children.into_iter().for_each(|child| self.add(child));
            }
            self.search.meter.nodes +=
                self.swept.moves.div_ceil(MOVES_A_NODE) - before.div_ceil(MOVES_A_NODE);
            if self.swept.win.is_some() {
                return;
            }
        }
    }

    fn add(&mut self, child: Child<G::State>) {
        let game = self.search.game;
        if game.is_over(&child.state) {
            let score = game.score(&child.state);
            if is_won(game, &child.state)
                && self.swept.win.as_ref().is_none_or(|win| score > win.score)
            {
                let mut codes = self.trail.line(child.parent);
                codes.push(child.code);
                self.swept.win = Some(Line { score, codes });
            }
            return;
        }
        match self.places.entry(child.hash) {
            Entry::Occupied(known) if self.children[*known.get() as usize].state == child.state => {
                return;
            }
            Entry::Occupied(_) => {}
            Entry::Vacant(place) => _ = place.insert(self.children.len() as u32),
        }
        self.children.push(child);
    }

    fn rate<A: Advice<G>>(&mut self, advice: &A) -> Vec<Rated> {
        let (game, children) = (self.search.game, &self.children);
        self.search.meter.nodes += children.len() as u64;
        let of_task = |task: usize| {
            let mut text = String::new();
            let rate = |Child { state, hash, .. }: &Child<G::State>| {
                text.clear();
                game.print(state, &mut text);
                let (rating, progress) = (kernel::rate(advice, game, state), game.progress(state));
                Rated { clues: Clues::of(&text), rating, progress, hash: *hash }
            };
            children.iter().skip(task * BATCH).take(BATCH).map(rate).collect::<Vec<_>>()
        };
        let mut rated = Vec::with_capacity(children.len());
        self.search
            .workers
            .map(children.len().div_ceil(BATCH), 1, &of_task)
            .for_each(|part| rated.extend(part));
        rated
    }

    fn keep(&mut self, chosen: impl Iterator<Item = usize>) -> Vec<(G::State, Link)> {
        let keep = |Child { state, parent, code, .. }: &Child<G::State>| {
            (state.clone(), self.trail.add(*parent, *code))
        };
        chosen.map(|index| &self.children[index]).map(keep).collect()
    }
}

/// The children of some positions, and whether those are all: a fair search cannot follow a draw.
fn children_of<G: Game>(
    search: &Search<'_, G>,
    sweep: &Sweep,
    parents: &[(G::State, Link)],
) -> (Vec<Child<G::State>>, bool) {
    let (game, mut children, mut is_all) =
        (search.game, Vec::with_capacity(4 * parents.len()), true);
    for (parent, link) in parents {
        let at = kernel::default_time(game, parent);
        game.inputs(parent, at, |input| {
            let Some((state, drew)) = kernel::step(game, parent, input, at, search.dice(parent))
            else {
                return;
            };
            let hash = BuildHasherDefault::<Folded>::default().hash_one(&state);
            if drew && sweep.sight == Sight::Fair {
                is_all = false;
            } else if sweep
                .overlooks
                .is_none_or(|one_in| !mix(hash, sweep.salt).is_multiple_of(one_in))
            {
                children.push(Child { state, hash, parent: *link, code: input.code() });
            }
        });
    }
    (children, is_all)
}
