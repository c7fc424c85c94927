//! Finding the end of a binary replay.
//!
//! A replay has no length field, so one that is cut short reads on into its successors. And its seed
//! or name may hold the very bytes with which a replay begins. Only playing it tells the two apart:
//! a frame in which another replay seems to begin stands only if it verifies.

use super::{
    input::{Input, WINDOW},
    signs,
};
use crate::Verifier;
use memchr::memmem::Finder;
use playproof_engine::{ReadError, Replay, limits};
use std::{io::Read, sync::LazyLock};

const MAGIC: usize = Replay::MAGIC.len();

static FINDER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(&Replay::MAGIC));

/// Reads the replay at the cursor. After an error only its magic has been consumed.
#[inline]
pub fn read(input: &mut Input<impl Read>, verifier: &Verifier) -> Result<Replay, ReadError> {
    let end = next_magic(input);
    let frame = match Replay::from_prefix(input.ahead(end)) {
        Ok(replay) if replay.as_bytes().len() == end => Ok(replay),
        Ok(replay) => before_other_bytes(replay, input, verifier),
        Err(error @ ReadError::CutShort { .. }) if input.ahead(end + 1).len() > end => {
            across_magic(end, input, verifier).ok_or(error)
        }
        Err(error) => Err(error),
    };
    input.consume(frame.as_ref().map_or(MAGIC, |replay| replay.as_bytes().len()));
    frame
}

/// The distance to the next magic, or to the end, or past any replay's length.
#[inline]
fn next_magic(input: &mut Input<impl Read>) -> usize {
    let mut window = WINDOW;
    loop {
        let ahead = input.ahead(window);
        match FINDER.find(&ahead[MAGIC..]) {
            Some(at) => return MAGIC + at,
            None if ahead.len() < window || window > limits::REPLAY_BYTES => return ahead.len(),
            None => window *= 2,
        }
    }
}

/// The frame that goes on past the magic at `inner`, if it stands.
#[cold]
fn across_magic(inner: usize, input: &mut Input<impl Read>, verifier: &Verifier) -> Option<Replay> {
    let mut window = inner;
    let replay = loop {
        window = (2 * window).min(limits::REPLAY_BYTES);
        if !input.affords(window) {
            return None;
        }
        input.waste(window);
        let ahead = input.ahead(window);
        match Replay::from_prefix(ahead) {
            Err(ReadError::CutShort { .. })
                if ahead.len() == window && window < limits::REPLAY_BYTES => {}
            outcome => break outcome.ok()?,
        }
    };
    let length = replay.as_bytes().len();
    let stands = swallows_nothing(input.ahead(length + MAGIC), length)
        || verifier.verify(replay.clone()).is_ok();
    stands.then_some(replay)
}

/// Whether a frame ends just where a replay should, and no magic in it has a format after it.
fn swallows_nothing(ahead: &[u8], length: usize) -> bool {
    let (frame, after) = ahead.split_at(length);
    let inner = &frame[MAGIC..];
    let opens_replay = |at: usize| inner.get(at + MAGIC) == Some(&(Replay::FORMAT as u8));
    (after.is_empty() || after == Replay::MAGIC) && !FINDER.find_iter(inner).any(opens_replay)
}

/// A frame that is followed by neither a magic nor the end. It may have swallowed a replay in text.
#[cold]
fn before_other_bytes(
    replay: Replay,
    input: &mut Input<impl Read>,
    verifier: &Verifier,
) -> Result<Replay, ReadError> {
    let length = replay.as_bytes().len();
    let ahead = input.ahead(length + signs::LOOKAHEAD);
    let inner = (MAGIC..length).find(|&at| signs::opens_text_replay(&ahead[at..]));
    match inner.map(|inner| Replay::from_prefix(&ahead[..inner])) {
        Some(Err(cut)) if verifier.verify(replay.clone()).is_err() => Err(cut),
        _ => Ok(replay),
    }
}
