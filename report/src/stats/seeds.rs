//! What shared seeds tell: who is better than whom, and how much of a score is skill.
//!
//! The model is `score = mean + player + seed + rest`, each term with a variance of its own. They
//! are estimated by fitting constants (Henderson's method III). That is the usual two-way analysis of
//! variance if everyone played every seed, and stays unbiased if not.

use super::{Estimate, Moments};
use serde::Serialize;

/// Two players on the seeds that both have played.
#[derive(Serialize)]
pub struct Pair {
    /// Their places in the list of players. The first is the earlier.
    pub first: usize,
    pub second: usize,
    pub seeds: u64,
    /// The first one's score less the second one's.
    pub difference: Estimate,
    /// The seeds on which the first scored more, the same, and less.
    pub ahead: u64,
    pub level: u64,
    pub behind: u64,
}

#[derive(Serialize)]
pub struct Variance {
    pub skill: Component,
    /// `None` if the players share too few seeds. Then it is part of the rest.
    pub seed: Option<Component>,
    pub rest: Component,
    /// What the estimate rests on.
    pub players: u64,
    pub scores: u64,
    pub degrees_of_freedom: u64,
}

#[derive(Serialize)]
pub struct Component {
    pub variance: f64,
    pub share: f64,
}

/// Sums over seeds, whose size depends on the number of players alone.
pub struct Seeds {
    /// By player: the scores on all seeds, and on those that somebody else has played too.
    all: Vec<Moments>,
    shared: Vec<Moments>,
    /// By player: the sum of their leads over the mean of each seed.
    leads: Vec<f64>,
    /// By player and later player.
    meetings: Vec<Vec<Meetings>>,
    shared_seeds: u64,
    /// The sum of the squares of all leads.
    within_seeds: f64,
}

#[derive(Clone, Default)]
struct Meetings {
    differences: Moments,
    ahead: u64,
    behind: u64,
    /// Each seed adds one over the number of its players.
    weight: f64,
}

impl Seeds {
    pub fn new(players: usize) -> Self {
        Self {
            all: vec![Moments::default(); players],
            shared: vec![Moments::default(); players],
            leads: vec![0.0; players],
            meetings: vec![vec![Meetings::default(); players]; players],
            shared_seeds: 0,
            within_seeds: 0.0,
        }
    }

    /// Adds one seed: each player who has played it, once, with their score.
    pub fn add(&mut self, scores: &[(usize, f64)]) {
        let mut seed = Moments::default();
        for &(player, score) in scores {
            self.all[player].add(score);
            seed.add(score);
        }
        if scores.len() < 2 {
            return;
        }
        self.shared_seeds += 1;
        self.within_seeds += seed.squares();
        for &(player, score) in scores {
            self.shared[player].add(score);
            self.leads[player] += score - seed.mean();
            for &(later, theirs) in scores.iter().filter(|(other, _)| *other > player) {
                let meetings = &mut self.meetings[player][later];
                meetings.differences.add(score - theirs);
                meetings.ahead += u64::from(score > theirs);
                meetings.behind += u64::from(score < theirs);
                meetings.weight += 1.0 / scores.len() as f64;
            }
        }
    }

    /// Every two players who share a seed, in the order of the first and then of the second.
    pub fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for (first, row) in self.meetings.iter().enumerate() {
            for (second, &Meetings { differences, ahead, behind, .. }) in row.iter().enumerate() {
                let (seeds, difference) = (differences.count(), differences.estimate());
                let level = seeds - ahead - behind;
                if seeds > 0 {
                    pairs.push(Pair { first, second, seeds, difference, ahead, level, behind });
                }
            }
        }
        pairs
    }

    /// `None` if there are too few players or games, or if all scores are equal.
    pub fn variance(&self) -> Option<Variance> {
        self.on_shared_seeds().or_else(|| self.by_player_alone())
    }

    fn on_shared_seeds(&self) -> Option<Variance> {
        let (players, scores, within_players) = totals(&self.shared);
        let (explained, rank) = self.fit_players();
        let freedom = (scores - self.shared_seeds).checked_sub(rank).filter(|left| *left > 0)?;
        let rest = (self.within_seeds - explained) / freedom as f64;
        // On one seed scores differ by skill and the rest; for one player, by seed and the rest.
        let skill = self.within_seeds / (scores - self.shared_seeds) as f64 - rest;
        let seed = within_players / (scores - players) as f64 - rest;
        Variance::of(skill, Some(seed), rest, [players, scores, freedom])
    }

    /// Of the squares within seeds, those that a constant for each player explains at best, and the
    /// number of constants that can be told apart.
    ///
    /// The normal equations are the Laplacian of the players' meetings, which are eliminated one by
    /// one. A pivot is taken as the sum of the weights that are left, so it is exactly 0 for the last
    /// player of each group that has met.
    fn fit_players(&self) -> (f64, u64) {
        let weights = |row: &Vec<Meetings>| row.iter().map(|meetings| meetings.weight).collect();
        let mut weights: Vec<Vec<f64>> = self.meetings.iter().map(weights).collect();
        let (mut leads, mut explained, mut rank) = (self.leads.clone(), 0.0, 0);
        for player in 0..leads.len() {
            let links = std::mem::take(&mut weights[player]);
            let (pivot, lead) = (links.iter().sum::<f64>(), leads[player]);
            if pivot == 0.0 {
                continue;
            }
            explained += lead * lead / pivot;
            rank += 1;
            for next in player + 1..links.len() {
                let part = links[next] / pivot;
                leads[next] += part * lead;
                for (weight, link) in weights[next].iter_mut().zip(&links).skip(next + 1) {
                    *weight += part * link;
                }
            }
        }
        (explained, rank)
    }

    /// The one-way analysis of variance.
    fn by_player_alone(&self) -> Option<Variance> {
        let (players, scores, within_players) = totals(&self.all);
        if players < 2 || scores == players {
            return None;
        }
        let mean_of = |term: &dyn Fn(&Moments) -> f64| {
            self.all.iter().map(|it| it.count() as f64 * term(it)).sum::<f64>() / scores as f64
        };
        let mean = mean_of(&Moments::mean);
        let between = mean_of(&|it| (it.mean() - mean).powi(2)) * scores as f64;
        let rest = within_players / (scores - players) as f64;
        let skill = (between - rest * (players - 1) as f64)
            / (scores as f64 - mean_of(&|it| it.count() as f64));
        Variance::of(skill, None, rest, [players, scores, scores - players])
    }
}

/// The players who have scores, their scores, and the squares around each player's own mean.
fn totals(players: &[Moments]) -> (u64, u64, f64) {
    (
        players.iter().filter(|player| player.count() > 0).count() as u64,
        players.iter().map(Moments::count).sum(),
        players.iter().map(Moments::squares).sum(),
    )
}

impl Variance {
    /// By chance an estimate can be below 0, which a variance cannot.
    fn of(skill: f64, seed: Option<f64>, rest: f64, counts: [u64; 3]) -> Option<Self> {
        let (skill, seed, rest) = (skill.max(0.0), seed.map(|it| it.max(0.0)), rest.max(0.0));
        let total = skill + seed.unwrap_or(0.0) + rest;
        let component = |variance| Component { variance, share: variance / total };
        let [players, scores, degrees_of_freedom] = counts;
        (total > 0.0).then(|| Self {
            skill: component(skill),
            seed: seed.map(component),
            rest: component(rest),
            players,
            scores,
            degrees_of_freedom,
        })
    }
}

#[cfg(test)]
#[path = "seeds_tests.rs"]
mod tests;
