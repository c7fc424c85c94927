//! Molly: switch pieces of wood diagonally until the grain flows through four or more.
//! `docs/games/molly.md` has the rules.

mod advice;
mod board;
mod deal;
mod events;
mod input;
mod observe;
mod picture;
mod planks;
mod print;
mod read;
mod resolve;

use board::{Board, CENTRE};
use events::Event;
use input::{Input, Legal};
use planks::Planks;
use playproof_engine::{Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError};

const PLANKS: u8 = 10;
const MOVES: u8 = 100;
const MOVE_COST: i32 = 100;
/// The switches beside the central square that it survives.
const SWITCHES: u8 = 5;
/// What the central square adds to the score, or takes from it, for each piece of a plank.
const PERCENT_A_PIECE: i8 = 5;

/// The game `molly`, in one of its modes.
#[derive(Clone, Copy, Debug)]
pub struct Molly {
    /// The percentage of new pieces that are bonus pieces.
    bonus: u32,
    /// The percentage that are rotting.
    rotting: u32,
    central_square: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    planks: Planks,
    /// Reading allows 1,000,000, and a game adds less than 200,000.
    banked: u32,
    turn: u8,
    made: u8,
    last: u8,
    switches: u8,
    percent: i8,
}

impl State {
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.made >= PLANKS || self.turn == MOVES
    }

    /// The value of all planks, completed or open, less the cost of the moves.
    #[inline(always)]
    fn total(&self) -> i32 {
        let mut value = self.banked;
        for plank in self.planks.open(&self.board) {
            value += plank.value(&self.board);
        }
        value as i32 - MOVE_COST * i32::from(self.turn)
    }

    /// The percentage that the central square would add if the game ended now.
    #[inline(always)]
    fn percentage(&self) -> i32 {
        match self.planks.on(&self.board, self.planks.locked() & CENTRE).next() {
            Some(plank) if !plank.is_turned(&self.board) => {
                i32::from(PERCENT_A_PIECE) * plank.pieces(&self.board) as i32
            }
            _ => self.percent.into(),
        }
    }

    #[inline(always)]
    fn score(&self) -> i32 {
        self.total().max(0) * (100 + self.percentage()) / 1000
    }
}

impl Game for Molly {
    const ID: &'static str = "molly";
    const MODES: &'static [(&'static str, Self)] = &[
        ("novice", Self { bonus: 12, rotting: 5, central_square: false }),
        ("journeyman", Self { bonus: 8, rotting: 12, central_square: true }),
        ("master", Self { bonus: 4, rotting: 20, central_square: true }),
    ];
    const ABOUT: &'static str =
        "Switch pieces of wood diagonally to make ten planks: long ones, in few moves.";
    const HOW_TO_TYPE: &'static str = "Type two diagonal neighbours to switch them, such as a1-b2; \
        a half of the bend and the cell beyond it to slide, such as g1-g2; or, if nothing can move, wait.";

    type State = State;
    type Input = Input;
    type Event = Event;
    type Advice = advice::Advice;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        State { board: deal::deal(*self, chance), ..State::default() }
    }

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, mut each: impl FnMut(Input)) {
        if !state.is_over() {
            for input in Legal::of(state).iter() {
                each(input);
            }
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        input: Input,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if state.is_over() {
            return Err(Illegal::OVER);
        }
        if !Legal::of(state).contains(input) {
            return Err(input::refusal(state, input));
        }
        resolve::play(*self, state, input, chance, events);
        Ok(Outcome::Accepted)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline(always)]
    fn score(&self, state: &State) -> i64 {
        state.score().into()
    }

    #[inline(always)]
    fn is_over(&self, state: &State) -> bool {
        state.is_over()
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        read::read(*self, text)
    }

    #[inline(always)]
    fn print(&self, state: &State, out: &mut String) {
        print::print(state, out);
    }

    #[inline(always)]
    fn observe(&self, state: &State, to: &mut impl Observer) {
        observe::observe(state, to);
    }

    fn board(&self, state: &State) -> Option<playproof_engine::Board> {
        Some(picture::picture(state))
    }
}
