//! Building the best children of a layer, merging duplicates, and choosing which stay.

use super::{
    Beam, End, Line, Node,
    distinct::{Built, Distinct},
    input_of,
    shortlist::Candidate,
    variety::{self, Marks},
};
use crate::{
    kernel, key,
    rank::{charged, index, rank},
};
use playproof_engine::{Advice, Game, Parent};

/// A shortlist holds at most this many candidates for each position wanted of it.
pub const MOST_SPARE: usize = 5;

/// Positions built or rated between two looks at the budget, and the least that a thread takes on.
const BATCH: usize = 4096;
const TASK: usize = 64;

/// Positions are built this many at a time, so that one lot is merged while the next is built.
const LOT: usize = 1024;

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
        let (game, workers) = (self.search.game, self.search.workers);
        let horizon = self.notes.as_ref().map(|notes| notes.horizon);
        let mut distinct = Distinct::new(game, horizon, wanted.min(candidates.len()));
        let (mut done, mut waiting) = (0, Vec::new());
        loop {
            // No more are built than are sure to be needed, even if all that wait turn out distinct.
            let late = !distinct.nodes.is_empty() && self.search.meter.is_past(self.pace.until);
            let needed = if late { 0 } else { wanted - distinct.nodes.len() - waiting.len() };
            let lot = &candidates[done..][..needed.min(LOT).min(candidates.len() - done)];
            if lot.is_empty() && waiting.is_empty() {
                break;
            }
            let (mut built, shared) = (Vec::with_capacity(lot.len()), lot.len() >= 2 * TASK);
            let child = |index: usize| self.build(Candidate(lot[index]));
            let mut build = || built.extend(workers.map(lot.len(), TASK, &child).flatten());
            let mut merge = || waiting.drain(..).for_each(|built| distinct.add(built));
            if shared {
                workers.join(&mut merge, &mut build);
            } else {
                merge();
                build();
            }
            (done, waiting) = (done + lot.len(), built);
            distinct.ended.drain(..).for_each(|built| self.note_end(built));
        }
        let nodes = distinct.nodes;
        self.found.dropped |= done < candidates.len();
        if !nodes.is_empty() {
            self.spare.note(done, nodes.len());
        }
        nodes
    }

    fn build(&self, candidate: Candidate) -> Option<Built<G::State>> {
        let (game, parent) = (self.search.game, self.parent_of(candidate));
        let Parent { at, dice, .. } = self.search.parent(parent);
        let (state, drew) =
            kernel::step(game, &parent.state, input_of(candidate.code()), at, dice)?;
        let key = key::hashed(self.advice, game, &state);
        let node = Node { state, rating: 0, path: parent.path.then(candidate.code(), drew) };
        Some(Built { node, key, candidate })
    }

    /// Takes note of a line that goes no further.
    fn note_end(&mut self, Built { node, candidate, .. }: Built<G::State>) {
        let (game, code) = (self.search.game, candidate.code());
        let score = game.score(&node.state);
        if game.is_over(&node.state)
            && self.found.best.as_ref().is_none_or(|best| score > best.score)
        {
            let mut codes = self.found.trail.line(node.path.link);
            codes.push(code);
            self.found.best = Some(Line { score, codes });
        }
        if self.notes.is_some() {
            let Parent { state, at, .. } = self.search.parent(self.parent_of(candidate));
            let rating = kernel::rate(self.advice, game, &node.state);
            let end = End {
                first: node.path.first,
                before: state.clone(),
                input: input_of(code),
                at,
                rating,
            };
            self.notes.iter_mut().zip([end]).for_each(|(notes, end)| notes.end(end));
        }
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
                ranks.iter_mut().zip(variety::charges(&marks, width, A::CROWDING, workers))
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
