//! A game told from its start, for a page to draw.

use super::Scene;
use crate::error::{Error, Result};
use playproof_engine::{AnySession, Played, Tallies};
use serde::Serialize;

/// A game from its start. It holds nothing of the seed.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Story {
    /// The position before the first input.
    start: String,
    /// What each input did: its `input`, `time`, `accepted`, `events`, `score` and `position`.
    #[schema(value_type = Vec<Object>)]
    steps: Vec<Played>,
    #[serde(flatten)]
    scene: Scene,
    /// Null until the end, and in a game without a goal.
    won: Option<bool>,
    #[schema(value_type = std::collections::BTreeMap<String, i64>)]
    tallies: Tallies,
}

impl Story {
    /// More than any game has that is not padded with bounces.
    pub const MOST_INPUTS: usize = 5000;

    pub fn new(session: &dyn AnySession, steps: Vec<Played>) -> Self {
        let (start, scene) = (session.start(), Scene::of(session));
        Self { start, steps, scene, won: session.won(), tallies: session.tallies() }
    }

    /// Refuses a game that is too long to tell. `count` is that of its `inputs` of some kind.
    pub fn check_length(count: usize, inputs: &str) -> Result {
        if count <= Self::MOST_INPUTS {
            return Ok(());
        }
        let most = Self::MOST_INPUTS;
        Err(Error::wrong(format!("the game has {count} {inputs}, and this route takes {most}")))
    }
}
