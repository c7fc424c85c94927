//! How results add up to a player's place.

use super::{Ranking, SignedResult};
use serde::{Deserialize, Serialize};
use std::cmp::{Ordering, Reverse};

/// What a player is ranked by. The lesser standing is ahead, and no two players' are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The finished games that count: 0 or 1 under `best`. It comes before the score, so that
    /// giving up a game never pays, even where finishing it would cost points.
    pub finished: u32,
    pub score: i64,
    /// The last result that counts. Of equal scores, the earlier is ahead.
    pub result: u64,
}

impl Standing {
    /// A player's standing after one more result.
    pub fn after(before: Option<Self>, ranking: Ranking, signed: &SignedResult) -> Self {
        let alone =
            Self { finished: signed.finished.into(), score: signed.score, result: signed.number };
        match before {
            None => alone,
            Some(before) if ranking == Ranking::Sum && before.finished > 0 && signed.finished => {
                Self {
                    finished: before.finished + 1,
                    score: before.score.saturating_add(signed.score),
                    result: signed.number,
                }
            }
            Some(before) => before.min(alone),
        }
    }

    /// The next place in the order, which nobody need hold.
    pub fn behind(self) -> Self {
        Self { result: self.result.saturating_add(1), ..self }
    }

    /// The place before it.
    pub fn ahead(self) -> Self {
        Self { result: self.result.saturating_sub(1), ..self }
    }

    /// The standing that a player's results make, given in the order of their numbers.
    pub fn of<'a>(
        ranking: Ranking,
        signed_results: impl IntoIterator<Item = &'a SignedResult>,
    ) -> Option<Self> {
        signed_results
            .into_iter()
            .fold(None, |before, signed| Some(Self::after(before, ranking, signed)))
    }
}

/// What equal scores get: the `earlier` is ahead, or their rank is `shared`, as in 1, 2, 2, 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ties {
    #[default]
    Earlier,
    Shared,
}

impl Ties {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Where a standing's rank begins in the order: the rank is 1 more than the standings ahead of that.
    pub fn head(self, standing: Standing) -> Standing {
        match self {
            Self::Earlier => standing,
            Self::Shared => Standing { result: 0, ..standing },
        }
    }

    /// Where that rank ends.
    pub fn tail(self, standing: Standing) -> Standing {
        match self {
            Self::Earlier => standing.behind(),
            Self::Shared => Standing { result: u64::MAX, ..standing },
        }
    }

    /// Gives the rank of each standing of a whole leaderboard, as they come from the top.
    pub fn ranker(self) -> impl FnMut(Standing) -> u64 + Send + use<> {
        let (mut place, mut rank, mut head) = (0, 0, None);
        move |standing| {
            place += 1;
            if head.replace(self.head(standing)) != head {
                rank = place;
            }
            rank
        }
    }
}

/// Which standings are meant, and how they are ranked.
#[derive(Clone, PartialEq)]
pub struct Leaderboard {
    /// What they are stored under.
    pub key: String,
    pub ties: Ties,
}

impl Leaderboard {
    /// What the key of a series' table begins with.
    pub const SERIES: &str = "series/";

    /// The series whose table it is.
    pub fn series(&self) -> Option<&str> {
        self.key.strip_prefix(Self::SERIES)
    }
}

impl Ord for Standing {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |it: &Self| (Reverse(it.finished), Reverse(it.score), it.result);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Standing {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Time;

    fn standing(ranking: Ranking, games: &[(u64, i64, bool)]) -> Standing {
        let signed = |&(number, score, finished): &(u64, i64, bool)| {
            let (player, digest) = Default::default();
            SignedResult { number, player, attempt: None, score, finished, digest, at: Time(0) }
        };
        Standing::of(ranking, &games.iter().map(signed).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn the_best_is_the_earliest_of_the_highest_finished_scores() {
        let games = [(1, 5, true), (2, 9, true), (3, 9, true), (4, 50, false)];
        assert_eq!(standing(Ranking::Best, &games), Standing { finished: 1, score: 9, result: 2 });
    }

    #[test]
    fn a_sum_adds_the_finished_games() {
        let games = [(1, 70, false), (2, 9, true), (3, -4, true), (4, 50, false)];
        assert_eq!(standing(Ranking::Sum, &games), Standing { finished: 2, score: 5, result: 3 });
    }

    #[test]
    fn giving_up_a_losing_game_does_not_pay() {
        for ranking in [Ranking::Best, Ranking::Sum] {
            assert!(standing(ranking, &[(2, -900, true)]) < standing(ranking, &[(1, 900, false)]));
        }
        let finished = standing(Ranking::Sum, &[(3, 10, true), (4, -900, true)]);
        assert!(finished < standing(Ranking::Sum, &[(1, 10, true), (2, 0, false)]));
    }
}
