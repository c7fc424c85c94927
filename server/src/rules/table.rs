//! How a player's standings in the rounds of a series add up to their place in its table.
//!
//! A round's part in a place is its share. Shares and places are [`Standing`]s whose `result` holds
//! the round's number above the result's. So no two are equal, and the earlier is ahead, in whatever
//! order the rounds' results arrive.

use super::{Standing, Ties};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use utoipa::ToSchema;

/// A player's figure: their `best` score in any round, the `sum` of their scores, or `points` by rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Table {
    #[default]
    Best,
    Sum,
    Points,
}

/// What a series promises its players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SeriesTerms {
    pub table: Table,
    /// What the ranks of a round get, from the first. The others get 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<u32>,
    pub ties: Ties,
    /// How many rounds it has, if they are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
}

/// What a round's terms hold of its series, so that the round's receipts pin that too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoundPin {
    pub id: String,
    /// Which round it is, from 1.
    pub round: u32,
    /// The BLAKE3 hash of the series' terms, as compact JSON.
    pub terms: String,
}

/// The most that a round adds to a sum, or takes from it. So a million rounds do not overflow.
const LARGEST_SHARE: i64 = i64::MAX >> 20;

/// The round and the number of the last result that counts in a place.
pub fn last_result(place: Standing) -> (u32, u64) {
    ((place.result >> 32) as u32, place.result & u64::from(u32::MAX))
}

impl SeriesTerms {
    /// Those of every game's dailies. No round pins them, since dailies are older than series.
    pub const DAILY: Self =
        Self { table: Table::Best, points: Vec::new(), ties: Ties::Earlier, rounds: None };

    pub fn pin(&self, series: &str, round: u32) -> RoundPin {
        let terms = serde_json::to_vec(self).expect("terms are plain data");
        RoundPin { id: series.to_owned(), round, terms: blake3::hash(&terms).to_string() }
    }

    /// The share of a standing that has so many `ahead` of its rank. An abandoned game has none.
    pub fn share(&self, round: u32, standing: Standing, ahead: usize) -> Option<Standing> {
        let score = match self.table {
            Table::Best => standing.score,
            Table::Sum => standing.score.clamp(-LARGEST_SHARE, LARGEST_SHARE),
            Table::Points => self.points.get(ahead).map_or(0, |&points| points.into()),
        };
        let result = u64::from(round) << 32 | standing.result;
        (standing.finished > 0).then_some(Standing { finished: 1, score, result })
    }

    /// A place with one more share.
    pub fn add(&self, place: Option<Standing>, share: Standing) -> Standing {
        match (place, self.table) {
            (None, _) => share,
            (Some(place), Table::Best) => place.min(share),
            (Some(place), Table::Sum | Table::Points) => Standing {
                score: place.score + share.score,
                result: place.result.max(share.result),
                ..place
            },
        }
    }

    /// A place with one of its shares changed. `None` if that takes a look at all of them.
    pub fn exchange(
        &self,
        place: Standing,
        old: Standing,
        new: Option<Standing>,
    ) -> Option<Standing> {
        let (rest, is_gain) = match self.table {
            Table::Best => (place, new.is_some_and(|new| new <= old)),
            Table::Sum | Table::Points => (
                Standing { score: place.score - old.score, ..place },
                new.is_some_and(|new| new.result >= old.result),
            ),
        };
        (is_gain || place.result != old.result)
            .then(|| new.map_or(rest, |new| self.add(Some(rest), new)))
    }
}

/// A table that is worked out from whole rounds, as for an export and its audit.
pub struct Totals {
    terms: SeriesTerms,
    places: HashMap<String, Standing>,
}

impl Totals {
    pub fn new(terms: &SeriesTerms) -> Self {
        Self { terms: terms.clone(), places: HashMap::new() }
    }

    pub fn add(&mut self, round: u32, rank: u64, player: &str, standing: Standing) {
        if let Some(share) = self.terms.share(round, standing, rank as usize - 1) {
            let place = self.terms.add(self.places.get(player).copied(), share);
            self.places.insert(player.to_owned(), place);
        }
    }

    /// Each rank, player and place, from the top.
    pub fn ranking(self) -> impl Iterator<Item = (u64, String, Standing)> {
        let (mut places, mut rank_of) = (Vec::from_iter(self.places), self.terms.ties.ranker());
        places.sort_unstable_by_key(|&(_, place)| place);
        places.into_iter().map(move |(player, place)| (rank_of(place), player, place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_huge_scores_stays_ahead() {
        let mut totals = Totals::new(&SeriesTerms { table: Table::Sum, ..SeriesTerms::DAILY });
        for round in 1..=2 {
            totals.add(round, 1, "huge", Standing { finished: 1, score: i64::MAX, result: 1 });
            totals.add(round, 2, "small", Standing { finished: 1, score: 5, result: 2 });
        }
        assert_eq!(totals.ranking().next().unwrap().1, "huge");
    }
}
