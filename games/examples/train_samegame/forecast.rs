//! The network's outputs one by one, as training needs them. The search only asks for their worth.

use crate::{
    board::points,
    features::Census,
    network::{HIDDEN, Network, WIDTH, stakes},
};
use std::array::from_fn;

/// How an easier game goes on from a board. In it a player who has run out of groups, other than of
/// the saved colour, may pay a joker to remove one block, so that every board is cleared.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// The points of the groups still to be removed.
    pub points: f32,
    pub jokers: f32,
}

impl Forecast {
    #[inline(always)]
    pub fn new(network: &Network, hidden: &[f32; HIDDEN], census: &Census) -> Self {
        let [a, b, c, d, jokers] = from_fn(|output| dot(hidden, &network.head[WIDTH + output]));
        let [e, f, g, h] = stakes(census);
        let points = points(census.blocks[census.saved]) as f32 + a * e + b * f + c * g + d * h;
        Self { points, jokers }
    }

    /// The points, less the jokers at a price.
    #[inline(always)]
    pub fn worth(self, price: f32) -> f32 {
        self.points - price * self.jokers
    }
}

#[inline(always)]
pub fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for j in 0..8 {
            sums[j] += a[j] * b[j];
        }
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
