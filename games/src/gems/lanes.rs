//! Several swaps of one board resolved side by side, for a search that sees the draws.
//!
//! One cascade is mostly branches that cannot be foreseen. Here each step is a loop over lanes with
//! no branch in it, which becomes vector instructions. There are no special gems.

use super::board::Board;
use crate::shared::{
    bits::VECTOR_WORDS,
    grid8::{self, Way},
    swap::Swap,
};
use playproof_engine::Chance;

pub const LANES: usize = VECTOR_WORDS;

type Words = [u64; LANES];

/// The first 64 gems that a generator brings: a plane for each bit of their colours.
#[derive(Clone, Copy)]
pub struct Refills([u64; 3]);

impl Refills {
    pub fn new(mut chance: impl Chance) -> Self {
        let mut board = Board::empty(u64::MAX);
        board.refill(u64::MAX, &mut chance);
        let [a, b, c, ..] = board.planes;
        Self([a, b, c])
    }
}

/// A board in each lane.
pub struct Lanes {
    planes: [Words; 3],
    pub points: Words,
    /// The bit of the refills that is next, or 0 once they are used up.
    next: Words,
}

impl Lanes {
    /// The boards after these valid swaps and all their steps.
    #[inline(always)]
    pub fn after(board: Board, swaps: &[Swap; LANES], refills: &Refills) -> Self {
        let mut lanes = Self { planes: [[0; LANES]; 3], points: [0; LANES], next: [1; LANES] };
        for (lane, &swap) in swaps.iter().enumerate() {
            let [a, b, c, ..] = board.swapped::<false>(swap).planes;
            lanes.set(lane, [a, b, c]);
        }
        let mut doubling = 0;
        while let Some(mut holes) = lanes.clear(doubling) {
            while lanes.fall(&mut holes) {}
            while lanes.refill(&mut holes, refills) {}
            doubling = 1;
        }
        lanes
    }

    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board {
        let [a, b, c] = self.get(lane);
        Board { planes: [a, b, c, 0, 0] }
    }

    /// False if a lane needed more gems than there are refills. Its board and points then mean nothing.
    #[inline(always)]
    pub fn is_exact(&self, lane: usize) -> bool {
        self.next[lane] != 0
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> [u64; 3] {
        [self.planes[0][lane], self.planes[1][lane], self.planes[2][lane]]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, [a, b, c]: [u64; 3]) {
        (self.planes[0][lane], self.planes[1][lane], self.planes[2][lane]) = (a, b, c);
    }

    /// Scores and clears the runs, and gives their cells if any lane had one.
    #[inline(always)]
    fn clear(&mut self, doubling: u32) -> Option<Words> {
        let (mut holes, mut any) = ([0; LANES], 0);
        for (lane, holes) in holes.iter_mut().enumerate() {
            let (runs, [a, b, c]) = (self.board(lane).runs(), self.get(lane));
            *holes = runs.cells() & all(self.next[lane]);
            self.points[lane] += u64::from(runs.points()) << doubling;
            self.set(lane, [a & !*holes, b & !*holes, c & !*holes]);
            any |= *holes;
        }
        (any != 0).then_some(holes)
    }

    /// Lets gems fall by one cell, and tells whether any did.
    #[inline(always)]
    fn fall(&mut self, holes: &mut Words) -> bool {
        let mut any = 0;
        for (lane, holes) in holes.iter_mut().enumerate() {
            let (moving, mut planes) = (grid8::movers(*holes, Way::Down), self.get(lane));
            *holes = grid8::nudge(&mut planes, *holes, moving, Way::Down);
            self.set(lane, planes);
            any |= grid8::movers(*holes, Way::Down);
        }
        any != 0
    }

    /// Fills the first hole of each lane, and tells whether any is left.
    #[inline(always)]
    fn refill(&mut self, holes: &mut Words, Refills(refills): &Refills) -> bool {
        let mut any = 0;
        for (lane, holes) in holes.iter_mut().enumerate() {
            let (hole, next) = (*holes & holes.wrapping_neg(), self.next[lane]);
            for (plane, refills) in self.planes.iter_mut().zip(refills) {
                plane[lane] |= hole & all(refills & next);
            }
            self.next[lane] = next.wrapping_add(next & all(hole));
            *holes ^= hole;
            any |= *holes;
        }
        any != 0
    }
}

/// All ones, if there is one.
#[inline(always)]
fn all(bits: u64) -> u64 {
    u64::from(bits != 0).wrapping_neg()
}

#[cfg(test)]
mod tests {
    use super::{super::*, *};
    use playproof_engine::Stream;

    #[test]
    fn a_lane_has_what_the_rules_give_on_boards_of_any_size() {
        let (game, mut stream, mut longest) = (Gems::MODES[0].1, Stream::imagined(b"lanes"), 0);
        for number in 0..1000 {
            let (columns, rows) = [(8, 8), (8, 8), (3, 5), (7, 4)][number as usize % 4];
            let board = deal::deal(columns, rows, &mut stream.dice(2 * number));
            let (dice, (across, down)) = (stream.dice(2 * number + 1), board.valid_swaps());
            let mut swaps = Vec::new();
            Swap::each(across, down, |swap| swaps.push(swap));
            let swaps = std::array::from_fn(|lane| swaps[lane % swaps.len()]);
            let lanes = Lanes::after(board, &swaps, &Refills::new(dice.clone()));
            for (lane, swap) in swaps.into_iter().enumerate() {
                let expected = game.resolve(board, swap, &mut dice.clone(), &mut ()).unwrap();
                if lanes.is_exact(lane) {
                    assert_eq!((lanes.board(lane), lanes.points[lane] as u32), expected);
                    longest = longest.max(expected.1);
                }
            }
        }
        assert!(longest > 500);
    }

    #[test]
    fn a_cascade_that_outlasts_the_refills_ends_and_is_not_exact() {
        let board = Gems::MODES[0].1.read("GBY/RGG/BYR").unwrap().board;
        let lanes = Lanes::after(board, &["a1-a2".parse().unwrap(); LANES], &Refills([0; 3]));
        assert!(!lanes.is_exact(0));
    }
}
