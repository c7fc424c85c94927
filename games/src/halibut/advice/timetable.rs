//! When a search that sees the future uses its buttons.
//!
//! A fresh board improves faster than one that is nearly arranged, so in a free race the lines
//! that spend their button early would push out those that wait for more. Moves are cheap, and a
//! game has room for two large uses. So all lines keep to one timetable:
//!
//! ```text
//! root        first stage       opens   closes        last stage         ends
//!  | earn, gather ...  arrange    | window | earn, gather ...  arrange    |
//! ```
//!
//! The first use is made in the window, on the turn whose draws bring the best new board. The last
//! is made as soon as it would end the game, since finished games do not compete with the others.

use crate::halibut::{MOVES, State};

/// Turns enough to earn a button and to bring a board close to its ideal.
const STAGE: u32 = 26;
/// Each turn more is another new board to choose from, but is searched twice over.
const WINDOW: u32 = 6;
/// From this many cleared panels on, there is no room for two more uses.
const ONE_USE_LEFT: u8 = 48;
/// The part of a stage that is for earning and gathering alone.
const GATHERING: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Timetable {
    root: u8,
    opens: u8,
    closes: u8,
    ends: u8,
}

impl Timetable {
    pub fn new(root: &State) -> Self {
        let (first, window) = if root.cleared < ONE_USE_LEFT { (STAGE, WINDOW) } else { (0, 0) };
        // Late in a game, everything is shortened in proportion.
        let whole = first + window + STAGE;
        let left = whole.min(MOVES.saturating_sub(root.turn).into());
        let at = |turns: u32| root.turn + (turns * left / whole) as u8;
        Self { root: root.turn, opens: at(first), closes: at(first + window), ends: at(whole) }
    }

    /// Whether the move that leads to this turn is in the window.
    #[inline(always)]
    pub fn in_window(&self, turn: u8) -> bool {
        (self.opens..=self.closes).contains(&turn)
    }

    /// Whether the first of two uses is still to be made.
    #[inline(always)]
    pub fn in_first_stage(&self, state: &State) -> bool {
        state.turn < self.opens || state.turn < self.closes && state.cleared < ONE_USE_LEFT
    }

    /// Whether the stage is up, so that a button must be used with the next move.
    #[inline(always)]
    pub fn use_is_due(&self, state: &State) -> bool {
        state.turn + 1 >= if self.in_first_stage(state) { self.closes } else { self.ends }
    }

    /// Whether it is time to end the game, by any clears there are.
    #[inline(always)]
    pub fn has_ended(&self, turn: u8) -> bool {
        turn >= self.ends
    }

    /// 0 while a stage gathers; then it rises to 1 at the stage's end.
    #[inline(always)]
    pub fn ripeness(&self, state: &State) -> f32 {
        let (from, to) = if self.in_first_stage(state) {
            (self.root, self.opens)
        } else {
            (self.closes, self.ends)
        };
        let passed = f32::from(state.turn.saturating_sub(from)) / f32::from((to - from).max(1));
        ((passed - GATHERING) * (1.0 / (1.0 - GATHERING))).clamp(0.0, 1.0)
    }
}
