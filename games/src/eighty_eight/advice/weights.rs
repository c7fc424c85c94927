//! What time and each sign are worth, in points. They are learned: see
//! `examples/train_eighty_eight.rs`.

use super::signs::{self, SIGNS, Sign};
use crate::eighty_eight::{State, timers::Timers};
use playproof_engine::Sight;

/// What a second of play earns: for a fair player, and for one that sees the future.
pub const SECOND: [i32; 2] = [33268, 175936];

/// For the same two players: the worth of one count outside a bonus round, and inside one.
#[rustfmt::skip]
pub const TABLE: [(Sign, [[i32; 2]; 2]); SIGNS] = [
    (Sign::Base,                [[ -169930,  -523483], [-1290239, -1932494]]),
    (Sign::Meter,               [[    1465,     1183], [    3810,     2113]]),
    (Sign::PastScoringMark,     [[  165905,    -8680], [  146715,    32569]]),
    (Sign::PastClearingMark,    [[  130856,     -996], [  262951,   -65008]]),
    (Sign::Round,               [[       0,     1549], [       0,     1163]]),
    (Sign::RoundsLastMoves,     [[       0,      390], [       0,     2210]]),
    (Sign::Fives,               [[ -351095,  -602940], [-1934335, -2359133]]),
    (Sign::Bomb,                [[   19948,  -371795], [ -170303,  -694577]]),
    (Sign::Shuffler,            [[  -40638,   -77043], [ -172309,  -222428]]),
    (Sign::Wild,                [[  -13437,   -51429], [ -221630,  -430423]]),
    (Sign::Nugget,              [[  -12480,    13547], [  -16483,    88776]]),
    (Sign::Lock,                [[ -131441,  -202513], [-1280033, -1619973]]),
    (Sign::Stasis,              [[ -346879,  -592603], [-1796934, -2314856]]),
    (Sign::Checkerboard,        [[   -1497,   -21475], [ -304543,  -534341]]),
    (Sign::LockMoves,           [[  -13739,   -30758], [ -210916,  -311864]]),
    (Sign::FivesMoves,          [[  -55512,  -131095], [ -358829,  -525825]]),
    (Sign::StasisMoves,         [[  -76741,  -185992], [ -415250,  -743974]]),
    (Sign::BombAndCheckerboard, [[  200911,   294506], [  127777,   410065]]),
    (Sign::BombOnFewColours,    [[     924,     6525], [    2186,     6546]]),
    (Sign::FewColours,          [[    -400,     1936], [    2139,     5643]]),
    (Sign::ColourPairs,         [[    -168,     1612], [    4002,     6194]]),
    (Sign::NumberPairs,         [[    5415,    11778], [   19592,    43308]]),
    (Sign::PairsOfOnes,         [[   -1278,    -4050], [  -20029,   -26125]]),
    (Sign::NumberJoints,        [[   -3734,     6430], [   12244,    12013]]),
    (Sign::NumberCorners,       [[     843,     4682], [    7770,    22369]]),
    (Sign::NumberGaps,          [[      55,      553], [    1305,     6693]]),
];

/// The weights of one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    pub second: i32,
    /// Outside a bonus round, and inside one.
    pub signs: [[i32; SIGNS]; 2],
}

impl Weights {
    pub fn of(sight: Sight) -> Self {
        let player = usize::from(sight == Sight::Future);
        let mut signs = [[0; SIGNS]; 2];
        for (sign, weights) in TABLE {
            [signs[0][sign as usize], signs[1][sign as usize]] = weights[player];
        }
        Self { second: SECOND[player], signs }
    }

    #[inline(always)]
    pub fn price(&self, millis: u32) -> i64 {
        i64::from(self.second) * i64::from(millis) / 1000
    }

    /// How much more than an average position this one will earn, given the timers at the `next` input.
    #[inline(always)]
    pub fn promise(&self, state: &State, next: Timers) -> i64 {
        let (weights, counts) =
            (&self.signs[usize::from(next.round > 0)], signs::count(state, next));
        let mut promise = 0;
        for (&weight, count) in weights.iter().zip(counts) {
            promise += i64::from(weight) * i64::from(count);
        }
        promise
    }
}
