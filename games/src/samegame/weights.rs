//! The file of learned weights: the network's head, then its embeddings, each number little-endian.

use super::{
    features::PATTERNS,
    network::{HEAD_ROWS, HIDDEN, Network, Units, WIDTH},
};
use std::array::from_fn;

const HEAD_BYTES: usize = 4 * HEAD_ROWS * HIDDEN;
/// The length of the file.
pub const BYTES: usize = HEAD_BYTES + 2 * PATTERNS * WIDTH;

pub fn read(bytes: &[u8; BYTES]) -> Network {
    let (head, embeddings) = bytes.split_at(HEAD_BYTES);
    let head = head.as_chunks().0;
    let head = from_fn(|row| from_fn(|unit| f32::from_le_bytes(head[row * HIDDEN + unit])));
    let rows = embeddings.as_chunks().0.as_chunks::<WIDTH>().0.iter();
    let rows: Box<[Units]> = rows.map(|row| Units(row.map(i16::from_le_bytes))).collect();
    Network { head, embeddings: rows.try_into().ok().expect("the length is part of the type") }
}
