//! Which game to begin.

use crate::{Catalogs, json::naming_keys};
use playproof_engine::{AnySession, Replay, Seed, Start, StartError};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use serde_json::Value;

/// Which game to begin, and from where.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(as = Start))]
#[non_exhaustive]
pub struct StartRequest {
    /// The game's id.
    pub game: String,
    /// The version of its rules. By default the highest.
    pub rules: Option<u16>,
    /// By default the game's first.
    pub mode: Option<String>,
    /// Any text, a whole number, or 32 hex digits. By default it is drawn.
    #[serde(default, deserialize_with = "text_or_number")]
    pub seed: Option<String>,
    /// A typed position. By default the game is dealt.
    pub position: Option<String>,
}

/// The number 7 is the text "7", as `--seed 7` is.
fn text_or_number<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    match Value::deserialize(from)? {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        Value::Number(number) if !number.is_f64() => Ok(Some(number.to_string())),
        _ => Err(D::Error::custom("write a string or a whole number")),
    }
}

impl StartRequest {
    /// A game, with every default.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// For `#[serde(flatten, deserialize_with = ...)]`, where serde's own error would name no key.
    ///
    /// # Errors
    /// If `game` is missing, or a value is of the wrong type.
    pub fn flattened<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        naming_keys(from)
    }

    /// The start that it asks for. `draw` gives the seed if it names none.
    pub fn or_draw(self, draw: impl FnOnce() -> Seed) -> Start {
        let mut start = Start::new(self.game, self.seed.as_deref().map_or_else(draw, read_seed));
        (start.rules, start.mode, start.position) = (self.rules, self.mode, self.position);
        start
    }
}

/// A typed seed's text, without the space, line end or byte order mark that came along with 32 hex
/// digits when they were copied. Any other text is a seed just as it is.
pub fn seed_text(typed: &str) -> &str {
    let bare = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if bare.len() == 32 && bare.bytes().all(|byte| byte.is_ascii_hexdigit()) { bare } else { typed }
}

/// A seed that was typed. One in a stored replay is read by [`Seed::from_text`], and never trimmed.
pub fn read_seed(typed: &str) -> Seed {
    Seed::from_text(seed_text(typed))
}

/// The start of a replay's game.
pub fn start_of(replay: &Replay) -> Start {
    let mut start = Start::new(replay.game(), replay.seed());
    (start.rules, start.mode) = (Some(replay.rules()), Some(replay.mode().to_owned()));
    start.position = replay.position().map(str::to_owned);
    start
}

/// Which game is being played. It holds nothing of the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Which {
    /// The game's id.
    pub game: &'static str,
    /// The version of its rules.
    pub rules: u16,
    /// Its mode.
    pub mode: &'static str,
}

impl Which {
    /// That of a session.
    pub fn of(session: &dyn AnySession) -> Self {
        let info = session.info();
        Self { game: info.game, rules: info.rules, mode: session.mode() }
    }
}

impl Catalogs {
    /// Begins a game, whose position, if it has one, was typed by a user.
    ///
    /// # Errors
    /// If the game, version or mode is unknown, or the position cannot be read.
    pub fn start(&self, start: &Start) -> Result<Box<dyn AnySession>, StartError> {
        let Some(typed) = &start.position else { return self.games.start(start) };
        let game = self.games.info(&start.game, start.rules)?;
        let mut start = start.clone();
        start.position = Some(self.reader.position(game, start.mode.as_deref(), typed)?);
        self.games.start(&start)
    }
}
