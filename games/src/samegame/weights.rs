//! The file of learned weights: the network's head and embeddings, then the policy's cues, each
//! number little-endian.

use super::{
    features::PATTERNS,
    network::{Embedding, HEAD_ROWS, HIDDEN, Network, WIDTH},
    policy::{CUES, Cue, LENGTH, Policy},
};
use std::array::from_fn;

const HEAD_BYTES: usize = 4 * HEAD_ROWS * HIDDEN;
const EMBEDDING_BYTES: usize = 2 * PATTERNS * WIDTH;
/// The length of the file.
pub const BYTES: usize = HEAD_BYTES + EMBEDDING_BYTES + 2 * CUES * LENGTH;

pub struct Weights {
    pub network: Network,
    pub policy: Policy,
}

impl Weights {
    pub fn read(bytes: &[u8; BYTES]) -> Self {
        let (head, tables) = bytes.split_at(HEAD_BYTES);
        let (embeddings, cues) = tables.split_at(EMBEDDING_BYTES);
        let head = head.as_chunks().0;
        let head = from_fn(|row| from_fn(|unit| f32::from_le_bytes(head[row * HIDDEN + unit])));
        Self {
            network: Network { head, embeddings: table(embeddings, Embedding) },
            policy: Policy(table(cues, Cue)),
        }
    }
}

fn table<T, const N: usize, const ROWS: usize>(
    bytes: &[u8],
    row: fn([i16; N]) -> T,
) -> Box<[T; ROWS]> {
    let rows = bytes.as_chunks().0.as_chunks::<N>().0.iter();
    let rows: Box<[T]> = rows.map(|numbers| row(numbers.map(i16::from_le_bytes))).collect();
    rows.try_into().ok().expect("the file's length is part of its type")
}
