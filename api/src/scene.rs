//! A game as it stands, and what an input did to it. Neither holds anything of the seed.

use crate::{Error, Result};
use playproof_engine::{AnySession, Millis, text::quote};
use serde::Serialize;

/// All that a player sees of a game under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Scene {
    /// The whole position, as text.
    pub position: String,
    /// The inputs that would be accepted at `default_time`; none once the game is over.
    pub legal: Vec<String>,
    /// The score.
    pub score: i64,
    /// Whether the game has ended.
    pub over: bool,
    /// How many inputs have been accepted.
    pub turn: u32,
    /// At the end of a game that has a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
    /// In a timed game: the earliest time of the next input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earliest: Option<Millis>,
    /// In a timed game: the time of an input that names none. Against a real clock, the earliest
    /// that it can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default_time: Option<Millis>,
    /// In a timed game: when it ends, if no input is made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Millis>,
    /// In a timed game: the input that ends it then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing: Option<String>,
}

impl Scene {
    /// A game in which the rules give a time to an input that names none.
    pub fn of(session: &dyn AnySession) -> Self {
        Self::new(session, false)
    }

    /// A game against a real clock, in which an input that is sent at once has the earliest time.
    pub fn live(session: &dyn AnySession) -> Self {
        Self::new(session, true)
    }

    fn new(session: &dyn AnySession, live: bool) -> Self {
        let clock = session.clock().filter(|_| !session.is_over());
        let default_time = clock.as_ref().map(|it| if live { it.earliest } else { it.default });
        Self {
            position: session.position(),
            legal: session.legal(default_time),
            score: session.score(),
            over: session.is_over(),
            turn: session.turn(),
            won: session.won(),
            earliest: clock.as_ref().map(|clock| clock.earliest),
            default_time,
            deadline: clock.as_ref().map(|clock| clock.deadline),
            closing: clock.map(|clock| clock.closing),
        }
    }

    /// Takes away the inputs and the clock, for a game that was stopped before its end.
    pub fn abandon(&mut self) {
        self.legal.clear();
        (self.earliest, self.default_time, self.deadline, self.closing) = (None, None, None, None);
    }
}

/// What an input did, and how the game stands after it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StepResult {
    /// The input that was made, in canonical spelling.
    pub input: String,
    /// False if it bounced.
    pub accepted: bool,
    /// In a timed game, the time that it was given; else 0.
    pub time: Millis,
    /// The change in the score.
    pub gain: i64,
    /// The game's events.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Object>))]
    pub events: Vec<serde_json::Value>,
    /// The game after it.
    #[serde(flatten)]
    pub scene: Scene,
}

impl StepResult {
    /// Makes an input. `scene` is [`Scene::of`] or [`Scene::live`].
    ///
    /// # Errors
    /// If the input cannot be read or is illegal. Then nothing has changed.
    pub fn play(
        session: &mut dyn AnySession,
        input: &str,
        scene: fn(&dyn AnySession) -> Scene,
    ) -> Result<Self> {
        let before = session.score();
        let illegal = |cause| Error::Request(format!("{} is illegal: {cause}", quote(input)));
        let played = session.apply(input.trim()).map_err(illegal)?;
        Ok(Self {
            input: played.input,
            accepted: played.accepted,
            time: played.time,
            gain: played.score.saturating_sub(before),
            events: played.events,
            scene: scene(session),
        })
    }
}
