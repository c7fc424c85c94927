//! One player's games, or everyone's.

use crate::{
    error::Result,
    figure,
    ingest::GameRecord,
    play::{Play, Sample},
    stats::{Estimate, Moments, Scores},
};
use playproof_engine::Games;
use serde::Serialize;

/// The percentages of games for which a target is worked out.
pub const WIN_RATES: [u64; 7] = [95, 90, 75, 50, 25, 10, 5];

/// Games as they are added, in bounded memory.
#[derive(Default)]
pub struct Record {
    pub name: Option<String>,
    pub moments: Moments,
    pub scores: Scores,
    turns: Moments,
    /// The games that have a goal, and those of them that were won.
    decided: u64,
    wins: u64,
    sample: Sample,
}

#[derive(Serialize)]
pub struct Player {
    /// `None` for replays without a name, and for everyone.
    pub player: Option<String>,
    pub games: u64,
    pub mean: Estimate,
    pub deviation: Option<f64>,
    pub lowest: i64,
    pub median: f64,
    pub highest: i64,
    /// `None` in a game that has no goal.
    pub won: Option<Estimate>,
    pub turns: f64,
    pub targets: Vec<Target>,
    pub reach: Vec<Reach>,
    /// By at most this part of itself, each score was rounded down for `median`, `targets` and `reach`.
    pub rounding: f64,
    pub play: Play,
    #[serde(skip)]
    pub scores: Scores,
}

/// The highest score that at least a share of the games reach.
#[derive(Serialize)]
pub struct Target {
    pub share: f64,
    pub score: i64,
}

/// The share of the games that reach a score.
#[derive(Serialize)]
pub struct Reach {
    pub score: i64,
    pub share: Estimate,
}

impl Player {
    /// The name as it is shown.
    pub fn name(&self) -> String {
        figure::name(self.player.as_deref())
    }
}

impl Record {
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn games(&self) -> u64 {
        self.moments.count()
    }

    pub fn add(&mut self, row: &GameRecord) {
        self.moments.add(row.outcome.score as f64);
        self.scores.add(row.outcome.score);
        self.turns.add(row.outcome.turns.into());
        self.decided += u64::from(row.outcome.won.is_some());
        self.wins += u64::from(row.outcome.won == Some(true));
        self.sample.add(row);
    }

    /// The figures of one game or more, with the share that reaches each of `marks`.
    pub fn finish(self, catalog: &Games, marks: &[i64]) -> Result<Player> {
        let (games, scores) = (self.games(), self.scores);
        let target = |percent| Target {
            share: percent as f64 / 100.0,
            score: scores.reached_by(percent, 100),
        };
        let reach = |&score| Reach { score, share: Estimate::share(scores.reaching(score), games) };
        Ok(Player {
            player: self.name,
            games,
            mean: self.moments.estimate(),
            deviation: self.moments.variance().map(f64::sqrt),
            lowest: scores.lowest(),
            median: scores.median(),
            highest: scores.highest(),
            won: (self.decided > 0).then(|| Estimate::share(self.wins, self.decided)),
            turns: self.turns.mean(),
            targets: WIN_RATES.map(target).into(),
            reach: marks.iter().map(reach).collect(),
            rounding: scores.rounding(),
            play: self.sample.play(catalog)?,
            scores,
        })
    }
}
