//! Which swaps are accepted, time aside.

use super::{
    State,
    board::Board,
    groups::{COLOUR_SET, NUMBER_SET, Pairs, joining_swaps},
    piece::Piece,
    powers,
    sets::Sets,
};
use crate::shared::swap::Swap;

impl State {
    #[inline(always)]
    pub(super) fn accepted_swaps(&self) -> Pairs {
        let (board, blocks) = (&self.board, self.board.blocks());
        if self.fives > 0 || self.stasis > 0 {
            return Pairs::within(blocks & !self.held());
        }
        let (numbers, colours) = (board.numbers(), board.colours());
        // Written out, so that each size is compiled for itself.
        let mut joining = joining_swaps(numbers.with(1), NUMBER_SET[1])
            .or(joining_swaps(numbers.with(2), NUMBER_SET[2]))
            .or(joining_swaps(numbers.with(3), NUMBER_SET[3]));
        let [red, blue, green, gold] = [0, 1, 2, 3].map(|colour| colours.with(colour));
        const { assert!(NUMBER_SET[0] == COLOUR_SET) };
        for alike in [numbers.with(0), red, blue, green, gold] {
            joining = joining.or(joining_swaps(alike, COLOUR_SET));
        }
        let fury = board.all(Piece::FIVES);
        joining
            .and(Pairs::within(!board.usable()))
            .or(Pairs::between(board.usable() & !fury, blocks))
            .or(if fury == 0 { Pairs::NONE } else { swaps_that_start_fives(board, fury) })
    }

    /// Whether a swap uses no power-up, and is made outside Fives of Fury and a stasis.
    #[inline(always)]
    pub(super) fn is_ordinary(&self, swap: Swap) -> bool {
        self.fives == 0 && self.stasis == 0 && swap.set() & self.board.usable() == 0
    }

    /// Whether a swap that is not ordinary is accepted.
    #[inline(always)]
    pub(super) fn accepts_special(&self, swap: Swap) -> bool {
        let blocks = swap.set() & self.board.blocks();
        if self.fives > 0 || self.stasis > 0 {
            blocks & !self.held() == swap.set()
        } else if swap.set() & self.board.all(Piece::FIVES) != 0 {
            starts_fives(&self.board, swap)
        } else {
            blocks != 0
        }
    }

    #[inline(always)]
    pub(super) fn has_swap(&self) -> bool {
        // Nearly every board has a block between two 4s, either of which can take its place.
        let fours = self.board.numbers().with(3);
        let others = self.board.blocks() & !fours;
        let between_fours = Pairs::between(fours, others).joints() & others;
        between_fours != 0 && self.stasis == 0 || self.has_any_swap()
    }

    #[cold]
    fn has_any_swap(&self) -> bool {
        !self.accepted_swaps().is_empty()
    }

    /// The cells that a stasis holds: those that were in a set when it began.
    #[inline(always)]
    pub(super) fn held(&self) -> u64 {
        if self.stasis == 0 {
            return 0;
        }
        let undone = self.moved.iter().rev().flatten();
        Sets::standing(&undone.fold(self.board, |board, &swap| board.swapped(swap)))
    }
}

fn starts_fives(board: &Board, swap: Swap) -> bool {
    powers::fives_set(&board.swapped(swap), swap, powers::FIRST_ROOM) != 0
}

fn swaps_that_start_fives(board: &Board, fury: u64) -> Pairs {
    let (tries, mut starts) = (Pairs::between(fury, board.blocks()), Pairs::NONE);
    Swap::each(tries.across, tries.down, |swap| {
        let way = if swap.distance() == 1 { &mut starts.across } else { &mut starts.down };
        *way |= u64::from(starts_fives(board, swap)) << swap.first();
    });
    starts
}
