//! Building and rating the shortlisted children of a layer. Only those that stay are kept whole.

use super::{
    Beam, End, Line, Link, Node, Path, input_of,
    shortlist::Candidate,
    sieve::{Fate, Row, Sieved},
    variety::Marks,
};
use crate::{
    kernel,
    rank::{index, rating},
};
use playproof_engine::{Advice, Game, Parent};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A shortlist holds at most this many candidates for each position wanted of it.
pub const MOST_SPARE: usize = 5;

/// The least that a thread takes on.
const TASK: usize = 32;

/// How many candidates it has lately taken to get one distinct position that goes on.
#[derive(Clone, Copy, Default)]
pub struct Spare {
    built: u64,
    distinct: u64,
}

impl Spare {
    /// The length of each niche's shortlist.
    pub fn room<G: Game, A: Advice<G>>(
        self,
        advice: &A,
        width: usize,
    ) -> impl Fn(u8) -> usize + Sync {
        move |niche| {
            let wanted = width_of(advice, niche, width) * advice.breadth().max(1);
            let likely =
                wanted as u128 * u128::from(self.built + 2) / u128::from(self.distinct + 1);
            (likely as usize).clamp(wanted, wanted * MOST_SPARE) + 2
        }
    }
}

pub fn width_of<G: Game, A: Advice<G>>(advice: &A, niche: u8, width: usize) -> usize {
    advice.width(niche, width).clamp(1, width)
}

/// What came of one niche's candidates.
struct Harvest {
    /// The ranks of those that go on, best first.
    best: Vec<u128>,
    /// The lines that go no further, best first, each with its rating and any final score.
    ends: Vec<(Candidate, i64, Option<i64>)>,
    distinct: usize,
    dropped: bool,
}

impl<G: Game, A: Advice<G>> Beam<'_, '_, G, A> {
    /// The positions of a layer that go on: up to `width` of each niche, each niche's best first.
    pub(super) fn build_layer(&mut self, layer: u32, width: usize) -> Vec<Node<G::State>> {
        let niches = self.shortlists.take(layer, &self.spare.room(self.advice, width));
        self.search.niches = self.search.niches.max(niches.len() as u64);
        let candidates: usize = niches.iter().map(|niche| niche.1.len()).sum();
        let grain = if candidates < 2 * TASK { niches.len() } else { 1 };
        let harvests = self.search.workers.map(niches.len(), grain, &|number| {
            let (niche, candidates) = &niches[number];
            self.harvest(candidates, width_of(self.advice, *niche, width))
        });

        self.spare = Spare { built: self.spare.built / 2, distinct: self.spare.distinct / 2 };
        let mut chosen = Vec::new();
        for (harvest, (_, candidates)) in harvests.zip(&niches) {
            if harvest.distinct > 0 {
                self.spare.built += candidates.len() as u64;
                self.spare.distinct += harvest.distinct as u64;
            }
            self.found.dropped |= harvest.dropped;
            for (candidate, rating, score) in harvest.ends {
                self.note_end(candidate, rating, score);
            }
            chosen.push((candidates.as_slice(), harvest.best));
        }
        self.keep(&chosen)
    }

