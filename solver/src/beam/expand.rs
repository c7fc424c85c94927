//! Listing and rating the children of a layer.

use super::{
    Beam, Node, Search,
    shortlist::{Bucket, Candidate, Floors},
};
use crate::kernel;
use playproof_engine::{Advice, Game, Input};

/// About this many children are rated between two looks at the budget.
const BATCH: usize = 24_000;

/// About this many children are the least that a thread takes on.
const TASK: usize = 400;

/// What some parents gave.
struct Litter {
    candidates: Vec<(Bucket, Candidate)>,
    rated: usize,
    last_layer: u32,
}

impl<G: Game, A: Advice<G>> Beam<'_, '_, G, A> {
    /// Hands the children of `nodes` to the shortlists, and gives the last layer that has any.
    pub(super) fn expand(&mut self, nodes: &[Node<G::State>], layer: u32, width: usize) -> u32 {
        let game = self.search.game;
        let Some(turn) = nodes.iter().map(|node| game.turn(&node.state)).max() else {
            return layer;
        };
        self.search.reach(turn);
        let generation = self.first_generation + self.generations.len();
        let keep = self.spare.shortlist(width * A::BREADTH.max(1));

        let (mut done, mut rated, mut last_layer) = (0, 0, layer);
        let mut waiting: Vec<Litter> = Vec::new();
        while done < nodes.len() {
            if done > 0 && self.search.meter.is_past(self.pace.until) {
                self.found.dropped = true;
                break;
            }
            // The first parent shows how many children to expect of the rest.
            let children_each = rated / done.max(1) + 1;
            let batch =
                if done == 0 { 1 } else { BATCH.div_ceil(children_each).min(nodes.len() - done) };
            let task = TASK.div_ceil(children_each);

            let (search, advice, floors) = (&*self.search, self.advice, self.shortlists.floors());
            let litter = |number: usize| {
                let first = done + number * task;
                let parents = nodes[..done + batch].iter().enumerate().skip(first).take(task);
                litter_of(search, advice, parents, generation, layer, &floors)
            };
            // One thread takes in the last batch while the others begin on this one.
            let shortlists = &mut self.shortlists;
            let mut absorb =
                || waiting.iter().for_each(|litter| shortlists.absorb(&litter.candidates, keep));
            let mut litters = Vec::new();
            let mut list = || litters.extend(search.workers.map(batch.div_ceil(task), 1, &litter));
            if batch <= task {
                absorb();
                list();
            } else {
                search.workers.join(&mut list, &mut absorb);
            }
            waiting = litters;

            for litter in &waiting {
                rated += litter.rated;
                self.search.meter.nodes += litter.rated as u64;
                last_layer = last_layer.max(litter.last_layer);
            }
            done += batch;
        }
        waiting.iter().for_each(|litter| self.shortlists.absorb(&litter.candidates, keep));
        self.search.branching = self.search.branching.max(rated.div_ceil(done) as u64);
        last_layer
    }
}

fn litter_of<'n, G: Game, A: Advice<G>>(
    search: &Search<'_, G>,
    advice: &A,
    parents: impl Iterator<Item = (usize, &'n Node<G::State>)>,
    generation: usize,
    layer: u32,
    floors: &Floors,
) -> Litter {
    let mut litter =
        Litter { candidates: Vec::with_capacity(TASK / 2), rated: 0, last_layer: layer };
    let mut children = Vec::with_capacity(64);
    for (index, node) in parents {
        kernel::children(advice, search.game, search.parent(node), &mut children);
        litter.rated += children.len();
        for child in &children {
            let bucket = (child.layer.max(layer + 1), child.niche);
            let candidate = Candidate::new(child.rating, generation, index, child.input.code());
            if floors.admit(bucket, candidate) {
                litter.last_layer = litter.last_layer.max(bucket.0);
                litter.candidates.push((bucket, candidate));
            }
        }
    }
    litter
}
