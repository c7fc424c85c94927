//! Choosing among the children of one niche, by the few numbers that were noted of each.
//!
//! Nothing here knows the game, so it is compiled once.

use super::variety::{self, Marks};
use crate::{
    rank::{charged, index, rank},
    workers::Workers,
};
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    GoesOn,
    Finished,
    AtHorizon,
    /// Its input was not accepted, or another has its key and at least its score.
    Redundant,
    /// The budget ran out before it was built.
    Skipped,
}

/// What is noted of a child.
pub struct Row {
    pub fate: Fate,
    pub key: u64,
    pub score: i64,
    pub rating: i64,
}

impl Row {
    pub const REFUSED: Self = Self { fate: Fate::Redundant, key: 0, score: 0, rating: i64::MIN };
}

/// Some rows of a [`Sieve`], for one thread to fill.
pub struct Rows<'a> {
    first: usize,
    fates: &'a mut [Fate],
    keys: &'a mut [(u64, i64)],
    ranks: &'a mut [u128],
    /// Empty if the advice names no marks.
    marks: &'a mut [Marks],
}

impl Rows<'_> {
    /// `row` is given the offset of each.
    #[inline(always)]
    pub fn fill(&mut self, mut row: impl FnMut(usize, &mut Marks) -> Row) {
        let mut unused = Marks::default();
        for offset in 0..self.fates.len() {
            let Row { fate, key, score, rating } =
                row(offset, self.marks.get_mut(offset).unwrap_or(&mut unused));
            (self.fates[offset], self.keys[offset]) = (fate, (key, score));
            self.ranks[offset] = rank(rating, (self.first + offset) as u64);
        }
    }
}

/// The children that do not go on.
pub struct Sieved {
    /// The rank of each that ends its line, best first, and its score if the game is over.
    pub ended: Vec<(u128, Option<i64>)>,
    pub skipped: bool,
}

/// A row for each child, in columns. The first `count` of each are in use.
#[derive(Default)]
pub struct Sieve {
    count: usize,
    fates: Vec<Fate>,
    /// With the score.
    keys: Vec<(u64, i64)>,
    /// Once sorted out, those of the distinct children that go on come first, in order.
    ranks: Vec<u128>,
    marks: Vec<Marks>,
    /// A hash table of rows, by key.
    places: Vec<u32>,
}

/// At most this much is needed for each child, the charges for crowding included.
pub const fn bytes_a_row(marked: bool) -> u64 {
    1 + 16 + 16 + 16 + if marked { size_of::<Marks>() as u64 + 32 } else { 0 }
}

fn at_least<T: Clone>(column: &mut Vec<T>, count: usize, value: T) -> &mut [T] {
    if column.len() < count {
        *column = Vec::new();
        *column = vec![value; count + count / 8];
    }
    &mut column[..count]
}

