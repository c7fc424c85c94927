//! Several boards side by side, so that one vector instruction works on all of them.

use crate::carp::{
    board::{Board, Faces, TIPS},
    roll::{Roll, Way},
};
use std::{
    array::from_fn,
    ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr},
};

pub const WIDE: usize = crate::shared::bits::VECTOR_WORDS;

/// A set of cells on each of `N` boards.
#[derive(Clone, Copy, Debug)]
pub struct Lanes<const N: usize>(pub [u64; N]);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    pub fn splat(set: u64) -> Self {
        Self([set; N])
    }
}

macro_rules! lanewise {
    ($($operator:ident::$name:ident($right:ty) = |$left:ident, $other:ident, $lane:ident| $word:expr;)*) => {$(
        impl<const N: usize> $operator<$right> for Lanes<N> {
            type Output = Self;

            #[inline(always)]
            fn $name(mut self, $other: $right) -> Self {
                for $lane in 0..N {
                    let $left = self.0[$lane];
                    self.0[$lane] = $word;
                }
                self
            }
        }
    )*};
}

lanewise! {
    BitAnd::bitand(Self) = |set, other, lane| set & other.0[lane];
    BitOr::bitor(Self) = |set, other, lane| set | other.0[lane];
    BitXor::bitxor(Self) = |set, other, lane| set ^ other.0[lane];
    Shl::shl(u32) = |set, by, lane| set << by;
    Shr::shr(u32) = |set, by, lane| set >> by;
}

impl<const N: usize> Not for Lanes<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

/// The free rolls of a board, in groups of [`WIDE`].
pub struct Rolls {
    /// The first `count` are the free rolls, and the rest repeat one of them.
    rolls: [Roll; Roll::COUNT],
    count: usize,
}

impl Rolls {
    #[inline(always)]
    pub fn free(board: &Board) -> Self {
        let mut free = Self { rolls: [Roll::FIRST; Roll::COUNT], count: 0 };
        for roll in Roll::all() {
            free.rolls[free.count] = roll;
            free.count += usize::from(!board.is_locked(roll));
        }
        let first = free.rolls[0];
        free.rolls[free.count..].fill(first);
        free
    }

    #[inline(always)]
    pub fn all(&self) -> &[Roll] {
        &self.rolls[..self.count]
    }

    /// Each group, after the place of its first roll in [`all`](Self::all).
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = (usize, [Roll; WIDE])> {
        (0..self.count).step_by(WIDE).zip(self.rolls.as_chunks().0.iter().copied())
    }
}

/// What one face of a board shows after any roll.
pub struct Rolled {
    before: Faces,
    /// For each way, the face if every line rolled that way.
    after: [Faces; 4],
}

impl Rolled {
    #[inline(always)]
    pub fn new(board: &Board, face: usize) -> Self {
        let mut after = [[0; 3]; 4];
        for way in Way::ALL {
            let rising = board.faces(TIPS[way as usize][face]);
            after[way as usize] = from_fn(|bit| way.wrapped(rising[bit]));
        }
        Self { before: board.faces(face), after }
    }

    /// The face's three planes, with a lane for each roll.
    #[inline(always)]
    pub fn by(&self, rolls: [Roll; WIDE]) -> [Lanes<WIDE>; 3] {
        let mut planes = [Lanes([0; WIDE]); 3];
        for (lane, roll) in rolls.into_iter().enumerate() {
            let (line, after) = (roll.cells(), self.after[roll.way() as usize]);
            for bit in 0..3 {
                planes[bit].0[lane] = self.before[bit] & !line | after[bit] & line;
            }
        }
        planes
    }
}

/// The `tops` after one more roll, which brings up the face `rising`.
#[inline(always)]
pub fn then(mut tops: [Lanes<WIDE>; 3], rising: [Lanes<WIDE>; 3], roll: Roll) -> [Lanes<WIDE>; 3] {
    let (line, (forward, back)) = (Lanes::splat(roll.cells()), roll.way().shifts());
    for bit in 0..3 {
        let moving = rising[bit] & line;
        tops[bit] = tops[bit] & !line | (moving << forward | moving >> back) & line;
    }
    tops
}

/// One board as the only lane.
#[inline(always)]
pub fn alone(faces: Faces) -> [Lanes<1>; 3] {
    faces.map(Lanes::splat)
}

/// A number below 256 for each board, which changes with every turn.
///
/// A roll can be undone, so a beam with fixed ratings soon holds the same positions at every other
/// turn. With some of this in its ratings it keeps moving.
#[inline(always)]
pub fn jitter<const N: usize>(tops: [Lanes<N>; 3], turn: u16) -> [u8; N] {
    let folded = tops[0] ^ tops[1] << 7 ^ tops[2] << 14;
    let (factor, mut jitter) =
        (u64::from(2 * turn + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15), [0; N]);
    for (jitter, folded) in jitter.iter_mut().zip(folded.0) {
        *jitter = (folded.wrapping_mul(factor) >> 56) as u8;
    }
    jitter
}
