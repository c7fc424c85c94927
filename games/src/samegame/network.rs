//! The learned value: what a board still holds, and how hard it is to clear.
//!
//! Floats are only added and multiplied, in a fixed order, so every machine gets the same value.

use super::{
    board::points,
    features::{Census, PATTERNS, Strip},
};

/// The length of a pattern's embedding.
pub const WIDTH: usize = 32;
/// The embeddings of counts go straight to the hidden units.
pub const HIDDEN: usize = WIDTH;
/// The shares of the four [`stakes`], and the jokers.
pub const OUTPUTS: usize = 5;
/// The rows of [`Head`]: one for each input, then one for each output.
pub const HEAD_ROWS: usize = WIDTH + OUTPUTS;
/// Embeddings are kept as integers, in parts of this size.
pub const EMBEDDING_UNIT: f32 = 1.0 / 256.0;
/// What a sum over blocks is multiplied by, to make an input of about 1.
pub const POOLING: f32 = 1.0 / 8.0;

pub type Head = [[f32; HIDDEN]; HEAD_ROWS];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [i16; WIDTH]);

impl Units {
    pub const NONE: Self = Self([0; WIDTH]);

    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for i in 0..WIDTH {
            self.0[i] = self.0[i].wrapping_add(other.0[i]);
        }
        self
    }

    /// The inputs of the head, if these are the units of a whole board. None of those is negative.
    #[inline(always)]
    pub fn inputs(&self) -> [f32; WIDTH] {
        let mut inputs = [0.0; WIDTH];
        for (input, &unit) in inputs.iter_mut().zip(&self.0) {
            *input = f32::from(unit as u16) * (EMBEDDING_UNIT * POOLING);
        }
        inputs
    }
}

#[repr(C, align(64))]
pub struct Network {
    pub head: Head,
    pub embeddings: Box<[Units; PATTERNS]>,
}

impl Network {
    /// The sum of the units of the blocks in a strip's middle column.
    #[inline(always)]
    pub fn units(&self, strip: Strip) -> Units {
        let mut sum = Units::NONE;
        self.each_block(
            strip,
            #[inline(always)]
            |_, units| sum = sum.plus(&units),
        );
        sum
    }

    /// Calls `visit` with each block's patterns and units: the positive part of its embeddings' sum.
    #[inline(always)]
    pub fn each_block(&self, strip: Strip, mut visit: impl FnMut([usize; 4], Units)) {
        let [a, b, c, d] = &strip.patterns();
        for y in 0..strip.columns[1].height() {
            let rows @ [a, b, c, d] = [a[y], b[y], c[y], d[y]].map(usize::from);
            let table = &*self.embeddings;
            let mut units = table[a].plus(&table[b]).plus(&table[c]).plus(&table[d]);
            for unit in &mut units.0 {
                *unit = (*unit).max(0);
            }
            visit(rows, units);
        }
    }

    /// The points still to come from a board that is not empty, less the jokers at a price, from the
    /// sum of its strips' units. The outputs are weighed before they are summed, which leaves one sum.
    #[inline(always)]
    pub fn worth(&self, units: &Units, census: &Census, price: f32) -> f32 {
        let [a, b, c, d] = stakes(census);
        let mut terms = self.hidden(&units.inputs(), census);
        let [.., e, f, g, h, jokers] = &self.head;
        for j in 0..HIDDEN {
            terms[j] *= (a * e[j] + b * f[j]) + (c * g[j] + d * h[j]) - price * jokers[j];
        }
        points(census.blocks[census.saved]) as f32 + sum(std::hint::black_box(&terms))
    }

    #[inline(always)]
    pub fn hidden(&self, inputs: &[f32; WIDTH], census: &Census) -> [f32; HIDDEN] {
        let mut counts = Units::NONE;
        for pattern in census.patterns() {
            counts = counts.plus(&self.embeddings[pattern]);
        }
        let mut units = [0.0; HIDDEN];
        for (unit, &count) in units.iter_mut().zip(&counts.0) {
            *unit = f32::from(count) * EMBEDDING_UNIT;
        }
        for i in (0..WIDTH).step_by(2) {
            let (even, odd) = (&self.head[i], &self.head[i + 1]);
            for j in 0..HIDDEN {
                units[j] += inputs[i] * even[j] + inputs[i + 1] * odd[j];
            }
        }
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }
}

#[inline(always)]
fn sum(terms: &[f32; HIDDEN]) -> f32 {
    let mut sums = [0.0; 8];
    for j in 0..8 {
        sums[j] = (terms[j] + terms[j + 8]) + (terms[j + 16] + terms[j + 24]);
    }
    let [a, b, c, d, e, f, g, h] = sums;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The network corrects a first guess, that the saved colour goes as one group. It does so in plain
/// points, in saved blocks, and in shares of the saved and of the second colour as one group.
#[inline(always)]
pub fn stakes(census: &Census) -> [f32; 4] {
    let saved = census.blocks[census.saved];
    [60.0, 2.0 * saved as f32, 0.03 * points(saved) as f32, 0.05 * points(census.second()) as f32]
}
