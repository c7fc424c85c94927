//! Replays, in their three forms. `docs/replay-format.md` gives every byte.

mod codes;
mod json;
mod read;
mod share;
mod whole;
mod write;

pub use json::JsonReplay;
pub(crate) use write::Contents;

use crate::{Millis, Seed};
use bincode::config;
use std::ops::Range;

const CONFIG: config::Configuration = config::standard();

/// The record of a game: its start, its inputs and the score that it claims.
///
/// A replay is well formed, but only the verifier can say whether it is true. It has exactly one
/// binary form, so its digest is its identity.
#[derive(Clone, PartialEq, Eq)]
pub struct Replay {
    bytes: Box<[u8]>,
    layout: Layout,
}

/// A replay in any of its forms, which has been read but not verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The binary form, or a share code.
    Binary(Replay),
    /// The JSON form.
    Json(Box<JsonReplay>),
}

/// The numbers of a replay, and where its other parts lie in its bytes.
#[derive(Clone, PartialEq, Eq)]
struct Layout {
    game: Span,
    rules: u16,
    mode: Span,
    seed: Seed,
    position: Option<Span>,
    player: Option<Span>,
    score: i64,
    bits: u8,
    inputs: u32,
    codes: Span,
    checkpoints: Span,
    times: Option<Span>,
}

/// A stretch of a replay's bytes. It is narrow because batches move replays by the million.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Why bytes or text are no replay that this release can read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It is not in any of the three forms.
    #[error("{0}")]
    Malformed(String),
    /// It is right as far as it goes, but ends too soon. More bytes can change no other error.
    #[error("the replay is cut short in its {part}")]
    #[non_exhaustive]
    CutShort {
        /// Where it ends, such as `inputs`.
        part: &'static str,
        /// The whole binary form has at least this many bytes.
        needs: usize,
    },
    /// It is past one of the [`limits`](crate::limits).
    #[error("{0}")]
    TooLarge(String),
    /// It is in a later format.
    #[error("the replay is in format {0}, and this release reads format {format}; upgrade to read it", format = Replay::FORMAT)]
    UnknownFormat(u64),
}

#[inline]
pub(crate) fn within(what: &str, size: usize, limit: usize, unit: &str) -> Result<(), ReadError> {
    if size > limit { Err(too_large(what, size as u64, limit, unit)) } else { Ok(()) }
}

#[cold]
fn too_large(what: &str, size: u64, limit: usize, unit: &str) -> ReadError {
    ReadError::TooLarge(format!("{what} has {size} {unit}, and the limit is {limit}"))
}

#[cold]
fn malformed(message: impl Into<String>) -> ReadError {
    ReadError::Malformed(message.into())
}

#[inline]
fn check_format(format: u64) -> Result<(), ReadError> {
    match format {
        Replay::FORMAT => Ok(()),
        0 => Err(malformed("there is no format 0")),
        later => Err(ReadError::UnknownFormat(later)),
    }
}

impl Replay {
    /// The first bytes of every binary replay, in any format. No UTF-8 text starts so.
    pub const MAGIC: [u8; 4] = *b"\x89PPR";

    /// The format that this release writes.
    pub const FORMAT: u64 = 1;

    /// A checkpoint follows every this many inputs.
    pub const CHECKPOINT_EVERY: usize = 16;

    const DIGEST_BYTES: usize = 32;

    /// The checkpoint of a position: the first two bytes of its text's BLAKE3 hash, little-endian.
    #[inline]
    pub fn checkpoint_of(position: &str) -> u16 {
        let [low, high, ..] = *blake3::hash(position.as_bytes()).as_bytes();
        u16::from_le_bytes([low, high])
    }

    /// The binary form.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    fn text(&self, span: Span) -> &str {
        std::str::from_utf8(&self.bytes[span.range()]).expect("checked when it was read")
    }

    /// The game's id.
    #[inline]
    pub fn game(&self) -> &str {
        self.text(self.layout.game)
    }

    /// The version of the rules.
    #[inline]
    pub fn rules(&self) -> u16 {
        self.layout.rules
    }

    /// The mode's name.
    #[inline]
    pub fn mode(&self) -> &str {
        self.text(self.layout.mode)
    }

    /// The seed.
    #[inline]
    pub fn seed(&self) -> Seed {
        self.layout.seed
    }

    /// The start, if it was typed and not dealt.
    #[inline]
    pub fn position(&self) -> Option<&str> {
        self.layout.position.map(|span| self.text(span))
    }

    /// The player's name, if one was given. It is a stranger's text: see [`printable`](crate::text::printable).
    pub fn player(&self) -> Option<&str> {
        self.layout.player.map(|span| self.text(span))
    }

    /// The score that is claimed.
    #[inline]
    pub fn score(&self) -> i64 {
        self.layout.score
    }

    /// The bits that each input's code takes.
    #[inline]
    pub fn bits(&self) -> u8 {
        self.layout.bits
    }

    /// Whether the inputs' times are recorded.
    #[inline]
    pub fn has_times(&self) -> bool {
        self.layout.times.is_some()
    }

    /// Each input's code, with its time if times are recorded.
    #[inline(always)]
    pub fn codes(&self) -> impl ExactSizeIterator<Item = (u16, Option<Millis>)> + '_ {
        codes::Codes::of(self)
    }

    /// The checkpoints that are claimed.
    #[inline]
    pub fn checkpoints(&self) -> impl ExactSizeIterator<Item = u16> + '_ {
        self.bytes[self.layout.checkpoints.range()]
            .as_chunks()
            .0
            .iter()
            .map(|&pair| u16::from_le_bytes(pair))
    }

    /// The digest that is claimed.
    #[inline]
    pub fn digest(&self) -> [u8; 32] {
        *self.bytes.last_chunk().expect("a replay ends in its digest")
    }

    /// The digest that this replay must have if its game ends in `last_position`.
    #[inline]
    pub fn digest_for(&self, last_position: &str) -> [u8; 32] {
        digest(&self.bytes[..self.bytes.len() - Self::DIGEST_BYTES], last_position)
    }
}

#[inline]
fn digest(before: &[u8], last_position: &str) -> [u8; 32] {
    blake3::Hasher::new().update(before).update(last_position.as_bytes()).finalize().into()
}

impl std::fmt::Debug for Replay {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_code())
    }
}
