//! Keeping the beam varied. Left alone, it fills up with orderings of the same few moves.

use crate::{rank::index, workers::Workers};
use std::sync::LazyLock;

pub const MOST_MARKS: usize = 16;

/// A hash of each part of a position that its advice names. It is 0 where there is no such part.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Marks([u16; MOST_MARKS]);

impl Marks {
    #[inline(always)]
    pub fn new(marks: &[u32; MOST_MARKS]) -> Self {
        let mut hashes = [0; MOST_MARKS];
        for slot in 0..MOST_MARKS {
            let hash = (marks[slot].wrapping_mul(0x9e37_79b1) >> 16) as u16;
            hashes[slot] = hash.max(u16::from(marks[slot] != 0));
        }
        Self(hashes)
    }
}

/// Logarithms are in this many parts of 1.
const UNIT: u64 = 1024;

/// `ln(n)`, and 0 for 0, by `ln(n) - ln(n - 1) = 2 atanh(1 / (2n - 1))`: the same on every machine.
static LN: LazyLock<Box<[u16; 1 << 16]>> = LazyLock::new(|| {
    let (mut table, mut ln) = (vec![0; 1 << 16], 0.0);
    for (n, entry) in table.iter_mut().enumerate().skip(2) {
        let x = 1.0 / (2 * n - 1) as f64;
        ln += 2.0 * x * (1.0 + x * x * (1.0 / 3.0 + x * x * (1.0 / 5.0 + x * x / 7.0)));
        *entry = (ln * UNIT as f64 + 0.5) as u16;
    }
    table.try_into().expect("the lengths are equal")
});

/// What each of `ranks`, which are in order, is charged: `crowding * ln(1 + n)` for each of its marks
/// that `n` earlier ones have in the same slot. `width` of them will stay.
pub fn charges(
    ranks: &[u128],
    marks: &[Marks],
    width: usize,
    crowding: i64,
    workers: &Workers,
) -> impl Iterator<Item = u64> {
    // Marks are counted in a table by their hash. One that collides is only charged a little more.
    // Children have most of theirs from their parents, so the table need not grow with the breadth.
    let bits = (2 * ranks.len().min(2 * width)).clamp(128, 1 << 16).next_power_of_two().ilog2();
    let grain = if ranks.len() < 512 { 2 } else { 1 };
    let mut halves = workers.map(2, grain, &|half| logarithms(ranks, marks, half, bits));
    let [low, high] = [(); 2].map(|()| halves.next().unwrap_or_default());
    let charge = move |(low, high)| u64::from(low + high).saturating_mul(crowding.unsigned_abs());
    low.into_iter().zip(high).map(move |sums: (u32, u32)| charge(sums) / UNIT)
}

/// For each of `ranks`, the sum of the logarithms of the counts in the even slots, or in the odd ones.
fn logarithms(ranks: &[u128], marks: &[Marks], half: usize, bits: u32) -> Vec<u32> {
    const SLOTS: usize = MOST_MARKS / 2;
    const BLOCK: usize = 256;
    let (ln, mut counts) = (&**LN, vec![0u16; SLOTS << bits]);
    let (mut sums, mut block) = (vec![0; ranks.len()], [Marks::default(); BLOCK]);
    for (ranks, sums) in ranks.chunks(BLOCK).zip(sums.chunks_mut(BLOCK)) {
        // Gathered first, so that the reads from all over the memory overlap.
        let mut used = [0; MOST_MARKS];
        for (gathered, &rank) in block.iter_mut().zip(ranks) {
            *gathered = marks[index(rank)];
            used = std::array::from_fn(|slot| used[slot] | gathered.0[slot]);
        }
        for (slot, counts) in (half..MOST_MARKS).step_by(2).zip(counts.chunks_mut(1 << bits)) {
            if used[slot] == 0 {
                continue;
            }
            for (sum, marks) in sums.iter_mut().zip(&block) {
                let mark = marks.0[slot];
                let count = &mut counts[usize::from(mark) & (counts.len() - 1)];
                let seen = count.saturating_add(1) & u16::from(mark != 0).wrapping_neg();
                *count = seen;
                *sum += u32::from(ln[usize::from(seen)]);
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rank::rank;

    #[test]
    fn the_logarithm_is_close_to_the_real_one() {
        for n in [1, 2, 3, 100, 1023, 5000, u16::MAX] {
            let ln = f64::from(LN[usize::from(n)]) / UNIT as f64;
            assert!((ln - f64::from(n).ln()).abs() < 0.01, "{n}");
        }
    }

    #[test]
    fn a_mark_costs_more_the_more_better_positions_have_it_in_that_slot() {
        let lists: [&[u32]; 6] = [&[1, 2], &[1, 3], &[1, 2], &[2, 1], &[0], &[0]];
        let marks = lists.map(|list| {
            Marks::new(&std::array::from_fn(|slot| list.get(slot).map_or(0, |&mark| mark)))
        });
        let ranks = [0, 1, 2, 3, 4, 5].map(|row| rank(0, row));
        let charges: Vec<_> = charges(&ranks, &marks, 4, 100, &Workers::new(1)).collect();
        assert_eq!(charges, [0, 69, 179, 0, 0, 0]);
    }
}
