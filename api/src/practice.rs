//! A game told from its start.

use crate::{Catalogs, Error, Result, Scene, StartRequest, Which};
use playproof_engine::{AnySession, Played, Replay, Seed, Tallies, text::quote};
use serde::{Deserialize, Serialize};

/// A game so far.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(examples(
    json!({"game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": ["a1-a2"]})
)))]
#[non_exhaustive]
pub struct Practice {
    /// Where it began.
    #[serde(flatten, deserialize_with = "StartRequest::flattened")]
    pub start: StartRequest,
    /// All its inputs.
    #[serde(default)]
    pub inputs: Vec<String>,
    /// How many of the first inputs to leave out of `steps`, since they are known.
    #[serde(default)]
    pub known: u32,
}

/// A game from its start. It holds nothing of the seed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Transcript {
    /// The position before the first input.
    pub start: String,
    /// What each input did.
    pub steps: Vec<Played>,
    /// Where the game stands.
    #[serde(flatten)]
    pub scene: Scene,
    /// Null until the end, and in a game without a goal.
    pub won: Option<bool>,
    /// The figures of a results screen.
    #[cfg_attr(feature = "schema", schema(value_type = std::collections::BTreeMap<String, i64>))]
    pub tallies: Tallies,
}

impl Transcript {
    /// `steps` have led the session to `scene`.
    pub fn new(session: &dyn AnySession, steps: Vec<Played>, mut scene: Scene) -> Self {
        let won = scene.won.take();
        Self { start: session.start(), steps, scene, won, tallies: session.tallies() }
    }
}

/// A game whose seed is no secret.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PracticeView {
    /// Which game it is.
    #[serde(flatten)]
    pub which: Which,
    /// Its seed, in hex.
    pub seed: String,
    /// Whether `start` was typed, and not dealt.
    pub typed_start: bool,
    /// How it went.
    #[serde(flatten)]
    pub transcript: Transcript,
    /// The game as a share code. A valid replay that is inspected keeps its name and all its inputs.
    pub replay: String,
}

impl PracticeView {
    pub(crate) fn new(session: &dyn AnySession, steps: Vec<Played>, replay: &Replay) -> Self {
        Self {
            which: Which::of(session),
            seed: replay.seed().to_string(),
            typed_start: replay.position().is_some(),
            transcript: Transcript::new(session, steps, Scene::of(session)),
            replay: replay.to_code(),
        }
    }
}

impl Catalogs {
    /// Plays a game from its start. `draw` gives the seed if the request names none.
    ///
    /// # Errors
    /// If the game cannot be started, or an input is illegal.
    pub fn practise(&self, game: Practice, draw: impl FnOnce() -> Seed) -> Result<PracticeView> {
        let mut session = self.start(&game.start.or_draw(draw))?;
        let mut steps = Vec::new();
        for (number, input) in (1..).zip(&game.inputs) {
            let played = session.apply(input.trim()).map_err(|cause| {
                Error::Request(format!("input {number}, {}, is illegal: {cause}", quote(input)))
            })?;
            steps.extend((number > game.known).then_some(played));
        }
        Ok(PracticeView::new(&*session, steps, &session.replay()))
    }
}
