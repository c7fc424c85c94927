//! Reading the binary form. Nothing is allocated until the whole replay has been seen to be there.

use super::{CONFIG, Layout, ReadError, Replay, Span, check_format, malformed, too_large};
use crate::{Millis, Seed, limits};
use bincode::{Decode, Encode, enc::write::SizeWriter, error::DecodeError};

impl Replay {
    /// Reads exactly one binary replay.
    ///
    /// # Errors
    /// If the bytes are anything else, or go on after it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        super::within("the replay", bytes.len(), limits::REPLAY_BYTES, "bytes")?;
        let replay = Self::from_prefix(bytes)?;
        match bytes.len() - replay.bytes.len() {
            0 => Ok(replay),
            _ if bytes[replay.bytes.len()..].starts_with(&Self::MAGIC) => {
                Err(malformed("there is more than one replay, and just one is wanted here"))
            }
            1 => Err(malformed("a byte is left over after the replay")),
            left => Err(malformed(format!("{left} bytes are left over after the replay"))),
        }
    }

    /// Reads the binary replay with which `bytes` begin; [`as_bytes`](Self::as_bytes) tells its
    /// length. No replay is longer than [`limits::REPLAY_BYTES`].
    ///
    /// # Errors
    /// If they begin with no whole replay in its one spelling.
    pub fn from_prefix(bytes: &[u8]) -> Result<Self, ReadError> {
        if !bytes.starts_with(&Self::MAGIC) && !Self::MAGIC.starts_with(bytes) {
            return Err(malformed("these bytes do not begin as a replay does"));
        }
        let mut reader = Reader { bytes, at: 0 };
        reader.take(Self::MAGIC.len(), HEADER)?;
        check_format(reader.value(HEADER)?)?;

        let game = reader.text("the game's id", limits::NAME_BYTES)?;
        let rules = reader.value(HEADER)?;
        let mode = reader.text("the mode's name", limits::NAME_BYTES)?;
        let seed = Seed::from_bytes(reader.value(HEADER)?);
        let position = reader.optional_text("the start position", limits::POSITION_BYTES)?;
        let player = reader.optional_text("the player's name", limits::NAME_BYTES)?;
        if player.is_some_and(|name| name.range().is_empty()) {
            return Err(malformed("the player's name is there, but empty"));
        }
        let score = reader.value(HEADER)?;
        let bits: u8 = reader.value(HEADER)?;
        if !(1..=16).contains(&bits) {
            return Err(malformed(format!("an input takes 1 to 16 bits, not {bits}")));
        }
        let count = reader.size("the replay", limits::INPUTS, "inputs")?;
        let timed = reader.value(HEADER)?;

        let codes = reader.codes(count * usize::from(bits))?;
        let checkpoints = reader.take(count / Self::CHECKPOINT_EVERY * 2, "checkpoints")?;
        let times = if timed { Some(reader.times(count)?) } else { None };
        reader.take(Self::DIGEST_BYTES, "digest")?;

        let inputs = count as u32;
        let layout = Layout {
            game,
            rules,
            mode,
            seed,
            position,
            player,
            score,
            bits,
            inputs,
            codes,
            checkpoints,
            times,
        };
        Ok(Self { bytes: bytes[..reader.at].into(), layout })
    }
}

const HEADER: &str = "header";

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    #[inline(always)]
    fn value<T: Encode + Decode<()>>(&mut self, part: &'static str) -> Result<T, ReadError> {
        let (value, length) = bincode::decode_from_slice(&self.bytes[self.at..], CONFIG)
            .map_err(|error| self.undecodable(&error, part))?;
        // bincode reads padded numbers too. They are always longer than the one right spelling.
        let mut shortest = SizeWriter::default();
        if bincode::encode_into_writer(&value, &mut shortest, CONFIG).is_err()
            || shortest.bytes_written != length
        {
            return Err(malformed(format!("a number is padded in the replay's {part}")));
        }
        self.at += length;
        Ok(value)
    }

    #[cold]
    fn undecodable(&self, error: &DecodeError, part: &'static str) -> ReadError {
        match error {
            DecodeError::UnexpectedEnd { .. } => {
                ReadError::CutShort { part, needs: self.bytes.len() + 1 }
            }
            _ => malformed(format!("the replay is damaged in its {part}")),
        }
    }

    /// A length or a count. It is 64 bits wide until it has passed its limit, on every machine.
    #[inline(always)]
    fn size(&mut self, what: &str, limit: usize, unit: &str) -> Result<usize, ReadError> {
        match self.value::<u64>(HEADER)? {
            size if size > limit as u64 => Err(too_large(what, size, limit, unit)),
            size => Ok(size as usize),
        }
    }

    #[inline(always)]
    fn take(&mut self, length: usize, part: &'static str) -> Result<Span, ReadError> {
        let start = self.at;
        if length > self.bytes.len() - start {
            return Err(ReadError::CutShort { part, needs: start + length });
        }
        self.at += length;
        Ok(self.since(start))
    }

    #[inline(always)]
    fn since(&self, start: usize) -> Span {
        Span { start: start as u32, end: self.at as u32 }
    }

    #[inline(always)]
    fn text(&mut self, what: &str, limit: usize) -> Result<Span, ReadError> {
        let length = self.size(what, limit, "bytes")?;
        let span = self.take(length, HEADER)?;
        let bytes = &self.bytes[span.range()];
        if !bytes.is_ascii() && std::str::from_utf8(bytes).is_err() {
            return Err(malformed(format!("{what} is not UTF-8")));
        }
        Ok(span)
    }

    #[inline(always)]
    fn optional_text(&mut self, what: &str, limit: usize) -> Result<Option<Span>, ReadError> {
        if self.value(HEADER)? { self.text(what, limit).map(Some) } else { Ok(None) }
    }

    #[inline(always)]
    fn codes(&mut self, bits: usize) -> Result<Span, ReadError> {
        let span = self.take(bits.div_ceil(8), "inputs")?;
        if !bits.is_multiple_of(8) && self.bytes[self.at - 1] >> (bits % 8) != 0 {
            return Err(malformed("the bits after the last input are not zero"));
        }
        Ok(span)
    }

    fn times(&mut self, count: usize) -> Result<Span, ReadError> {
        let (start, mut time) = (self.at, 0 as Millis);
        for later in (0..count).rev() {
            let gap = self.value("times").map_err(|error| match error {
                // Each later time takes a byte at least.
                ReadError::CutShort { part, needs } => {
                    ReadError::CutShort { part, needs: needs + later }
                }
                other => other,
            })?;
            time = time.checked_add(gap).ok_or_else(|| malformed("a time is out of range"))?;
        }
        Ok(self.since(start))
    }
}
