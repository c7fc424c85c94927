//! Means and shares, with their 95% confidence intervals.

use distrs::{Normal, StudentsT};
use serde::Serialize;

/// A two-sided interval of 95% leaves this much below its upper end.
const UPPER: f64 = 0.975;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    /// `None` for the mean of one value.
    pub interval: Option<[f64; 2]>,
}

impl Estimate {
    /// Wilson's interval, which unlike the usual one holds near 0 and 1.
    pub fn share(some: u64, all: u64) -> Self {
        let (value, count) = (some as f64 / all as f64, all as f64);
        let pull = Normal::ppf(UPPER, 0.0, 1.0).powi(2) / count;
        let middle = (value + pull / 2.0) / (1.0 + pull);
        let half = (pull * (value * (1.0 - value) + pull / 4.0)).sqrt() / (1.0 + pull);
        let interval = [(middle - half).clamp(0.0, value), (middle + half).clamp(value, 1.0)];
        Self { value, interval: Some(interval) }
    }
}

/// A running mean and variance, by Welford's method, which loses nothing to large values.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    count: u64,
    mean: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let gap = value - self.mean;
        self.mean += gap / self.count as f64;
        self.squares += gap * (value - self.mean);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The sum of the squared distances from the mean.
    pub fn squares(&self) -> f64 {
        self.squares
    }

    pub fn variance(&self) -> Option<f64> {
        (self.count > 1).then(|| self.squares / (self.count - 1) as f64)
    }

    /// The mean, with Student's interval.
    pub fn estimate(&self) -> Estimate {
        let count = self.count as f64;
        let half = |variance: f64| StudentsT::ppf(UPPER, count - 1.0) * (variance / count).sqrt();
        let interval = self.variance().map(half).map(|half| [self.mean - half, self.mean + half]);
        Estimate { value: self.mean, interval }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::assert_close, *};

    fn moments(values: impl IntoIterator<Item = f64>) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }

    #[test]
    fn a_mean_has_students_interval_at_any_count() {
        for (count, half) in [
            (2, 6.353102),
            (3, 2.484138),
            (4, 2.05426),
            (10, 2.165851),
            (200, 8.07058),
            (1_000_000, 565.7938),
        ] {
            let Estimate { value, interval } = moments((0..count).map(f64::from)).estimate();
            assert_close(value, f64::from(count - 1) / 2.0);
            assert_close(value - interval.unwrap()[0], half);
            assert_close(interval.unwrap()[1] - value, half);
        }
        assert_eq!(moments([5.0]).estimate(), Estimate { value: 5.0, interval: None });
    }

    #[test]
    fn a_variance_survives_large_values() {
        assert_eq!(moments([4.0, 7.0, 13.0, 16.0].map(|it| it + 1e12)).variance(), Some(30.0));
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        for (some, all, low, high) in
            [(68, 200, 0.2779155, 0.408115), (0, 10, 0.0, 0.2775328), (1, 1, 0.2065493, 1.0)]
        {
            let [from, to] = Estimate::share(some, all).interval.unwrap();
            assert_close(from, low);
            assert_close(to, high);
        }
    }
}
