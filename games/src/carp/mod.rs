//! Carp: roll lines of cubes until their tops show a pattern. `docs/games/carp.md` has the rules.

mod advice;
mod board;
mod clear;
mod cube;
mod events;
mod observe;
mod pattern;
mod picture;
mod roll;
mod text;

use crate::shared::{
    bits::{nth, ones},
    grid8,
};
use board::{Board, CELLS};
use clear::Clear;
use cube::Cube;
use events::Event;
use pattern::Pattern;
use playproof_engine::{Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError};
use roll::Roll;

const PATTERNS: u8 = 15;
const QUEUE: u8 = 3;
const MOST_ROLLS: u16 = 400;
const MOST_BOARDS: u32 = 64;

/// The game `carp`, in one of its modes.
#[derive(Clone, Copy, Debug)]
pub struct Carp {
    /// The percentages of solid, 2-colour, 3-colour and 6-colour cubes.
    shares: [u8; 4],
    /// The numbers of the first and the last pattern that can be drawn.
    first: u8,
    last: u8,
    /// The percentage of clears after which a cube freezes.
    freeze: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    /// Reading allows 10^15 either way, and a game adds less than 10^14.
    score: i64,
    turn: u16,
    left: u8,
    /// Places beyond `left` hold [`Pattern::UNUSED`], so that equal positions are equal values.
    queue: [Pattern; QUEUE as usize],
    end: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Finished,
    FrozenSolid,
    OutOfRolls,
}

impl State {
    #[inline(always)]
    fn queue(&self) -> &[Pattern] {
        &self.queue[..usize::from(self.left.min(QUEUE))]
    }

    #[inline(always)]
    fn lead(&self) -> Pattern {
        self.queue[0]
    }

    #[inline(always)]
    fn judge_end(&mut self) {
        self.end = if self.left == 0 {
            Some(End::Finished)
        } else if self.board.is_frozen_solid() {
            Some(End::FrozenSolid)
        } else {
            (self.turn == MOST_ROLLS).then_some(End::OutOfRolls)
        };
    }
}

impl Carp {
    #[inline(always)]
    fn draw_pattern(&self, chance: &mut impl Chance) -> Pattern {
        Pattern::numbered(self.first + chance.below((self.last - self.first + 1).into()) as u8)
    }

    #[inline(always)]
    fn fill(&self, board: &mut Board, holes: u64, chance: &mut impl Chance) {
        for index in ones(holes) {
            board.put(index, Cube::draw(self.shares, chance));
        }
    }

    /// The five steps of a clear.
    #[inline(always)]
    fn clear(
        &self,
        state: &mut State,
        clear: Clear,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) {
        state.score += clear.points();
        events.emit(|| Event::clear(&clear));

        let holes = state.board.remove(clear.cells);
        events.emit(|| Event::Fall { moves: grid8::falls(clear.cells) });

        self.fill(&mut state.board, holes, chance);
        events.emit(|| Event::Refill { pieces: events::pieces(&state.board, holes) });

        state.left -= 1;
        let back = if state.left >= QUEUE { self.draw_pattern(chance) } else { Pattern::UNUSED };
        state.queue = [state.queue[1], state.queue[2], back];
        events.emit(|| Event::advance(state));

        if chance.below(100) < self.freeze.into() {
            let unfrozen = CELLS & !state.board.frozen();
            let index = nth(unfrozen, chance.below(unfrozen.count_ones()));
            state.board.freeze(index);
            events.emit(|| Event::Freeze(events::piece(&state.board, index)));
        }
    }
}

