//! Finding the end of a binary replay.
//!
//! A replay has no length field, so one that is cut short reads on into its successors. And its seed
//! or name may hold the very bytes with which a replay begins. Only playing it tells the two apart:
//! a frame in which another replay seems to begin stands only if it verifies.

use super::{Claim, input::Input, marks};
use crate::Verifier;
use memchr::memmem::Finder;
use playproof_engine::{ReadError, Replay, limits};
use std::io::Read;

const MAGIC: usize = Replay::MAGIC.len();

/// Enough for any ordinary replay.
const WINDOW: usize = 4 << 10;

/// The most often that a byte is read in vain, on average.
const RETRIES: usize = 8;

pub struct Frames {
    magic: Finder<'static>,
    /// Bytes that may yet be read in vain. Frames can be nested by the thousand, each claiming a
    /// megabyte; this keeps the work linear even so.
    credit: usize,
}

impl Frames {
    pub fn new() -> Self {
        Self { magic: Finder::new(&Replay::MAGIC), credit: RETRIES * limits::REPLAY_BYTES }
    }

    /// Reads the replay at the cursor. After an error only its magic has been consumed.
    #[inline]
    pub fn read(
        &mut self,
        input: &mut Input<impl Read>,
        verifier: &Verifier,
    ) -> Result<Claim, ReadError> {
        let end = self.next_magic(input);
        let frame = match Replay::from_prefix(input.ahead(end)) {
            Ok(replay) if replay.as_bytes().len() == end => Ok((end, Claim::Binary(replay))),
            Ok(replay) => before_other_bytes(replay, input, verifier),
            Err(error @ ReadError::CutShort { .. }) if input.ahead(end + 1).len() > end => {
                self.across_magic(end, input, verifier).ok_or(error)
            }
            Err(error) => Err(error),
        };
        let length = frame.as_ref().map_or(MAGIC, |frame| frame.0);
        input.consume(length);
        self.credit = (self.credit + RETRIES * length).min(RETRIES * limits::REPLAY_BYTES);
        frame.map(|frame| frame.1)
    }

    /// The distance to the next magic, or to the end, or past any replay's length.
    #[inline]
    fn next_magic(&self, input: &mut Input<impl Read>) -> usize {
        let mut window = WINDOW;
        loop {
            let ahead = input.ahead(window);
            match self.magic.find(&ahead[MAGIC..]) {
                Some(at) => return MAGIC + at,
                None if ahead.len() < window || window > limits::REPLAY_BYTES => {
                    return ahead.len();
                }
                None => window *= 2,
            }
        }
    }

    /// The frame that goes on past the magic at `inner`, if it stands.
    #[cold]
    fn across_magic(
        &mut self,
        inner: usize,
        input: &mut Input<impl Read>,
        verifier: &Verifier,
    ) -> Option<(usize, Claim)> {
        let mut window = inner;
        let replay = loop {
            window = (2 * window).min(limits::REPLAY_BYTES);
            if window > self.credit.max(WINDOW) {
                return None;
            }
            self.credit = self.credit.saturating_sub(window);
            let ahead = input.ahead(window);
            match Replay::from_prefix(ahead) {
                Err(ReadError::CutShort { .. })
                    if ahead.len() == window && window < limits::REPLAY_BYTES => {}
                outcome => break outcome.ok()?,
            }
        };
        let length = replay.as_bytes().len();
        let verdict = verifier.verify(replay);
        let stands = verdict.is_ok() || self.swallows_nothing(input.ahead(length + MAGIC), length);
        stands.then_some((length, Claim::Judged(verdict)))
    }

    /// Whether a frame ends just where a replay should, and no magic in it has a format after it.
    fn swallows_nothing(&self, ahead: &[u8], length: usize) -> bool {
        let (frame, after) = ahead.split_at(length);
        let inner = &frame[MAGIC..];
        let opens_replay = |at: usize| inner.get(at + MAGIC) == Some(&(Replay::FORMAT as u8));
        (after.is_empty() || after == Replay::MAGIC)
            && !self.magic.find_iter(inner).any(opens_replay)
    }
}

/// A frame that is followed by neither a magic nor the end. It may have swallowed a replay in text.
#[cold]
fn before_other_bytes(
    replay: Replay,
    input: &mut Input<impl Read>,
    verifier: &Verifier,
) -> Result<(usize, Claim), ReadError> {
    let length = replay.as_bytes().len();
    let ahead = input.ahead(length + marks::LOOKAHEAD);
    let Some(inner) = (MAGIC..length).find(|&at| marks::opens_text_replay(&ahead[at..])) else {
        return Ok((length, Claim::Binary(replay)));
    };
    match (verifier.verify(replay), Replay::from_prefix(&ahead[..inner])) {
        (Err(_), Err(cut)) => Err(cut),
        (verdict, _) => Ok((length, Claim::Judged(verdict))),
    }
}
