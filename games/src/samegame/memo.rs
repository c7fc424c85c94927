//! Remembering what the network said of strips.
//!
//! A board's units are the sum of its strips'. A move changes about four of them, and the boards of a
//! beam have most of theirs in common, so few are ever worked out.

use super::{
    board::Board,
    features::{Census, Strip},
    network::{Forecast, Network, Units},
};

/// A memo has room for two to this power of strips, at 72 bytes each.
const BITS: u32 = 14;

/// The units of strips that were lately seen. It changes how soon an answer comes, not the answer.
pub struct Memo {
    keys: Box<[u64; 1 << BITS]>,
    units: Box<[Units; 1 << BITS]>,
}

impl Memo {
    /// A memo serves one network.
    pub fn new() -> Self {
        fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
            vec![value; N].try_into().ok().expect("the lengths are equal")
        }
        Self { keys: filled(0), units: filled(Units::NONE) }
    }

    /// The forecast for a board that is not empty, if the colour `planned` (from 0) is saved.
    #[inline(always)]
    pub fn forecast(&mut self, network: &Network, board: &Board, planned: usize) -> Forecast {
        let (census, mut sum) = (Census::of(board, planned), Units::NONE);
        census.each_strip(
            board,
            #[inline(always)]
            |strip| {
                let key = key(strip);
                let slot = (key >> (64 - BITS)) as usize;
                if self.keys[slot] != key {
                    (self.keys[slot], self.units[slot]) = (key, network.units(strip));
                }
                sum = sum.plus(&self.units[slot]);
            },
        );
        network.forecast(&sum, &census)
    }
}

#[inline(always)]
fn key(Strip { columns: [left, middle, right], saved }: Strip) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let sides = fold(left.0 ^ 0x243f_6a88_85a3_08d3, right.0 ^ 0x1319_8a2e_0370_7344);
    fold(sides ^ middle.0 ^ (saved as u64) << 48, 0x9e37_79b9_7f4a_7c15)
}
