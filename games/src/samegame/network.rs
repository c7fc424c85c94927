//! The learned value: the points that a board still holds.
//!
//! Floats are only added and multiplied, in a fixed order, so every machine gets the same value.

use super::{
    board::{Board, COLOURS, points},
    features::{PATTERNS, Patterns, Roles},
};

/// The length of a pattern's embedding.
pub const WIDTH: usize = 32;
pub const INPUTS: usize = 4 * WIDTH;
pub const HIDDEN: usize = 32;
pub const OUTPUTS: usize = 4;
/// The rows of [`Head`]: a row for each input, the bias, and a row for each output.
pub const HEAD_ROWS: usize = INPUTS + 1 + OUTPUTS;
/// Embeddings are kept as integers, in parts of this size.
pub const EMBEDDING_UNIT: f32 = 1.0 / 1024.0;

pub type Head = [[f32; HIDDEN]; HEAD_ROWS];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Embedding(pub [i16; WIDTH]);

#[repr(align(64))]
pub struct Network {
    pub head: Head,
    pub embeddings: Box<[Embedding; PATTERNS]>,
}

impl Network {
    /// The points still to come on a board that has a group, if the colour `planned` is saved.
    #[inline(always)]
    pub fn value(&self, board: &Board, planned: usize) -> f32 {
        let roles = Roles::new(board, planned);
        let patterns = Patterns::new(board, &roles);
        let mut sums = [[0.0; WIDTH]; COLOURS];
        for (role, total) in sums.iter_mut().enumerate() {
            let mut sum = self.embeddings[roles.count_pattern(role)].0;
            if role == 0 {
                for (sum, core) in sum.iter_mut().zip(self.embeddings[roles.core_pattern()].0) {
                    *sum = sum.wrapping_add(core);
                }
            }
            patterns.each(
                roles.blocks[role],
                #[inline(always)]
                |[a, b, c]| {
                    let (a, b, c) =
                        (&self.embeddings[a].0, &self.embeddings[b].0, &self.embeddings[c].0);
                    for i in 0..WIDTH {
                        sum[i] = sum[i].wrapping_add(a[i].wrapping_add(b[i]).wrapping_add(c[i]));
                    }
                },
            );
            for i in 0..WIDTH {
                total[i] = f32::from(sum[i]) * EMBEDDING_UNIT;
            }
        }
        output(&self.head, &hidden(&self.head, &pool(&sums)), &roles)
    }
}

#[inline(always)]
fn relu(x: f32) -> f32 {
    if x > 0.0 { x } else { 0.0 }
}

/// From the sum of each colour's embeddings: the saved colour, the second, the rest, and the whole.
#[inline(always)]
pub fn pool(sums: &[[f32; WIDTH]; COLOURS]) -> [f32; INPUTS] {
    let [saved, second, a, b, c] = sums;
    let mut inputs = [0.0; INPUTS];
    for i in 0..WIDTH {
        inputs[i] = relu(saved[i]);
        inputs[WIDTH + i] = relu(second[i]);
        inputs[2 * WIDTH + i] = relu(a[i]) + relu(b[i]) + relu(c[i]);
        inputs[3 * WIDTH + i] = relu(saved[i] + second[i] + a[i] + b[i] + c[i]);
    }
    inputs
}

#[inline(always)]
pub fn hidden(head: &Head, inputs: &[f32; INPUTS]) -> [f32; HIDDEN] {
    let mut units = head[INPUTS];
    for i in (0..INPUTS).step_by(2) {
        for j in 0..HIDDEN {
            units[j] += inputs[i] * head[i][j] + inputs[i + 1] * head[i + 1][j];
        }
    }
    for unit in &mut units {
        *unit = relu(*unit);
    }
    units
}

/// What each output counts in: plain points, and shares of what would come of the core, of the rest
/// of the saved colour if it joined the core, and of the second colour as one group.
#[inline(always)]
pub fn stakes(roles: &Roles) -> [f32; OUTPUTS] {
    let (core, whole) = (points(roles.core.count()), points(roles.counts[0]));
    let share = |points: i32| points as f32 * 0.25;
    [300.0, share(core), share(whole - core), share(points(roles.counts[1]))]
}

/// The network corrects a first guess: all of the core's points, and half of what it could gain.
#[inline(always)]
pub fn output(head: &Head, units: &[f32; HIDDEN], roles: &Roles) -> f32 {
    let [plain, core, rest, second] = stakes(roles);
    let mut terms = [0.0; HIDDEN];
    for j in 0..HIDDEN {
        terms[j] = units[j]
            * (plain * head[INPUTS + 1][j]
                + core * head[INPUTS + 2][j]
                + rest * head[INPUTS + 3][j]
                + second * head[INPUTS + 4][j]);
    }
    let mut sums = [0.0; 8];
    for j in 0..8 {
        sums[j] = (terms[j] + terms[j + 8]) + (terms[j + 16] + terms[j + 24]);
    }
    4.0 * core + 2.0 * rest + sums.iter().sum::<f32>()
}
