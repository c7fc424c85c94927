//! The rules.

use crate::{Way, carve, text};
use playproof_engine::{
    Board, ByScore, Cell, Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError,
    serde::Serialize,
};

/// The most rows and columns. Cell `SIDE * row + column` has that bit of a set.
pub const SIDE: u8 = 11;

/// The game.
pub struct Roller;

/// A whole position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// The cells that are no walls, and those of them that are not painted yet.
    pub floor: u128,
    pub bare: u128,
    pub ball: u8,
    pub rows: u8,
    pub columns: u8,
    /// The moves that the level allows.
    pub moves: u16,
    pub turn: u16,
    pub score: i32,
}

impl State {
    /// Where the ball comes to after one cell, unless a wall is in its way.
    fn next(&self, way: Way) -> Option<u8> {
        way.from(self.ball).filter(|cell| self.floor >> cell & 1 == 1)
    }
}

/// The cells that a move painted. A long stroke pays more than two short ones.
#[derive(Serialize)]
#[serde(crate = "playproof_engine::serde", tag = "type", rename = "paint")]
pub struct Paint {
    cells: u32,
}

impl playproof_engine::Event for Paint {
    fn points(&self) -> i64 {
        self.cells.pow(2).into()
    }
}

impl Game for Roller {
    const ID: &'static str = "roller";
    const MODES: &'static [(&'static str, Self)] = &[("classic", Self)];
    const ABOUT: &'static str =
        "Roll the ball from wall to wall, and paint the whole floor in the moves allowed.";
    const HOW_TO_TYPE: &'static str = "Type left, right, up or down.";
    const DRAWS_IN_PLAY: bool = false;

    type State = State;
    type Input = Way;
    type Event = Paint;
    type Advice = ByScore;

    fn deal(&self, chance: &mut impl Chance) -> State {
        carve::level(chance)
    }

    fn inputs(&self, state: &State, _: Millis, each: impl FnMut(Way)) {
        if !self.is_over(state) {
            Way::ALL.into_iter().filter(|&way| state.next(way).is_some()).for_each(each);
        }
    }

    fn apply(
        &self,
        state: &mut State,
        way: Way,
        _: Millis,
        _: &mut impl Chance,
        events: &mut impl Sink<Paint>,
    ) -> Result<Outcome, Illegal> {
        if self.is_over(state) {
            return Err(Illegal::OVER);
        }
        if state.next(way).is_none() {
            return Err(Illegal::new("a wall is in the way"));
        }
        let bare = state.bare.count_ones();
        while let Some(cell) = state.next(way) {
            (state.ball, state.bare) = (cell, state.bare & !(1 << cell));
        }
        let cells = bare - state.bare.count_ones();
        events.emit(|| Paint { cells });
        state.score += cells.pow(2) as i32;
        state.turn += 1;
        Ok(Outcome::Accepted)
    }

    fn turn(&self, state: &State) -> u32 {
        state.turn.into()
    }

    fn score(&self, state: &State) -> i64 {
        state.score.into()
    }

    fn is_over(&self, state: &State) -> bool {
        let is_walled_in = || Way::ALL.into_iter().all(|way| state.next(way).is_none());
        state.bare == 0 || state.turn == state.moves || is_walled_in()
    }

    fn won(&self, state: &State) -> Option<bool> {
        self.is_over(state).then_some(state.bare == 0)
    }

    fn progress(&self, state: &State) -> i64 {
        -i64::from(state.bare.count_ones())
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(text)
    }

    fn print(&self, state: &State, out: &mut String) {
        text::print(state, out);
    }

    fn observe(&self, state: &State, to: &mut impl Observer) {
        let sets = [("floor", state.floor), ("bare", state.bare), ("ball", 1 << state.ball)];
        for (name, set) in sets {
            to.plane(name, SIDE, SIDE, |Cell { row, column }| {
                set >> (SIDE * row + column) & 1 == 1
            });
        }
        to.number("moves_left", state.moves - state.turn, 0..=999);
    }

    fn board(&self, state: &State) -> Option<Board> {
        Some(text::board(state).note(format!("Moves left: {}.", state.moves - state.turn)))
    }
}
