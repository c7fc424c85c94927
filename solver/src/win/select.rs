//! Which positions of a layer go on: the best by each of several measures, in turn.

use super::clues::{self, Clues};
use crate::{
    key::{Folded, mix},
    rank::{best_first, index, rank},
};
use std::{collections::HashSet, hash::BuildHasherDefault};

/// A clue is followed only by a beam that has about this many places for it.
const PLACES_A_CLUE: usize = 3;

/// What is known of a position.
pub struct Rated {
    pub clues: Clues,
    pub rating: i64,
    pub progress: i64,
    /// A hash of the whole position.
    pub hash: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Progress,
    Rating,
    /// A clue, and 1 if more is better, or else -1.
    Clue(usize, i64),
}

/// Chooses for the layers of one pass.
pub struct Selector {
    /// Breaks ties, and orders the clues.
    salt: u64,
    /// The layouts that went on from earlier layers. To come back to one is seldom of use.
    seen: HashSet<u64, BuildHasherDefault<Folded>>,
}

impl Selector {
    pub fn new(salt: u64) -> Self {
        Self { salt, seen: HashSet::default() }
    }

    /// The indices of `width` of the positions, of which there are more, the likeliest first.
    pub fn select(&mut self, layer: &[Rated], width: usize) -> Vec<usize> {
        // A pass that comes to no end must not fill the memory.
        if self.seen.len() > 64 * width.max(1024) {
            self.seen.clear();
        }
        let varying = clues::varying(layer.iter().map(|rated| &rated.clues));
        let layouts: Vec<u64> = layer.iter().map(|rated| rated.clues.layout(&varying)).collect();
        let mut here =
            HashSet::with_capacity_and_hasher(layer.len(), BuildHasherDefault::<Folded>::default());
        let (fresh, stale): (Vec<usize>, Vec<usize>) = (0..layer.len())
            .partition(|&at| !self.seen.contains(&layouts[at]) && here.insert(layouts[at]));

        let shares = self.shares(layer, &varying, width);
        let mut choice =
            Choice { taken: vec![false; layer.len()], order: Vec::with_capacity(width) };
        for candidates in [fresh, stale] {
            let wanted = (width - choice.order.len()).min(candidates.len());
            self.take(layer, &candidates, wanted, &shares, &mut choice);
        }
        self.seen.extend(choice.order.iter().map(|&at| layouts[at]));
        choice.order
    }

    /// The measures that tell these positions apart, each with its share of the places. The game's own
    /// progress gets half, the rating a third of the rest, and the clues share what is left.
    fn shares(&self, layer: &[Rated], varying: &[usize], width: usize) -> Vec<(Measure, usize)> {
        let clues = varying.iter().flat_map(|&clue| [(clue, -1), (clue, 1)]).collect();
        let mut clues = best_first(clues, |&(clue, sign): &(usize, i64)| {
            mix(self.salt, (2 * clue + usize::from(sign > 0)) as u64).cast_signed() ^ i64::MAX
        });
        clues.truncate(width.div_ceil(2 * PLACES_A_CLUE));

        let varies = |of: fn(&Rated) -> i64| layer.iter().any(|rated| of(rated) != of(&layer[0]));
        let count = clues.len().max(1);
        let mut shares = Vec::new();
        if varies(|rated| rated.progress) {
            shares.push((Measure::Progress, 3 * count));
        }
        if varies(|rated| rated.rating) || clues.is_empty() {
            shares.push((Measure::Rating, count));
        }
        shares.extend(clues.into_iter().map(|(clue, sign)| (Measure::Clue(clue, sign), 2)));
        shares
    }

    /// Each measure in turn takes its share of the best that are left.
    fn take(
        &self,
        layer: &[Rated],
        candidates: &[usize],
        wanted: usize,
        shares: &[(Measure, usize)],
        choice: &mut Choice,
    ) {
        let (end, mut shares_left) =
            (choice.order.len() + wanted, shares.iter().map(|it| it.1).sum::<usize>());
        let mut ranks = Vec::with_capacity(candidates.len());
        for &(measure, share) in shares {
            let count = ((end - choice.order.len()) * share).div_ceil(shares_left);
            shares_left -= share;
            if count == 0 {
                return;
            }
            ranks.clear();
            ranks.extend(candidates.iter().filter(|&&at| !choice.taken[at]).map(|&at| {
                let rated = &layer[at];
                let value = match measure {
                    Measure::Progress => rated.progress,
                    Measure::Rating => rated.rating,
                    Measure::Clue(clue, sign) => sign * i64::from(rated.clues.values[clue]),
                };
                rank(value, mix(self.salt, rated.hash) << 32 | at as u64)
            }));
            ranks.select_nth_unstable(count - 1);
            ranks[..count].sort_unstable();
            for &rank in &ranks[..count] {
                let at = index(rank) as u32 as usize;
                choice.taken[at] = true;
                choice.order.push(at);
            }
        }
    }
}

struct Choice {
    taken: Vec<bool>,
    order: Vec<usize>,
}
