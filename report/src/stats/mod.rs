//! Statistics that take their data one value at a time, and know nothing of games.
//!
//! The tests' expected values are from SciPy and NumPy.

mod axis;
mod moments;
mod scores;
mod seeds;

pub use axis::Axis;
pub use moments::{Estimate, Moments};
pub use scores::Scores;
pub use seeds::{Component, Pair, Seeds, Variance};

#[cfg(test)]
#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-5 * expected.abs(), "{found} is not {expected}");
}
