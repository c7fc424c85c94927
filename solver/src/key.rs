//! The key of a position: hashed for the beam, whole for proofs.

use playproof_engine::{Advice, Game};
use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hash, Hasher},
};

/// A table by [`whole`] keys.
pub type Table<V> = HashMap<Box<[u8]>, V, BuildHasherDefault<Folded>>;

/// The same on every run and word size. Two positions that collide cost the beam one of them, no more.
#[inline(always)]
pub fn hashed<G: Game, A: Advice<G>>(advice: &A, game: &G, state: &G::State) -> u64 {
    let mut hasher = Folded::default();
    advice.key(game, state, &mut hasher);
    hasher.finish()
}

/// Replaces `key` with all that the advice writes, so that equal keys are truly equal.
pub fn whole<G: Game, A: Advice<G>>(advice: &A, game: &G, state: &G::State, key: &mut Vec<u8>) {
    key.clear();
    advice.key(game, state, &mut Recorder(key));
    // An advice need not tell a finished game from one that goes on.
    key.push(game.is_over(state).into());
}

/// The same of the whole state. Whether a game is won may depend on more than the advice's key.
pub fn of_state(state: &impl Hash, key: &mut Vec<u8>) {
    key.clear();
    state.hash(&mut Recorder(key));
}

/// A hash of two numbers.
#[inline(always)]
pub fn mix(one: u64, other: u64) -> u64 {
    let mut hasher = Folded::default();
    hasher.write_u64(one);
    hasher.write_u64(other);
    hasher.finish()
}

pub struct Folded(u64);

impl Default for Folded {
    #[inline(always)]
    fn default() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }
}

impl Hasher for Folded {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn write_isize(&mut self, word: isize) {
        self.write_u64(word as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

struct Recorder<'a>(&'a mut Vec<u8>);

impl Hasher for Recorder<'_> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_isize(&mut self, word: isize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        let mut hasher = Folded(0);
        hasher.write(self.0);
        hasher.finish()
    }
}
