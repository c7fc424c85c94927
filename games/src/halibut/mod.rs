//! Halibut: slide colours and shapes to sew like panels into patches. `docs/games/halibut.md` has
//! the rules.

mod advice;
mod board;
mod draws;
mod events;
mod input;
mod observe;
mod patches;
mod text;

use crate::shared::grid8;
use board::{Board, Layer, SIDE};
use events::Event;
use input::{Input, Layers, Line, Shift, Use};
use playproof_engine::{Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError};

/// The cleared panels that end the game.
const PANELS: u8 = 100;
const MOVES: u8 = 200;
const LAST_WAVE: u32 = 20;

/// The game `halibut`, in one of its modes.
#[derive(Clone, Copy, Debug)]
pub struct Halibut {
    colours: u8,
    shapes: u8,
}

/// Reading allows a score or a mark of 1,000,000,000 either way, and no game gains 100,000,000, so
/// each fits in 32 bits. Their differences do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    score: i32,
    wildmark: i32,
    buttonmark: i32,
    turn: u8,
    cleared: u8,
}

impl State {
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.cleared >= PANELS || self.turn >= MOVES
    }

    #[inline(always)]
    fn gain_over(&self, mark: i32) -> i64 {
        i64::from(self.score) - i64::from(mark)
    }

    #[inline(always)]
    fn next_cost(&self) -> i32 {
        1 + (i32::from(self.turn) + 1) / 10
    }

    #[inline(always)]
    fn pay_for_move(&mut self) {
        self.score -= self.next_cost();
        self.turn += 1;
    }
}

impl Game for Halibut {
    const ID: &'static str = "halibut";
    const MODES: &'static [(&'static str, Self)] = &[
        ("standard", Self { colours: 3, shapes: 3 }),
        ("easy", Self { colours: 3, shapes: 2 }),
        ("hard", Self { colours: 4, shapes: 4 }),
    ];
    const ABOUT: &'static str = "Slide the colours and shapes of rows and columns to sew 4 or more \
        like panels into patches, until 100 are cleared.";
    const HOW_TO_TYPE: &'static str = "Type a layer (c colours, s shapes, b both), a row with r or \
        l or a column with d or u, and a distance: s4r3, cbu1. Use the button as BtoA or 3to1.";

    type State = State;
    type Input = Input;
    type Event = Event;
    type Advice = advice::Advice;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        State { board: draws::deal(self, chance), ..State::default() }
    }

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, mut each: impl FnMut(Input)) {
        if !state.is_over() {
            each_shift(&state.board, |shift| each(Input::Shift(shift)));
            uses(&state.board).for_each(|change| each(Input::Use(change)));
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
        let (before, cost) = (state.board, state.next_cost());
        let spent_button = match input {
            Input::Shift(shift) if can_shift(before.button(), shift.layers, shift.line) => {
                state.board = before.shifted(shift);
                events.emit(|| Event::shift(shift, cost));
                0
            }
            Input::Use(change) if can_use(&before, change) => {
                state.board = before.changed(change);
                events.emit(|| Event::button(&before, change, cost));
                before.button()
            }
            Input::Shift(shift) => return Err(text::held_by_the_button(shift.line)),
            Input::Use(change) => return Err(text::cannot_use(before, change)),
        };
        state.pay_for_move();
        self.run_waves(state, spent_button, chance, events);
        Ok(Outcome::Accepted)
    }

    #[inline(always)]
    fn turn(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline(always)]
    fn score(&self, state: &State) -> i64 {
        state.score.into()
    }

    #[inline(always)]
    fn is_over(&self, state: &State) -> bool {
        state.is_over()
    }

    fn read(&self, text: &str) -> Result<State, TextError> {
        text::read(*self, text)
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
        Some(text::picture(state))
    }
}

impl Halibut {
    /// How many colours, or how many shapes, the mode has.
    #[inline(always)]
    fn values(&self, layer: Layer) -> u8 {
        match layer {
            Layer::Colours => self.colours,
            Layer::Shapes => self.shapes,
        }
    }

    /// `holes` is the cell of a button that this move has spent, or else empty.
    #[inline(always)]
    fn run_waves(
        &self,
        state: &mut State,
        mut holes: u64,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) {
        for wave in 0..LAST_WAVE + 1 {
            let patches = state.board.patches();
            if patches.cells | holes == 0 {
                return;
            }
            let points = if wave == 0 { patches.value() } else { patches.value() / 4 };
            state.score += points as i32;
            if wave == 0 {
                state.cleared += patches.cells.count_ones() as u8;
                if holes != 0 {
                    state.buttonmark += points as i32;
                }
            }
            events.emit(|| Event::clear(wave, points, &patches, state));

            state.board.clear(patches.cells);
            holes |= patches.cells;
            events.emit(|| Event::Fall { moves: grid8::falls(holes) });
            holes = state.board.fall(holes);
            events.emit(|| Event::pull(holes));
            holes = state.board.pull(holes);
            draws::fill(self, state, holes, chance);
            events.emit(|| Event::Refill { pieces: events::pieces(&state.board, holes) });
            holes = 0;
        }
    }
}

/// The button's row and column move only whole.
#[inline(always)]
fn can_shift(button: u64, layers: Layers, line: Line) -> bool {
    layers == Layers::Both || line.cells() & button == 0
}

#[inline(always)]
fn can_use(board: &Board, Use { layer, from, to }: Use) -> bool {
    board.button() != 0 && board.shows(layer, from) && board.shows(layer, to)
}

#[inline(always)]
fn each_shift(board: &Board, mut each: impl FnMut(Shift)) {
    let button = board.button();
    for layers in Layers::ALL {
        for line in Line::all().filter(|&line| can_shift(button, layers, line)) {
            for distance in 1..SIDE as u8 {
                each(Shift { layers, line, distance });
            }
        }
    }
}

#[inline(always)]
fn uses(board: &Board) -> impl Iterator<Item = Use> {
    Use::all().filter(|&change| can_use(board, change))
}
