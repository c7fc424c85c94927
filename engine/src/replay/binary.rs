//! The binary form: magic, format, head, packed codes, checkpoints, times, digest.

use super::{Layout, ReadError, Replay, check_format, within};
use crate::{Millis, Seed, limits};
use bincode::{BorrowDecode, Encode, config, enc::write::SizeWriter, error::DecodeError};
use std::ops::Range;

// Text is borrowed from the bytes at hand, so no length in a file can cause an allocation.
const CONFIG: config::Configuration = config::standard();

#[derive(Encode, BorrowDecode)]
struct Head<'a> {
    game: &'a str,
    rules: u16,
    mode: &'a str,
    seed: [u8; 16],
    position: Option<&'a str>,
    player: Option<&'a str>,
    score: i64,
    bits: u8,
    inputs: u64,
    timed: bool,
}

/// All that a session knows of its replay.
pub(crate) struct Contents<'a> {
    pub game: &'a str,
    pub rules: u16,
    pub mode: &'a str,
    pub seed: Seed,
    pub position: Option<&'a str>,
    pub player: Option<&'a str>,
    pub score: i64,
    pub bits: u8,
    pub codes: Vec<u16>,
    pub checkpoints: &'a [u16],
    pub times: Option<Vec<Millis>>,
    pub last_position: &'a str,
}

fn put(bytes: &mut Vec<u8>, value: impl Encode) {
    bincode::encode_into_std_write(value, bytes, CONFIG).expect("a vector takes any bytes");
}

/// Codes follow one another from the lowest bit of the first byte up.
fn pack(bytes: &mut Vec<u8>, codes: &[u16], bits: u8) {
    let (mut pending, mut count) = (0u32, 0);
    for &code in codes {
        pending |= u32::from(code) << count;
        count += bits;
        while count >= 8 {
            bytes.push(pending as u8);
            (pending, count) = (pending >> 8, count - 8);
        }
    }
    if count > 0 {
        bytes.push(pending as u8);
    }
}

impl Replay {
    pub(crate) fn write(contents: &Contents<'_>) -> Self {
        let &Contents { game, rules, mode, seed, position, player, score, bits, .. } = contents;
        let (inputs, timed) = (contents.codes.len() as u64, contents.times.is_some());
        let mut bytes = Self::MAGIC.to_vec();
        put(&mut bytes, Self::FORMAT);
        put(
            &mut bytes,
            Head {
                game,
                rules,
                mode,
                seed: seed.bytes(),
                position,
                player,
                score,
                bits,
                inputs,
                timed,
            },
        );
        pack(&mut bytes, &contents.codes, bits);
        bytes.extend(contents.checkpoints.iter().flat_map(|checkpoint| checkpoint.to_le_bytes()));
        let mut last = 0;
        for &time in contents.times.iter().flatten() {
            put(&mut bytes, time - last);
            last = time;
        }
        bytes.extend(super::digest(&bytes, contents.last_position));
        Self::from_bytes(&bytes).expect("a session keeps within the limits")
    }

    /// Reads exactly one binary replay.
    ///
    /// # Errors
    /// If the bytes are anything else, or go on after it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let replay = Self::from_prefix(bytes)?;
        match bytes.len() - replay.bytes.len() {
            0 => Ok(replay),
            left => Err(malformed(format!("{left} bytes are left over after the replay"))),
        }
    }

    /// Reads the binary replay with which `bytes` begin; [`as_bytes`](Self::as_bytes) tells its
    /// length. No replay is longer than [`limits::REPLAY_BYTES`].
    ///
    /// # Errors
    /// If they begin with no whole replay in its one spelling.
    pub fn from_prefix(bytes: &[u8]) -> Result<Self, ReadError> {
        if !bytes.starts_with(&Self::MAGIC) {
            return Err(malformed("these bytes do not begin as a replay does"));
        }
        let mut reader = Reader { bytes, at: Self::MAGIC.len() };
        check_format(reader.value("format version")?)?;
        let head: Head<'_> = reader.value("header")?;
        let inputs = head.check()?;
        let layout = Layout {
            game: reader.range_of(head.game),
            rules: head.rules,
            mode: reader.range_of(head.mode),
            seed: Seed::from_bytes(head.seed),
            position: head.position.map(|text| reader.range_of(text)),
            player: head.player.map(|text| reader.range_of(text)),
            score: head.score,
            bits: head.bits,
            inputs,
            codes: reader.codes(inputs * usize::from(head.bits))?,
            checkpoints: reader.take(inputs / Self::CHECKPOINT_EVERY * 2, "checkpoints")?,
            times: head.timed.then(|| reader.times(inputs)).transpose()?,
        };
        let end = reader.take(Self::DIGEST_BYTES, "digest")?.end;
        Ok(Self { bytes: bytes[..end].into(), layout })
    }
}

