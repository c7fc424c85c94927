//! A position as a fixed array of bytes, for programs that learn.

use crate::{Cell, Chance, Game, Stream};
use serde::Serialize;
use std::ops::RangeInclusive;

/// A position's text gets room for this many times the longest that a few short games reach.
const TEXT_ROOM: usize = 4;
const LEAST_TEXT_BYTES: usize = 256;

/// What [`Game::observe`] writes a position to: planes that are all of one size, and a few numbers.
///
/// In one mode, a game must make the same calls with the same names, sizes and ranges for every position.
pub trait Observer {
    /// `count` planes, all 0, in which to set cells to 1. Each is row by row, from the top.
    fn planes(&mut self, name: &'static str, count: usize, columns: u8, rows: u8) -> &mut [u8];

    /// A whole number. One outside the range counts as its nearer end.
    fn number(&mut self, name: &'static str, value: impl Into<i64>, range: RangeInclusive<i64>);

    /// One plane, of the cells for which `has` is true.
    #[inline(always)]
    fn plane(&mut self, name: &'static str, columns: u8, rows: u8, has: impl Fn(Cell) -> bool) {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |it| Cell::new(it, row)));
        for (byte, cell) in self.planes(name, 1, columns, rows).iter_mut().zip(cells) {
            *byte = has(cell).into();
        }
    }
}

/// Where everything is in the observations of one mode: the planes, and then the numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The bytes of an observation.
    pub size: usize,
    /// Whether they are the position's text, and zeros after it, since the game has no numeric view.
    pub text: bool,
    /// Of each plane.
    pub rows: u8,
    /// Of each plane.
    pub columns: u8,
    /// In the order in which they lie.
    pub planes: Vec<PlaneGroup>,
    /// In the order in which they lie.
    pub numbers: Vec<NumberBits>,
    #[serde(skip)]
    plane_bytes: usize,
}

/// Planes that lie one after another, such as one for each colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlaneGroup {
    /// What they show.
    pub name: &'static str,
    /// How many there are.
    pub count: usize,
}

/// A number, as a byte for each of its bits, the lowest first. So it is exact, and as small as a plane's cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NumberBits {
    /// What it counts.
    pub name: &'static str,
    /// How many bits it has.
    pub bits: usize,
    /// Whether it is in two's complement.
    pub signed: bool,
}

/// Why a position has no observation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObserveError {
    /// [`Game::observe`] wrote planes of two sizes.
    #[error("all planes must have one size, but `{0}` has another than those before it")]
    UnevenPlanes(&'static str),
    /// The game has no numeric view, and its text has outgrown the array.
    #[error(
        "the position's text has {bytes} bytes, and an observation holds {size}: \
         give the game a numeric view, with `Game::observe`"
    )]
    LongText {
        /// Of the text.
        bytes: usize,
        /// Of an observation.
        size: usize,
    },
}

impl Layout {
    /// That of a game in one mode.
    ///
    /// # Errors
    /// If its planes differ in size.
    pub fn of<G: Game>(game: &G) -> Result<Self, ObserveError> {
        let mut stream = Stream::imagined(b"layout");
        let layout = Self::written(game, &game.deal(&mut stream.dice(0)))?;
        if layout.size > 0 {
            return Ok(layout);
        }
        let size = (TEXT_ROOM * longest_text(game, stream)).max(LEAST_TEXT_BYTES);
        Ok(Self { size: size.next_power_of_two(), text: true, ..Self::default() })
    }

    /// What the game writes for one position.
    pub(crate) fn written<G: Game>(game: &G, state: &G::State) -> Result<Self, ObserveError> {
        let mut survey = Survey::default();
        game.observe(state, &mut survey);
        survey.uneven.map_or(Ok(survey.layout), |name| Err(ObserveError::UnevenPlanes(name)))
    }

    /// Writes a position's observation to `out`, which has [`size`](Self::size) bytes, all 0. `text` is
    /// room to print in, so that many calls allocate once.
    ///
    /// # Errors
    /// If the observation is the position's text, and that does not fit.
    #[inline(always)]
    pub fn write<G: Game>(
        &self,
        game: &G,
        state: &G::State,
        out: &mut [u8],
        text: &mut String,
    ) -> Result<(), ObserveError> {
        if self.text {
            return write_text(game, state, out, text);
        }
        let (planes, numbers) = out.split_at_mut(self.plane_bytes);
        game.observe(state, &mut Writer { planes, numbers });
        Ok(())
    }
}

