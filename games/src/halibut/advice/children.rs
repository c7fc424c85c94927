//! Rating the inputs of a position, mostly without making them.

use super::{
    Advice, Pace,
    merge::Merged,
    stock::{Stock, chance_in},
    worth::Prospect,
};
use crate::halibut::{
    Halibut, MOVES, PANELS, State, can_use, each_shift,
    input::{Input, Use},
};
use playproof_engine::{Child, Parent};

/// A shift after which the use would clear more than this many cells fewer is not measured.
const MOST_CELLS_LOST: u32 = 4;
/// The part of an arrangement's worth that is expected to outlast a clear.
const KEPT: f32 = 0.5;
/// A seer tries a clear's real draws if it is expected to lose no more than they might bring.
const LUCK: f32 = 600.0;
/// Puts a child behind all that keep to the timetable.
const OFF_PLAN: f32 = 20_000.0;

/// What the children of one position share.
pub struct Family<'a> {
    advice: &'a Advice,
    game: &'a Halibut,
    parent: Parent<'a, Halibut>,
    /// The parent's best use. All its children are rated by it.
    change: Use,
    /// The parent after a move that changes nothing, and what that is worth.
    next: State,
    stock: Stock,
    prospect: Prospect,
    arrangement: f32,
}

impl<'a> Family<'a> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(advice: &'a Advice, game: &'a Halibut, parent: Parent<'a, Halibut>) -> Self {
        let mut next = *parent.state;
        next.pay_for_move();
        let change = advice.best_use(game, parent.state).0;
        let prospect = advice.prospect(game, &next, change);
        let arrangement = prospect.arrangement(&next.board, change, 0);
        let stock = Stock::of(game, &next, change);
        Self { advice, game, parent, change, next, stock, prospect, arrangement }
    }

    #[inline(always)]
    pub fn each(&self, mut each: impl FnMut(Child<Input>)) {
        let (state, turn) = (self.parent.state, self.next.turn);
        let cells = Merged::of(&state.board, self.change).patched().cells().count_ones();
        // A fair hint tries the uses of its own position, and plans none but on the last move.
        let (mut may_use, mut must_use) = (turn == MOVES, false);
        let (mut window, mut waiting, mut ended) = (false, false, false);
        if let Pace::Seer(timetable) = &self.advice.pace {
            (window, ended) = (timetable.in_window(turn), timetable.has_ended(turn));
            waiting = window && !timetable.in_first_stage(state);
            must_use = timetable.use_is_due(state);
            may_use = must_use
                || window && !waiting
                || u32::from(state.cleared) + cells >= u32::from(PANELS);
        }

        let input = Input::Use(self.change);
        if may_use
            && can_use(&state.board, self.change)
            && let Some(after) = self.parent.after(self.game, input)
        {
            let mut child = Child::of(self.advice, self.game, input, &after);
            child.niche = child.niche.max(window.into());
            each(child);
            if must_use {
                return;
            }
        }

        // In the window, lines that have made their use wait in a niche of their own, and clear
        // nothing, so that those that make it later are not behind.
        let niche = u8::from(waiting);
        let base = self.prospect.base - if ended { OFF_PLAN } else { 0.0 };
        let fewest = cells.saturating_sub(MOST_CELLS_LOST);
        each_shift(
            &state.board,
            #[inline(always)]
            |shift| {
                let (input, board) = (Input::Shift(shift), state.board.shifted(shift));
                let patched = board.patched();
                each(if turn < MOVES && patched == 0 {
                    let arrangement = self.prospect.arrangement(&board, self.change, fewest);
                    self.child(input, niche, self.next.score, base + arrangement)
                } else if turn < MOVES && window {
                    self.child(input, niche, self.next.score, -OFF_PLAN)
                } else {
                    self.clear(input, State { board, ..self.next }, patched, ended)
                });
            },
        );
    }

    #[inline(always)]
    fn child(&self, input: Input, niche: u8, score: i32, worth: f32) -> Child<Input> {
        Child::new(input, self.next.turn.into(), niche, i64::from(score) + worth as i64)
    }

    /// A shift that has led to `state`, whose `patched` cells are about to be cleared.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clear(&self, input: Input, mut state: State, patched: u64, ended: bool) -> Child<Input> {
        let points = state.board.measure(patched).value();
        state.score += points as i32;
        state.cleared += patched.count_ones() as u8;
        let sees = matches!(self.advice.pace, Pace::Seer(_));
        let (niche, worth, promising) = if state.is_over() {
            (Child::<Input>::FINISHED, 0.0, !self.stock.has_button || ended)
        } else {
            let worth = self.expected(&state, patched, sees) + KEPT * self.arrangement;
            let loss = self.prospect.base + self.arrangement - worth - points as f32;
            // A fair line ends with its clear, which must not crowd out the lines that go on.
            (u8::from(!sees), worth, loss < LUCK || ended)
        };
        if !(sees && promising) {
            return self.child(input, niche, state.score, worth);
        }
        match self.parent.after(self.game, input) {
            Some(after) if !after.is_over() => {
                let worth = self.advice.worth(self.game, &after, self.change);
                self.child(input, niche, after.score, worth)
            }
            after => self.child(input, niche, after.unwrap_or(state).score, 0.0),
        }
    }

    /// The worth of the stock that a clear is expected to leave. A seer hopes for any button.
    #[inline(always)]
    fn expected(&self, state: &State, cells: u64, sees: bool) -> f32 {
        let mut stock = self.stock.refilled(state, cells);
        let worth = self.advice.prospect_of(&stock, state).base;
        if stock.has_button || state.button_chance() == 0 {
            return worth;
        }
        let holes = cells.count_ones() as f32;
        let chance = if sees { 1.0 } else { chance_in(holes, state.button_chance()) };
        (stock.has_button, stock.gain) = (true, 0.0);
        worth + chance * (self.advice.prospect_of(&stock, state).base - worth)
    }
}