impl Game for Carp {
    const ID: &'static str = "carp";
    const MODES: &'static [(&'static str, Self)] = &[
        ("level1", Self { shares: [100, 0, 0, 0], first: 1, last: 5, freeze: 0 }),
        ("level2", Self { shares: [60, 40, 0, 0], first: 1, last: 7, freeze: 10 }),
        ("level3", Self { shares: [30, 35, 30, 5], first: 3, last: 9, freeze: 25 }),
        ("level4", Self { shares: [15, 25, 35, 25], first: 4, last: 11, freeze: 35 }),
        ("level5", Self { shares: [5, 10, 25, 60], first: 6, last: 12, freeze: 50 }),
    ];
    const ABOUT: &'static str =
        "Roll rows and columns of cubes until their tops show the lead pattern, 15 times.";
    const HOW_TO_TYPE: &'static str =
        "Type L or R and a row to roll it, such as L3; or U or D and a column, such as Ub.";

    type State = State;
    type Input = Roll;
    type Event = Event;
    type Advice = advice::Advice;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        let queue = std::array::from_fn(|_| self.draw_pattern(chance));
        let mut board = Board::EMPTY;
        for _ in 0..MOST_BOARDS {
            board = Board::EMPTY;
            self.fill(&mut board, CELLS, chance);
            if queue[0].copies(board.tops()) == 0 {
                break;
            }
        }
        State { board, score: 0, turn: 0, left: PATTERNS, queue, end: None }
    }

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, mut each: impl FnMut(Roll)) {
        if state.end.is_none() {
            for roll in Roll::all() {
                if !state.board.is_locked(roll) {
                    each(roll);
                }
            }
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        roll: Roll,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if state.end.is_some() {
            return Err(Illegal::OVER);
        }
        if state.board.is_locked(roll) {
            return Err(roll.locked_by(state.board.frozen()));
        }
        state.turn += 1;
        state.score -= 1;
        state.board.roll(roll);
        events.emit(|| Event::roll(&state.board, roll));

        let mut chain = 1;
        while state.left > 0
            && let corners @ 1.. = state.lead().copies(state.board.tops())
        {
            let clear = Clear::of(&state.board, state.lead(), corners, chain);
            self.clear(state, clear, chance, events);
            chain += 1;
        }

        state.judge_end();
        if let Some(end) = state.end {
            events.emit(|| Event::end(end));
        }
        Ok(Outcome::Accepted)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline(always)]
    fn score(&self, state: &State) -> i64 {
        state.score
    }

    #[inline(always)]
    fn is_over(&self, state: &State) -> bool {
        state.end.is_some()
    }

    fn won(&self, state: &State) -> Option<bool> {
        state.end.map(|end| end == End::Finished)
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(text)
    }

    #[inline(always)]
    fn print(&self, state: &State, out: &mut String) {
        text::print(state, out);
    }

    #[inline(always)]
    fn observe(&self, state: &State, to: &mut impl Observer) {
        observe::observe(state, to);
    }

    fn board(&self, state: &State) -> Option<playproof_engine::Board> {
        Some(picture::picture(state))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws 0 every time, so that every pattern is `bracket` and every cube alike.
    struct Zeros {
        draws: u32,
    }

    impl Chance for Zeros {
        fn below(&mut self, _: u32) -> u32 {
            self.draws += 1;
            0
        }
    }

    #[test]
    fn the_64th_board_stays_whatever_it_holds() {
        let mut chance = Zeros { draws: 0 };
        let state = Carp::MODES[0].1.deal(&mut chance);
        assert_eq!(state.lead().copies(state.board.tops()).count_ones(), 25);
        assert_eq!(chance.draws, 3 + 64 * 36 * 6);
    }

    #[test]
    fn a_chain_ends_with_the_last_pattern() {
        let (game, mut chance) = (Carp::MODES[0].1, Zeros { draws: 0 });
        let mut state = game.deal(&mut chance);
        game.apply(&mut state, "L1".parse().unwrap(), 0, &mut chance, &mut ()).unwrap();
        // 25 brackets cover all cells but f1, and places 2 to 15 in the chain add up to 119.
        assert_eq!(state.score, 35 * 2 * 25 * (25 + 119) - 1);
        assert_eq!((state.left, game.won(&state)), (0, Some(true)));
    }
}
