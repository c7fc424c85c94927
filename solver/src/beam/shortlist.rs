//! The rated children that wait for their layer. A child is sixteen bytes until it is built.

use crate::rank::rank;
use playproof_engine::Child;
use std::collections::BTreeMap;

/// A layer and a niche.
pub type Bucket = (u32, u8);

/// A child that is not yet built. Its order is by rating, then parent, then input.
#[derive(Clone, Copy)]
pub struct Candidate(pub u128);

impl Candidate {
    /// A generation holds no more positions than this.
    pub const MOST_PARENTS: usize = 1 << 26;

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
}

#[derive(Default)]
struct Shortlist {
    ranks: Vec<u128>,
    /// The last of the best, once some were dropped.
    floor: Option<u128>,
}

impl Shortlist {
    fn trim(&mut self, keep: usize) {
        if self.ranks.len() > keep {
            self.floor = Some(*self.ranks.select_nth_unstable(keep - 1).1);
            self.ranks.truncate(keep);
        }
    }
}

/// The best candidates of each bucket still to come.
#[derive(Default)]
pub struct Shortlists {
    lists: BTreeMap<Bucket, Shortlist>,
    /// Whether a candidate that might have led somewhere was left out.
    pub dropped: bool,
}

/// What a candidate must beat to be worth handing in, for each bucket that is full.
pub struct Floors(Vec<(Bucket, u128)>);

impl Floors {
    #[inline(always)]
    pub fn admit(&self, bucket: Bucket, candidate: Candidate) -> bool {
        let index = self.0.partition_point(|floor| floor.0 < bucket);
        self.0.get(index).is_none_or(|&(full, floor)| full != bucket || candidate.0 < floor)
    }
}

/// Of finished games only the best matters, but a hint wants a few.
const FINISHED_KEPT: usize = 8;

fn is_finished(bucket: Bucket) -> bool {
    bucket.1 == Child::<()>::FINISHED
}

impl Shortlists {
    pub fn len(&self) -> usize {
        self.lists.len()
    }

    pub fn next_layer(&self) -> Option<u32> {
        self.lists.first_key_value().map(|(bucket, _)| bucket.0)
    }

    pub fn floors(&self) -> Floors {
        Floors(
            self.lists.iter().filter_map(|(&bucket, list)| Some((bucket, list.floor?))).collect(),
        )
    }

    /// Takes in candidates, and holds on to at least the best `keep` of each bucket.
    pub fn absorb(&mut self, candidates: &[(Bucket, Candidate)], keep: usize) {
        for run in candidates.chunk_by(|one, other| one.0 == other.0) {
            let bucket = run[0].0;
            let keep = if is_finished(bucket) { FINISHED_KEPT } else { keep };
            let list = self.lists.entry(bucket).or_default();
            for (_, candidate) in run {
                if list.floor.is_none_or(|floor| candidate.0 < floor) {
                    list.ranks.push(candidate.0);
                    if list.ranks.len() >= 2 * keep {
                        list.trim(keep);
                    }
                }
            }
        }
    }

    /// Takes out the best `keep` of the next niche of a layer, in no order.
    pub fn take(&mut self, layer: u32, keep: usize) -> Option<Vec<u128>> {
        let (bucket, mut list) =
            self.lists.first_entry().filter(|entry| entry.key().0 == layer)?.remove_entry();
        list.trim(keep);
        self.dropped |= list.floor.is_some() && !is_finished(bucket);
        Some(list.ranks)
    }
}
