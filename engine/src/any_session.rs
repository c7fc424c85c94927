//! A session whose game is only known at run time.

use crate::{
    Board, Clock, Game, GameInfo, Illegal, Millis, Move, Outcome, ReadError, Replay, Seed, Session,
    Tallies, text,
};
use serde::Serialize;
use std::any::Any;

/// An input as it was made, in text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Played {
    /// Its canonical spelling, with `@MS` only if the time differs from the default.
    pub input: String,
    /// Its time.
    pub time: Millis,
    /// False if it bounced.
    pub accepted: bool,
    /// What happened, as JSON objects, in the types of `serde_json` 1.
    #[cfg_attr(feature = "schema", schema(value_type = Vec<Object>))]
    pub events: Vec<serde_json::Value>,
    /// The score after it.
    pub score: i64,
    /// The text of the position after it.
    pub position: String,
}

mod sealed {
    pub trait Sealed {}
}

/// A [`Session`] of any game, with inputs and positions as text.
///
/// [`Games`](crate::Games) and [`Session::erase`] make them; no other type can be one.
pub trait AnySession: sealed::Sealed + Any + Send + Sync {
    /// The game that is played.
    fn info(&self) -> GameInfo;

    /// The name of the mode.
    fn mode(&self) -> &'static str;

    /// The seed.
    fn seed(&self) -> Seed;

    /// The text of the position before the first input.
    fn start(&self) -> String;

    /// The text of the position at the cursor.
    fn position(&self) -> String;

    /// The turn at the cursor.
    fn turn(&self) -> u32;

    /// The score at the cursor.
    fn score(&self) -> i64;

    /// Whether the game is over at the cursor.
    fn is_over(&self) -> bool;

    /// Whether the game was won, if it is over and has a goal.
    fn won(&self) -> Option<bool>;

    /// A picture of the position, if the game draws one.
    fn board(&self) -> Option<Board>;

    /// When the next input can be made, if the rules read the time.
    fn clock(&self) -> Option<Clock<String>>;

    /// The inputs that would be accepted at a time, or else at the default time.
    fn legal(&self, at: Option<Millis>) -> Vec<String>;

    /// All inputs made, those beyond the cursor too, in canonical spelling.
    fn inputs(&self) -> Vec<String>;

    /// How many inputs lead to the present position.
    fn cursor(&self) -> usize;

    /// Reads an input, which may end in `@MS`, and makes it at the cursor.
    ///
    /// # Errors
    /// If it cannot be read or is illegal. Then nothing has changed.
    fn apply(&mut self, input: &str) -> Result<Played, Illegal>;

    /// Takes back the input before the cursor, with any beyond it. False if there is none.
    fn undo(&mut self) -> bool;

    /// Moves the cursor to the position after `inputs` inputs, or after all if there are fewer.
    fn seek(&mut self, inputs: usize);

    /// The figures of a results screen, up to the cursor.
    fn tallies(&self) -> Tallies;

    /// The game up to the cursor, as a replay.
    fn replay(&self) -> Replay;

    /// The same, under a player's name. An empty name is none.
    ///
    /// # Errors
    /// If the name is longer than [`limits::NAME_BYTES`](crate::limits::NAME_BYTES).
    fn replay_by(&self, player: &str) -> Result<Replay, ReadError>;

    /// A copy, which goes its own way.
    fn duplicate(&self) -> Box<dyn AnySession>;
}

impl dyn AnySession {
    /// The session itself, if its game is `G`.
    pub fn downcast<G: Game>(&self) -> Option<&Session<G>> {
        (self as &dyn Any).downcast_ref::<Erased<G>>().map(|erased| &erased.0)
    }
}

impl<G: Game> Session<G> {
    /// This session, as one whose game need not be known.
    pub fn erase(self) -> Box<dyn AnySession> {
        Box::new(Erased(self))
    }
}

struct Erased<G: Game>(Session<G>);

impl<G: Game> sealed::Sealed for Erased<G> {}

impl<G: Game> AnySession for Erased<G> {
    fn info(&self) -> GameInfo {
        GameInfo::of::<G>()
    }

    fn mode(&self) -> &'static str {
        self.0.mode()
    }

    fn seed(&self) -> Seed {
        self.0.seed()
    }

    fn start(&self) -> String {
        text::print_position(self.0.game(), self.0.start())
    }

    fn position(&self) -> String {
        self.0.position()
    }

    fn turn(&self) -> u32 {
        self.0.game().turn(self.0.state())
    }

    fn score(&self) -> i64 {
        self.0.score()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    fn won(&self) -> Option<bool> {
        self.0.won()
    }

    fn board(&self) -> Option<Board> {
        self.0.game().board(self.0.state())
    }

    fn clock(&self) -> Option<Clock<String>> {
        let Clock { earliest, default, deadline, closing } = self.0.game().clock(self.0.state())?;
        Some(Clock { earliest, default, deadline, closing: closing.to_string() })
    }

    fn legal(&self, at: Option<Millis>) -> Vec<String> {
        self.0.legal(at).iter().map(ToString::to_string).collect()
    }

    fn inputs(&self) -> Vec<String> {
        self.0.steps().iter().map(|step| step.made.to_string()).collect()
    }

    fn cursor(&self) -> usize {
        self.0.cursor()
    }

    fn apply(&mut self, input: &str) -> Result<Played, Illegal> {
        let mut events = Vec::new();
        let step = self.0.apply(input.parse::<Move<G::Input>>()?, &mut events)?;
        Ok(Played {
            input: step.made.to_string(),
            time: step.at,
            accepted: step.outcome == Outcome::Accepted,
            // The conformance suite shows that every event has a JSON form.
            events: events.iter().filter_map(|event| serde_json::to_value(event).ok()).collect(),
            score: self.score(),
            position: self.position(),
        })
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn seek(&mut self, inputs: usize) {
        self.0.seek(inputs);
    }

    fn tallies(&self) -> Tallies {
        self.0.tallies()
    }

    fn replay(&self) -> Replay {
        self.0.replay()
    }

    fn replay_by(&self, player: &str) -> Result<Replay, ReadError> {
        self.0.replay_by(player)
    }

    fn duplicate(&self) -> Box<dyn AnySession> {
        self.0.clone().erase()
    }
}
