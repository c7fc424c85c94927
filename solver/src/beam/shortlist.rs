//! The rated children that wait for their layer. A child is sixteen bytes until it is built.
//!
//! A list is in the order in which its children were listed, however threads shared that work.

use crate::{rank::rank, workers::Workers};
use playproof_engine::Child;

/// A layer and a niche.
pub type Bucket = (u32, u8);

/// A child that is not yet built. Its order is by rating, then parent, then input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u128);

impl Candidate {
    /// A generation holds no more positions than this.
    pub const MOST_PARENTS: usize = 1 << 26;

    /// After any real one.
    const WORST: Self = Self(u128::MAX);

    #[inline(always)]
    pub fn new(rating: i64, generation: usize, parent: usize, code: u16) -> Self {
        Self(rank(rating, (generation as u64) << 42 | (parent as u64) << 16 | u64::from(code)))
    }

    #[inline(always)]
    pub fn generation(self) -> usize {
        (self.0 as u64 >> 42) as usize
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 as u64 >> 16) as usize % Self::MOST_PARENTS
    }

    #[inline(always)]
    pub fn code(self) -> u16 {
        self.0 as u16
    }

    /// The generation and the parent.
    #[inline(always)]
    fn origin(self) -> u64 {
        self.0 as u64 >> 16
    }
}

struct Shortlist {
    bucket: Bucket,
    candidates: Vec<Candidate>,
    /// The last of the best, once some were dropped.
    floor: Candidate,
    /// How many are to be kept.
    room: usize,
}

impl Shortlist {
    fn trim(&mut self) {
        let Self { candidates, floor, room, .. } = self;
        if candidates.len() <= *room {
            return;
        }
        if candidates.is_sorted() {
            *floor = candidates[*room - 1];
        } else {
            *floor = *candidates.clone().select_nth_unstable(*room - 1).1;
            let mut kept = 0;
            for index in 0..candidates.len() {
                let candidate = candidates[index];
                candidates[kept] = candidate;
                kept += usize::from(candidate <= *floor);
            }
        }
        candidates.truncate(*room);
    }
}

/// How many candidates are kept for a niche.
pub type Room<'a> = &'a (dyn Fn(u8) -> usize + Sync);

/// Of finished games only the best matters, but a hint wants a few.
const FINISHED_KEPT: usize = 8;

fn is_finished(bucket: Bucket) -> bool {
    bucket.1 == Child::<()>::FINISHED
}

fn room_in(bucket: Bucket, room: Room<'_>) -> usize {
    if is_finished(bucket) { FINISHED_KEPT } else { room(bucket.1) }
}

/// The best candidates of each bucket still to come.
#[derive(Default)]
pub struct Shortlists {
    /// In order of their buckets.
    lists: Vec<Shortlist>,
    /// The list that was last offered a candidate.
    latest: usize,
    /// Whether a candidate that might have led somewhere was left out.
    pub dropped: bool,
}

impl Shortlists {
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn next_layer(&self) -> Option<u32> {
        self.lists.first().map(|list| list.bucket.0)
    }

    /// The last layer in which a child of the latest generation waits.
    pub fn last_layer_of(&self, generation: usize) -> Option<u32> {
        let has_one = |list: &&Shortlist| {
            list.candidates.last().is_some_and(|last| last.generation() == generation)
        };
        self.lists.iter().rev().find(has_one).map(|list| list.bucket.0)
    }

    pub fn set_room(&mut self, room: Room<'_>) {
        self.lists.iter_mut().for_each(|list| list.room = room_in(list.bucket, room));
    }

    #[inline(always)]
    pub fn offer(&mut self, bucket: Bucket, candidate: Candidate, room: Room<'_>) {
        if self.lists.get(self.latest).is_none_or(|list| list.bucket != bucket) {
            self.latest = self.find(bucket, room);
        }
        let list = &mut self.lists[self.latest];
        if candidate < list.floor {
            list.candidates.push(candidate);
            if list.candidates.len() >= 2 * list.room {
                list.trim();
            }
        }
    }

    /// The place of a bucket's list, which is begun if need be.
    fn find(&mut self, bucket: Bucket, room: Room<'_>) -> usize {
        self.lists.binary_search_by_key(&bucket, |list| list.bucket).unwrap_or_else(|place| {
            let (candidates, room) = (Vec::new(), room_in(bucket, room));
            self.lists
                .insert(place, Shortlist { bucket, candidates, floor: Candidate::WORST, room });
            place
        })
    }

    /// Empty lists with the floors of these, for another thread to fill.
    pub fn fork(&self) -> Self {
        let empty = |list: &Shortlist| Shortlist { candidates: Vec::new(), ..*list };
        Self { lists: self.lists.iter().map(empty).collect(), ..Self::default() }
    }

    /// Takes in what was offered to a [`fork`](Self::fork).
    pub fn join(&mut self, fork: Self, room: Room<'_>) {
        for other in fork.lists {
            let Some(first) = other.candidates.first() else { continue };
            let place = self.find(other.bucket, room);
            let Shortlist { candidates, floor, .. } = &mut self.lists[place];
            let earlier = candidates.partition_point(|one| one.origin() < first.origin());
            candidates.extend_from_slice(&other.candidates);
            candidates[earlier..].sort_by_key(|one| one.origin());
            *floor = other.floor.min(*floor);
        }
    }

    /// Leaves just the best of each list. Until then, which others it holds depends on the threads.
    pub fn trim(&mut self, workers: &Workers) {
        const WORTH_SHARING: usize = 256;
        let long = self.lists.iter().filter(|list| list.candidates.len() > WORTH_SHARING).count();
        workers.share(long, self.lists.iter_mut(), &Shortlist::trim);
    }

    /// Takes out the candidates of each niche of the next layer.
    pub fn take(&mut self, layer: u32, room: Room<'_>) -> Vec<(u8, Vec<Candidate>)> {
        let count = self.lists.partition_point(|list| list.bucket.0 == layer);
        let take = |mut list: Shortlist| {
            list.room = room_in(list.bucket, room);
            list.trim();
            self.dropped |= list.floor != Candidate::WORST && !is_finished(list.bucket);
            (list.bucket.1, list.candidates)
        };
        self.lists.drain(..count).map(take).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_best_are_kept_in_the_order_of_listing_however_the_work_is_shared(
            children in prop::collection::vec((-4..4i64, 0..3usize), 1..60),
            room in 1..12usize,
        ) {
            let candidate = |parent: usize| Candidate::new(children[parent].0, 0, parent, 0);
            let mut lists = Shortlists::default();
            for first in (0..children.len()).step_by(25) {
                let mut forks = [lists.fork(), lists.fork()];
                for (parent, &(_, thread)) in children.iter().enumerate().skip(first).take(25) {
                    let own = forks.get_mut(thread).unwrap_or(&mut lists);
                    own.offer((1, 0), candidate(parent), &|_| room);
                }
                forks.into_iter().for_each(|fork| lists.join(fork, &|_| room));
            }
            lists.trim(&Workers::new(1));
            let kept: Vec<_> = lists.take(1, &|_| room)[0].1.iter().map(|one| one.parent()).collect();

            let mut best: Vec<_> = (0..children.len()).collect();
            best.sort_by_key(|&parent| candidate(parent));
            best.truncate(room);
            best.sort_unstable();
            prop_assert_eq!((kept, lists.dropped), (best, children.len() > room));
        }
    }
}
