//! What a position has to work with. Shifts leave it as it is; only clears change it.

use super::merge;
use crate::halibut::{Halibut, PANELS, State, board::Board, draws::ODDS, input::Use};

/// The part of a wild that is counted on while there is none, since one may yet come.
const WILD_TO_COME: f32 = 0.15;

/// It is counted for one use of the button. Counts are fractions where they are only expected.
#[derive(Clone, Copy)]
pub struct Stock {
    /// The panels that the use merges. All others are waste.
    pub merged: f32,
    /// The panels that have the commonest value of the other layer, and so can form one patch.
    main: f32,
    wild: f32,
    /// The panels that can be cleared without ending the game.
    pub room: f32,
    /// The score above `buttonmark`.
    pub gain: f32,
    pub has_button: bool,
    change: Use,
    main_value: usize,
    /// How many values the merged layer has, and how many the other.
    values: (f32, f32),
}

#[inline(always)]
pub fn room(state: &State) -> f32 {
    f32::from(PANELS - 1) - f32::from(state.cleared)
}

/// About `1 - (1 - chance / ODDS)^holes`: the chance that some hole brings a special piece.
#[inline(always)]
pub fn chance_in(holes: f32, chance: i64) -> f32 {
    let expected = holes * chance as f32 * (1.0 / ODDS as f32);
    expected / (expected + 0.6).max(1.0)
}

impl Stock {
    #[inline(always)]
    pub fn of(game: &Halibut, state: &State, change: Use) -> Self {
        let (board, other) = (&state.board, change.layer.other());
        let size = |&value: &usize| board.layer(other)[value].count_ones();
        let mut stock = Self {
            merged: 0.0,
            main: 0.0,
            wild: board.wild().count_ones() as f32,
            room: room(state),
            gain: state.gain_over(state.buttonmark) as f32,
            has_button: board.button() != 0,
            change,
            main_value: (0..4).max_by_key(size).unwrap_or(0),
            values: (game.values(change.layer).into(), game.values(other).into()),
        };
        (stock.merged, stock.main) = stock.count(board, !0);
        stock
    }

    /// The merged and the main panels among these cells.
    #[inline(always)]
    fn count(&self, board: &Board, cells: u64) -> (f32, f32) {
        let Use { layer, from, to } = self.change;
        let count = |set: u64| (set & cells & !board.wild()).count_ones() as f32;
        let planes = board.layer(layer);
        let merged = planes[usize::from(from % 4)] | planes[usize::from(to % 4)];
        (count(merged), count(board.layer(layer.other())[self.main_value % 4]))
    }

    /// What to expect once `cells` are refilled. `state` has their points, but still holds them.
    #[inline(always)]
    pub fn refilled(&self, state: &State, cells: u64) -> Self {
        let holes = cells.count_ones() as f32;
        let (merged, main) = self.count(&state.board, cells);
        let keeps_wild = state.board.wild() & !cells != 0;
        Self {
            merged: self.merged - merged + 2.0 * holes / self.values.0,
            main: self.main - main + holes / self.values.1,
            wild: if keeps_wild { 1.0 } else { chance_in(holes, state.wild_chance()) },
            room: self.room - holes,
            gain: state.gain_over(state.buttonmark) as f32,
            ..*self
        }
    }

    /// What the use would score if the board were arranged perfectly. The wild is then in a patch
    /// of every merged kind.
    #[inline(always)]
    pub fn ideal(&self) -> f32 {
        let wild = WILD_TO_COME + (1.0 - WILD_TO_COME) * self.wild;
        merge::ideal(self.merged + wild * self.values.1, self.main + wild)
    }
}
