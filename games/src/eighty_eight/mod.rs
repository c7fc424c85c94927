//! Eighty-Eight: join equal numbers that add up to 8, or eight of a colour, against the clock.
//! `docs/games/eighty-eight.md` has the rules.

// What is `pub(crate)` is for the trainer, `examples/train_eighty_eight.rs`.
pub(crate) mod action;
pub(crate) mod advice;
mod board;
mod edges;
mod events;
mod groups;
mod observe;
mod picture;
mod piece;
mod powers;
mod resolve;
mod sets;
mod swaps;
mod text;
pub(crate) mod timers;

use crate::shared::swap::Swap;
use action::Action;
use board::Board;
use edges::Edges;
use events::Event;
use piece::Piece;
use playproof_engine::{Chance, Clock, Game, Illegal, Millis, Observer, Outcome, Sink, TextError};
use timers::Timers;

/// The game `eighty-eight`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EightyEight;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    /// Reading allows 10^15, and each of at most 900 moves adds less than 2^34.
    pub(crate) score: i64,
    pub(crate) timers: Timers,
    edges: Edges,
    turn: u16,
    lock: u8,
    fives: u8,
    stasis: u8,
    /// The swaps made in a stasis, oldest first. The third ends it.
    moved: [Option<Swap>; 2],
}

impl Game for EightyEight {
    const ID: &'static str = "eighty-eight";
    const MODES: &'static [(&'static str, Self)] = &[("classic", Self)];
    const ABOUT: &'static str = "Swap blocks to join equal numbers that add up to 8, or eight of a colour, against the clock.";
    const HOW_TO_TYPE: &'static str =
        "Type two adjacent cells to swap them, such as c4-d4, or `end` once the clock has run out.";

    type State = State;
    type Input = Action;
    type Event = Event;
    type Advice = advice::Advice;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        let mut state = State {
            board: Board::default(),
            score: 0,
            timers: Timers::DEALT,
            edges: Edges::DEALT,
            turn: 0,
            lock: 0,
            fives: 0,
            stasis: 0,
            moved: [None; 2],
        };
        state.board.put(!0, Piece::colour_hole(0));
        state.edges.fill(&mut state.board, chance);
        state.rescue(chance, &mut ());
        state
    }

    #[inline(always)]
    fn inputs(&self, state: &State, at: Millis, mut each: impl FnMut(Action)) {
        if self.is_over(state) || !state.timers.allow(at) {
            return;
        }
        if state.timers.until(at).clock == 0 {
            return each(Action::End);
        }
        let swaps = state.accepted_swaps();
        Swap::each(
            swaps.across,
            swaps.down,
            #[inline(always)]
            |swap| each(Action::Swap(swap)),
        );
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        action: Action,
        at: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(state) {
            return Err(Illegal::OVER);
        }
        if !state.timers.allow(at) {
            return Err(state.timers.refusal(at));
        }
        let timers = state.timers.until(at);
        if (timers.clock == 0) != (action == Action::End) {
            return Err(state.timers.refusal_of(action));
        }
        events.emit(|| Event::time(timers));
        if state.timers.round > 0 && timers.round == 0 {
            events.emit(|| Event::RoundEnd);
        }
        state.timers = timers;
        Ok(match action {
            Action::Swap(swap) => state.swap(swap, chance, events),
            Action::End => {
                state.timers.wait = 0;
                state.turn += 1;
                events.emit(|| Event::End);
                Outcome::Accepted
            }
        })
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
        state.timers.clock == 0
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(text)
    }

    #[inline(always)]
    fn print(&self, state: &State, out: &mut String) {
        text::print(state, out);
    }

    #[inline(always)]
    fn clock(&self, state: &State) -> Option<Clock<Action>> {
        Some(state.timers.next_input())
    }

    #[inline(always)]
    fn observe(&self, state: &State, to: &mut impl Observer) {
        observe::observe(state, to);
    }

    fn board(&self, state: &State) -> Option<playproof_engine::Board> {
        Some(picture::picture(state))
    }
}
