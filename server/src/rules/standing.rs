//! How results add up to a player's place.

use super::{Fact, Ranking};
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
    pub fn after(before: Option<Self>, ranking: Ranking, fact: &Fact) -> Self {
        let alone = Self { finished: fact.finished.into(), score: fact.score, result: fact.number };
        match before {
            None => alone,
            Some(before) if ranking == Ranking::Sum && before.finished > 0 && fact.finished => {
                Self {
                    finished: before.finished + 1,
                    score: before.score.saturating_add(fact.score),
                    result: fact.number,
                }
            }
            Some(before) => before.min(alone),
        }
    }

    /// The standing that a player's results make, given in the order of their numbers.
    pub fn of<'a>(ranking: Ranking, facts: impl IntoIterator<Item = &'a Fact>) -> Option<Self> {
        facts.into_iter().fold(None, |before, fact| Some(Self::after(before, ranking, fact)))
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
        let fact = |&(number, score, finished): &(u64, i64, bool)| {
            let (player, digest) = Default::default();
            Fact { number, player, attempt: None, score, finished, digest, at: Time(0) }
        };
        Standing::of(ranking, &games.iter().map(fact).collect::<Vec<_>>()).unwrap()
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
