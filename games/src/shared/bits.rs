//! Sets of cells, as the bits of a word.

/// The 64-bit words of a vector register: AVX2's, or WebAssembly's. No result depends on it.
pub const VECTOR_WORDS: usize = if cfg!(target_family = "wasm") { 2 } else { 4 };

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn ones(set: u64) -> Ones {
    Ones(set)
}

pub struct Ones(u64);

impl Iterator for Ones {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}

/// The index of set bit number `n`, from 0.
#[inline(always)]
pub const fn nth(mut set: u64, mut n: u32) -> u32 {
    while n > 0 {
        set &= set - 1;
        n -= 1;
    }
    set.trailing_zeros()
}

/// The lowest bit of each of eight bytes, as one byte.
///
/// ```text
/// .......h .......g  ...  .......a   times   1 << 7, 1 << 14, ... 1 << 56   has hgfedcba on top
/// ```
#[inline(always)]
pub fn gather(bytes: u64) -> u8 {
    ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The opposite of [`gather`]: each bit becomes a byte that is 0 or 1.
#[inline(always)]
pub fn spread(bits: u8) -> u64 {
    static SPREAD: [u64; 256] = {
        let (mut table, mut bits) = ([0; 256], 1);
        while bits < 256 {
            table[bits] = table[bits >> 1] << 8 | (bits & 1) as u64;
            bits += 1;
        }
        table
    };
    SPREAD[usize::from(bits)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_and_gathering_agree_with_a_loop() {
        for bits in 0..=u8::MAX {
            let bytes: [u8; 8] = std::array::from_fn(|index| bits >> index & 1);
            assert_eq!(spread(bits).to_le_bytes(), bytes);
            assert_eq!(gather(spread(bits) | 0x0606_0606_0606_0606), bits);
        }
    }
}
