//! Shifts and button uses: their codes and their spelling.

use super::board::{CELLS, Layer, SIDE};
use crate::shared::grid8;
use playproof_engine::{TextError, text::quote};
use std::{fmt, str::FromStr};

const SHIFTS: u16 = 252;
const USES: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Shift(Shift),
    Use(Use),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub(super) layers: Layers,
    pub(super) line: Line,
    /// To the right or down, 1 to 6.
    pub(super) distance: u8,
}

/// What a shift moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Layers {
    Colours,
    Shapes,
    Both,
}

impl Layers {
    pub const ALL: [Self; 3] = [Self::Colours, Self::Shapes, Self::Both];
}

/// A row, 0 to 6, or a column, 7 to 13.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(u8);

impl Line {
    #[inline(always)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..2 * SIDE as u8).map(Self)
    }

    #[inline(always)]
    pub fn is_row(self) -> bool {
        u32::from(self.0) < SIDE
    }

    #[inline(always)]
    pub fn cells(self) -> u64 {
        let line = u32::from(self.0);
        CELLS & if self.is_row() { grid8::row_of(8 * line) } else { grid8::column_of(line - SIDE) }
    }

    /// How far apart the indices of its cells are.
    #[inline(always)]
    pub fn step(self) -> u32 {
        if self.is_row() { 1 } else { 8 }
    }

    pub fn name(self) -> char {
        b"1234567abcdefg"[usize::from(self.0)].into()
    }
}

/// A use of the button: every `from` in the layer becomes `to`. The two differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub(super) layer: Layer,
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Use {
    /// In the order of their codes.
    #[inline(always)]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..USES as u8).map(Self::numbered)
    }

    #[inline(always)]
    fn numbered(number: u8) -> Self {
        let layer = if number < 12 { Layer::Colours } else { Layer::Shapes };
        let (from, other) = (number % 12 / 3, number % 3);
        Self { layer, from, to: other + u8::from(other >= from) }
    }
}

impl Layer {
    /// The character of a colour or a shape.
    #[inline(always)]
    pub const fn sign(self, value: u8) -> char {
        (value + if matches!(self, Self::Colours) { b'A' } else { b'1' }) as char
    }

    /// The colour or shape that a character stands for, in either case.
    pub fn value(self, sign: char) -> Option<u8> {
        (0..4).find(|&value| self.sign(value) == sign.to_ascii_uppercase())
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Colours => "colour",
            Self::Shapes => "shape",
        }
    }
}

impl playproof_engine::Input for Input {
    const BITS: u8 = 9;

    #[inline(always)]
    fn code(self) -> u16 {
        match self {
            Self::Shift(Shift { layers, line, distance }) => {
                u16::from(84 * layers as u8 + 6 * line.0 + distance - 1)
            }
            Self::Use(Use { layer, from, to }) => {
                SHIFTS + u16::from(12 * layer as u8 + 3 * from + to - u8::from(to > from))
            }
        }
    }

    #[inline(always)]
    fn from_code(code: u16) -> Option<Self> {
        if code < SHIFTS {
            let (layers, code) = (Layers::ALL[usize::from(code / 84)], (code % 84) as u8);
            Some(Self::Shift(Shift { layers, line: Line(code / 6), distance: code % 6 + 1 }))
        } else {
            (code < SHIFTS + USES).then(|| Self::Use(Use::numbered((code - SHIFTS) as u8)))
        }
    }
}

impl FromStr for Input {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        let signs: Vec<char> = text.chars().take(5).map(|sign| sign.to_ascii_lowercase()).collect();
        let (input, what) = match signs[..] {
            [from, 't', 'o', to] => (read_use(from, to).map(Self::Use), "a button use"),
            [layers, line, way, distance] => {
                (read_shift(layers, line, way, distance).map(Self::Shift), "a shift")
            }
            _ => (Err("write four characters, as in `s4r3` or `BtoA`"), "a shift or a button use"),
        };
        input.map_err(|cause| TextError::new(format!("{} is not {what}: {cause}", quote(text))))
    }
}

fn read_shift(layers: char, line: char, way: char, distance: char) -> Result<Shift, &'static str> {
    let layers = match layers {
        'c' => Layers::Colours,
        's' => Layers::Shapes,
        'b' => Layers::Both,
        _ => return Err("the layer is c (colours), s (shapes) or b (both)"),
    };
    let line = Line::all()
        .find(|known| known.name() == line)
        .ok_or("the line is a row, 1 to 7, or a column, a to g")?;
    let backward = match (line.is_row(), way) {
        (true, 'r') | (false, 'd') => false,
        (true, 'l') | (false, 'u') => true,
        (true, _) => return Err("a row goes r (right) or l (left)"),
        (false, _) => return Err("a column goes d (down) or u (up)"),
    };
    let distance = match distance {
        '1'..='6' => distance as u8 - b'0',
        _ => return Err("the distance is 1 to 6"),
    };
    Ok(Shift { layers, line, distance: if backward { SIDE as u8 - distance } else { distance } })
}

fn read_use(from: char, to: char) -> Result<Use, &'static str> {
    [Layer::Colours, Layer::Shapes]
        .into_iter()
        .find_map(|layer| Some(Use { layer, from: layer.value(from)?, to: layer.value(to)? }))
        .filter(|change| change.from != change.to)
        .ok_or("name two different colours, A to D, or two different shapes, 1 to 4")
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shift(Shift { layers, line, distance }) => {
                let way = if line.is_row() { 'r' } else { 'd' };
                write!(f, "{}{}{way}{distance}", ['c', 's', 'b'][layers as usize], line.name())
            }
            Self::Use(Use { layer, from, to }) => {
                write!(f, "{}to{}", layer.sign(from), layer.sign(to))
            }
        }
    }
}