    /// Builds again the candidates of each niche whose ranks were chosen, and adds them to the trail.
    fn keep(&mut self, chosen: &[(&[Candidate], Vec<u128>)]) -> Vec<Node<G::State>> {
        let count: usize = chosen.iter().map(|niche| niche.1.len()).sum();
        let (mut nodes, mut trail) =
            (std::mem::take(&mut self.retired), std::mem::take(&mut self.found.trail));
        if let Some(any) = self.generations.iter().find_map(|generation| generation.nodes.first()) {
            nodes.reserve_exact(count.saturating_sub(nodes.len()));
            nodes.resize(count, any.clone());
        }
        let (mut link, mut links) = trail.grow(count);
        let mut places = nodes.as_mut_slice();
        let tasks = chosen.iter().flat_map(|(candidates, best)| {
            best.chunks(4 * TASK).map(move |ranks| (*candidates, ranks))
        });
        let tasks = tasks.map(|(candidates, ranks)| {
            let nodes = places.split_off_mut(..ranks.len()).unwrap_or_default();
            let links = links.split_off_mut(..ranks.len()).unwrap_or_default();
            link += ranks.len() as Link;
            (candidates, ranks, nodes, links, link - ranks.len() as Link)
        });
        let last_turn = AtomicU32::new(0);
        self.search.workers.share(count / (2 * TASK), tasks, &|task| {
            let (candidates, ranks, nodes, links, first) = task;
            for (offset, &rank) in ranks.iter().enumerate() {
                let (state, path) =
                    self.build(candidates[index(rank)]).expect("it was built before");
                links[offset] = (path.link, path.last);
                let path = Path { link: first + offset as Link, ..path };
                nodes[offset] = Node { state, rating: rating(rank), path };
            }
            let turns = nodes.iter().map(|node| self.search.game.turn(&node.state));
            last_turn.fetch_max(turns.max().unwrap_or(0), Relaxed);
        });
        self.found.trail = trail;
        self.search.reach(last_turn.into_inner());
        nodes
    }

    fn harvest(&self, candidates: &[Candidate], width: usize) -> Harvest {
        let (workers, mut sieve) = (self.search.workers, self.search.sieves.take());
        sieve.fill(candidates.len(), A::CROWDING != 0, TASK, workers, &|first, rows| {
            // If the budget runs out, only the first are looked at.
            if first == 0 || !self.search.meter.is_past(self.pace.until) {
                rows.fill(|offset, marks| self.examine(candidates[first + offset], marks));
            }
        });
        let Sieved { ended, skipped } = sieve.sort_out(workers);

        let end = |&(rank, score): &(u128, _)| (candidates[index(rank)], rating(rank), score);
        let distinct = sieve.distinct().len();

        let best = sieve.best(width, A::CROWDING, workers);
        self.search.sieves.give_back(sieve);
        let (ends, dropped) = (ended.iter().map(end).collect(), skipped || distinct > width);
        Harvest { best, ends, distinct, dropped }
    }

    #[inline(always)]
    fn build(&self, candidate: Candidate) -> Option<(G::State, Path)> {
        let (game, parent) = (self.search.game, self.parent_of(candidate));
        let Parent { at, dice, .. } = self.search.parent(parent);
        let (state, drew) =
            kernel::step(game, &parent.state, input_of(candidate.code()), at, dice)?;
        Some((state, parent.path.then(candidate.code(), drew)))
    }

    #[inline(always)]
    fn examine(&self, candidate: Candidate, marks: &mut Marks) -> Row {
        let (game, advice) = (self.search.game, self.advice);
        let Some((state, path)) = &self.build(candidate) else { return Row::REFUSED };
        let (fate, key) = if game.is_over(state) {
            (Fate::Finished, 0)
        } else if self.notes.as_ref().is_some_and(|notes| notes.horizon.stops(*path)) {
            (Fate::AtHorizon, 0)
        } else {
            (Fate::GoesOn, kernel::describe(advice, game, state, marks))
        };
        Row { fate, key, score: game.score(state), rating: kernel::rate(advice, game, state) }
    }

    /// Takes note of a line that goes no further. It has a score if its game is over.
    fn note_end(&mut self, candidate: Candidate, rating: i64, score: Option<i64>) {
        let is_best = |score: &i64| self.found.best.as_ref().is_none_or(|best| *score > best.score);
        let (best_score, is_noted) =
            (score.filter(is_best), self.notes.as_ref().is_some_and(|notes| notes.wants(rating)));
        if best_score.is_none() && !is_noted {
            return;
        }
        let Node { state: before, path, .. } = self.parent_of(candidate).clone();
        let mut codes = self.found.trail.line(path.link);
        codes.push(candidate.code());
        if let Some(score) = best_score {
            self.found.best = Some(Line { score, codes: codes.clone() });
        }
        if let Some(notes) = &mut self.notes {
            notes.add(End { codes, before, rating });
        }
    }
}
