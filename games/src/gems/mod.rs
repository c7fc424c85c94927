//! Gems: swap neighbours to line up three or more of a colour. `docs/games/gems.md` has the rules.

mod advice;
mod board;
mod deal;
mod events;
mod lanes;
mod observe;
mod specials;
mod text;
mod why;

use crate::shared::{grid8, swap::Swap};
use board::Board;
use events::Event;
use playproof_engine::{Chance, Game, Illegal, Millis, Observer, Outcome, Sink, TextError};
use specials::Effects;

const MOVES: u8 = 20;
const MOST_STEPS: u32 = 50;

/// The game `gems`, in one of its modes.
#[derive(Clone, Copy, Debug)]
pub struct Gems {
    special: bool,
    target: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    /// Reading allows 1,000,000,000, and a game adds at most 5,440,000.
    score: u32,
    turn: u8,
    over: bool,
}

impl Game for Gems {
    const ID: &'static str = "gems";
    const MODES: &'static [(&'static str, Self)] = &[
        ("classic", Self { special: false, target: 1500 }),
        ("special", Self { special: true, target: 2000 }),
    ];
    const ABOUT: &'static str =
        "Swap neighbouring gems to line up three or more of a colour, in 20 moves.";
    const HOW_TO_TYPE: &'static str = "Type two adjacent cells to swap them, such as c4-d4.";

    type State = State;
    type Input = Swap;
    type Event = Event;
    type Advice = advice::Advice;

    #[inline(always)]
    fn deal(&self, chance: &mut impl Chance) -> State {
        State { board: deal::deal(8, 8, chance), score: 0, turn: 0, over: false }
    }

    #[inline(always)]
    fn inputs(&self, state: &State, _: Millis, each: impl FnMut(Swap)) {
        if !state.over {
            let (across, down) = state.board.valid_swaps();
            Swap::each(across, down, each);
        }
    }

    #[inline(always)]
    fn apply(
        &self,
        state: &mut State,
        swap: Swap,
        _: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Result<Outcome, Illegal> {
        if state.over {
            return Err(Illegal::OVER);
        }
        if swap.set() & !state.board.cells() != 0 {
            return Err(text::off_the_board(state.board, swap));
        }
        let Some((mut board, points)) = self.resolve(state.board, swap, chance, events) else {
            events.emit(|| Event::Bounce { cells: swap.cells() });
            return Ok(Outcome::Bounced);
        };
        let turn = state.turn + 1;
        if turn < MOVES && !board.has_valid_swap() {
            board = deal::reshuffle(board, chance, events);
        }
        *state = State { board, score: state.score + points, turn, over: turn == MOVES };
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
        state.over
    }

    fn won(&self, state: &State) -> Option<bool> {
        state.over.then_some(state.score >= self.target)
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
        observe::observe(*self, state, to);
    }

    fn board(&self, state: &State) -> Option<playproof_engine::Board> {
        Some(text::picture(*self, state))
    }
}

impl Gems {
    /// The board and the points after a swap and all its steps; `None` if the swap is not valid.
    #[inline(always)]
    fn resolve(
        self,
        board: Board,
        swap: Swap,
        chance: &mut impl Chance,
        events: &mut impl Sink<Event>,
    ) -> Option<(Board, u32)> {
        if self.special {
            steps::<true>(board, swap, chance, events)
        } else {
            steps::<false>(board, swap, chance, events)
        }
    }
}

/// Without `SPECIAL`, all that concerns special gems compiles to nothing.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
#[cfg_attr(target_family = "wasm", inline(never))]
fn steps<const SPECIAL: bool>(
    board: Board,
    swap: Swap,
    chance: &mut impl Chance,
    events: &mut impl Sink<Event>,
) -> Option<(Board, u32)> {
    let mut board = board.swapped::<SPECIAL>(swap);
    let mut runs = board.runs();
    if runs.is_empty() && !(SPECIAL && specials::swap_has_effect(&board, swap)) {
        return None;
    }
    events.emit(|| Event::Swap { cells: swap.cells() });

    let mut points = 0;
    for step in 1..=MOST_STEPS {
        let swapped = (step == 1).then_some(swap);
        let effects =
            if SPECIAL { Effects::of(&board, runs, swapped) } else { Effects::plain(runs) };
        let factor = if step == 1 { 1 } else { 2 };
        points += factor * (runs.points() + effects.blast_points(runs));
        events.emit(|| Event::clear(step, factor, &board, runs, &effects));

        let holes = effects.clear_and_earn::<SPECIAL>(&mut board);
        events.emit(|| Event::Fall { moves: grid8::falls(holes) });
        let holes = board.fall::<SPECIAL>(holes);
        board.refill(holes, chance);
        events.emit(|| Event::Refill { pieces: events::pieces(&board, holes) });

        runs = board.runs();
        if runs.is_empty() {
            return Some((board, points));
        }
    }
    board = deal::again(board, chance);
    events.emit(|| Event::Deal { pieces: events::pieces(&board, board.cells()) });
    Some((board, points))
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Zeros;

    impl Chance for Zeros {
        fn below(&mut self, _: u32) -> u32 {
            0
        }
    }

    #[test]
    fn a_move_that_would_cascade_for_ever_ends_in_a_deal() {
        let game = Gems::MODES[0].1;
        let mut state = game.read("GBY/RGG/BYR").unwrap();
        game.apply(&mut state, "a1-a2".parse().unwrap(), 0, &mut Zeros, &mut ()).unwrap();
        assert_eq!(state, game.read("RRO/RRO/OOR turn=1 score=2970").unwrap());
    }
}
