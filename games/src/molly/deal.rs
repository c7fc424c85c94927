//! New pieces: the deal, and the two draws that also serve every refill.

use super::{
    Molly,
    board::{Board, CELLS, CENTRE, Grain, Kind},
};
use crate::shared::bits::{nth, ones};
use playproof_engine::Chance;

#[inline(always)]
pub fn deal(game: Molly, chance: &mut impl Chance) -> Board {
    let mut board = Board::default();
    let upper = 6 + 8 * chance.below(4);
    board.put_half_of_bend(upper, chance.below(2) == 1);
    board.put_half_of_bend(upper + 8, chance.below(2) == 1);

    let cells = CELLS & !CENTRE & !board.bend;
    let mut varnished = 1 << nth(cells, chance.below(32));
    varnished |= 1 << nth(cells & !varnished, chance.below(31));
    fill(game, &mut board, cells, varnished, chance);
    board
}

/// Fills empty cells in reading order. No kind is drawn for those to be `varnished`.
#[inline(always)]
pub fn fill(game: Molly, board: &mut Board, cells: u64, varnished: u64, chance: &mut impl Chance) {
    for index in ones(cells) {
        let kind = if varnished >> index & 1 == 1 { Kind::Varnished } else { kind(game, chance) };
        board.put(index, grain(board, index, chance), kind);
    }
}

#[inline(always)]
fn kind(game: Molly, chance: &mut impl Chance) -> Kind {
    match chance.below(100) {
        roll if roll < game.bonus => Kind::Bonus,
        roll if roll < game.bonus + game.rotting => Kind::Rotting,
        _ => Kind::Plain,
    }
}

/// Draws a grain with which an empty cell's run has at most 3 pieces.
#[inline(always)]
pub fn grain(board: &Board, index: u32, chance: &mut impl Chance) -> Grain {
    let links = board.links();
    // The pieces that a link would bring on each side. Only the right can lead round the bend.
    let left = (links.leftward_from(index.saturating_sub(1)) & board.filled).count_ones();
    let right = board.count(links.run(index + 1) & board.filled);

    // Sets of grains, with a bit each for `H D U L` from the lowest.
    let links_left = 0b0011 << (2 * (board.low_right << 1 >> index & 1));
    let links_right = 0b0101 << (board.low_left >> (index + 1) & 1);
    let too_long = |grains: u64, pieces: u32| grains * u64::from(pieces >= 3);
    let allowed = 0b1111
        & !too_long(links_left, left)
        & !too_long(links_right, right)
        & !too_long(links_left & links_right, left + right);
    LISTS[allowed as usize][chance.below(allowed.count_ones()) as usize % 4]
}

/// The members of each set of grains, in order.
const LISTS: [[Grain; 4]; 16] = {
    let (mut lists, mut entry) = ([[0; 4]; 16], 0);
    while entry < 64 {
        let (set, item) = (entry / 4, entry % 4);
        if item < usize::count_ones(set) as usize {
            lists[set][item] = nth(set as u64, item as u32) as Grain;
        }
        entry += 1;
    }
    lists
};
