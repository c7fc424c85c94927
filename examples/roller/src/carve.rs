//! Dealing a level: a ball carves it out of rock, so that it can be won in the moves that this took.

use crate::{State, Way, rules::SIDE};
use playproof_engine::Chance;

pub fn level(chance: &mut impl Chance) -> State {
    let side = 6 + chance.below(u32::from(SIDE) - 5) as u8;
    let mut any = || chance.below(side.into()) as u8;
    let start = SIDE * any() + any();
    let is_inside = |cell: &u8| cell % SIDE < side && cell / SIDE < side;

    // A cell that has stopped the ball must stay a wall.
    let (mut floor, mut walls, mut ball, mut moves) = (1_u128 << start, 0_u128, start, 0);
    for _ in 0..10 * side {
        let (way, length, from) =
            (Way::ALL[chance.below(4) as usize], 1 + chance.below(side.into()), ball);
        let mut rolled = 0;
        while let Some(cell) =
            way.from(ball).filter(is_inside).filter(|cell| walls >> cell & 1 == 0)
        {
            if rolled >= length && floor >> cell & 1 == 0 {
                walls |= 1 << cell;
                break;
            }
            (ball, floor, rolled) = (cell, floor | 1 << cell, rolled + 1);
        }
        moves += u16::from(ball != from);
    }
    let bare = floor & !(1 << start);
    State { floor, bare, ball: start, rows: side, columns: side, moves, ..State::default() }
}
