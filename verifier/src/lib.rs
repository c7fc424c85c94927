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
//!
//! [`Verifier::verify_stream`] takes any number of replays that were joined, and
//! [`Verifier::verify_all`] takes files and folders, on many threads.

mod batch;
mod binary;
mod json;
mod stream;
mod verdict;

pub use batch::{Finding, Origin, Part, Source};
pub use verdict::{Invalid, Reason, Verdict, Verified};

use playproof_engine::{Catalog, Game, JsonReplay, Registry, Replay, limits, text};
use std::io::{self, Read};
use stream::{Claim, Claims};

/// The checks, compiled for one game. Each is also given the mode, by its index or its name.
#[derive(Clone)]
struct Checks {
    binary: fn(Replay, usize) -> Verdict,
    json: fn(&JsonReplay, Option<&str>) -> Verdict,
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
        let ids = self.0.iter().map(|entry| entry.info.game);
        let entry = self.0.find(json::respell(&replay.game, ids), Some(replay.rules))?;
        let modes = entry.info.modes.iter().copied();
        let mode = replay.mode.as_deref().map(|mode| json::respell(mode, modes));
        (entry.value.json)(replay, mode)
    }

    /// Verifies exactly one replay, in any of its three forms.
    ///
    /// Text may be as editors and mail programs leave it: in UTF-16, in capitals, wrapped, quoted, or
    /// with a title and comments.
    ///
    /// # Errors
    /// If the bytes are anything else, or the replay is not valid.
    pub fn verify_bytes(&self, bytes: &[u8]) -> Verdict {
        if bytes.starts_with(&Replay::MAGIC) {
            return self.verify(Replay::from_bytes(bytes)?);
        }
        if bytes.len() > limits::TEXT_BYTES {
            let (size, limit) = (bytes.len(), limits::TEXT_BYTES);
            let message = format!("the replay has {size} bytes, and the limit is {limit}");
            return Err(Invalid::new(Reason::TooLarge, message));
        }
        let mut claims = Claims::new(self, bytes).flatten();
        match (claims.next(), claims.next()) {
            (Some(claim), None) => self.judge(claim),
            (Some(Claim::Judged(Err(fault))), _) | (_, Some(Claim::Judged(Err(fault)))) => {
                Err(fault)
            }
            _ => Err(Invalid::new(Reason::Malformed, "there is more than one replay here")),
        }
    }

    /// Verifies each replay of a stream, whatever their forms, as it is read. The reader needs no buffer.
    ///
    /// A damaged replay does not hide those after it. Bytes that belong to no replay get a verdict
    /// of their own, and so does an empty stream. If reading fails, the error is the last item.
    pub fn verify_stream(&self, reader: impl Read) -> impl Iterator<Item = io::Result<Verdict>> {
        Claims::new(self, reader).map(|claim| Ok(self.judge(claim?)))
    }

    #[inline]
    fn judge(&self, claim: Claim) -> Verdict {
        match claim {
            Claim::Binary(replay) => self.verify(replay),
            Claim::Json(bytes) => {
                let text = text::decode(&bytes)
                    .map_err(|error| Invalid::new(Reason::Malformed, error.message()))?;
                self.verify_json(&JsonReplay::read(&text)?)
            }
            Claim::Judged(verdict) => verdict,
        }
    }
}
