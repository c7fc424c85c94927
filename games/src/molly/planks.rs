//! The open planks, their nails and their value.

use super::board::{Board, CENTRE, Links};

/// The nails of a new plank.
pub const NAILS: u8 = 4;
/// What a piece pays in a plank, and what each bonus piece there adds to that.
pub const PIECE: u32 = 100;
pub const BONUS: u32 = 25;
/// `a3` to `c3`.
const LEFT_OF_CENTRE: u64 = CENTRE - (CENTRE >> 3);

/// The locked cells, by the nails of their plank. None has 0 nails between moves.
///
/// The links tell the planks apart: each is one run, or the bend's run and one beyond the hole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Planks([u64; NAILS as usize + 1]);

impl Planks {
    #[inline(always)]
    pub fn locked(&self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] | self.0[4]
    }

    #[inline(always)]
    pub fn with_nails(&self, nails: u8) -> u64 {
        self.0[usize::from(nails)]
    }

    /// The fewest nails of a plank on these cells, or those of a new plank if all are free.
    #[inline(always)]
    pub fn nails(&self, cells: u64) -> u8 {
        (0..NAILS).find(|&nails| self.with_nails(nails) & cells != 0).unwrap_or(NAILS)
    }

    #[inline(always)]
    pub fn lose_a_nail(&mut self) {
        self.0 = [self.0[1], self.0[2], self.0[3], self.0[4], 0];
    }

    #[inline(always)]
    pub fn lock(&mut self, cells: u64, nails: u8) {
        self.free(cells);
        self.0[usize::from(nails)] |= cells;
    }

    #[inline(always)]
    pub fn free(&mut self, cells: u64) {
        for locked in &mut self.0 {
            *locked &= !cells;
        }
    }

    /// The run of the piece at `index`, with the part of its plank that lies across the hole.
    #[inline(always)]
    pub fn around(&self, board: &Board, links: Links, index: u32) -> Plank {
        let run = links.run(index);
        // Three cells are too few for a plank, so whatever is locked there is the bend's.
        let cut_off = if board.has_central_square() { 0 } else { self.locked() & LEFT_OF_CENTRE };
        if cut_off != 0 && run & (cut_off | board.bend) != 0 {
            return Plank(links.run(cut_off.trailing_zeros()) | links.run_of_bend());
        }
        Plank(run)
    }

    /// The planks that hold these locked cells. Whole planks come in plank order.
    #[inline(always)]
    pub fn on(self, board: &Board, cells: u64) -> Each {
        Each { planks: self, board: *board, cells }
    }

    /// The open planks, in plank order.
    #[inline(always)]
    pub fn open(self, board: &Board) -> Each {
        self.on(board, self.locked())
    }
}

pub struct Each {
    planks: Planks,
    board: Board,
    cells: u64,
}

impl Iterator for Each {
    type Item = Plank;

    #[inline(always)]
    fn next(&mut self) -> Option<Plank> {
        if self.cells == 0 {
            return None;
        }
        let plank =
            self.planks.around(&self.board, self.board.links(), self.cells.trailing_zeros());
        self.cells &= !plank.0;
        Some(plank)
    }
}

/// The cells of one plank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plank(pub u64);

impl Plank {
    #[inline(always)]
    pub fn pieces(self, board: &Board) -> u32 {
        board.count(self.0)
    }

    #[inline(always)]
    pub fn holds_central_square(self) -> bool {
        self.0 & CENTRE != 0
    }

    #[inline(always)]
    pub fn is_turned(self, board: &Board) -> bool {
        (board.bend | board.bend >> 1) & !self.0 == 0
    }

    #[inline(always)]
    pub fn value(self, board: &Board) -> u32 {
        let turned = self.is_turned(board);
        let unpaid = board.rotting | if turned { CENTRE } else { 0 };
        let price = PIECE + BONUS * (self.0 & board.bonus).count_ones();
        (board.count(self.0 & !unpaid) * price) << u32::from(turned)
    }
}
