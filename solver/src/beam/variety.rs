//! Keeping the beam varied. Left alone, it fills up with orderings of the same few moves.

use crate::workers::Workers;

pub const MOST_MARKS: usize = 16;

/// The parts of a position, as its advice names them.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    count: u8,
    marks: [u32; MOST_MARKS],
}

impl Marks {
    #[inline(always)]
    pub fn push(&mut self, mark: u32) {
        if let Some(slot) = self.marks.get_mut(usize::from(self.count)) {
            *slot = mark;
            self.count += 1;
        }
    }
}

/// Logarithms are in this many parts of 1.
const UNIT: i64 = 1024;

/// `ln(n)` for small `n`, by `ln(n) - ln(n - 1) = 2 atanh(1 / (2n - 1))`: the same on every machine.
static LN: [u16; 1024] = {
    let (mut table, mut n, mut ln) = ([0; 1024], 2, 0.0);
    while n < table.len() {
        let x = 1.0 / (2 * n - 1) as f64;
        ln += 2.0 * x * (1.0 + x * x * (1.0 / 3.0 + x * x * (1.0 / 5.0 + x * x / 7.0)));
        table[n] = (ln * UNIT as f64 + 0.5) as u16;
        n += 1;
    }
    table
};

#[inline(always)]
fn ln(n: u32) -> u16 {
    let halvings = n.ilog2().saturating_sub(9);
    LN[(n >> halvings) as usize] + LN[2] * halvings as u16
}

/// For positions in order of rating, what each is charged: `crowding * ln(1 + n)` for each of its
/// marks that `n` earlier ones have in the same slot. `width` of them will stay.
pub fn charges(marks: &[Marks], width: usize, crowding: i64, workers: &Workers) -> Vec<i64> {
    // Marks are counted in a table by their hash. One that collides is only charged a little more.
    // Children have most of theirs from their parents, so the table need not grow with the breadth.
    let bits = (2 * marks.len().min(2 * width).max(64)).next_power_of_two().ilog2();
    const SLOTS_A_TASK: usize = 4;
    let grain = if marks.len() < 256 { MOST_MARKS } else { 1 };
    let parts: Vec<Vec<u32>> = workers
        .map(MOST_MARKS / SLOTS_A_TASK, grain, &|task| {
            let mut counts = vec![0u32; SLOTS_A_TASK << bits];
            let charge = |marks: &Marks| {
                let slots = marks.marks[..usize::from(marks.count)]
                    .iter()
                    .skip(task * SLOTS_A_TASK)
                    .take(SLOTS_A_TASK);
                slots.enumerate().fold(0, |sum, (slot, mark)| {
                    let count = &mut counts
                        [slot << bits | (mark.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize];
                    *count += 1;
                    sum + u32::from(ln(*count))
                })
            };
            marks.iter().map(charge).collect()
        })
        .collect();
    let total = |index: usize| parts.iter().map(|part| i64::from(part[index])).sum::<i64>();
    (0..marks.len()).map(|index| total(index).saturating_mul(crowding) / UNIT).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_close_to_the_real_one() {
        for n in [1, 2, 3, 100, 1023, 1024, 5000, 1 << 26] {
            assert!((f64::from(ln(n)) / UNIT as f64 - f64::from(n).ln()).abs() < 0.01, "{n}");
        }
    }

    #[test]
    fn a_mark_costs_more_the_more_better_positions_have_it_in_that_slot() {
        let marks = [[1, 2], [1, 3], [1, 2], [2, 1]].map(|list| {
            let mut marks = Marks::default();
            list.into_iter().for_each(|mark| marks.push(mark));
            marks
        });
        assert_eq!(charges(&marks, 4, 100, &Workers::new(1)), [0, 69, 179, 0]);
    }
}
