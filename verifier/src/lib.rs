//! Plays replays again and checks their scores: bytes in, a [`Verdict`] out.
//!
//! ```
//! use playproof_verifier::{Reason, Verifier};
//!
//! let verifier = playproof_games::all(Verifier::new());
//! let claim = |score: i64| {
//!     format!(r#"{{"game":"gems","seed":"s3","position":"GBY/RGG/BYR","inputs":["a1-a2"],"score":{score}}}"#)
//! };
//! assert_eq!(verifier.verify_bytes(claim(30).as_bytes()).unwrap().score(), 30);
//! assert_eq!(verifier.verify_bytes(claim(31).as_bytes()).unwrap_err().reason, Reason::ScoreMismatch);
//! ```

mod binary;
mod json;
mod verdict;

pub use verdict::{Invalid, Reason, Verdict, Verified};

use playproof_engine::{Catalog, Game, JsonReplay, Registry, Replay};

/// The checks, compiled for one game. The `usize` is the index of the mode.
#[derive(Clone)]
struct Checks {
    binary: fn(Replay, usize) -> Verdict,
    json: fn(&JsonReplay) -> Verdict,
}

/// Verifies replays of the games that were added to it.
#[derive(Clone, Default)]
pub struct Verifier(Catalog<Checks>);

impl Registry for Verifier {
    fn game<G: Game>(mut self) -> Self {
        self.0.insert::<G>(Checks { binary: binary::verify::<G>, json: json::verify::<G> });
        self
    }
}

impl Verifier {
    /// No games yet: add them with [`Registry::game`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays a replay again.
    ///
    /// # Errors
    /// The first fault met in playing it through.
    pub fn verify(&self, replay: Replay) -> Verdict {
        let entry = self.0.find(replay.game(), Some(replay.rules()))?;
        let mode = entry.info.mode(Some(replay.mode()))?;
        (entry.value.binary)(replay, mode)
    }

    /// Plays a JSON replay, and makes it canonical on the way.
    ///
    /// # Errors
    /// The first fault met in playing it through.
    pub fn verify_json(&self, replay: &JsonReplay) -> Verdict {
        replay.check()?;
        (self.0.find(&replay.game, Some(replay.rules))?.value.json)(replay)
    }

    /// Verifies exactly one replay, in any of its three forms.
    ///
    /// # Errors
    /// If the bytes are anything else, or the replay is not valid.
    pub fn verify_bytes(&self, bytes: &[u8]) -> Verdict {
        if bytes.starts_with(&Replay::MAGIC) {
            return self.verify(Replay::from_bytes(bytes)?);
        }
        match std::str::from_utf8(bytes) {
            Ok(text) if Replay::is_code(text) => self.verify(Replay::from_code(text)?),
            Ok(text) if text.trim_start().starts_with('{') => {
                self.verify_json(&JsonReplay::read(text)?)
            }
            _ => Err(Invalid::new(
                Reason::Malformed,
                "this is no replay: neither binary, JSON nor a share code",
            )),
        }
    }
}
