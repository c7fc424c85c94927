//! One input after another: the step that live play, replay and verification share.

use crate::{
    Game, Illegal, Input, Millis, Outcome, Seed, Sink, Stream, TextError, chance::USUAL_BATCH,
    text::quote,
};
use std::{fmt, str::FromStr};

/// An input with its time, if it gives one: `a1-b1` or `a1-b1@1500`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<I> {
    /// What is done.
    pub input: I,
    /// When. `None` is the game's default time, or else that of the input before.
    pub at: Option<Millis>,
}

impl<I: Input> From<I> for Move<I> {
    fn from(input: I) -> Self {
        Self { input, at: None }
    }
}

impl<I: Input> FromStr for Move<I> {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let Some((input, time)) = text.split_once('@') else {
            return text.parse::<I>().map(Self::from);
        };
        let input = input.parse()?;
        match time.parse() {
            Ok(at) if !time.starts_with('+') => Ok(Self { input, at: Some(at) }),
            _ => Err(TextError::new(format!(
                "{} is not a time: after `@`, write whole milliseconds, at most {}",
                quote(time),
                Millis::MAX
            ))),
        }
    }
}

impl<I: Input> fmt::Display for Move<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input.fmt(f)?;
        self.at.map_or(Ok(()), |at| write!(f, "@{at}"))
    }
}

/// An input as it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<I> {
    /// Its canonical form, which has a time only if that differs from the default.
    pub made: Move<I>,
    /// Its time.
    pub at: Millis,
    /// What became of it.
    pub outcome: Outcome,
}

/// A game under way, without its history: a position, the real generators and the time.
pub struct Run<G: Game, const BATCH: usize = USUAL_BATCH> {
    game: &'static G,
    state: G::State,
    stream: Stream<BATCH>,
    time: Millis,
}

impl<G: Game> Run<G> {
    /// A game that starts from `typed`, or else from the seed's deal.
    #[inline(always)]
    pub fn new(game: &'static G, seed: Seed, typed: Option<G::State>) -> Self {
        Self::batched(game, seed, typed)
    }
}

impl<G: Game, const BATCH: usize> Run<G, BATCH> {
    /// The same, with a [`Stream`] of another batch. A small one suits thousands of games that are played side by side.
    #[inline(always)]
    pub fn batched(game: &'static G, seed: Seed, typed: Option<G::State>) -> Self {
        let mut stream = Stream::real(G::ID, seed);
        let state = match typed {
            Some(state) => state,
            None => game.deal(&mut stream.dice(0)),
        };
        Self { game, state, stream, time: 0 }
    }

    /// The position reached.
    #[inline(always)]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The time that the next input has if it gives none.
    #[inline(always)]
    pub fn default_time(&self) -> Millis {
        self.game.clock(&self.state).map_or(self.time, |clock| clock.default)
    }

    /// Makes an input, under the generator of this turn.
    ///
    /// # Errors
    /// If the rules refuse it, or its time is before that of the last one. Then nothing has changed.
    #[inline(always)]
    pub fn play(
        &mut self,
        asked: Move<G::Input>,
        events: &mut impl Sink<G::Event>,
    ) -> Result<Step<G::Input>, Illegal> {
        let default = self.default_time();
        let at = asked.at.unwrap_or(default);
        if at < self.time {
            return Err(too_early(at, self.time));
        }
        let input = self.game.canonical(&self.state, asked.input);
        let mut dice = self.stream.dice_at_turn(self.game.turn(&self.state));
        let outcome = self.game.apply(&mut self.state, input, at, &mut dice, events)?;
        self.time = at;
        Ok(Step { made: Move { input, at: (at != default).then_some(at) }, at, outcome })
    }
}

impl<G: Game, const BATCH: usize> Clone for Run<G, BATCH> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), stream: self.stream.clone(), ..*self }
    }
}

#[cold]
fn too_early(at: Millis, last: Millis) -> Illegal {
    Illegal::new(format!("its time, {at}, is before that of the last input, {last}"))
}
