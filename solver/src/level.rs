//! The searches for a win and for a score, together: `solve` with a win as its goal, and the study of a level.

use crate::{
    Answer, Budget, Goal, Searches, Solution, Watch, WinOutcome, budget::Limit,
    solve::DEFAULT_LIMIT,
};
use playproof_engine::Replay;
use serde::Serialize;

/// A level's budget, unless another is given.
const LEVEL_NODES: u64 = 1_000_000;

/// Of a level's budget: the most for a win, the most once there is one, and the most for the players.
const WIN_SHARE: f64 = 0.75;
const SHORTENING_SHARE: f64 = 0.4;
const PLAYERS_SHARE: f64 = 0.35;

/// Of the budget of `solve`, what is kept for the best score in case no win is found. Good advice may
/// also win where the search for a win does not.
const FALLBACK_SHARE: f64 = 0.15;

/// A level for which a player tries so many moves has difficulty 0. Each tenfold adds [`A_TENFOLD`].
const LEAST_EFFORT: f64 = 10.0;
const A_TENFOLD: f64 = 20.0;

/// Whether a level can be won, and how hard it is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Level {
    /// `None` in a game that has no goal.
    pub outcome: Option<WinOutcome>,
    /// The inputs of the shortest win that was found.
    pub moves: Option<usize>,
    /// Whether it is proved that no win is shorter.
    pub shortest: Option<bool>,
    /// The best score that was found, won or lost.
    pub par: i64,
    /// Whether it is proved that no game scores more.
    pub optimal: bool,
    /// How much search a fallible player needs to win, from 0 to 100: ten times the search is 20 more.
    /// It is 100 only where no win was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<f64>,
    /// The shortest win, or else the best game.
    #[serde(skip)]
    pub replay: Replay,
}

impl Level {
    /// The players by whom [`difficulty`](Self::difficulty) is measured, unless another number is asked for.
    pub const PLAYERS: u32 = 30;
}

impl Searches {
    /// The highest score, or with a win as the goal the shortest win.
    pub fn solve_for_goal(
        &self,
        from: &Replay,
        budget: &Budget,
        watch: &Watch<'_>,
    ) -> Answer<Solution> {
        if budget.goal != Some(Goal::Win) {
            return (self.solve)(from, budget, watch);
        }
        (self.settle)(from, budget)?;
        let limit = budget.limit.unwrap_or(DEFAULT_LIMIT);
        let win = (self.win)(from, limit.times(1.0 - FALLBACK_SHARE), 1.0, budget, watch)?;
        if win.outcome == Some(WinOutcome::Won) {
            return Ok(win);
        }
        let best = (self.solve)(from, &budget.with_limit(limit.times(FALLBACK_SHARE)), watch)?;
        let (nodes, seconds) = (win.nodes + best.nodes, win.seconds + best.seconds);
        Ok(match best.won {
            Some(true) => Solution {
                outcome: Some(WinOutcome::Won),
                shortest: Some(false),
                nodes,
                seconds,
                ..best
            },
            _ => Solution { outcome: win.outcome, nodes, seconds, ..best },
        })
    }

    /// The game with the highest score; with a win as the goal, of those that are seen to win.
    pub fn best_game(&self, from: &Replay, budget: &Budget) -> Answer<Replay> {
        let (limit, watch) = (budget.limit.unwrap_or(DEFAULT_LIMIT), Watch::default());
        if budget.goal != Some(Goal::Win) {
            return Ok((self.solve)(from, budget, &watch)?.replay);
        }
        let win = (self.win)(from, limit.times(0.5), 0.0, budget, &watch)?;
        let best =
            (self.solve)(from, &budget.with_limit(limit.less(win.nodes, win.seconds)), &watch)?;
        let is_better = win.won == Some(true) && (best.won, best.score) < (win.won, win.score);
        Ok(if is_better { win.replay } else { best.replay })
    }

    pub fn level(
        &self,
        from: &Replay,
        budget: &Budget,
        players: u32,
        watch: &Watch<'_>,
    ) -> Answer<Level> {
        let limit = budget.limit.unwrap_or(Limit::Nodes(LEVEL_NODES));
        let win = ((self.settle)(from, budget)?.goal == Some(Goal::Win))
            .then(|| {
                (self.win)(
                    from,
                    limit.times(WIN_SHARE),
                    SHORTENING_SHARE / WIN_SHARE,
                    budget,
                    watch,
                )
            })
            .transpose()?;
        let is_won = |game: &Solution| game.won == Some(true);
        let for_players =
            if players > 0 && win.as_ref().is_some_and(is_won) { PLAYERS_SHARE } else { 0.0 };
        let left = win.as_ref().map_or(limit, |win| {
            limit.times(1.0 - for_players).less(win.nodes, win.seconds).max(limit.times(0.1))
        });
        let best = (self.solve)(from, &budget.with_limit(left), watch)?;

        let (par, optimal) = (best.score, best.optimal);
        let mut level = Level {
            outcome: None,
            moves: None,
            shortest: None,
            par,
            optimal,
            difficulty: None,
            replay: best.replay.clone(),
        };
        let Some(win) = win else { return Ok(level) };
        let wins = [&win, &best].into_iter().filter(|game| is_won(game));
        let Some(shortest) = wins.min_by_key(|game| game.inputs.len()) else {
            return Ok(Level {
                outcome: win.outcome,
                difficulty: (players > 0).then_some(100.0),
                ..level
            });
        };
        if players > 0 {
            let limit = match limit {
                Limit::Width(_) => Limit::Nodes(win.nodes + best.nodes),
                limit => limit.times(PLAYERS_SHARE),
            };
            level.difficulty =
                Some(difficulty(&(self.efforts)(from, players, limit, budget, watch)?));
        }
        Ok(Level {
            outcome: Some(WinOutcome::Won),
            moves: Some(shortest.inputs.len()),
            shortest: Some(shortest.shortest == Some(true)),
            par: par.max(shortest.score),
            replay: shortest.replay.clone(),
            ..level
        })
    }
}

/// By the geometric mean of the players' efforts.
fn difficulty(efforts: &[u64]) -> f64 {
    let powers = efforts.iter().map(|&moves| libm::log10((moves as f64 / LEAST_EFFORT).max(1.0)));
    let mean = powers.sum::<f64>() / efforts.len() as f64;
    ((A_TENFOLD * mean * 10.0).round() / 10.0).min(99.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ten_times_the_effort_is_twenty_more_and_only_a_level_without_a_win_has_a_hundred() {
        let efforts: [&[u64]; 5] = [&[0], &[10], &[1000], &[100, 10_000], &[u64::MAX]];
        assert_eq!(efforts.map(super::difficulty), [0.0, 0.0, 40.0, 40.0, 99.0]);
    }
}