impl Sieve {
    /// Has `work` fill `count` rows, at least `grain` at a time. It is given the number of the first.
    pub fn fill(
        &mut self,
        count: usize,
        marked: bool,
        grain: usize,
        workers: &Workers,
        work: &(dyn Fn(usize, &mut Rows<'_>) + Sync),
    ) {
        self.count = count;
        self.fates.clear();
        self.fates.resize(count, Fate::Skipped);
        let grain = grain * (count / (32 * grain)).clamp(1, 16);
        let mut keys = at_least(&mut self.keys, count, (0, 0)).chunks_mut(grain);
        let mut ranks = at_least(&mut self.ranks, count, 0).chunks_mut(grain);
        let marks = if marked { count } else { 0 };
        let mut marks = at_least(&mut self.marks, marks, Marks::default()).chunks_mut(grain);
        let parts = self.fates.chunks_mut(grain).zip((0..).step_by(grain)).map(|(fates, first)| {
            let (keys, ranks) = (keys.next().unwrap_or_default(), ranks.next().unwrap_or_default());
            Rows { first, fates, keys, ranks, marks: marks.next().unwrap_or_default() }
        });
        workers.share(count / grain, parts, &|mut rows| {
            work(rows.first, &mut rows);
            if rows.fates[0] == Fate::Skipped {
                rows.ranks.fill(rank(i64::MIN, rows.first as u64));
            }
        });
    }

    /// Puts the rows in order, and takes out all but the distinct ones that go on.
    pub fn sort_out(&mut self, workers: &Workers) -> Sieved {
        const SHARED: usize = 512;
        let Self { count, fates, keys, ranks, places, .. } = self;
        let mut sort = || workers.sort(&mut ranks[..*count]);
        let mut merge = || merge(fates, keys, places);
        if *count < SHARED {
            sort();
            merge();
        } else {
            workers.join(&mut sort, &mut merge);
        }

        let (mut sieved, mut kept) = (Sieved { ended: Vec::new(), skipped: false }, 0);
        for place in 0..*count {
            let rank = ranks[place];
            let fate = fates[index(rank)];
            ranks[kept] = rank;
            kept += usize::from(fate == Fate::GoesOn);
            sieved.skipped |= fate == Fate::Skipped;
            if matches!(fate, Fate::Finished | Fate::AtHorizon) {
                sieved.ended.push((rank, (fate == Fate::Finished).then(|| keys[index(rank)].1)));
            }
        }
        *count = kept;
        sieved
    }

    /// The ranks of the distinct children that go on, once they are sorted out.
    pub fn distinct(&self) -> &[u128] {
        &self.ranks[..self.count]
    }

    /// The ranks of the best `width` of those, best first, once those that crowd are charged.
    pub fn best(&self, width: usize, crowding: i64, workers: &Workers) -> Vec<u128> {
        let ranks = self.distinct();
        if crowding == 0 || ranks.len() <= width {
            return ranks[..width.min(ranks.len())].to_vec();
        }
        let charges = variety::charges(ranks, &self.marks, width, crowding, workers);
        let (mut best, mut floor) = (Vec::with_capacity(2 * width), u128::MAX);
        for ((&rank, charge), place) in ranks.iter().zip(charges).zip(0..) {
            let rank = charged(rank, charge, place);
            if rank < floor {
                best.push(rank);
                if best.len() == 2 * width {
                    floor = *best.select_nth_unstable(width - 1).1;
                    best.truncate(width);
                }
            }
        }
        workers.sort(&mut best);
        best.into_iter().take(width).map(|charged| ranks[index(charged)]).collect()
    }
}

/// Of the rows with one key, the first with the highest score goes on.
fn merge(fates: &mut [Fate], keys: &[(u64, i64)], places: &mut Vec<u32>) {
    const FREE: u32 = u32::MAX;
    let size = (2 * fates.len()).next_power_of_two();
    let places = at_least(places, size, FREE);
    places.fill(FREE);
    for (row, &(key, score)) in keys[..fates.len()].iter().enumerate() {
        if fates[row] != Fate::GoesOn {
            continue;
        }
        let mut place = key as usize & (size - 1);
        while places[place] != FREE && keys[places[place] as usize].0 != key {
            place = (place + 1) & (size - 1);
        }
        match places[place] {
            FREE => places[place] = row as u32,
            twin if keys[twin as usize].1 >= score => fates[row] = Fate::Redundant,
            twin => (fates[twin as usize], places[place]) = (Fate::Redundant, row as u32),
        }
    }
}

/// Sieves are used again, since fresh memory costs more to touch than to fill.
#[derive(Default)]
pub struct Sieves(Mutex<Vec<Sieve>>);

impl Sieves {
    pub fn take(&self) -> Sieve {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub fn give_back(&self, sieve: Sieve) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(sieve);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_twins_the_higher_score_goes_on_and_ended_lines_are_set_apart() {
        use Fate::*;
        // Fate, key, score, rating.
        let rows = [
            (GoesOn, 7, 1, 90),
            (GoesOn, 23, 0, 50),
            (Finished, 7, 30, 30),
            (GoesOn, 7, 2, 10),
            (GoesOn, 7, 2, 10),
            (AtHorizon, 7, 0, 40),
        ];
        let (mut sieve, workers) = (Sieve::default(), Workers::new(1));
        sieve.fill(rows.len(), false, 4, &workers, &|first, part| {
            part.fill(|offset, _| {
                let (fate, key, score, rating) = rows[first + offset];
                Row { fate, key, score, rating }
            })
        });
        let Sieved { ended, skipped } = sieve.sort_out(&workers);
        assert_eq!((ended, skipped), (vec![(rank(40, 5), None), (rank(30, 2), Some(30))], false));
        assert_eq!(sieve.best(9, 0, &workers), [rank(50, 1), rank(10, 3)]);
    }
}
