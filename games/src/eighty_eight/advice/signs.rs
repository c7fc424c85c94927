//! What can be seen in a position that tells of points to come.

use crate::eighty_eight::{
    State,
    board::Feature,
    groups::Pairs,
    piece::Piece,
    resolve::{CLEARING_MARK, SCORING_MARK},
    timers::Timers,
};
use crate::shared::grid8::{down, left, right};

/// Something that is counted in a position. Each has a weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Always 1. It makes an average position promise nothing.
    Base,
    /// The meter's level, in whole numbers: it starts a round, or keeps one alive.
    Meter,
    /// The meter is past a mark, so the power-up that comes there is not still to be reckoned with.
    PastScoringMark,
    PastClearingMark,
    /// Tenths of a second that the round may still last.
    Round,
    /// The same, up to two moves' worth: a combo begun in a round is multiplied to its end.
    RoundsLastMoves,
    /// Each power-up on the board. One stands in the way of combos until it is used, and those that
    /// take several moves to play out cost that time too.
    Fives,
    Bomb,
    Shuffler,
    Wild,
    Nugget,
    Lock,
    Stasis,
    Checkerboard,
    /// Moves left under each power-up that is in force.
    LockMoves,
    FivesMoves,
    StasisMoves,
    /// Both are on the board: a bomb on two colours removes half of it, and starts a great combo.
    BombAndCheckerboard,
    /// [`Self::FewColours`], if there is a bomb to make use of it.
    BombOnFewColours,
    /// The sum of the squares of the colours' counts, over 16: slides then bring on colour sets.
    FewColours,
    /// Adjacent blocks of one colour.
    ColourPairs,
    /// Adjacent blocks of one number, which are the start of a set.
    NumberPairs,
    /// Those of them that are 1s, which are further from a set than the others.
    PairsOfOnes,
    /// Blocks that are in two such pairs.
    NumberJoints,
    /// Blocks of one number that touch at a corner: any slide may join them.
    NumberCorners,
    /// Blocks of one number with a cell between them, whose clearing may join them.
    NumberGaps,
}

pub const SIGNS: usize = Sign::NumberGaps as usize + 1;

/// Counts every sign, given the timers at the `next` input.
#[inline(always)]
pub fn count(state: &State, next: Timers) -> [u32; SIGNS] {
    let board = &state.board;
    let (numbers, colours) = (board.numbers(), board.colours());
    let has = |power| u32::from(board.all(power) != 0);
    let squared = |colour| colours.with(colour).count_ones().pow(2);
    let few_colours = (squared(0) + squared(1) + squared(2) + squared(3)) / 16;
    let number_pairs = Pairs::alike(numbers);

    let mut counts = [0; SIGNS];
    let mut put = |sign: Sign, count: u32| counts[sign as usize] = count;
    put(Sign::Base, 1);
    put(Sign::Meter, next.meter / 1000);
    put(Sign::PastScoringMark, (next.meter >= SCORING_MARK).into());
    put(Sign::PastClearingMark, (next.meter >= CLEARING_MARK).into());
    put(Sign::Round, next.round / 100);
    put(Sign::RoundsLastMoves, next.round.min(6000) / 100);
    put(Sign::Fives, has(Piece::FIVES));
    put(Sign::Bomb, has(Piece::BOMB));
    put(Sign::Shuffler, has(Piece::SHUFFLER));
    put(Sign::Wild, has(Piece::WILD));
    put(Sign::Nugget, has(Piece::NUGGET));
    put(Sign::Lock, has(Piece::LOCK));
    put(Sign::Stasis, has(Piece::STASIS));
    put(Sign::Checkerboard, has(Piece::CHECKERBOARD));
    put(Sign::LockMoves, state.lock.into());
    put(Sign::FivesMoves, state.fives.into());
    put(Sign::StasisMoves, state.stasis.into());
    put(Sign::BombAndCheckerboard, has(Piece::BOMB) * has(Piece::CHECKERBOARD));
    put(Sign::BombOnFewColours, has(Piece::BOMB) * few_colours);
    put(Sign::FewColours, few_colours);
    put(Sign::ColourPairs, Pairs::alike(colours).count());
    put(Sign::NumberPairs, number_pairs.count());
    put(Sign::PairsOfOnes, Pairs::within(numbers.with(0)).count());
    put(Sign::NumberJoints, number_pairs.joints().count_ones());
    put(
        Sign::NumberCorners,
        alike(numbers, |cells| down(left(cells))) + alike(numbers, |cells| down(right(cells))),
    );
    put(
        Sign::NumberGaps,
        alike(numbers, |cells| left(left(cells))) + alike(numbers, |cells| down(down(cells))),
    );
    counts
}

/// How many blocks are like the block that lies a `step` from them.
#[inline(always)]
fn alike(Feature { low, high, blocks }: Feature, step: impl Fn(u64) -> u64) -> u32 {
    (blocks & step(blocks) & !(low ^ step(low) | high ^ step(high))).count_ones()
}
