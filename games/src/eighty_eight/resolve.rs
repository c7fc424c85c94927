//! Resolving a swap: the sets of wave 1, the waves, and what follows them.

use super::{
    State, edges,
    events::{Event, pieces, placed},
    piece::Piece,
    powers::{self, Used},
    sets::{Kind, Scoring, Sets},
    timers::{FULL_METER, LONGEST_ROUND},
};
use crate::shared::{grid8, swap::Swap};
use playproof_engine::{Chance, Millis, Outcome, Sink};

pub const MOST_WAVES: u32 = 30;
pub const FIVES_MOVES: u8 = 4;
pub const LOCK_MOVES: u8 = 3;
pub const STASIS_MOVES: u8 = 3;

/// The meter's marks that bring a scoring and a clearing power-up.
pub const SCORING_MARK: u32 = 30_000;
pub const CLEARING_MARK: u32 = 50_000;

const BOUNCE_WAIT: Millis = 400;

#[inline(always)]
pub const fn wait_after(waves: u32) -> Millis {
    600 + 400 * waves
}

/// What a move has done so far.
#[derive(Default)]
struct Progress {
    waves: u32,
    /// The blocks removed, and the total of their numbers.
    removed: u32,
    sum: u32,
    points: i64,
}

impl State {
    /// Makes a swap, once the time has passed.
    #[inline(always)]
    pub(super) fn swap(
        &mut self,
        swap: Swap,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Outcome {
        let mut sets = Sets::none();
        let ordinary = self.is_ordinary(swap);
        let accepted = if ordinary {
            sets.take_all(&self.board.swapped(swap));
            sets.all & swap.set() != 0
        } else {
            self.accepts_special(swap)
        };
        if !accepted {
            self.timers.wait = BOUNCE_WAIT;
            events.emit(|| Event::Bounce { cells: swap.cells() });
            return Outcome::Bounced;
        }
        self.board.swap(swap);
        events.emit(|| Event::Swap { cells: swap.cells() });
        let used = if ordinary { None } else { self.open_special(swap, &mut sets, events) };

        let (mut progress, mut unspent) = (Progress::default(), used);
        loop {
            self.wave(&sets, unspent.take(), &mut progress, chance, events);
            if self.fives > 0 || self.stasis > 0 || progress.waves == MOST_WAVES {
                break;
            }
            sets.take_all(&self.board);
            if sets.is_empty() {
                break;
            }
        }
        self.after_waves(&progress, used, chance, events);
        Outcome::Accepted
    }

    /// Finds the sets of wave 1 where a power-up has a say, and gives the one that the swap uses.
    #[inline(always)]
    pub(super) fn open_special(
        &mut self,
        swap: Swap,
        sets: &mut Sets,
        events: &mut impl Sink<Event>,
    ) -> Option<Used> {
        if self.fives > 0 {
            self.fives -= 1;
            let set = powers::fives_set(&self.board, swap, powers::LATER_ROOM);
            sets.add_if(set != 0, set, Kind::Fives);
            if set == 0 {
                self.board.swap(swap);
                events.emit(|| Event::Miss { cells: swap.cells() });
            }
            return None;
        }
        if self.stasis > 0 {
            self.move_in_stasis(swap, sets, events);
            return None;
        }
        let used = Used::by(swap, &self.board);
        events.emit(|| Event::Use(placed(&self.board, used.cell.trailing_zeros())));
        match used.power {
            Piece::FIVES => {
                self.fives = FIVES_MOVES;
                let set = powers::fives_set(&self.board, swap, powers::FIRST_ROOM);
                sets.add_if(set != 0, set, Kind::Fives);
            }
            Piece::STASIS => {}
            Piece::BOMB => {
                sets.add_groups(self.board.colours().with(used.mate.colour()), 1, Kind::Bomb);
            }
            Piece::WILD => sets.add_with_wild(&self.board, used.cell),
            _ => sets.take_all(&self.board),
        }
        if used.power == Piece::LOCK {
            self.lock = LOCK_MOVES;
        }
        Some(used)
    }

    fn move_in_stasis(&mut self, swap: Swap, sets: &mut Sets, events: &mut impl Sink<Event>) {
        self.stasis -= 1;
        if self.stasis > 0 {
            self.moved[usize::from(self.moved[0].is_some())] = Some(swap);
            return;
        }
        let [first, second] = std::mem::take(&mut self.moved);
        let last_first = || [Some(swap), second, first].into_iter().flatten();
        sets.take_all(&self.board);
        if last_first().all(|swap| swap.set() & sets.all == 0) {
            last_first().for_each(|swap| self.board.swap(swap));
            events.emit(|| Event::Undo { swaps: last_first().map(Swap::cells).collect() });
            sets.take_all(&self.board);
        }
    }

    #[inline(always)]
    fn wave(
        &mut self,
        sets: &Sets,
        used: Option<Used>,
        progress: &mut Progress,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) {
        let before = self.board;
        let scoring = Scoring::new(&before, sets, progress.removed, self.timers.round > 0);
        let mut struck = false;
        for set in sets.list() {
            progress.points += scoring.points(set);
            struck |= scoring.strikes(set);
        }
        progress.waves += 1;
        progress.removed += (sets.all & before.blocks()).count_ones();
        progress.sum += before.sum(sets.all);

        self.make_holes(sets, used, struck);
        events.emit(|| Event::clear(progress.waves, sets, &scoring, &before, self.board.holes()));
        if struck {
            let cell = || grid8::cell(before.all(Piece::NUGGET).trailing_zeros());
            events.emit(|| Event::Strike { cell: cell() });
        }
        edges::slide(&mut self.board, events);
        let slid = self.board;
        self.edges.fill(&mut self.board, chance);
        events.emit(|| Event::refill(&slid, &self.board));
        if !sets.is_empty() {
            self.edges.shuffle(self.lock > 0, chance);
            events.emit(|| Event::edges(&self.edges));
        }
        if let Some(used) = used {
            self.take_effect(used, chance, events);
        }
    }

    #[inline(always)]
    fn make_holes(&mut self, sets: &Sets, used: Option<Used>, nugget_struck: bool) {
        let (mut all, mut by_number) = (sets.all, sets.by_number);
        if let Some(used) = used {
            // It leaves the hole that its mate would.
            self.board.put(used.cell, used.mate);
            all |= used.cell;
            by_number |= if used.power == Piece::BOMB { 0 } else { used.cell };
        }
        self.edges.make_holes(&mut self.board, by_number, all & !by_number);
        if nugget_struck {
            let nugget = self.board.all(Piece::NUGGET);
            let first_hole = (grid8::neighbours(nugget) & all).trailing_zeros();
            self.board.put(nugget, self.board.get(first_hole));
        }
    }

    /// The power-ups that act when wave 1 has been refilled.
    #[inline(always)]
    fn take_effect(&mut self, used: Used, chance: &mut impl Chance, events: &mut impl Sink<Event>) {
        match used.power {
            Piece::SHUFFLER => {
                powers::shuffle(&mut self.board, chance);
                events.emit(|| Event::Shuffle { pieces: pieces(&self.board) });
            }
            Piece::CHECKERBOARD => {
                powers::checker(&mut self.board, used);
                events.emit(|| Event::Checkerboard { pieces: pieces(&self.board) });
            }
            Piece::STASIS => {
                self.stasis = STASIS_MOVES;
                if !self.has_swap() {
                    self.stasis = 0;
                }
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn after_waves(
        &mut self,
        progress: &Progress,
        used: Option<Used>,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) {
        if progress.removed > 0 && used.is_none_or(|used| used.power != Piece::LOCK) {
            self.lock = self.lock.saturating_sub(1);
        }
        let before = self.timers.meter;
        let meter = FULL_METER.min(before + 1000 * progress.sum);
        self.timers.meter = meter;
        if self.timers.round == 0 {
            for (mark, class) in [(SCORING_MARK, Piece::SCORING), (CLEARING_MARK, Piece::CLEARING)]
            {
                if before < mark && meter >= mark {
                    powers::add(class, &mut self.board, chance, events);
                }
            }
            if meter == FULL_METER {
                self.timers.round = LONGEST_ROUND;
                events.emit(|| Event::RoundBegin);
            }
        }
        self.rescue(chance, events);
        self.timers.wait = wait_after(progress.waves);
        self.score += progress.points;
        self.turn += 1;
        events.emit(|| Event::settle(self, progress.waves, progress.points));
    }

    /// It ends within four additions: Fives of Fury and the Nugget cannot wall in three power-ups.
    #[inline(always)]
    pub(super) fn rescue(&mut self, chance: &mut impl Chance, events: &mut impl Sink<Event>) {
        while !self.has_swap() {
            powers::add(Piece::CLEARING, &mut self.board, chance, events);
        }
    }
}
