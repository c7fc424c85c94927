//! An estimate of the best possible score, from how the score grew with the width.

use playproof_engine::Growth;
use serde::Serialize;

/// Where the best possible score probably lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The score that was found.
    pub low: i64,
    /// What a search a hundred times as long is unlikely to beat. It is no bound, unless the score is proved.
    pub high: i64,
}

impl Estimate {
    pub(crate) fn exactly(score: i64) -> Self {
        Self { low: score, high: score }
    }

    /// `history` has the width and the score of each pass, and `start` is the score before them.
    pub(crate) fn from_growth(
        start: i64,
        score: i64,
        history: &[(usize, i64)],
        growth: Growth,
    ) -> Self {
        let gain = |score: i64| (score.abs_diff(start) as f64).max(1.0);
        let widest = history.iter().map(|pass| pass.0).max().unwrap_or(1).max(1);
        let narrow = history.iter().filter(|pass| pass.0 <= (widest / 100).max(1)).max();

        // Growth is in the logarithm of the gain. What this search saw counts for a third: one
        // seed's growth is mostly chance.
        let mut ahead = usual_after(widest, growth);
        if let Some(&(width, narrow_score)) = narrow.filter(|pass| pass.0 <= widest / 8) {
            let seen = libm::log(gain(score) / gain(narrow_score));
            let usual = usual_after(width, growth) * libm::log10((widest / width) as f64) / 2.0;
            ahead *= (2.0 + (seen / usual.max(1e-9)).clamp(0.0, 3.0)) / 3.0;
        }
        let span = (gain(score) * libm::expm1(ahead)) as i64;
        Self { low: score, high: score.saturating_add(span.max(1)) }
    }
}

/// The logarithm of the factor for a width, which lies between those of two powers of ten. libm
/// gives the same on every machine.
fn usual_after(width: usize, Growth { factors, .. }: Growth) -> f64 {
    let at = |power: usize| {
        let given = power.min(factors.len().saturating_sub(1));
        let factor = factors.get(given).map_or(1.0, |factor| factor.max(1.0));
        libm::log(factor) * libm::pow(2.0 / 3.0, (power - given) as f64)
    };
    let power = width.ilog10();
    let between = libm::log10(width as f64) - f64::from(power);
    at(power as usize) * (1.0 - between) + at(power as usize + 1) * between
}

#[cfg(test)]
mod tests {
    use super::*;

    fn high(history: &[(usize, i64)]) -> i64 {
        Estimate::from_growth(
            0,
            history[history.len() - 1].1,
            history,
            Growth::new(&[4.0, 3.0, 2.0]),
        )
        .high
    }

    #[test]
    fn each_hundredfold_width_is_expected_to_bring_less() {
        assert!(high(&[(1, 1000)]).abs_diff(4000) <= 1);
        assert!(high(&[(1, 1000), (100, 4000)]).abs_diff(8000) <= 1);
    }

    #[test]
    fn a_width_between_or_beyond_the_factors_gets_one_of_its_own() {
        assert!(high(&[(3, 1000)]).abs_diff(3487) <= 1);
        assert!(high(&[(1000, 1000)]).abs_diff(1587) <= 1);
    }

    #[test]
    fn advice_that_expects_no_growth_leaves_a_span_of_one() {
        for factors in [&[][..], &[0.0], &[f64::NAN]] {
            let history = [(1, 10), (100, 50)];
            assert_eq!(Estimate::from_growth(0, 50, &history, Growth::new(factors)).high, 51);
        }
    }

    #[test]
    fn a_score_that_has_stopped_growing_is_expected_to_grow_less() {
        assert!((4001..7000).contains(&high(&[(1, 4000), (100, 4000)])));
    }
}
