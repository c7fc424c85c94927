//! What the search should value.

use crate::{Direction, State, Twenty48, rules::lines};
use playproof_engine::{Advice, Sight};

/// A board has a future while each tile lies beside tiles of about its size.
pub struct Smooth;

impl Advice<Twenty48> for Smooth {
    fn plans(_: &Twenty48, _: &State, _: Sight) -> Vec<Self> {
        vec![Self]
    }

    fn rate(&self, _: &Twenty48, state: &State) -> i64 {
        let mut steps = 0;
        for line in [Direction::Left, Direction::Up].into_iter().flat_map(lines) {
            let [a, b, c, d] = line.map(|index| state.tiles[index]);
            steps += a.abs_diff(b) + b.abs_diff(c) + c.abs_diff(d);
        }
        // A tile has at most four neighbours, so a live game never rates below its score.
        state.score + i64::from(4 * state.tiles.iter().sum::<u32>() - steps)
    }
}
