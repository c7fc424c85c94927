//! What a button use would make of a board: as it stands, and at best.

use crate::{
    halibut::{
        board::{Board, Planes, union},
        input::Use,
        patches::{Patches, in_patches},
    },
    shared::grid8,
};

/// The kinds that a use merges, as it would leave them, each with the wild. On a board without
/// patches, no other panel can be in a patch after the use.
#[derive(Clone, Copy)]
pub struct Merged(Planes);

impl Merged {
    #[inline(always)]
    pub fn of(board: &Board, Use { layer, from, to }: Use) -> Self {
        let (wild, planes) = (board.wild(), board.layer(layer));
        let merged = planes[usize::from(from % 4)] | planes[usize::from(to % 4)];
        let mut kinds = *board.layer(layer.other());
        for kind in &mut kinds {
            *kind = *kind & merged | wild;
        }
        Self(kinds)
    }

    #[inline(always)]
    pub fn cells(&self) -> u64 {
        union(&self.0)
    }

    /// The pairs of like cells that are side by side.
    #[inline(always)]
    pub fn seams(&self) -> u32 {
        links(&self.0, 1).count_ones() + links(&self.0, 8).count_ones()
    }

    /// Only the cells that are in patches.
    #[inline(always)]
    pub fn patched(mut self) -> Self {
        for kind in &mut self.0 {
            *kind = in_patches(*kind);
        }
        self
    }

    /// What the use scores. All cells must be [`patched`](Self::patched).
    #[inline(always)]
    pub fn value(&self) -> u32 {
        let mut all = Patches::default();
        for mut left in self.0 {
            // Fewer than 8 cells cannot be two patches.
            while left.count_ones() >= 8 {
                let patch = grid8::flood(left & left.wrapping_neg(), left);
                all.add(patch);
                left ^= patch;
            }
            if left != 0 {
                all.add(left);
            }
        }
        all.value()
    }
}

/// The cells that share a plane with the cell `step` bits on.
#[inline(always)]
fn links(planes: &Planes, step: u32) -> u64 {
    planes.iter().fold(0, |all, plane| all | plane & plane >> step)
}

/// The middle cell of each group of three like panels, which is one panel short of a patch.
#[inline(always)]
pub fn triples(board: &Board) -> u64 {
    let across = links(&board.colours, 1) & links(&board.shapes, 1);
    let down = links(&board.colours, 8) & links(&board.shapes, 8);
    across & across << 1 | down & down << 8 | (across | across << 1) & (down | down << 8)
}

/// What a use scores at best from this many `cells`, if no patch can have more than `largest`.
///
/// The best is one large patch for the points, and `k` patches of 4 for the factor:
/// `(40 * (cells - 4k - 8) + 8k) * 2k`. `k` is where that peaks, unless the large patch leaves more
/// cells over. It is not rounded, so that every panel counts.
#[inline(always)]
pub fn ideal(cells: f32, largest: f32) -> f32 {
    let all_in_one = 40.0 * (cells - 8.0).max(6.0);
    let k = (all_in_one * (1.0 / 304.0)).max((cells - largest) * 0.25);
    (all_in_one - 152.0 * k).max(100.0) * 2.0 * k
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::halibut::{
        Halibut,
        patches::{factor, points},
    };
    use playproof_engine::{Game, Stream};

    #[test]
    fn a_merge_is_worth_what_the_use_scores() {
        let mut stream = Stream::imagined(b"merge");
        let mut scoring = 0;
        for (_, game) in Halibut::MODES {
            for number in 0..50 {
                let mut board = game.deal(&mut stream.dice(number)).board;
                // A wild on d4.
                board.shapes.iter_mut().for_each(|plane| *plane |= (number % 2) << 27);
                for change in Use::all().filter(|_| board.patched() == 0) {
                    let value = board.changed(change).patches().value();
                    assert_eq!(Merged::of(&board, change).patched().value(), value);
                    scoring += usize::from(value > 0);
                }
            }
        }
        assert!(scoring > 500);
    }

    #[test]
    fn the_ideal_is_one_large_patch_and_the_rest_in_fours() {
        assert_eq!(ideal(40.0, 20.0), ((points(20) + 5 * points(4)) * factor(6)) as f32);
    }
}
