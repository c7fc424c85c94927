//! Switches, slides and `wait`: their codes, their text, and which of them a position accepts.

use super::{
    State,
    board::{CELLS, CENTRE, COLUMN_G, COLUMNS, ROWS},
};
use crate::shared::{bits::ones, grid8, swap::read_pair};
use playproof_engine::{Cell, Illegal, TextError};
use std::{fmt, str::FromStr};

/// Its code is the index of the upper cell, plus 32 if the lower is to the left. Nothing lies to
/// the right of column `g`, so its codes below 32 are the slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input(u8);

/// The codes of all switches among the `movable` cells, and of the slides with these upper cells.
#[inline(always)]
const fn codes(movable: u64, sliding: u64) -> u64 {
    movable & movable >> 9 | sliding | (movable & movable >> 7) << 32
}

impl Input {
    pub(super) const WAIT: Self = Self(63);

    /// The index of the upper cell.
    #[inline(always)]
    fn upper(self) -> u32 {
        u32::from(self.0 % 32)
    }

    /// How far on the lower cell's index is: 7, 8 or 9.
    #[inline(always)]
    pub(super) fn distance(self) -> u32 {
        9 - 2 * u32::from(self.0 / 32 % 2) - u32::from(self.is_slide())
    }

    #[inline(always)]
    pub(super) fn is_slide(self) -> bool {
        self.0 & 0b10_0111 == 6
    }

    /// The cells that the input names, as a set.
    #[inline(always)]
    pub(super) fn set(self) -> u64 {
        ((1 | 1 << self.distance()) << self.upper()) * u64::from(self != Self::WAIT)
    }

    /// The cells of a switch or a slide.
    pub(super) fn cells(self) -> [Cell; 2] {
        [grid8::cell(self.upper()), grid8::cell(self.upper() + self.distance())]
    }
}

/// The inputs that a position accepts, unless it is over: a bit for each code.
#[derive(Clone, Copy)]
pub struct Legal(u64);

impl Legal {
    #[inline(always)]
    pub fn of(state: &State) -> Self {
        let (free, bend) = (CELLS & !state.planks.locked(), state.board.bend);
        let sliding = (bend ^ grid8::up(bend)) & free & grid8::up(free);
        let moves = codes(free & !bend & !CENTRE, sliding);
        Self(if moves == 0 { 1 << Input::WAIT.0 } else { moves })
    }

    #[inline(always)]
    pub fn contains(self, input: Input) -> bool {
        self.0 >> (input.0 % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Input> {
        ones(self.0).map(|code| Input(code as u8))
    }
}

/// Why an input that is not [`Legal`] is not.
#[cold]
pub fn refusal(state: &State, input: Input) -> Illegal {
    let (named, bend) = (input.set(), state.board.bend);
    let first = |cells: u64| grid8::cell(cells.trailing_zeros());
    Illegal::new(if input == Input::WAIT {
        "a switch or a slide can be made, so there is no waiting".to_owned()
    } else if named & CENTRE != 0 && state.board.has_central_square() {
        "the central square on d3 cannot be moved".to_owned()
    } else if named & CENTRE != 0 {
        "d3 is a hole".to_owned()
    } else if input.is_slide() && (named & bend).count_ones() != 1 {
        let (upper, lower) = (first(bend), grid8::cell(bend.ilog2()));
        format!("a slide names one half of the bend ({upper} or {lower}) and the cell beyond it")
    } else if !input.is_slide() && named & bend != 0 {
        format!("{} is a half of the bend, which only slides up and down", first(named & bend))
    } else {
        format!("{} is locked in a plank", first(named & state.planks.locked()))
    })
}

impl playproof_engine::Input for Input {
    const BITS: u8 = 6;

    #[inline(always)]
    fn code(self) -> u16 {
        self.0.into()
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        const ALL: u64 = codes(CELLS, grid8::up(COLUMN_G)) | 1 << Input::WAIT.0;
        (code < 64 && ALL >> code & 1 == 1).then_some(Self(code as u8))
    }
}

impl FromStr for Input {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        if text.eq_ignore_ascii_case("wait") {
            return Ok(Self::WAIT);
        }
        let (upper, lower) = read_pair(text, COLUMNS, ROWS)?;
        let index = grid8::index(upper) as u8;
        match (lower.row - upper.row, lower.column as i8 - upper.column as i8) {
            (1, 1) => Ok(Self(index)),
            (1, -1) => Ok(Self(index + 32)),
            (1, 0) if upper.column == COLUMNS - 1 => Ok(Self(index)),
            _ => Err(TextError::new(format!(
                "{upper} and {lower} are neither diagonal neighbours nor neighbours in column g"
            ))),
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::WAIT {
            return f.write_str("wait");
        }
        let [upper, lower] = self.cells();
        write!(f, "{upper}-{lower}")
    }
}
