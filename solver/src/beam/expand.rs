//! Listing and rating the children of a layer.

use super::{
    Beam, Node,
    shortlist::{Candidate, Room},
};
use crate::kernel;
use playproof_engine::{Advice, Game, Input};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// About this many children are rated between two looks at the budget.
const BATCH: usize = 32_000;

/// About this many children are the least that a thread takes on.
const TASK: usize = 200;

impl<G: Game, A: Advice<G>> Beam<'_, '_, G, A> {
    /// Hands the children of `nodes` to the shortlists, and gives the last layer that has any.
    pub(super) fn expand(&mut self, nodes: &[Node<G::State>], layer: u32, width: usize) -> u32 {
        if nodes.is_empty() {
            return layer;
        }
        let room = &self.spare.room(self.advice, width);
        self.shortlists.set_room(room);

        let (mut done, mut rated) = (0, 0);
        while done < nodes.len() {
            if done > 0 && self.search.meter.is_past(self.pace.until) {
                self.found.dropped = true;
                break;
            }
            // Until the first parent has shown how many children to expect, it is taken to have many.
            let children_each = self.children_each.unwrap_or(BATCH);
            let batch = BATCH.div_ceil(children_each);
            let end = nodes.len().min(done + batch);
            let listed = self.list(&nodes[..end], done, TASK.div_ceil(children_each), layer, room);
            self.search.meter.nodes += listed as u64;
            (done, rated) = (end, rated + listed);
            self.children_each = Some(rated / done + 1);
        }
        self.shortlists.trim(self.search.workers);
        let (children, layers) = &mut self.search.listed;
        let each = rated.div_ceil(done) * nodes.len() / nodes.len().min(self.found.widest);
        *children = (*children).max(each as u64);
        *layers = (*layers).max(self.generations.len() as u64 + 1);
        self.shortlists.last_layer_of(self.next_generation()).unwrap_or(layer)
    }

    fn next_generation(&self) -> usize {
        self.first_generation + self.generations.len()
    }

    /// Lists the children of `nodes` from `first` on, `task` parents at a time, and counts them.
    fn list(
        &mut self,
        nodes: &[Node<G::State>],
        first: usize,
        task: usize,
        layer: u32,
        room: Room<'_>,
    ) -> usize {
        let (search, advice, generation) = (&*self.search, self.advice, self.next_generation());
        let threads = search.workers.threads_for((nodes.len() - first) / task);
        let mut forks: Vec<_> = (1..threads).map(|_| self.shortlists.fork()).collect();
        let (next, listed) = (AtomicUsize::new(first), AtomicUsize::new(0));

        let lists = std::iter::once(&mut self.shortlists).chain(&mut forks);
        search.workers.share(threads, lists, &|shared| {
            // Moved to this thread's stack, so that no two threads write to one line of the cache.
            let (mut lists, mut children) = (std::mem::take(shared), Vec::with_capacity(64));
            let mut count = 0;
            while let first = next.fetch_add(task, Relaxed)
                && first < nodes.len()
            {
                for (node, index) in nodes[first..].iter().take(task).zip(first..) {
                    kernel::children(advice, search.game, search.parent(node), &mut children);
                    count += children.len();
                    for child in &children {
                        let code = child.input.code();
                        let candidate = Candidate::new(child.rating, generation, index, code);
                        lists.offer((child.layer.max(layer + 1), child.niche), candidate, room);
                    }
                }
            }
            *shared = lists;
            listed.fetch_add(count, Relaxed);
        });
        forks.into_iter().for_each(|fork| self.shortlists.join(fork, room));
        listed.into_inner()
    }
}
