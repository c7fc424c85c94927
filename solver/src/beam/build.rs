//! Building the best children of a layer, merging duplicates, and choosing which stay.

use super::{
    Beam, End, Line, Node, input_of,
    shortlist::Candidate,
    variety::{self, Marks},
};
use crate::{
    kernel, key,
    rank::{charged, index, rank},
};
use playproof_engine::{Advice, Game};
use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasherDefault, Hasher},
};

/// A shortlist holds at most this many candidates for each position wanted of it.
pub const MOST_SPARE: usize = 5;

/// Positions built or rated between two looks at the budget, and the least that a thread takes on.
const BATCH: usize = 4096;
const TASK: usize = 64;

/// How many candidates it has lately taken to get one distinct position that goes on.
#[derive(Default)]
pub struct Spare {
    built: u64,
    distinct: u64,
}

impl Spare {
    pub fn shortlist(&self, wanted: usize) -> usize {
        let likely = (wanted as u64 * (self.built + 4) / (self.distinct + 1)) as usize;
        (likely + likely / 3 + 4).min(wanted * MOST_SPARE + 4)
    }

    fn note(&mut self, built: usize, distinct: usize) {
        (self.built, self.distinct) =
            (self.built / 2 + built as u64, self.distinct / 2 + distinct as u64);
    }
}

/// Keys are hashed already.
#[derive(Default)]
struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl<G: Game, A: Advice<G>> Beam<'_, '_, G, A> {
    /// The positions of a layer that go on: up to `width` of each niche, each niche's best first.
    pub(super) fn build_layer(&mut self, layer: u32, width: usize) -> Vec<Node<G::State>> {
        let wanted = width * A::BREADTH.max(1);
        let mut kept = Vec::new();
        while let Some(mut candidates) = self.shortlists.take(layer, self.spare.shortlist(wanted)) {
            self.search.workers.sort(&mut candidates);
            let mut nodes = self.build_distinct(&candidates, wanted);
            drop(candidates);
            self.rate(&mut nodes);
            if let Some(notes) = &mut self.notes {
                notes.see(layer, &nodes);
            }
            self.found.dropped |= nodes.len() > width;
            let best = self.choose(&nodes, width);
            kept.extend(
                self.search.workers.map(best.len(), BATCH / 4, &|place| nodes[best[place]].clone()),
            );
        }
        kept
    }

    /// Builds candidates, best first, until `wanted` distinct ones go on.
    fn build_distinct(&mut self, candidates: &[u128], wanted: usize) -> Vec<Node<G::State>> {
        let game = self.search.game;
        let room = wanted.min(candidates.len());
        let mut nodes: Vec<Node<G::State>> = Vec::with_capacity(room);
        let mut places: HashMap<u64, u32, BuildHasherDefault<AsItIs>> =
            HashMap::with_capacity_and_hasher(room, Default::default());
        let mut done = 0;
        while done < candidates.len() && nodes.len() < wanted {
            if !nodes.is_empty() && self.search.meter.is_past(self.pace.until) {
                break;
            }
            let batch = &candidates[done..]
                [..(wanted - nodes.len()).min(BATCH).min(candidates.len() - done)];
            let built = self
                .search
                .workers
                .map(batch.len(), TASK, &|index| self.build(Candidate(batch[index])));
            for (&candidate, built) in batch.iter().zip(built) {
                let Some((node, key)) = built else { continue };
                if self.ends(&node, Candidate(candidate)) {
                    continue;
                }
                match places.entry(key) {
                    Entry::Vacant(place) => {
                        place.insert(nodes.len() as u32);
                        nodes.push(node);
                    }
                    Entry::Occupied(place) => {
                        let twin = &mut nodes[*place.get() as usize];
                        if game.score(&node.state) > game.score(&twin.state) {
                            *twin = node;
                        }
                    }
                }
            }
            done += batch.len();
        }
        self.found.dropped |= done < candidates.len();
        if !nodes.is_empty() {
            self.spare.note(done, nodes.len());
        }
        nodes
    }

    /// A child, not yet rated, and its key.
    fn build(&self, candidate: Candidate) -> Option<(Node<G::State>, u64)> {
        let (game, parent) = (self.search.game, self.parent_of(candidate));
        let (at, dice) =
            (kernel::default_time(game, &parent.state), self.search.dice(&parent.state));
        let (state, drew) =
            kernel::step(game, &parent.state, input_of(candidate.code()), at, dice)?;
        let key = key::hashed(self.advice, game, &state);
        Some((Node { state, rating: 0, path: parent.path.then(candidate.code(), drew) }, key))
    }

    /// Takes note of a line that goes no further, and tells whether this is one.
    #[inline(always)]
    fn ends(&mut self, node: &Node<G::State>, candidate: Candidate) -> bool {
        let game = self.search.game;
        let over = game.is_over(&node.state);
        if !over && !self.notes.as_ref().is_some_and(|notes| notes.horizon.stops(node.path)) {
            return false;
        }
        let score = game.score(&node.state);
        if over && self.found.best.as_ref().is_none_or(|best| score > best.score) {
            let mut codes = self.found.trail.line(node.path.link);
            codes.push(candidate.code());
            self.found.best = Some(Line { score, codes });
        }
        if self.notes.is_some() {
            let (before, rating) = (
                self.parent_of(candidate).state.clone(),
                kernel::rate(self.advice, game, &node.state),
            );
            let at = kernel::default_time(game, &before);
            let end = End {
                first: node.path.first,
                before,
                input: input_of(candidate.code()),
                at,
                rating,
            };
            self.notes.iter_mut().zip([end]).for_each(|(notes, end)| notes.end(end));
        }
        true
    }

    /// Rates positions; if the budget runs out, only the first are kept.
    fn rate(&mut self, nodes: &mut Vec<Node<G::State>>) {
        let (search, advice) = (&*self.search, self.advice);
        let mut done = 0;
        for batch in nodes.chunks_mut(BATCH) {
            if done > 0 && search.meter.is_past(self.pace.until) {
                self.found.dropped = true;
                break;
            }
            let ratings = search.workers.map(batch.len(), TASK, &|index| {
                kernel::rate(advice, search.game, &batch[index].state)
            });
            batch.iter_mut().zip(ratings).for_each(|(node, rating)| node.rating = rating);
            done += batch.len();
        }
        nodes.truncate(done);
    }

    /// The indices of the best `width` positions, best first, once those that crowd are charged.
    fn choose(&self, nodes: &[Node<G::State>], width: usize) -> Vec<usize> {
        let (game, workers) = (self.search.game, self.search.workers);

        let mut ranks: Vec<u128> =
            nodes.iter().zip(0..).map(|(node, index)| rank(node.rating, index)).collect();
        workers.sort(&mut ranks);
        if A::CROWDING != 0 && nodes.len() > width {
            let marks: Vec<Marks> = workers
                .map(ranks.len(), 4 * TASK, &|place| {
                    let mut marks = Marks::default();
                    self.advice
                        .marks(game, &nodes[index(ranks[place])].state, |mark| marks.push(mark));
                    marks
                })
                .collect();
            for (place, charge) in
                ranks.iter_mut().zip(variety::charges(&marks, A::CROWDING, workers))
            {
                *place = charged(*place, charge.unsigned_abs());
            }
            ranks.select_nth_unstable(width);
            ranks.truncate(width);
            workers.sort(&mut ranks);
        }
        ranks.into_iter().take(width).map(index).collect()
    }
}