#[inline(never)]
fn write_text<G: Game>(
    game: &G,
    state: &G::State,
    out: &mut [u8],
    text: &mut String,
) -> Result<(), ObserveError> {
    text.clear();
    game.print(state, text);
    let too_long = ObserveError::LongText { bytes: text.len(), size: out.len() };
    out.get_mut(..text.len()).ok_or(too_long)?.copy_from_slice(text.as_bytes());
    Ok(())
}

/// The longest text in the same random games, on every run.
fn longest_text<G: Game>(game: &G, mut stream: Stream) -> usize {
    const GAMES: u64 = 8;
    const MOVES: usize = 500;
    let (mut longest, mut legal) = (0, Vec::new());
    for number in 0..GAMES {
        let mut dice = stream.dice(number);
        let mut state = game.deal(&mut dice);
        for _ in 0..MOVES {
            longest = longest.max(crate::text::print_position(game, &state).len());
            let at = game.clock(&state).map_or(0, |clock| clock.default);
            legal.clear();
            game.inputs(&state, at, |input| legal.push(input));
            let Some(&input) = legal.get(dice.below(legal.len() as u32) as usize) else { break };
            _ = game.apply(&mut state, input, at, &mut dice, &mut ());
        }
    }
    longest
}

/// The bits that every number of a range needs.
#[inline(always)]
fn bits(range: &RangeInclusive<i64>) -> usize {
    let (low, high) = (*range.start(), *range.end());
    let magnitude = high.max(!low).max(0);
    (i64::BITS - magnitude.leading_zeros()) as usize + usize::from(low < 0)
}

#[derive(Default)]
struct Survey {
    layout: Layout,
    uneven: Option<&'static str>,
    scratch: Vec<u8>,
}

impl Observer for Survey {
    fn planes(&mut self, name: &'static str, count: usize, columns: u8, rows: u8) -> &mut [u8] {
        let layout = &mut self.layout;
        if !layout.planes.is_empty() && (layout.columns, layout.rows) != (columns, rows) {
            self.uneven.get_or_insert(name);
        }
        let bytes = count * usize::from(columns) * usize::from(rows);
        (layout.columns, layout.rows) = (columns, rows);
        layout.planes.push(PlaneGroup { name, count });
        layout.plane_bytes += bytes;
        layout.size += bytes;
        self.scratch = vec![0; bytes];
        &mut self.scratch
    }

    fn number(&mut self, name: &'static str, _: impl Into<i64>, range: RangeInclusive<i64>) {
        let number = NumberBits { name, bits: bits(&range), signed: *range.start() < 0 };
        self.layout.size += number.bits;
        self.layout.numbers.push(number);
    }
}

/// The parts of an observation that are still to be written.
struct Writer<'a> {
    planes: &'a mut [u8],
    numbers: &'a mut [u8],
}

const SAME_LAYOUT: &str = "`observe` writes the same planes and numbers for every position";

impl Observer for Writer<'_> {
    #[inline(always)]
    fn planes(&mut self, _: &'static str, count: usize, columns: u8, rows: u8) -> &mut [u8] {
        let bytes = count * usize::from(columns) * usize::from(rows);
        self.planes.split_off_mut(..bytes).expect(SAME_LAYOUT)
    }

    #[inline(always)]
    fn number(&mut self, _: &'static str, value: impl Into<i64>, range: RangeInclusive<i64>) {
        let value = value.into().clamp(*range.start(), *range.end());
        let bytes = self.numbers.split_off_mut(..bits(&range)).expect(SAME_LAYOUT);
        for (bit, byte) in bytes.iter_mut().enumerate() {
            *byte = (value >> bit & 1) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: i64, range: RangeInclusive<i64>) -> String {
        let mut bytes = vec![0; bits(&range)];
        Writer { planes: &mut [], numbers: &mut bytes }.number("n", value, range);
        bytes.iter().map(u8::to_string).collect()
    }

    #[test]
    fn a_number_takes_the_bits_of_its_range_and_is_held_within_it() {
        assert_eq!(written(6, 0..=20), "01100");
        assert_eq!(written(99, 0..=20), "00101");
        assert_eq!(written(-3, 0..=7), "000");
        assert_eq!(written(-4, -4..=3), "001");
        assert_eq!(written(-1, -5..=3), "1111");
        assert_eq!(written(4, -1..=4), "0010");
        assert_eq!(written(-1, i64::MIN..=i64::MAX).len(), 64);
    }
}
