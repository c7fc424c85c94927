//! Starting a game that is named at run time.

use crate::{
    AnySession, Catalog, Game, GameInfo, Illegal, Input, Registry, Replay, Seed, Session,
    TextError, Unknown,
};

/// Which game to start, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// The game's id.
    pub game: String,
    /// The rules version; by default the highest.
    pub rules: Option<u16>,
    /// The mode; by default the first.
    pub mode: Option<String>,
    /// The seed.
    pub seed: Seed,
    /// A position, as [`Game::read`] takes it; by default the game is dealt.
    pub position: Option<String>,
}

impl Start {
    /// A dealt game, in its default mode and its highest rules version.
    pub fn new(game: impl Into<String>, seed: Seed) -> Self {
        Self { game: game.into(), rules: None, mode: None, seed, position: None }
    }
}

/// Why a game could not be started or resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// No such game, rules version or mode.
    #[error(transparent)]
    Unknown(#[from] Unknown),
    /// The typed position cannot be read.
    #[error(transparent)]
    Position(#[from] TextError),
    /// The replay is of another game or rules version than the session.
    #[error("the replay is of another game or rules version")]
    OtherGame,
    /// A win was asked for, in a game that is neither won nor lost.
    #[error("`{0}` has no goal, so there is no win to search for: only a score")]
    NoGoal(&'static str),
    /// An input of the replay cannot be made.
    #[error("input {number} is illegal: {cause}")]
    Input {
        /// The input's number, from 1.
        number: usize,
        /// Why not.
        cause: Illegal,
    },
}

type Opened = Result<Box<dyn AnySession>, StartError>;

/// The input that has a code, as text.
type Speller = fn(u16) -> Option<String>;

#[derive(Clone)]
struct Openers {
    start: fn(&Start) -> Opened,
    resume: fn(&Replay) -> Opened,
    spell: Speller,
}

/// Starts and resumes sessions of the games that were added to it.
#[derive(Clone, Default)]
pub struct Games(Catalog<Openers>);

impl Registry for Games {
    fn game<G: Game>(mut self) -> Self {
        self.0.insert::<G>(Openers {
            start: |start| {
                Session::<G>::new(start.mode.as_deref(), start.seed, start.position.as_deref())
                    .map(Session::erase)
            },
            resume: |replay| Session::<G>::resume(replay).map(Session::erase),
            spell: |code| G::Input::from_code(code).map(|input| input.to_string()),
        });
        self
    }
}

impl Games {
    /// No games yet: add them with [`Registry::game`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Every rules version of every game.
    pub fn iter(&self) -> impl Iterator<Item = &GameInfo> {
        self.0.iter().map(|entry| &entry.info)
    }

    /// The game with this id, in the given rules version or else the highest.
    ///
    /// # Errors
    /// If there is no such game or version.
    pub fn info(&self, game: &str, rules: Option<u16>) -> Result<&GameInfo, Unknown> {
        self.0.find(game, rules).map(|entry| &entry.info)
    }

    /// A new session.
    ///
    /// # Errors
    /// If the game, version or mode is unknown, or the position cannot be read.
    pub fn start(&self, start: &Start) -> Result<Box<dyn AnySession>, StartError> {
        (self.0.find(&start.game, start.rules)?.value.start)(start)
    }

    /// The game that a replay holds, after its last input. Its claims are not checked: the verifier does that.
    ///
    /// # Errors
    /// If its rules are unknown, or it cannot be played.
    pub fn resume(&self, replay: &Replay) -> Result<Box<dyn AnySession>, StartError> {
        (self.0.find(replay.game(), Some(replay.rules()))?.value.resume)(replay)
    }

    pub(crate) fn speller(&self, replay: &Replay) -> Option<Speller> {
        Some(self.0.find(replay.game(), Some(replay.rules())).ok()?.value.spell)
    }
}
