//! What a contest promises its players. None of it can change once the contest exists.

use super::{RoundPin, Ties};
use crate::error::{Error, Result};
use playproof_engine::{GameInfo, Replay, Seed, Start};
use playproof_solver::Goal;
use playproof_verifier::Verified;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a contest promises its players.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub game: String,
    pub rules: u16,
    pub mode: String,
    /// The made level that every game starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// How many entry codes there were at first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entrants: Option<u32>,
    /// `win` if only games that were won compete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// Whether the server gives hints and reviews for its start while it runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hints: bool,
    #[serde(default, skip_serializing_if = "Ties::is_default")]
    pub ties: Ties,
    /// The series that it is a round of, unless it is a daily.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<RoundPin>,
    pub play: Play,
}

/// How a contest is played.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Play {
    Open { seed: String },
    Sealed(Sealed),
}

/// The terms of a sealed contest.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Sealed {
    /// The BLAKE3 hash of the secret's 32 bytes.
    pub commitment: String,
    pub seeds: Seeds,
    pub attempts: u32,
    pub ranking: Ranking,
    /// The milliseconds that a move of a timed game is forgiven.
    pub lag: u32,
}

/// Whether each attempt has a seed of its own, or all have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Seeds {
    Private,
    Shared,
}

/// Whether a player's best attempt counts, or all of them added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    Best,
    Sum,
}

impl Terms {
    pub fn sealed(&self) -> Option<&Sealed> {
        match &self.play {
            Play::Sealed(sealed) => Some(sealed),
            Play::Open { .. } => None,
        }
    }

    /// Whether an export of format 1 can hold them.
    pub fn fit_format_1(&self) -> bool {
        self.goal.is_none() && !self.hints && self.ties.is_default() && self.series.is_none()
    }

    /// Refuses a finished game that has missed the goal.
    pub fn check_goal(&self, game: &Verified) -> Result {
        if self.goal == Some(Goal::Win) && game.won() != Some(true) {
            return Err(Error::invalid("the game was not won, and only wins compete"));
        }
        Ok(())
    }

    pub fn ranking(&self) -> Ranking {
        self.sealed().map_or(Ranking::Best, |sealed| sealed.ranking)
    }

    pub fn start(&self, seed: Seed) -> Start {
        let mut start = Start::new(&self.game, seed);
        start.rules = Some(self.rules);
        start.mode = Some(self.mode.clone());
        start.position.clone_from(&self.position);
        start
    }

    /// Refuses a replay that is not of this game, these rules, this mode, `seed` and this start.
    pub fn check_start(&self, replay: &Replay, seed: Seed) -> Result {
        let differs = |what: &str, has: &dyn std::fmt::Display, wants: &dyn std::fmt::Display| {
            Err(Error::invalid(format!(
                "the replay's {what} is `{has}`, and the contest's `{wants}`"
            )))
        };
        if replay.game() != self.game {
            return differs("game", &replay.game(), &self.game);
        }
        if replay.rules() != self.rules {
            return differs("rules version", &replay.rules(), &self.rules);
        }
        if replay.mode() != self.mode {
            return differs("mode", &replay.mode(), &self.mode);
        }
        if replay.seed() != seed {
            return differs("seed", &replay.seed(), &seed);
        }
        match &self.position {
            position if position.as_deref() == replay.position() => Ok(()),
            None => Err(Error::invalid(
                "the replay starts from a typed position, and the contest from its seed's deal",
            )),
            Some(_) => {
                Err(Error::invalid("the replay does not start from the contest's `position`"))
            }
        }
    }

    /// What a sealed contest on these terms cannot keep out, though one might expect it to.
    pub fn warnings(&self, game: &GameInfo) -> Vec<String> {
        let Some(sealed) = self.sealed() else { return Vec::new() };
        let mut warnings = Vec::new();
        if sealed.seeds == Seeds::Shared {
            warnings.push(
                "the seeds are shared, so a scout cannot be kept out: \
                 one attempt, under any name, shows the deal and draws of the next"
                    .to_owned(),
            );
        }
        if !game.draws_in_play {
            warnings.push(format!(
                "`{}` draws nothing after the deal, so a solver cannot be kept out: \
                 it sees the whole game from the first position",
                game.game
            ));
        }
        warnings
    }
}
