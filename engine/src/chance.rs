//! Draws. Chance is an argument of the rules, never part of a position.

use crate::Seed;
use blake3::{Hasher, OutputReader, hazmat::HasherExt};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// A source of draws. It is a trait so that a test can fix what is drawn.
pub trait Chance {
    /// A number from 0 to `n - 1`. It always draws, even where `n` is 1.
    fn below(&mut self, n: u32) -> u32;

    /// For `i` from the last index down to 1, swaps items `i` and `below(i + 1)`.
    #[inline(always)]
    fn shuffle<T>(&mut self, list: &mut [T]) {
        for i in (1..list.len()).rev() {
            list.swap(i, self.below(i as u32 + 1) as usize);
        }
    }
}

/// The generator of one turn: xoshiro256++.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// `from_seed` looks for a key of zeros, in a hundred instructions where AVX2 is on. The first byte mostly spares that.
    #[inline(always)]
    fn new(key: [u8; 32]) -> Self {
        #[cold]
        #[inline(never)]
        fn checked(key: [u8; 32]) -> Xoshiro256PlusPlus {
            Xoshiro256PlusPlus::from_seed(key)
        }
        Self(if key[0] == 0 { checked(key) } else { Xoshiro256PlusPlus::from_seed(key) })
    }
}

impl Chance for Dice {
    // Written out, since `rand`'s ranges have changed between versions and differ between word sizes.
    #[inline(always)]
    fn below(&mut self, n: u32) -> u32 {
        let (draw, n) = (self.0.next_u64(), u64::from(n));
        if cfg!(target_pointer_width = "64") {
            ((u128::from(draw) * u128::from(n)) >> 64) as u32
        } else {
            // The same, without the library call that 128 bits cost there.
            (((draw >> 32) * n + (((draw & 0xffff_ffff) * n) >> 32)) >> 32) as u32
        }
    }
}

/// A [`Chance`] that notes whether it was drawn from.
#[derive(Clone, Debug)]
pub struct Watched<C> {
    chance: C,
    drew: bool,
}

impl<C> Watched<C> {
    /// Watches `chance`.
    #[inline(always)]
    pub fn new(chance: C) -> Self {
        Self { chance, drew: false }
    }

    /// Whether anything has been drawn.
    #[inline(always)]
    pub fn drew(&self) -> bool {
        self.drew
    }
}

impl<C: Chance> Chance for Watched<C> {
    #[inline(always)]
    fn below(&mut self, n: u32) -> u32 {
        self.drew = true;
        self.chance.below(n)
    }
}

/// BLAKE3's key for the context `playproof chance v1`, so that no game has to hash the context again.
const CHANCE_KEY: [u8; 32] = [
    0x78, 0x7d, 0x2b, 0x24, 0xf7, 0x96, 0x21, 0xa1, 0x4e, 0xbc, 0x3a, 0xe0, 0x40, 0xf1, 0x91, 0x55,
    0x7a, 0x90, 0x2b, 0x58, 0x85, 0xbf, 0x0c, 0x04, 0x7f, 0x4d, 0x64, 0x69, 0x5e, 0xa8, 0xf2, 0x66,
];

/// Generators made at once: sixteen BLAKE3 blocks, which is what its widest vector code takes.
pub(crate) const USUAL_BATCH: usize = 32;

/// The generators of one game: number 0 deals, and number `t + 1` serves an input made at turn `t`.
///
/// It makes `BATCH` of them at once, and holds 32 bytes for each. What they draw does not depend on that.
#[derive(Clone)]
pub struct Stream<const BATCH: usize = USUAL_BATCH> {
    reader: OutputReader,
    keys: [[u8; 32]; BATCH],
    batch: Option<u64>,
}

impl Stream {
    /// The real generators of the game with this id and seed.
    #[inline]
    pub fn new(game: &str, seed: Seed) -> Self {
        Self::real(game, seed)
    }

    /// Generators that no real game has, for a search that must not see the future. Each `label`
    /// gives other ones.
    pub fn imagined(label: &[u8]) -> Self {
        Self::of(Hasher::new_derive_key("playproof imagined chance v1").update(label))
    }
}

impl<const BATCH: usize> Stream<BATCH> {
    #[inline]
    pub(crate) fn real(game: &str, seed: Seed) -> Self {
        let mut hasher = Hasher::new_from_context_key(&CHANCE_KEY);
        Self::of(hasher.update(game.as_bytes()).update(&[0]).update(&seed.bytes()))
    }

    #[inline(always)]
    fn of(hasher: &Hasher) -> Self {
        Self { reader: hasher.finalize_xof(), keys: [[0; 32]; BATCH], batch: None }
    }

    /// Generator `number`, before its first draw.
    #[inline(always)]
    pub fn dice(&mut self, number: u64) -> Dice {
        let (batch, index) = (number / BATCH as u64, number % BATCH as u64);
        if self.batch != Some(batch) {
            self.fill(batch);
        }
        Dice::new(self.keys[index as usize])
    }

    /// The generator for an input made at `turn`.
    #[inline(always)]
    pub fn dice_at_turn(&mut self, turn: u32) -> Dice {
        self.dice(u64::from(turn) + 1)
    }

    fn fill(&mut self, batch: u64) {
        self.reader.set_position(batch.wrapping_mul(BATCH as u64 * 32));
        self.reader.fill(self.keys.as_flattened_mut());
        self.batch = Some(batch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generators_are_slices_of_the_key_stream_in_any_order() {
        let seed = Seed::from_text("demo");
        let mut bytes = [0; 32 * 100];
        let mut hasher = Hasher::new_derive_key("playproof chance v1");
        hasher.update(b"gems\0").update(&seed.bytes()).finalize_xof().fill(&mut bytes);
        let (mut stream, mut small) = (Stream::new("gems", seed), Stream::<2>::real("gems", seed));
        for number in [99, 0, 31, 32, 1, 64] {
            let key = bytes[32 * number..][..32].try_into().unwrap();
            assert_eq!(stream.dice(number as u64).0, Xoshiro256PlusPlus::from_seed(key));
            assert_eq!(small.dice(number as u64).0, Xoshiro256PlusPlus::from_seed(key));
        }
    }

    #[test]
    fn imagined_generators_are_not_those_of_a_seed() {
        let seed = Seed::from_text("demo");
        let label = [b"gems\0".as_slice(), &seed.bytes()].concat();
        assert_ne!(Stream::imagined(&label).dice(0).0, Stream::new("gems", seed).dice(0).0);
    }
}
