//! The learned policy: a quick guess at what a move does to the value, so that few need the network.

use super::{
    board::{Board, Joins},
    cells::{Cells, LANES, SIDE},
    features::{OUTLOOKS, Patterns, Roles},
};

/// The length of a cue's embedding.
pub const LENGTH: usize = 16;
/// A logit of 1 stands for this many points.
pub const TEMPERATURE: f32 = 50.0;

// Where each kind of cue starts in the table. The outlooks of the group's blocks come first.
const CHANGE: usize = OUTLOOKS;
const SIZE: usize = CHANGE + 16 * 3 * SIDE;
const LEFT: usize = SIZE + 3 * 64;
const STAGE: usize = LEFT + 3 * 64;
const COLUMN: usize = STAGE + 3 * 4 * 32;
const JOINS: usize = COLUMN + 16 * 16 * 3;
const CORE: usize = JOINS + 3 * 15;
pub const CUES: usize = CORE + 8 * 32;
/// Logits and their embeddings are kept as integers, in parts of this size.
pub const LOGIT_UNIT: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Cue(pub [i16; LENGTH]);

pub struct Policy(pub Box<[Cue; CUES]>);

impl Policy {
    /// The log of the odds that removing `group` leaves the estimate of the final score no lower.
    #[inline(always)]
    pub fn logit(&self, survey: &Survey, group: Cells) -> i32 {
        output(&self.hidden(survey, group))
    }

    #[inline(always)]
    pub fn hidden(&self, survey: &Survey, group: Cells) -> [i16; LENGTH] {
        let mut sums = [0i16; LENGTH];
        survey.cues(
            group,
            #[inline(always)]
            |cue| {
                let row = &self.0[cue].0;
                for i in 0..LENGTH {
                    sums[i] = sums[i].wrapping_add(row[i]);
                }
            },
        );
        sums
    }
}

/// A unit counts where it is positive: for the move if it is one of the first few, or else against.
pub const SIGNS: [i16; LENGTH] = [1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1];

#[inline(always)]
pub fn output(units: &[i16; LENGTH]) -> i32 {
    let mut sum = 0;
    for i in 0..LENGTH {
        sum += i32::from(units[i].max(0)) * i32::from(SIGNS[i]);
    }
    sum
}

/// How near each block is to another of its colour, in two planes. 3: in a group; 2: diagonal, or
/// with one block between in the column; 1: a knight's move up or down; 0: further.
#[inline(always)]
fn nearness(board: &Board, joins: &Joins) -> [Cells; 2] {
    let [a, b, c] = board.planes;
    let blocks = board.blocks();
    let (a1, b1, c1) = (a.down(), b.down(), c.down());
    let (a2, b2, c2) = (a1.down(), b1.down(), c1.down());
    let (d, e, f) = (a.left(), b.left(), c.left());
    let (d1, e1, f1) = (d.down(), e.down(), f.down());
    let (d2, e2, f2) = (d1.down(), e1.down(), f1.down());
    // Each pair is marked in its left column, on its lower level.
    let rising = blocks & !((a ^ d1) | (b ^ e1) | (c ^ f1));
    let falling = blocks.down() & !((a1 ^ d) | (b1 ^ e) | (c1 ^ f));
    let upright = blocks & !((a ^ a2) | (b ^ b2) | (c ^ c2));
    let close =
        rising | falling.up() | (rising.up() | falling).right() | upright | upright.up().up();
    let rising = blocks & !((a ^ d2) | (b ^ e2) | (c ^ f2));
    let falling = blocks.down().down() & !((a2 ^ d) | (b2 ^ e) | (c2 ^ f));
    let knight = rising | falling.up().up() | (rising.up().up() | falling).right();
    let grouped = joins.grouped();
    [grouped | (knight & !close), grouped | close]
}

/// For the saved colour, the second and the rest: the pairs of blocks that are joined.
#[inline(always)]
fn count_joins(joins: &Joins, saved: Cells, second: Cells) -> [u32; 3] {
    let (above, beside) = (joins.above, joins.to_the_right);
    let saved = (above & saved).count() + (beside & saved).count();
    let second = (above & second).count() + (beside & second).count();
    [saved, second, above.count() + beside.count() - saved - second]
}

