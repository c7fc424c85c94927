//! Remembering what the network said of strips.
//!
//! A board's units are the sum of its strips'. A move changes about four of them, and the boards of a
//! beam have most of theirs in common, so few are ever worked out.

use super::{
    board::Board,
    cells::{LANES, SIDE},
    features::{Census, Column, Strip},
    network::{Network, Units},
};
use std::hint::{black_box, select_unpredictable};

/// A memo has room for two to this power of strips, at 72 bytes each.
const BITS: u32 = 14;

/// The place after the last, which stays empty.
const NOWHERE: usize = 1 << BITS;

/// The units of strips that were lately seen. It changes how soon an answer comes, not the answer.
pub struct Memo {
    keys: Box<[u64; NOWHERE]>,
    units: Box<[Units; NOWHERE + 1]>,
}

impl Memo {
    /// A memo serves one network.
    pub fn new() -> Self {
        fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
            vec![value; N].try_into().ok().expect("the lengths are equal")
        }
        Self { keys: filled(0), units: filled(Units::NONE) }
    }

    /// The sum of the units of a board's strips.
    #[inline(always)]
    pub fn units(&mut self, network: &Network, board: &Board, census: &Census) -> Units {
        let columns = Column::all_of(board);
        let salt = 0x243f_6a88_85a3_08d3 ^ (census.saved as u64) << 48;
        let (mut left, mut middle) = (hash(columns[0], salt), hash(columns[1], salt));

        // What is known is summed without a branch, so that the reads overlap.
        let (mut sum, mut keys, mut unknown) = (Units::NONE, [0; LANES], 0u32);
        for x in 0..census.columns.min(SIDE) {
            let right = hash(columns[x + 2], salt);
            let key = left.rotate_left(21) ^ middle.wrapping_add(right.rotate_left(42));
            (left, middle, keys[x]) = (middle, right, key);
            let is_known = self.keys[slot(key)] == key;
            sum = sum.plus(&self.units[select_unpredictable(is_known, slot(key), NOWHERE)]);
            unknown |= u32::from(!is_known) << x;
        }
        while unknown != 0 {
            let x = unknown.trailing_zeros() as usize;
            let columns = [columns[x], columns[x + 1], columns[x + 2]];
            let (key, units) = (keys[x], network.units(Strip { columns, saved: census.saved }));
            (self.keys[slot(key)], self.units[slot(key)]) = (key, units);
            (sum, unknown) = (sum.plus(&units), unknown & (unknown - 1));
        }
        // Seen through, the caller's use of it would halve the width of all the vectors above.
        black_box(sum)
    }
}

#[inline(always)]
fn hash(column: Column, salt: u64) -> u64 {
    let product = u128::from(column.0 ^ salt) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key >> (64 - BITS)) as usize
}
