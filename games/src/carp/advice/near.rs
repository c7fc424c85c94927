//! How near each place on the board is to being a copy of a pattern.

use super::lanes::{Lanes, alone};
use crate::{
    carp::{board::Board, pattern::Pattern},
    shared::bits::ones,
};

/// The corners of the copies, of those with at most one fault, and of those with at most two.
/// A fault is a top of the wrong colour, or two letters that begin with the same one.
pub type Near<const N: usize> = [Lanes<N>; 3];

/// Measures boards against a pattern. It serves for all that rolls can make of one board.
pub struct Gauge {
    pattern: Pattern,
    /// For each letter and colour, the corners at which no stuck cube rules that colour out.
    open: [[u64; 6]; 3],
}

/// The cells of each colour. Those off the board count as the first.
#[inline(always)]
pub fn by_colour<const N: usize>([low, middle, high]: [Lanes<N>; 3]) -> [Lanes<N>; 6] {
    let first_two = !(middle | high);
    [first_two & !low, first_two & low, middle & !low, middle & low, high & !low, high & low]
}

/// Counts a fault at every corner that is not `sound`.
#[inline(always)]
fn require<const N: usize>([none, one, two]: Near<N>, sound: Lanes<N>) -> Near<N> {
    [none & sound, none | one & sound, one | two & sound]
}

impl Gauge {
    #[inline(always)]
    pub fn new(pattern: Pattern, board: &Board) -> Self {
        let mut open = [[pattern.corners(); 6]; 3];
        if board.frozen() != 0 {
            let (colours, stuck) = (by_colour(alone(board.tops())), board.stuck());
            for (open, places) in open.iter_mut().zip(pattern.letters()) {
                for place in ones(places) {
                    for (open, colour) in open.iter_mut().zip(colours) {
                        *open &= (colour.0[0] | !stuck) >> place;
                    }
                }
            }
        }
        Self { pattern, open }
    }

    #[inline(always)]
    pub fn near<const N: usize>(&self, tops: [Lanes<N>; 3]) -> Near<N> {
        let colours = by_colour(tops);
        let mut whole = [Lanes::splat(!0); 3];
        let mut firsts = [tops; 3];
        for (letter, places) in self.pattern.letters().into_iter().enumerate() {
            if places == 0 {
                break;
            }
            let [none, one, two] = self.near_one_colour(letter, places, &colours);
            whole = [
                whole[0] & none,
                whole[0] & one | whole[1] & none,
                whole[0] & two | whole[1] & one | whole[2] & none,
            ];
            let first = places.trailing_zeros();
            let [a, b, c] = [tops[0] >> first, tops[1] >> first, tops[2] >> first];
            firsts[letter] = [a, b, c];
            for earlier in &firsts[..letter] {
                whole = require(whole, (a ^ earlier[0]) | (b ^ earlier[1]) | (c ^ earlier[2]));
            }
        }
        whole
    }

    /// How near the cells of one letter are to being all of the colour that suits them best.
    #[inline(always)]
    fn near_one_colour<const N: usize>(
        &self,
        letter: usize,
        places: u64,
        colours: &[Lanes<N>; 6],
    ) -> Near<N> {
        let mut best = [Lanes::splat(0); 3];
        // Three colours at a time, whose nine counters stay in registers.
        for half in [0, 3] {
            let open = |colour: usize| [Lanes::splat(self.open[letter][half + colour]); 3];
            let mut three = [open(0), open(1), open(2)];
            for place in ones(places) {
                for colour in 0..3 {
                    three[colour] = require(three[colour], colours[half + colour] >> place);
                }
            }
            for near in three {
                best = [best[0] | near[0], best[1] | near[1], best[2] | near[2]];
            }
        }
        best
    }

    /// The cells that belong to each set of corners.
    #[inline(always)]
    pub fn cells<const N: usize>(&self, near: Near<N>) -> Near<N> {
        let mut cells = [Lanes::splat(0); 3];
        for place in ones(self.pattern.places()) {
            for faults in 0..3 {
                cells[faults] = cells[faults] | near[faults] << place;
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carp::{advice::tests::positions, cube::TOP};

    /// `None` if stuck cubes of two colours lie under one letter.
    fn faults(board: &Board, pattern: Pattern, corner: u32) -> Option<usize> {
        let top = |index: u32| board.get(index).0[TOP];
        let (mut faults, mut firsts) = (0, Vec::new());
        for places in pattern.letters().into_iter().filter(|&places| places != 0) {
            let cells = places << corner;
            let wrong = |cells, colour| ones(cells).filter(|&index| top(index) != colour).count();
            let open = (0..6).filter(|&colour| wrong(cells & board.stuck(), colour) == 0);
            faults += open.map(|colour| wrong(cells, colour)).min()?;
            let first = top(cells.trailing_zeros());
            faults += firsts.iter().filter(|&&earlier| earlier == first).count();
            firsts.push(first);
        }
        Some(faults)
    }

    #[test]
    fn faults_agree_with_a_count_cell_by_cell() {
        for (_, state) in positions().into_iter().step_by(20) {
            for pattern in Pattern::all() {
                let near = Gauge::new(pattern, &state.board).near(alone(state.board.tops()));
                let mut expected = [0; 3];
                for corner in ones(pattern.corners()) {
                    let faults = faults(&state.board, pattern, corner).unwrap_or(3);
                    expected.iter_mut().skip(faults).for_each(|corners| *corners |= 1 << corner);
                }
                assert_eq!(near.map(|corners| corners.0[0]), expected);
                assert_eq!(expected[0], pattern.copies(state.board.tops()));
            }
        }
    }
}
