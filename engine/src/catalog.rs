//! Finding a game by its id and rules version.

use crate::{Game, Seed, Stream, text::quote};
use serde::Serialize;

/// Something that games are added to: the sessions, the verifier, the solver, or all at once.
pub trait Registry: Sized {
    /// Adds a game. It replaces one with the same id and rules version.
    #[must_use]
    fn game<G: Game>(self) -> Self;
}

/// What can be said of a game without playing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GameInfo {
    /// Its id.
    pub game: &'static str,
    /// The version of its rules.
    pub rules: u16,
    /// Its modes, the default first.
    pub modes: Vec<&'static str>,
    /// What the player does.
    pub about: &'static str,
    /// How to type an input.
    pub how_to_type: &'static str,
    /// Whether the rules read the time.
    pub timed: bool,
    /// Whether anything is drawn after the deal.
    pub draws_in_play: bool,
}

impl GameInfo {
    /// The facts of `G`.
    pub fn of<G: Game>() -> Self {
        const { assert!(!G::MODES.is_empty(), "a game has at least one mode") };
        let game = &G::MODES[0].1;
        let dealt = game.deal(&mut Stream::new(G::ID, Seed::from_bytes([0; 16])).dice(0));
        Self {
            game: G::ID,
            rules: G::RULES,
            modes: G::MODES.iter().map(|mode| mode.0).collect(),
            about: G::ABOUT,
            how_to_type: G::HOW_TO_TYPE,
            timed: game.clock(&dealt).is_some(),
            draws_in_play: G::DRAWS_IN_PLAY,
        }
    }

    /// The index in [`Game::MODES`] of the named mode, or of the default.
    ///
    /// # Errors
    /// If there is no such mode.
    #[inline]
    pub fn mode(&self, name: Option<&str>) -> Result<usize, Unknown> {
        find_mode(self.game, self.modes.iter().copied(), name)
    }
}

/// A game, rules version or mode that is not there. Its message says what is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unknown(String);

/// One game of a [`Catalog`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<T> {
    /// The game.
    pub info: GameInfo,
    /// What the catalog keeps for it.
    pub value: T,
}

/// Maps a game's id and rules version to a `T`, usually code compiled for that game. So a game's
/// type is erased once an operation, never once a move.
#[derive(Clone, Debug)]
pub struct Catalog<T>(Vec<Entry<T>>);

impl<T> Default for Catalog<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Catalog<T> {
    /// Keeps `value` for `G`, in place of any for the same id and rules version.
    pub fn insert<G: Game>(&mut self, value: T) {
        self.0.retain(|entry| (entry.info.game, entry.info.rules) != (G::ID, G::RULES));
        self.0.push(Entry { info: GameInfo::of::<G>(), value });
    }

    /// Every version of every game, in the order of their insertion.
    pub fn iter(&self) -> impl Iterator<Item = &Entry<T>> + Clone {
        self.0.iter()
    }

    /// The game with this id, in the given rules version or else the highest.
    ///
    /// # Errors
    /// If there is no such game or version.
    #[inline]
    pub fn find(&self, game: &str, rules: Option<u16>) -> Result<&Entry<T>, Unknown> {
        let mut versions = self.iter().filter(|entry| entry.info.game == game);
        match rules {
            Some(rules) => versions.find(|entry| entry.info.rules == rules),
            None => versions.max_by_key(|entry| entry.info.rules),
        }
        .ok_or_else(|| {
            explain(
                &self.iter().map(|entry| &entry.info).collect::<Vec<_>>(),
                game,
                rules.unwrap_or(0),
            )
        })
    }
}

/// Why these have no such game or version.
#[cold]
fn explain(infos: &[&GameInfo], game: &str, rules: u16) -> Unknown {
    Unknown(match infos.iter().filter(|info| info.game == game).map(|info| info.rules).max() {
        None => format!(
            "no game {}; {}",
            quote(game),
            suggest(game, "games", infos.iter().map(|info| info.game))
        ),
        Some(highest) if rules > highest => format!(
            "rules version {rules} of `{game}` is later than version {highest}, the last that this release knows; upgrade to play it"
        ),
        Some(highest) => {
            format!("`{game}` has no rules version {rules}; its highest is {highest}")
        }
    })
}

#[inline]
pub(crate) fn find_mode(
    game: &str,
    modes: impl Iterator<Item = &'static str> + Clone,
    name: Option<&str>,
) -> Result<usize, Unknown> {
    let Some(name) = name else { return Ok(0) };
    let found = modes.clone().position(|mode| mode == name);
    found.ok_or_else(|| {
        Unknown(format!("`{game}` has no mode {}; {}", quote(name), suggest(name, "modes", modes)))
    })
}

/// The one name that is close to what was typed, or else all of them.
fn suggest(typed: &str, plural: &str, names: impl Iterator<Item = &'static str>) -> String {
    let mut known: Vec<&str> = Vec::new();
    for name in names {
        if !known.contains(&name) {
            known.push(name);
        }
    }
    let typed: String = typed.chars().take(64).flat_map(char::to_lowercase).collect();
    let close: Vec<_> =
        known.iter().filter(|name| strsim::damerau_levenshtein(&typed, name) <= 2).collect();
    match close[..] {
        [name] => format!("did you mean `{name}`?"),
        _ => format!("the {plural} are {}", known.join(", ")),
    }
}
