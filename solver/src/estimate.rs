//! An estimate of the best possible score, from how the score grew with the width.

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
        headroom: u32,
    ) -> Self {
        let widest = history.iter().map(|pass| pass.0).max().unwrap_or(1).max(1);
        let narrow =
            history.iter().filter(|pass| pass.0 <= (widest / 100).max(1)).map(|pass| pass.1).max();
        let growth = i128::from(score.abs_diff(narrow.unwrap_or(score)));
        // One seed's growth may be nothing by chance, so a share of the whole gain is added, which
        // shrinks as the beam widens.
        let usual = i128::from(score.abs_diff(start)) / i128::from(2 + widest.ilog2());
        let span = ((growth + usual) * i128::from(headroom) / 100).max(1);
        Self { low: score, high: i64::try_from(i128::from(score) + span).unwrap_or(i64::MAX) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_span_follows_the_growth_over_the_last_hundredfold_width() {
        let history = [(1, 100), (10, 900), (64, 1100), (1024, 1200)];
        assert_eq!(
            Estimate::from_growth(0, 1200, &history, 50),
            Estimate { low: 1200, high: 1400 }
        );
    }
}
