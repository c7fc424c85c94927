//! What a cell can hold.

use std::fmt;

/// A block, a power-up or, in the middle of a wave, a hole. Each bit is a plane of the board.
///
/// ```text
/// 0 n n c c   a block: its number less 1, and its colour
/// 1 0 k k k   a power-up: its kind
/// 1 1 x e e   a hole: 1 for a number hole, and the edge that it belongs to
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece(u8);

/// By colour, in the rules' order. A colour's partner differs from it in the lowest bit.
pub const COLOUR_LETTERS: [u8; 4] = *b"rbgy";

/// By code. Holes are never printed.
pub const SPELLINGS: [[u8; 2]; 32] = {
    let (mut table, mut code) = ([*b".."; 32], 0);
    while code < 24 {
        table[code] = match code {
            0..16 => [COLOUR_LETTERS[code % 4], b'1' + code as u8 / 4],
            _ => [b'*', b"FBSWNLTC"[code - 16]],
        };
        code += 1;
    }
    table
};

impl Piece {
    pub const FIVES: Self = Self(16);
    pub const BOMB: Self = Self(17);
    pub const SHUFFLER: Self = Self(18);
    pub const WILD: Self = Self(19);
    pub const NUGGET: Self = Self(20);
    pub const LOCK: Self = Self(21);
    pub const STASIS: Self = Self(22);
    pub const CHECKERBOARD: Self = Self(23);

    pub const CLEARING: [Self; 4] = [Self::FIVES, Self::BOMB, Self::SHUFFLER, Self::WILD];
    pub const SCORING: [Self; 4] = [Self::NUGGET, Self::LOCK, Self::STASIS, Self::CHECKERBOARD];

    #[inline(always)]
    pub const fn block(colour: u8, number: u8) -> Self {
        Self(colour | (number - 1) << 2)
    }

    #[inline(always)]
    pub const fn colour_hole(edge: usize) -> Self {
        Self(24 + edge as u8)
    }

    #[inline(always)]
    pub const fn number_hole(edge: usize) -> Self {
        Self(28 + edge as u8)
    }

    #[inline(always)]
    pub const fn from_code(code: u8) -> Self {
        Self(code % 32)
    }

    #[inline(always)]
    pub const fn code(self) -> u8 {
        self.0
    }

    /// The block or power-up that is spelled so, in any letter case.
    pub fn read(text: &str) -> Option<Self> {
        (0..24).map(Self).find(|piece| piece.spelling().eq_ignore_ascii_case(text.as_bytes()))
    }

    #[inline(always)]
    pub fn spelling(self) -> [u8; 2] {
        SPELLINGS[usize::from(self.0 % 32)]
    }

    #[inline(always)]
    pub const fn is_block(self) -> bool {
        self.0 < 16
    }

    /// A block's colour, 0 to 3.
    #[inline(always)]
    pub const fn colour(self) -> u8 {
        self.0 % 4
    }

    /// A block's number, 1 to 4.
    #[inline(always)]
    pub const fn number(self) -> u8 {
        self.0 / 4 % 4 + 1
    }

    /// The edge that a hole belongs to.
    pub const fn edge(self) -> usize {
        self.0 as usize % 4
    }

    /// A power-up's name.
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 8] = [
            "Fives of Fury",
            "Single Color Bomb",
            "Block Shuffler",
            "Wild Block",
            "Golden Nugget",
            "Color Lock",
            "Stasis Generator",
            "Checkerboard",
        ];
        NAMES[usize::from(self.0 % 8)]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.spelling().map(char::from);
        write!(f, "{first}{second}")
    }
}
