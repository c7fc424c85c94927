//! The sets of a wave, and what they score.

use super::{
    board::Board,
    groups::{COLOUR_SET, NUMBER_SET, Pairs},
    piece::Piece,
};
use crate::shared::grid8;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Number,
    Colour,
    Fives,
    Bomb,
}

#[derive(Clone, Copy)]
pub struct Set {
    pub cells: u64,
    pub kind: Kind,
}

/// At most 32 groups of two or more fit the board, and 8 of a colour; the Wild is in 8 at most.
const MOST_SETS: usize = 48;

/// The sets of one wave.
pub struct Sets {
    cells: [u64; MOST_SETS],
    kinds: [Kind; MOST_SETS],
    count: usize,
    /// The cells of all sets.
    pub all: u64,
    /// The cells of the number sets and the fives set.
    pub by_number: u64,
}

impl Sets {
    #[inline(always)]
    pub fn none() -> Self {
        let (cells, kinds) = ([0; MOST_SETS], [Kind::Number; MOST_SETS]);
        Self { cells, kinds, count: 0, all: 0, by_number: 0 }
    }

    /// The cells that are in a set on this board.
    pub fn standing(board: &Board) -> u64 {
        let mut sets = Self::none();
        sets.take_all(board);
        sets.all
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.all == 0
    }

    #[inline(always)]
    pub fn list(&self) -> impl Iterator<Item = Set> {
        (0..self.count).map(|index| Set { cells: self.cells[index], kind: self.kinds[index] })
    }

    /// Adds a set if `wanted`, without a branch.
    #[inline(always)]
    pub fn add_if(&mut self, wanted: bool, cells: u64, kind: Kind) {
        (self.cells[self.count], self.kinds[self.count]) = (cells, kind);
        self.count += usize::from(wanted);
        let cells = if wanted { cells } else { 0 };
        self.all |= cells;
        self.by_number |= if matches!(kind, Kind::Number | Kind::Fives) { cells } else { 0 };
    }

    /// Becomes all sets on the board.
    #[inline(always)]
    pub fn take_all(&mut self, board: &Board) {
        (self.count, self.all, self.by_number) = (0, 0, 0);
        let numbers = board.numbers();
        let links = Pairs::alike(numbers);
        let [two, three, four, seven] = links.seeds();
        let seeds =
            seven | four & numbers.with(1) | three & numbers.with(2) | two & numbers.with(3);
        for group in links.groups(seeds) {
            self.add_if(board.sum(group) >= 8, group, Kind::Number);
        }
        let links = Pairs::alike(board.colours());
        let [.., seven] = links.seeds();
        for group in links.groups(seven) {
            self.add_if(group.count_ones() >= COLOUR_SET, group, Kind::Colour);
        }
    }

    /// Adds all sets on the board, with the cell `wild` as a block of every number and colour.
    pub fn add_with_wild(&mut self, board: &Board, wild: u64) {
        for (value, least) in (0..).zip(NUMBER_SET) {
            self.add_groups(board.numbers().with(value) | wild, least, Kind::Number);
            self.add_groups(board.colours().with(value) | wild, COLOUR_SET, Kind::Colour);
        }
    }

    /// Adds each connected group of `least` or more of these cells.
    #[inline(always)]
    pub fn add_groups(&mut self, cells: u64, least: u32, kind: Kind) {
        let links = Pairs::within(cells);
        let [two, .., seven] = links.seeds();
        let seeds = match least {
            1 => cells,
            2..7 => two,
            _ => seven,
        };
        for group in links.groups(seeds) {
            self.add_if(group.count_ones() >= least, group, kind);
        }
    }
}

/// All that a set's score depends on, besides the set.
pub struct Scoring {
    board: Board,
    by_nugget: u64,
    other_sets: u32,
    combo: u32,
    factor: i64,
}

impl Scoring {
    /// For a wave after `combo` blocks were removed in its move.
    #[inline(always)]
    pub fn new(board: &Board, sets: &Sets, combo: u32, in_round: bool) -> Self {
        Self {
            board: *board,
            by_nugget: grid8::neighbours(board.all(Piece::NUGGET)),
            other_sets: sets.count.saturating_sub(1) as u32,
            combo,
            factor: if in_round { 8 } else { 1 },
        }
    }

    /// Whether a set strikes the Nugget.
    #[inline(always)]
    pub fn strikes(&self, set: Set) -> bool {
        set.cells & self.by_nugget != 0 && set.cells.count_ones() > 1
    }

    /// The multiplier, in halves.
    #[inline(always)]
    pub fn halves(&self, set: Set) -> u32 {
        let size = set.cells.count_ones();
        if size == 1 {
            return 2;
        }
        let colour = self.colour_bonus(set.cells);
        let one_colour = if colour == size - 1 { 2 } else { 0 };
        let several = if set.kind == Kind::Bomb { 0 } else { 2 * self.other_sets };
        let contacts = (set.cells & self.by_nugget).count_ones();
        let nugget = if contacts > 0 { 2 << contacts } else { 0 };
        2 + colour + one_colour + several + self.combo + nugget
    }

    #[inline(always)]
    pub fn points(&self, set: Set) -> i64 {
        let (size, blocks) = (set.cells.count_ones(), set.cells & self.board.blocks());
        let mut sum = self.board.sum(blocks);
        if blocks != set.cells && set.kind == Kind::Number {
            // The Wild has the number of its set.
            sum += sum / (size - 1);
        }
        i64::from(size * sum * self.halves(set) / 2) * self.factor
    }

    /// 1 for each block after the first of its cluster.
    #[inline(always)]
    fn colour_bonus(&self, cells: u64) -> u32 {
        let links = Pairs::alike(self.board.colours().within(cells));
        // Each link adds a block to a cluster, unless it closes a ring. Fewer than 8 links can close
        // none but a square.
        if links.count() < 8 {
            return links.count() - (links.across & links.across >> 8 & links.down).count_ones();
        }
        let mut bonus = 0;
        for cluster in links.groups(links.across | links.down) {
            bonus += cluster.count_ones() - 1;
        }
        bonus
    }
}