/// What is worked out once for all the moves of a board.
pub struct Survey {
    pub joins: Joins,
    board: Board,
    roles: Roles,
    patterns: Patterns,
    nearness: [Cells; 2],
    joined: [u32; 3],
    /// The blocks that are not of the saved colour.
    pub others: usize,
}

impl Survey {
    #[inline(always)]
    pub fn new(board: &Board, planned: usize) -> Self {
        let roles = Roles::new(board, planned);
        let joins = board.joins();
        Self {
            board: *board,
            patterns: Patterns::new(board, &roles),
            nearness: nearness(board, &joins),
            joined: count_joins(&joins, roles.blocks[0], roles.blocks[1]),
            others: roles.counts[1..].iter().sum::<u32>() as usize,
            joins,
            roles,
        }
    }

    /// Calls `visit` with each cue of removing `group`.
    #[inline(always)]
    pub fn cues(&self, group: Cells, mut visit: impl FnMut(usize)) {
        let [a, b, c] = self.board.planes;
        let [saved, second, ..] = self.roles.blocks;
        let mut planes =
            [a, b, c, saved, second, self.roles.core, self.nearness[0], self.nearness[1]];
        group.fall(&mut planes);
        let [a, b, c, saved, second, core, was_low, was_high] = planes;
        let after = Board { planes: [a, b, c] };
        let joins = after.joins();
        let [low, high] = nearness(&after, &joins);

        ((low ^ was_low) | (high ^ was_high)).each(
            #[inline(always)]
            |x, level| {
                let bit = |cells: &Cells| usize::from(cells.has(x, level));
                let change = bit(&low) + 2 * bit(&high) + 4 * bit(&was_low) + 8 * bit(&was_high);
                visit(CHANGE + (level * 3 + bit(&saved) + 2 * bit(&second)) * 16 + change);
            },
        );

        let (mut size, mut last) = (0, (LANES, 0));
        let remaining = after.blocks();
        group.each(
            #[inline(always)]
            |x, level| {
                visit(self.patterns.outlook(x, level));
                let height = remaining.column(x).count_ones() as usize;
                // Above the group's lowest block in a column, `height - level` blocks fall.
                let falling = if x == last.0 { 15 } else { height.saturating_sub(level) };
                visit(
                    COLUMN
                        + (height * 16 + falling) * 3
                        + saved.column(x).count_ones().min(2) as usize,
                );
                (size, last) = (size + 1, (x, level));
            },
        );

        let mut role = 0;
        for other in 1..self.roles.blocks.len() {
            role += other * usize::from(self.roles.blocks[other].has(last.0, last.1));
        }
        let left = self.roles.counts[role] as usize - size;
        let role = role.min(2);
        visit(SIZE + role * 64 + size.min(63));
        visit(LEFT + role * 64 + left.min(63));
        visit(STAGE + (role * 4 + (size - 2).min(3)) * 32 + (self.others / 6).min(31));

        let joined = count_joins(&joins, saved, second);
        for (kind, (now, before)) in joined.into_iter().zip(self.joined).enumerate() {
            // The joins within the group do not count as lost.
            let now = now as usize + if kind == role { size - 1 } else { 0 };
            visit(JOINS + kind * 15 + (now + 7).saturating_sub(before as usize).min(14));
        }

        let (before, now) = (self.roles.core.count() as usize, self.core_after(&joins, core));
        let change =
            if core.is_empty() { 0 } else { (now + 20).saturating_sub(before).clamp(1, 31) };
        visit(CORE + (before / 7).min(7) * 32 + change);
    }

    /// About how large the core is once its blocks have fallen to `core`, which may split it.
    #[inline(always)]
    fn core_after(&self, joins: &Joins, core: Cells) -> usize {
        let all = joins.flood(core).count();
        let moved = !(core ^ self.roles.core).is_empty();
        let piece = match core.lowest_left() {
            Some((x, level)) if moved => joins.flood(Cells::one(x, level)).count(),
            _ => all,
        };
        piece.max(all - piece) as usize
    }
}
