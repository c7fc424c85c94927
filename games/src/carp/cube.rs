//! One cube: its faces, and how it is drawn.

use playproof_engine::Chance;

pub const TOP: usize = 0;
pub const NORTH: usize = 1;
pub const EAST: usize = 2;
pub const SOUTH: usize = 3;
pub const WEST: usize = 4;
pub const BOTTOM: usize = 5;

/// The colours, 0 to 5, of the top, north, east, south, west and bottom faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube(pub [u8; 6]);

impl Cube {
    /// A new cube, whose kind is drawn by the four kinds' `shares` of 100.
    #[inline(always)]
    pub fn draw([solid, two, three, _]: [u8; 4], chance: &mut impl Chance) -> Self {
        let kind = chance.below(100) as u8;
        let mut c = [0, 1, 2, 3, 4, 5];
        chance.shuffle(&mut c);
        Self(if kind < solid {
            [c[0]; 6]
        } else if kind < solid + two {
            let (n, e) = (chance.below(2) as usize, chance.below(2) as usize);
            [c[0], c[n], c[e], c[1 - n], c[1 - e], c[1]]
        } else if kind < solid + two + three {
            [c[0], c[1], c[2], c[1], c[2], c[0]]
        } else {
            c
        })
    }

    /// The number of its colours.
    pub fn value(self) -> u32 {
        self.0.iter().fold(0_u8, |colours, face| colours | 1 << face).count_ones()
    }

    /// Whether it is a 2-, 3- or 6-colour cube, laid out as that kind is.
    pub fn has_a_mixed_layout(self) -> bool {
        let alike = [(TOP, BOTTOM), (NORTH, SOUTH), (EAST, WEST)]
            .map(|(face, opposite)| self.0[face] == self.0[opposite]);
        matches!(
            (self.value(), alike),
            (2, [false, false, false]) | (3, [true, true, true]) | (6, _)
        )
    }
}
