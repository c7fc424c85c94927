//! The rules of a game, as a trait.

use crate::{Advice, Board, ByInput, Chance, Event, Observer, Reorder, Sink, TextError};
use std::{borrow::Cow, fmt::Display, hash::Hash, str::FromStr};

/// Milliseconds since the game began.
pub type Millis = u32;

/// The rules of a game, as pure functions. A value of the type is the game in one mode.
///
/// [`ID`](Self::ID) and [`RULES`](Self::RULES) name one behaviour for ever: a changed rule is a
/// second type with the same id and a higher version. [`conformance`](crate::conformance) checks
/// the laws stated here.
pub trait Game: Sized + Sync + 'static {
    /// The name in commands and replays, such as `gems`. Like a mode's, it is made of `a` to `z`,
    /// digits, `-` and `_`.
    const ID: &'static str;
    /// The version of the rules, from 1.
    const RULES: u16 = 1;
    /// Each mode with its name. The first is the default.
    const MODES: &'static [(&'static str, Self)];
    /// One sentence on what the player does.
    const ABOUT: &'static str = "";
    /// One line on how to type an input.
    const HOW_TO_TYPE: &'static str = "";
    /// False if only the deal draws, so that a player can see the whole game from its start.
    const DRAWS_IN_PLAY: bool = true;

    /// A whole position. It holds no generator, and nothing that the player cannot see:
    /// [`print`](Self::print) shows all of it.
    type State: Clone + Eq + Hash + Send + Sync;
    /// What a player can do.
    type Input: Input;
    /// What [`apply`](Self::apply) reports.
    type Event: Event;
    /// What the search should value. [`ByScore`](crate::ByScore) needs no code.
    type Advice: Advice<Self>;

    /// The position in which a new game starts.
    fn deal(&self, chance: &mut impl Chance) -> Self::State;

    /// Lists, once each and in canonical spelling, the inputs that would be accepted at time `at`.
    /// At its default time, a position has none exactly if the game is over.
    fn inputs(&self, state: &Self::State, at: Millis, each: impl FnMut(Self::Input));

    /// Makes an input. An accepted one adds 1 to the turn. A bounce draws nothing and keeps the
    /// turn, though it may change the state otherwise.
    ///
    /// # Errors
    /// If the input cannot be made here, or the game is over. Then nothing has been changed, drawn
    /// or reported.
    fn apply(
        &self,
        state: &mut Self::State,
        input: Self::Input,
        at: Millis,
        chance: &mut impl Chance,
        events: &mut impl Sink<Self::Event>,
    ) -> Result<Outcome, Illegal>;

    /// The inputs accepted so far.
    fn turn(&self, state: &Self::State) -> u32;

    /// The score so far.
    fn score(&self, state: &Self::State) -> i64;

    /// Whether the game has ended.
    fn is_over(&self, state: &Self::State) -> bool;

    /// Reads position text; [`text::Position`](crate::text::Position) takes the usual form apart.
    ///
    /// # Errors
    /// If the text is no position of this mode.
    fn read(&self, text: &str) -> Result<Self::State, TextError>;

    /// Rewrites a board that is in another program's notation as text for [`read`](Self::read), line
    /// for line. `None` leaves it as it is. Commands call this for what a person gives them; replays
    /// and verdicts never do, so it is no part of the rules.
    ///
    /// # Errors
    /// If the board can be read in two ways, or is in a notation that is known but not read.
    fn import(&self, _text: &str) -> Result<Option<String>, TextError> {
        Ok(None)
    }

    /// Appends the whole state as one line of text. Replays hash this text, so it is part of the rules.
    fn print(&self, state: &Self::State, out: &mut String);

    /// The listed input that does the same as `input` here. An illegal input stays as it is.
    #[inline(always)]
    fn canonical(&self, _state: &Self::State, input: Self::Input) -> Self::Input {
        input
    }

    /// When the next input can be made. `None`, always, in a game whose rules ignore the time.
    #[inline(always)]
    fn clock(&self, _state: &Self::State) -> Option<Clock<Self::Input>> {
        None
    }

    /// Whether a finished game was won. `None` before the end, and in a game that has no goal. In one
    /// that has, every end is won or lost.
    fn won(&self, _state: &Self::State) -> Option<bool> {
        None
    }

    /// How near a position is to a win, in any unit: higher is nearer. It guides the search for a win,
    /// and is no part of the rules.
    #[inline(always)]
    fn progress(&self, _state: &Self::State) -> i64 {
        0
    }

    /// Names for the moves of games from `start`, by which the search can anneal their order. It asks
    /// only a game that draws nothing after the deal. This is no part of the rules.
    fn reorder(&self, _start: &Self::State) -> Option<impl Reorder<Self>> {
        None::<ByInput<'static, Self>>
    }

    /// Writes all that bears on play as planes and numbers, for programs that learn. A game that writes
    /// nothing is shown to them as its position text. This is no part of the rules.
    #[inline(always)]
    fn observe(&self, _state: &Self::State, _to: &mut impl Observer) {}

    /// A picture for the terminal. With `None`, the position text is shown.
    fn board(&self, _state: &Self::State) -> Option<Board> {
        None
    }
}

/// An input: one word of text, and a code that does not depend on the position.
///
/// `Display` gives the canonical spelling; `FromStr` takes any letter case, and no `@MS`.
pub trait Input: Copy + Eq + Send + Sync + Display + FromStr<Err = TextError> + 'static {
    /// The bits that a code takes in a replay, 1 to 16.
    const BITS: u8;

    /// The input's code, below `2^BITS`.
    fn code(self) -> u16;

    /// The input whose [`code`](Self::code) this is, if any.
    fn from_code(code: u16) -> Option<Self>;
}

/// What became of an input that was not illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The turn advanced.
    Accepted,
    /// The game undid the try. It is recorded, and the turn stays.
    Bounced,
}

/// Why an input cannot be made, such as "row 3 is locked".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(Cow<'static, str>);

impl Illegal {
    /// The refusal of any input after the end.
    pub const OVER: Self = Self(Cow::Borrowed("the game is over"));

    /// A refusal. Its cause reads well after "`a1-b1` is illegal: ".
    #[inline]
    pub fn new(cause: impl Into<Cow<'static, str>>) -> Self {
        Self(cause.into())
    }
}

impl From<TextError> for Illegal {
    fn from(error: TextError) -> Self {
        Self::new(error.message().to_owned())
    }
}

/// The times that matter to the next input of a timed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock<I> {
    /// Any input before this is illegal.
    pub earliest: Millis,
    /// The time of an input that gives none.
    pub default: Millis,
    /// From this time on only `closing` is accepted. It is never before `earliest`.
    pub deadline: Millis,
    /// The input that ends a game whose time has run out.
    pub closing: I,
}
