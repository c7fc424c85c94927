//! How often each score was made.

use std::collections::BTreeMap;

/// With 7 significant bits there are fewer scores than this, so rounding never goes further.
const MOST_SCORES: usize = 8192;

/// Exact while there are few different scores. Beyond that, all are rounded down to as many
/// significant bits as fit, so the result never depends on their order.
pub struct Scores {
    counts: BTreeMap<i64, u64>,
    bits: u32,
    games: u64,
    lowest: i64,
    highest: i64,
}

impl Default for Scores {
    fn default() -> Self {
        let counts = BTreeMap::new();
        Self { counts, bits: i64::BITS, games: 0, lowest: i64::MAX, highest: i64::MIN }
    }
}

impl Scores {
    pub fn add(&mut self, score: i64) {
        self.games += 1;
        (self.lowest, self.highest) = (self.lowest.min(score), self.highest.max(score));
        self.count(score, 1);
        while self.counts.len() > MOST_SCORES {
            self.bits -= 1;
            for (score, games) in std::mem::take(&mut self.counts) {
                self.count(score, games);
            }
        }
    }

    fn count(&mut self, score: i64, games: u64) {
        let spare = (i64::BITS - score.unsigned_abs().leading_zeros()).saturating_sub(self.bits);
        *self.counts.entry(score >> spare << spare).or_default() += games;
    }

    /// By at most this part of itself, each score has been rounded down.
    pub fn rounding(&self) -> f64 {
        if self.bits == i64::BITS { 0.0 } else { 0.5_f64.powi(self.bits as i32 - 1) }
    }

    pub fn lowest(&self) -> i64 {
        self.lowest
    }

    pub fn highest(&self) -> i64 {
        self.highest
    }

    /// The games with this score or more.
    pub fn reaching(&self, score: i64) -> u64 {
        if score <= self.lowest {
            return self.games;
        }
        self.counts.range(score..).map(|(_, games)| games).sum()
    }

    /// The highest score that at least `some` in `all` of the games reach.
    pub fn reached_by(&self, some: u64, all: u64) -> i64 {
        self.ranked((self.games * some).div_ceil(all))
    }

    pub fn median(&self) -> f64 {
        let middle = [self.games.div_ceil(2), self.games / 2 + 1].map(|rank| self.ranked(rank));
        f64::midpoint(middle[0] as f64, middle[1] as f64)
    }

    /// The score of the game at a rank, the best being 1.
    fn ranked(&self, rank: u64) -> i64 {
        let mut so_far = 0;
        let found = self.counts.iter().rev().find(|(_, games)| {
            so_far += **games;
            so_far >= rank
        });
        found.map_or(self.lowest, |(score, _)| self.lowest.max(*score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(all: impl IntoIterator<Item = i64>) -> Scores {
        let mut scores = Scores::default();
        all.into_iter().for_each(|score| scores.add(score));
        scores
    }

    #[test]
    fn few_scores_are_exact() {
        let scores = scores([30, -10, 20, 20, 50, 90, 40, 70]);
        assert_eq!((scores.median(), scores.rounding()), (35.0, 0.0));
        assert_eq!([-10, 20, 21, 90, 91].map(|score| scores.reaching(score)), [8, 7, 5, 1, 0]);
        let targets = [100, 75, 51, 50, 1].map(|percent| scores.reached_by(percent, 100));
        assert_eq!(targets, [-10, 20, 30, 40, 90]);
    }

    #[test]
    fn many_scores_are_rounded_by_no_more_than_is_said_and_alike_in_any_order() {
        let all = || (-20_000..=80_000_i64).map(|number| number.pow(3) + 1);
        let (rising, falling) = (scores(all()), scores(all().rev()));
        assert!(rising.counts.len() <= MOST_SCORES && rising.counts == falling.counts);
        assert_eq!(
            (rising.lowest(), rising.highest()),
            (1 - 8 * 10_i64.pow(12), 512_000_000_000_001)
        );
        let median = 30_000_f64.powi(3) + 1.0;
        assert!(rising.rounding() > 0.0 && rising.rounding() < 0.02);
        assert!((median * (1.0 - rising.rounding())..=median).contains(&rising.median()));
    }

    #[test]
    fn the_widest_scores_fit() {
        let widest = (0..20_000).map(|number| number * 1_000_003);
        let scores = scores(widest.chain([i64::MIN, i64::MAX]));
        assert_eq!((scores.reached_by(1, 1), scores.reaching(1 << 62)), (i64::MIN, 1));
    }
}
