//! Special gems: what a step marks, which gems fire, and which are earned.

use super::board::{Board, COLOURS, Gem, Kind, Lines, Runs};
use crate::shared::{
    bits::ones,
    grid8::{column_of, down, left, right, row_of, up},
    swap::Swap,
};

/// Whether a swap is valid even without a run: either gem is a colour gem, or both are special.
#[inline(always)]
pub fn swap_has_effect(board: &Board, swap: Swap) -> bool {
    board.colour_gems() & swap.set() != 0 || swap.set() & !board.specials() == 0
}

/// What a step does, worked out from the board as the step found it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    pub marked: u64,
    pub fired: u64,
    colour_gems: u64,
    bombs: u64,
    row_gems: u64,
    column_gems: u64,
}

impl Effects {
    /// A step in a mode without special gems.
    #[inline(always)]
    pub fn plain(runs: Runs) -> Self {
        Self { marked: runs.cells(), ..Self::default() }
    }

    /// `swap` is the move's swap in step 1, and `None` later.
    #[inline(always)]
    pub fn of(board: &Board, runs: Runs, swap: Option<Swap>) -> Self {
        let swapped = swap.map_or(0, Swap::set);
        let mut marked = runs.cells() | swap.map_or(0, |swap| effect_of_swap(board, swap));

        let loaded = board.specials() & !(board.colour_gems() & swapped);
        let mut fired = 0;
        while let Some(index) = ones(marked & loaded & !fired).next() {
            fired |= 1 << index;
            marked |= blast(board, index);
        }

        Self {
            marked,
            fired,
            colour_gems: runs.across.firsts()[2] << 2 | runs.down.firsts()[2] << 16,
            bombs: short_runs(runs.across) & short_runs(runs.down),
            row_gems: lone_fours(runs.down, runs.across.cells(), swapped),
            column_gems: lone_fours(runs.across, runs.down.cells(), swapped),
        }
    }

    /// 10 for each marked cell that is in no run.
    #[inline(always)]
    pub fn blast_points(&self, runs: Runs) -> u32 {
        10 * (self.marked & !runs.cells()).count_ones()
    }

    /// The cells that get an earned gem.
    #[inline(always)]
    pub fn earned(&self) -> u64 {
        self.colour_gems | self.bombs | self.row_gems | self.column_gems
    }

    /// The gem earned on a cell.
    #[inline(always)]
    pub fn earned_at(&self, board: &Board, index: u32) -> Gem {
        let kinds = [
            (self.bombs, Kind::Bomb),
            (self.row_gems, Kind::Row),
            (self.column_gems, Kind::Column),
        ];
        let kind = kinds.into_iter().find(|(cells, _)| cells >> index & 1 == 1);
        kind.map_or(Gem::COLOUR, |(_, kind)| Gem::new(board.get(index).colour(), kind))
    }

    /// Clears the marked cells, puts the earned gems down, and gives the holes.
    #[inline(always)]
    pub fn clear_and_earn<const SPECIAL: bool>(&self, board: &mut Board) -> u64 {
        let before = *board;
        board.clear::<SPECIAL>(self.marked);
        for index in ones(self.earned()) {
            board.put(index, self.earned_at(&before, index));
        }
        self.marked & !self.earned()
    }
}

#[inline(always)]
fn effect_of_swap(board: &Board, swap: Swap) -> u64 {
    let colour_gems = board.colour_gems() & swap.set();
    let cross = |index| row_of(index) | column_of(index);
    if colour_gems == swap.set() {
        board.cells()
    } else if colour_gems != 0 {
        let other = board.get((swap.set() ^ colour_gems).trailing_zeros());
        colour_gems | board.of_colour(other.colour())
    } else if swap.set() & !board.specials() == 0 {
        (cross(swap.first()) | cross(swap.second())) & board.cells()
    } else {
        0
    }
}

#[inline(always)]
fn blast(board: &Board, index: u32) -> u64 {
    let cells = match board.get(index).kind() {
        Kind::Row => row_of(index),
        Kind::Column => column_of(index),
        Kind::Bomb => {
            let across = left(1 << index) | 1 << index | right(1 << index);
            up(across) | across | down(across)
        }
        // Of plain kind only the colour gem fires. `max_by_key` takes the last of equals.
        Kind::Plain => (0..COLOURS)
            .rev()
            .map(|colour| board.of_colour(colour))
            .max_by_key(|gems| gems.count_ones())
            .unwrap_or(0),
    };
    cells & board.cells()
}

/// The cells of the runs that are shorter than 5.
#[inline(always)]
fn short_runs<const STEP: u32>(lines: Lines<STEP>) -> u64 {
    let [three, four, five] = lines.firsts();
    let (three, four) = (three & !five, four & !five);
    three | three << STEP | three << (2 * STEP) | four << (3 * STEP)
}

/// Where each run of exactly 4 that has none of the `crossing` cells earns its gem.
#[inline(always)]
fn lone_fours<const STEP: u32>(lines: Lines<STEP>, crossing: u64, swapped: u64) -> u64 {
    let [_, four, five] = lines.firsts();
    let mut earned = 0;
    for first in ones(four & !five) {
        let run = (1 | 1 << STEP | 1 << (2 * STEP) | 1 << (3 * STEP)) << first;
        if run & crossing == 0 {
            earned |= if swapped != 0 { run & swapped } else { 1 << (first + STEP) };
        }
    }
    earned
}
