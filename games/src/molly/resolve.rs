//! The six steps of a move.

use super::{
    Molly, PERCENT_A_PIECE, SWITCHES, State,
    board::{BESIDE_CENTRE, CENTRE, D3, Kind},
    deal,
    events::{self, Event, Summary},
    input::Input,
    planks::{NAILS, Plank},
};
use playproof_engine::{Chance, Sink};

/// Makes a legal input.
#[inline(always)]
pub fn play(
    game: Molly,
    state: &mut State,
    input: Input,
    chance: &mut impl Chance,
    events: &mut impl Sink<Event>,
) {
    let before = *state;
    let emptied = until_refill(state, input, events);
    if emptied != 0 {
        deal::fill(game, &mut state.board, emptied, 0, chance);
        events.emit(|| Event::Refill { pieces: events::pieces(&state.board, emptied) });
    }
    if game.central_square && before.last == 0 && state.last != 0 {
        state.board.put(D3, deal::grain(&state.board, D3, chance), Kind::Plain);
        events.emit(|| Event::CentralAppeared { pieces: events::pieces(&state.board, CENTRE) });
    }
    events.emit(|| Event::score(&before, state));
}

/// The steps that draw nothing. Gives the cells that are left to refill.
#[inline(always)]
pub fn until_refill(state: &mut State, input: Input, events: &mut impl Sink<Event>) -> u64 {
    let before = *state;
    events.emit(|| Event::input(&state.board, input));
    state.board.make(input);
    state.turn += 1;
    state.planks.lose_a_nail();

    lock(&before, state, events);
    waste(state, input, events);
    let mut emptied = 0;
    for plank in state.planks.on(&state.board, state.planks.with_nails(0)) {
        emptied |= complete(state, plank, events);
    }
    emptied
}

#[inline(always)]
fn lock(before: &State, state: &mut State, events: &mut impl Sink<Event>) {
    let (links, locked) = (state.board.links(), state.planks.locked());
    let joining = links.rightward & (locked ^ locked >> 1);
    let mut changed = joining | links.in_long_runs() & !locked;
    while changed != 0 {
        let plank = state.planks.around(&state.board, links, changed.trailing_zeros());
        changed &= !plank.0;
        state.planks.lock(plank.0, state.planks.nails(plank.0));
        state.made += u8::from(plank.0 & locked == 0);
        events.emit(|| Event::locked(before, state, plank));
    }
}

#[inline(always)]
fn waste(state: &mut State, input: Input, events: &mut impl Sink<Event>) {
    let is_free = state.board.filled & !state.planks.locked() & CENTRE != 0;
    if is_free && input.set() & BESIDE_CENTRE != 0 {
        state.switches += 1;
        if state.switches > SWITCHES {
            state.percent = -PERCENT_A_PIECE * state.last as i8;
            central_square_leaves(state);
            events.emit(|| Event::CentralWasted { percent: state.percent });
        } else {
            events.emit(|| Event::CentralDisturbed { switches: state.switches });
        }
    }
}

/// Deals with a plank that has no nails left, and gives the cells that it empties.
#[inline(always)]
fn complete(state: &mut State, plank: Plank, events: &mut impl Sink<Event>) -> u64 {
    if plank.holds_central_square() && plank.is_turned(&state.board) {
        let rest = Plank(plank.0 & !CENTRE);
        central_square_leaves(state);
        state.planks.lock(rest.0, NAILS);
        events.emit(|| Event::CentralCleared { plank: Summary::of(state, rest) });
        return 0;
    }

    let emptied = plank.0 & !(state.board.bend | state.board.varnished | CENTRE);
    state.banked += plank.value(&state.board);
    state.last = plank.pieces(&state.board) as u8;
    events.emit(|| Event::completed(state, plank, emptied));
    if plank.holds_central_square() {
        state.percent = PERCENT_A_PIECE * state.last as i8;
        central_square_leaves(state);
        events.emit(|| Event::CentralUsed { percent: state.percent });
    }
    state.planks.free(plank.0);
    state.board.empty(emptied);
    emptied
}

#[inline(always)]
fn central_square_leaves(state: &mut State) {
    state.board.empty(CENTRE);
    state.planks.free(CENTRE);
    state.switches = 0;
}
