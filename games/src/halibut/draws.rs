//! New pieces: the deal, and the filling of holes.

use super::{
    Halibut, State,
    board::{Board, CELLS, Kind, Piece},
    patches::in_patches,
};
use crate::shared::bits::{nth, ones};
use playproof_engine::Chance;

/// The chances of the special pieces are counted in this many parts.
pub const ODDS: u32 = 5000;
const BASE_CHANCE: i64 = 100;
/// The gain over `buttonmark` from which a button can come.
pub const BUTTON_PRICE: i64 = 100;

impl Halibut {
    #[inline(always)]
    fn kinds(&self) -> u32 {
        u32::from(self.colours * self.shapes)
    }

    /// Kind `number`, in the mode's order.
    #[inline(always)]
    fn kind(&self, number: u32) -> Kind {
        // Division by a constant is a multiplication.
        let colour = match self.shapes {
            2 => number / 2,
            3 => number / 3,
            _ => number / 4,
        } as u8;
        Kind { colour, shape: number as u8 - colour * self.shapes }
    }
}

impl State {
    /// Of [`ODDS`], for each hole while there is no wild.
    #[inline(always)]
    pub(super) fn wild_chance(&self) -> i64 {
        BASE_CHANCE + 2 * self.gain_over(self.wildmark).max(0)
    }

    /// Of [`ODDS`], for each hole while there is no button.
    #[inline(always)]
    pub(super) fn button_chance(&self) -> i64 {
        let gain = self.gain_over(self.buttonmark);
        if gain >= BUTTON_PRICE { BASE_CHANCE + gain } else { 0 }
    }
}

#[inline(always)]
pub fn deal(game: &Halibut, chance: &mut impl Chance) -> Board {
    let mut board = Board::default();
    let mut panels = [0; 16];
    // Each cell's kind, after a spare row. Off the board it is 0, which does no harm: a kind is
    // only left out if it does make a patch.
    let mut dealt = [0; 8 + 64];
    for index in ones(CELLS) {
        let at = 8 + index as usize;
        let mut allowed = (1 << game.kinds()) - 1;
        for neighbour in [dealt[at - 1], dealt[at - 8]] {
            let makes_patch = in_patches(panels[neighbour as usize % 16] | 1 << index) != 0;
            allowed &= !(u64::from(makes_patch) << neighbour);
        }
        let number = nth(allowed, chance.below(allowed.count_ones()));
        dealt[at] = number;
        panels[number as usize % 16] |= 1 << index;
        board.put(index, Piece::Panel(game.kind(number)));
    }
    board
}

#[inline(always)]
pub fn fill(game: &Halibut, state: &mut State, holes: u64, chance: &mut impl Chance) {
    let mut has_wild = state.board.wild() != 0;
    let mut has_button = state.board.button() & !holes != 0;
    let (wild_chance, button_chance) = (state.wild_chance(), state.button_chance());
    for index in ones(holes) {
        let kind = game.kind(chance.below(game.kinds()));
        let (wild_roll, button_roll) = (chance.below(ODDS), chance.below(ODDS));
        let piece = if !has_wild && i64::from(wild_roll) < wild_chance {
            (has_wild, state.wildmark) = (true, state.score);
            Piece::Wild { colour: kind.colour }
        } else if !has_button && i64::from(button_roll) < button_chance {
            (has_button, state.buttonmark) = (true, state.score);
            Piece::Button
        } else {
            Piece::Panel(kind)
        };
        state.board.put(index, piece);
    }
}
