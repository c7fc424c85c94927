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

    /// `history` has the width and the score of each pass.
    pub(crate) fn from_growth(score: i64, history: &[(usize, i64)], headroom: u32) -> Self {
        let widest = history.iter().map(|pass| pass.0).max().unwrap_or(1);
        let narrow =
            history.iter().filter(|pass| pass.0 <= (widest / 100).max(1)).map(|pass| pass.1).max();
        let growth = score - narrow.unwrap_or(score);
        Self {
            low: score,
            high: score.saturating_add(growth.saturating_mul(headroom.into()) / 100),
        }
    }
}
