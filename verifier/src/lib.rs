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

use playproof_engine::{Catalog, Claim, Game, JsonReplay, Registry, Replay, limits};
use std::io::{self, Read};
use stream::{Input, Item, Items};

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

    /// Plays a replay in whichever form it was read.
    ///
    /// # Errors
    /// The first fault met in playing it through.
    #[inline]
    pub fn verify_claim(&self, claim: Claim) -> Verdict {
        match claim {
            Claim::Binary(replay) => self.verify(replay),
            Claim::Json(replay) => self.verify_json(&replay),
        }
    }

    /// Verifies exactly one replay, in any of its three forms. Text is UTF-8, or UTF-16 with a byte
    /// order mark, and may have a title and comments around the replay.
    ///
    /// # Errors
    /// If the bytes are anything else, or the replay is not valid.
    pub fn verify_bytes(&self, bytes: &[u8]) -> Verdict {
        self.verify_claim(self.read_bytes(bytes)?)
    }

    /// Verifies each replay of a stream, whatever their forms, as it is read. The reader needs no buffer.
    ///
    /// A damaged replay does not hide those after it. Bytes that belong to no replay get a verdict
    /// of their own, and so does an empty stream. If reading fails, the error is the last item.
    pub fn verify_stream(&self, reader: impl Read) -> impl Iterator<Item = io::Result<Verdict>> {
        self.read_stream(reader).map(|claim| Ok(claim?.and_then(|claim| self.verify_claim(claim))))
    }

    /// Reads what [`verify_bytes`](Self::verify_bytes) does, without verifying it.
    ///
    /// # Errors
    /// If the bytes are not exactly one replay.
    pub fn read_bytes(&self, bytes: &[u8]) -> Result<Claim, Invalid> {
        if bytes.starts_with(&Replay::MAGIC) {
            return Ok(Claim::Binary(Replay::from_bytes(bytes)?));
        }
        if bytes.len() > limits::TEXT_BYTES {
            let (size, limit) = (bytes.len(), limits::TEXT_BYTES);
            let message = format!("the replay has {size} bytes, and the limit is {limit}");
            return Err(Invalid::new(Reason::TooLarge, message));
        }
        let mut items = Items::new(self, Input::whole(bytes)).flatten();
        match (items.next(), items.next()) {
            (Some(item), None) => item.parse(),
            (Some(Item::Fault(fault)), _) | (_, Some(Item::Fault(fault))) => Err(fault),
            _ => Err(Invalid::malformed("there is more than one replay here")),
        }
    }

    /// Reads what [`verify_stream`](Self::verify_stream) does, item for item, without verifying it.
    pub fn read_stream(
        &self,
        reader: impl Read,
    ) -> impl Iterator<Item = io::Result<Result<Claim, Invalid>>> {
        Items::new(self, Input::stream(reader)).map(|item| item.map(Item::parse))
    }
}
