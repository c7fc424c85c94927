//! A clear, and what it scores.

use super::{board::Board, pattern::Pattern, roll::Roll};

/// All the copies of the lead, scored together.
#[derive(Clone, Copy, Debug)]
pub struct Clear {
    pub pattern: Pattern,
    /// The top left corner of each copy's picture.
    pub corners: u64,
    pub cells: u64,
    pub frozen: u32,
    pub cube_values: u32,
    /// 1 for a move's first clear.
    pub chain: u32,
}

impl Clear {
    #[inline(always)]
    pub fn of(board: &Board, pattern: Pattern, corners: u64, chain: u32) -> Self {
        let cells = pattern.cells(corners);
        let frozen = (board.frozen() & cells).count_ones();
        Self { pattern, corners, cells, frozen, cube_values: board.value(cells), chain }
    }

    /// The clear, if any, that a roll would begin with. No draw bears on it.
    #[inline(always)]
    pub fn first(board: &Board, lead: Pattern, roll: Roll) -> Option<Self> {
        let mut board = *board;
        board.roll(roll);
        let corners = lead.copies(board.tops());
        (corners != 0).then_some(Self::of(&board, lead, corners, 1))
    }

    #[inline(always)]
    pub fn copies(&self) -> u32 {
        self.corners.count_ones()
    }

    #[inline(always)]
    pub fn points(&self) -> i64 {
        let last_factor = if self.chain == 1 { self.copies() } else { self.chain };
        let plain = self.cube_values * self.pattern.value() * self.copies() * last_factor;
        3_i64.pow(self.frozen) * i64::from(plain)
    }
}
