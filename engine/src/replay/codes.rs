//! Unpacking the codes and times of a replay.

use super::{CONFIG, Replay};
use crate::Millis;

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
        let times = layout.times.map(|span| &bytes[span.range()]);
        Self {
            packed: &bytes[layout.codes.range().start..],
            bit: 0,
            bits: layout.bits,
            left: layout.inputs as usize,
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
