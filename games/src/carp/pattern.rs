//! The twelve patterns, and how their copies are found.

use super::{
    board::{Faces, SIDE, differ},
    roll::{LINES, Roll},
};
use crate::shared::{bits::ones, grid8};
use playproof_engine::Input;

static SHAPES: [Shape; 12] = [
    Shape::new("bracket", "A./AA", 2),
    Shape::new("parquet", "AB/BA", 2),
    Shape::new("table", "AAA/B.B", 3),
    Shape::new("rosette", ".A./ABA/.A.", 3),
    Shape::new("crate", "AA/AA", 3),
    Shape::new("dresser", "AA/BB/CC", 4),
    Shape::new("lamp", "AAA/.B./.B./.C.", 4),
    Shape::new("chair", "A../AAA/B.B", 5),
    Shape::new("bed", "A..A/ABBA", 5),
    Shape::new("pedestal", "AAA/.B./CCC", 6),
    Shape::new("hearth", "AAA/B.B/B.B", 9),
    Shape::new("sofa", "ABBA/ACCA", 10),
];

struct Shape {
    name: &'static str,
    picture: &'static str,
    value: u32,
    letters: [u64; 3],
    corners: u64,
}

impl Shape {
    const fn new(name: &'static str, picture: &'static str, value: u32) -> Self {
        let (mut letters, mut row, mut column, mut at) = ([0; 3], 0, 0, 0);
        while at < picture.len() {
            match picture.as_bytes()[at] {
                b'/' => (row, column) = (row + 1, 0),
                b'.' => column += 1,
                letter => {
                    letters[(letter - b'A') as usize] |= 1 << (8 * row + column);
                    column += 1;
                }
            }
            at += 1;
        }
        let corners = grid8::rectangle(SIDE as u32 + 1 - column, SIDE as u32 - row);
        Self { name, picture, value, letters, corners }
    }
}

/// Holds its number, less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern(u8);

impl Pattern {
    /// What fills the places of a queue that has run short.
    pub const UNUSED: Self = Self(0);

    /// Pattern `number`, from 1 to 12.
    #[inline(always)]
    pub const fn numbered(number: u8) -> Self {
        Self(number - 1)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SHAPES.len() as u8).map(Self)
    }

    /// From 0 to 11.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    const fn shape(self) -> &'static Shape {
        &SHAPES[self.index()]
    }

    #[inline(always)]
    pub fn name(self) -> &'static str {
        self.shape().name
    }

    /// Its rows from the top, joined by `/`.
    pub fn picture(self) -> &'static str {
        self.shape().picture
    }

    #[inline(always)]
    pub fn value(self) -> u32 {
        self.shape().value
    }

    /// The cells under `A`, `B` and `C`, with the picture's top left corner on `a1`.
    #[inline(always)]
    pub const fn letters(self) -> [u64; 3] {
        self.shape().letters
    }

    /// The cells under all its letters, likewise.
    #[inline(always)]
    pub const fn places(self) -> u64 {
        let [a, b, c] = self.letters();
        a | b | c
    }

    /// Where that corner can lie, with the whole picture on the board.
    #[inline(always)]
    pub const fn corners(self) -> u64 {
        self.shape().corners
    }

    /// The top left corner of each copy.
    ///
    /// Shifting the tops down by a cell's place in the picture brings that cell of every possible
    /// copy onto the copy's corner, so each comparison is made for all copies at once.
    #[inline(always)]
    pub fn copies(self, tops: Faces) -> u64 {
        let (letters, mut corners) = (self.letters(), self.corners());
        let under = |place: u32| [tops[0] >> place, tops[1] >> place, tops[2] >> place];
        let mut colours = [[0; 3]; 3];
        for (letter, places) in letters.into_iter().enumerate() {
            let mut places = ones(places);
            let Some(first) = places.next() else { break };
            colours[letter] = under(first);
            for place in places {
                corners &= !differ(colours[letter], under(place));
            }
            for &earlier in &colours[..letter] {
                corners &= differ(colours[letter], earlier);
            }
        }
        corners
    }

    /// The cells that belong to the copies with these corners.
    #[inline(always)]
    pub fn cells(self, corners: u64) -> u64 {
        ones(self.places()).fold(0, |cells, place| cells | corners << place)
    }

    /// The corners at which a copy would hold one of these cells.
    pub const fn corners_over(self, cells: u64) -> u64 {
        let (mut places, mut corners) = (self.places(), 0);
        while places != 0 {
            corners |= cells >> places.trailing_zeros();
            places &= places - 1;
        }
        corners & self.corners()
    }

    /// The corners at which a copy would cross a roll's line.
    #[inline(always)]
    pub fn corners_crossing(self, roll: Roll) -> u64 {
        static CROSSING: [[u64; Roll::COUNT]; 12] = {
            let (mut table, mut at) = ([[0; Roll::COUNT]; 12], 0);
            while at < 12 * Roll::COUNT {
                let (pattern, roll) = (at / Roll::COUNT, at % Roll::COUNT);
                table[pattern][roll] = Pattern(pattern as u8).corners_over(LINES[roll]);
                at += 1;
            }
            table
        };
        CROSSING[self.index()][usize::from(roll.code())]
    }
}
