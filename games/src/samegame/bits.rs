//! The bit operations that annealing lives on, twice: with BMI2 and AVX2, and for any machine.

use super::cells::LANES;
use std::sync::LazyLock;

/// A lane of 16 bits for each column.
pub type Lanes = [u16; LANES];

/// Both kinds give the same answers. Masks have 16 bits.
pub trait Bits: Copy {
    /// Packs the bits of `value` that `mask` picks at the low end, as `PEXT` does.
    fn extract(self, value: u32, mask: u32) -> u32;

    /// Spreads the low bits of `value` over the places that `mask` picks, as `PDEP` does.
    fn deposit(self, value: u32, mask: u32) -> u32;

    /// A bit for each lane that is not 0.
    fn used(self, lanes: Lanes) -> u32;

    /// Sets bits of one lane.
    fn with(self, lanes: Lanes, lane: usize, bits: u32) -> Lanes;
}

/// For each byte of mask and of value: what is extracted, and what is deposited.
type Table = [[[u8; 2]; 256]; 256];

#[derive(Clone, Copy)]
pub struct Portable(&'static Table);

impl Portable {
    pub fn new() -> Self {
        static TABLE: LazyLock<Vec<[[u8; 2]; 256]>> = LazyLock::new(|| {
            let entry = |mask: usize, value: usize| {
                let places = (0..8).filter(|place| mask >> place & 1 == 1).enumerate();
                places.fold([0, 0], |[packed, spread], (rank, place)| {
                    let bit = |from: usize, to: usize| ((value >> from & 1) << to) as u8;
                    [packed | bit(place, rank), spread | bit(rank, place)]
                })
            };
            (0..256).map(|mask| std::array::from_fn(|value| entry(mask, value))).collect()
        });
        Self(TABLE.as_array().expect("it has a row for each byte"))
    }

    #[inline(always)]
    fn look_up(self, which: usize, value: u32, mask: u32) -> u32 {
        self.0[mask as usize & 255][value as usize & 255][which].into()
    }
}

impl Bits for Portable {
    #[inline(always)]
    fn extract(self, value: u32, mask: u32) -> u32 {
        let low = (mask & 255).count_ones();
        self.look_up(0, value, mask) | self.look_up(0, value >> 8, mask >> 8) << low
    }

    #[inline(always)]
    fn deposit(self, value: u32, mask: u32) -> u32 {
        let low = (mask & 255).count_ones();
        self.look_up(1, value, mask) | self.look_up(1, value >> low, mask >> 8) << 8
    }

    #[inline(always)]
    fn used(self, lanes: Lanes) -> u32 {
        cfg_select! {
            target_feature = "simd128" => simd128::used(lanes),
            _ => (0..LANES).fold(0, |used, lane| used | u32::from(lanes[lane] != 0) << lane),
        }
    }

    #[inline(always)]
    fn with(self, mut lanes: Lanes, lane: usize, bits: u32) -> Lanes {
        cfg_select! {
            target_feature = "simd128" => lanes = simd128::with(lanes, lane, bits),
            _ => lanes[lane % LANES] |= bits as u16,
        }
        lanes
    }
}

/// In WebAssembly, these keep the lanes in two vectors, which the plain loops would take apart.
#[cfg(target_feature = "simd128")]
mod simd128 {
    use super::Lanes;
    use std::arch::wasm32::*;

    #[inline(always)]
    fn halves(lanes: Lanes) -> [v128; 2] {
        let [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] = lanes;
        [u16x8(a, b, c, d, e, f, g, h), u16x8(i, j, k, l, m, n, o, p)]
    }

    #[inline(always)]
    pub fn used(lanes: Lanes) -> u32 {
        let ([low, high], zero) = (halves(lanes), u16x8_splat(0));
        (!i8x16_bitmask(i8x16_narrow_i16x8(u16x8_eq(low, zero), u16x8_eq(high, zero)))).into()
    }

    #[inline(always)]
    pub fn with(lanes: Lanes, lane: usize, bits: u32) -> Lanes {
        static ONLY: [Lanes; 16] = {
            let (mut masks, mut lane) = ([[0; 16]; 16], 0);
            while lane < 16 {
                masks[lane][lane] = u16::MAX;
                lane += 1;
            }
            masks
        };
        std::array::from_fn(|at| lanes[at] | ONLY[lane % 16][at] & bits as u16)
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub use Portable as Tuned;
#[cfg(target_arch = "x86_64")]
pub use x86::Tuned;

#[cfg(not(target_arch = "x86_64"))]
impl Tuned {
    pub fn detect() -> Option<Self> {
        None
    }
}

/// Annealing makes about a third more tries with these. They are inlined only into a function that is
/// compiled for them, as the search's own are.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use super::{Bits, Lanes};
    use std::{arch::x86_64::*, mem::transmute};

    /// A value shows that this processor has AVX2 and BMI2.
    #[derive(Clone, Copy)]
    pub struct Tuned(());

    impl Tuned {
        pub fn detect() -> Option<Self> {
            (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"))
                .then_some(Self(()))
        }
    }

    // SAFETY, of each block: `self` shows that the instructions exist. None touches memory, and any 32 bytes
    // are valid both as `Lanes` and as a vector.
    impl Bits for Tuned {
        #[inline(always)]
        fn extract(self, value: u32, mask: u32) -> u32 {
            unsafe { _pext_u32(value, mask) }
        }

        #[inline(always)]
        fn deposit(self, value: u32, mask: u32) -> u32 {
            unsafe { _pdep_u32(value, mask) }
        }

        #[inline(always)]
        fn used(self, lanes: Lanes) -> u32 {
            unsafe {
                let empty =
                    _mm256_cmpeq_epi16(transmute::<Lanes, __m256i>(lanes), _mm256_setzero_si256());
                _pext_u32(!_mm256_movemask_epi8(empty) as u32, 0x5555_5555)
            }
        }

        #[inline(always)]
        fn with(self, lanes: Lanes, lane: usize, bits: u32) -> Lanes {
            unsafe {
                let numbers =
                    _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
                let chosen = _mm256_cmpeq_epi16(numbers, _mm256_set1_epi16(lane as i16));
                let added = _mm256_and_si256(chosen, _mm256_set1_epi16(bits as i16));
                transmute::<__m256i, Lanes>(_mm256_or_si256(
                    transmute::<Lanes, __m256i>(lanes),
                    added,
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn agrees_with_the_obvious_loops(bits: impl Bits, value: u32, mask: u32, lanes: Lanes) {
        let places = || (0..16).filter(|place| mask >> place & 1 == 1).enumerate();
        assert_eq!(
            bits.extract(value, mask),
            places().map(|(rank, place)| (value >> place & 1) << rank).sum::<u32>()
        );
        assert_eq!(
            bits.deposit(value, mask),
            places().map(|(rank, place)| (value >> rank & 1) << place).sum::<u32>()
        );
        assert_eq!(
            bits.used(lanes),
            (0..LANES).filter(|&lane| lanes[lane] != 0).map(|lane| 1 << lane).sum::<u32>()
        );
        let (mut expected, lane) = (lanes, value as usize % LANES);
        expected[lane] |= mask as u16;
        assert_eq!(bits.with(lanes, lane, mask), expected);
    }

    proptest! {
        #[test]
        fn both_kinds_agree_with_the_obvious_loops(value: u16, mask: u16, lanes in prop::array::uniform16(0..3_u16)) {
            agrees_with_the_obvious_loops(Portable::new(), value.into(), mask.into(), lanes);
            if let Some(tuned) = Tuned::detect() {
                agrees_with_the_obvious_loops(tuned, value.into(), mask.into(), lanes);
            }
        }
    }
}