impl Head<'_> {
    /// The number of inputs, if all is within the limits.
    #[inline]
    fn check(&self) -> Result<usize, ReadError> {
        within("the game's id", self.game.len(), limits::NAME_BYTES, "bytes")?;
        within("the mode's name", self.mode.len(), limits::NAME_BYTES, "bytes")?;
        within(
            "the start position",
            self.position.map_or(0, str::len),
            limits::POSITION_BYTES,
            "bytes",
        )?;
        within("the player's name", self.player.map_or(0, str::len), limits::NAME_BYTES, "bytes")?;
        if self.inputs > limits::INPUTS as u64 {
            let (inputs, limit) = (self.inputs, limits::INPUTS);
            return Err(ReadError::TooLarge(format!(
                "the replay has {inputs} inputs, and the limit is {limit}"
            )));
        }
        if self.player == Some("") {
            return Err(malformed("the player's name is there, but empty"));
        }
        if !(1..=16).contains(&self.bits) {
            return Err(malformed(format!("an input takes 1 to 16 bits, not {}", self.bits)));
        }
        Ok(self.inputs as usize)
    }
}

#[cold]
fn malformed(message: impl Into<String>) -> ReadError {
    ReadError::Malformed(message.into())
}

#[cold]
fn cut_short(part: &str) -> ReadError {
    malformed(format!("the replay is cut short in its {part}"))
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    #[inline]
    fn value<T: Encode + BorrowDecode<'a, ()>>(&mut self, part: &str) -> Result<T, ReadError> {
        let (value, length) = bincode::borrow_decode_from_slice(&self.bytes[self.at..], CONFIG)
            .map_err(|error| match error {
                // A length that does not fit a 32-bit `usize` is judged as it is where it fits.
                DecodeError::UnexpectedEnd { .. } | DecodeError::OutsideUsizeRange(_) => {
                    cut_short(part)
                }
                _ => malformed(format!("the replay is damaged in its {part}")),
            })?;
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

    #[inline]
    fn take(&mut self, length: usize, part: &str) -> Result<Range<usize>, ReadError> {
        if length > self.bytes.len() - self.at {
            return Err(cut_short(part));
        }
        self.at += length;
        Ok(self.at - length..self.at)
    }

    #[inline]
    fn codes(&mut self, bits: usize) -> Result<Range<usize>, ReadError> {
        let range = self.take(bits.div_ceil(8), "inputs")?;
        if !bits.is_multiple_of(8) && self.bytes[range.end - 1] >> (bits % 8) != 0 {
            return Err(malformed("the bits after the last input are not zero"));
        }
        Ok(range)
    }

    fn times(&mut self, inputs: usize) -> Result<Range<usize>, ReadError> {
        let (start, mut time) = (self.at, 0 as Millis);
        for _ in 0..inputs {
            time = time
                .checked_add(self.value("times")?)
                .ok_or_else(|| malformed("an input's time is out of range"))?;
        }
        Ok(start..self.at)
    }

    /// Where text that was borrowed from these bytes lies in them.
    #[inline]
    fn range_of(&self, text: &str) -> Range<usize> {
        let start = text.as_ptr().addr() - self.bytes.as_ptr().addr();
        start..start + text.len()
    }
}

/// Unpacks the codes and times of a replay.
pub(super) struct Codes<'a> {
    /// From the first code to the replay's end, so that four bytes can be read at any code.
    packed: &'a [u8],
    bit: usize,
    bits: u8,
    left: usize,
    times: Option<&'a [u8]>,
    time: Millis,
}

impl<'a> Codes<'a> {
    #[inline(always)]
    pub(super) fn of(replay: &'a Replay) -> Self {
        let Replay { bytes, layout } = replay;
        let times = layout.times.clone().map(|range| &bytes[range]);
        Self {
            packed: &bytes[layout.codes.start..],
            bit: 0,
            bits: layout.bits,
            left: layout.inputs,
            times,
            time: 0,
        }
    }

    fn next_time(&mut self) -> Option<Millis> {
        let times = self.times?;
        let (gap, length): (Millis, _) = bincode::decode_from_slice(times, CONFIG).ok()?;
        self.times = Some(&times[length..]);
        self.time += gap;
        Some(self.time)
    }
}

impl Iterator for Codes<'_> {
    type Item = (u16, Option<Millis>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let word = u32::from_le_bytes(*self.packed[self.bit / 8..].first_chunk()?);
        let code = (word >> (self.bit % 8)) & ((1 << self.bits) - 1);
        self.bit += usize::from(self.bits);
        Some((code as u16, if self.times.is_some() { self.next_time() } else { None }))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Codes<'_> {}
