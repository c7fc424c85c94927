//! The plan of gathering frozen cubes for one last clear, each of which triples it.
//!
//! Which cube freezes depends on the turn of a clear and on how many cubes it removes, so a search
//! that sees the draws can wait for one in a chosen **block**. The block is laid in colours that a
//! late pattern will match all over; the other patterns are made in the lines that it leaves free.
//!
//! ```text
//! . . . . . .      . . . . . .
//! . . . . . .      . . . . . .
//! r r r r . .      r r r r . .
//! r r r r . .      g g g g . .     a plain block is cleared by `crate`,
//! r r r r . .      b b b b . .     a striped one by `dresser` or `pedestal`
//! r r r r . .      y y y y . .
//! ```
//!
//! Worth is reckoned in logarithms, since the factors of that clear multiply.

use super::{
    Ratings, SCALE,
    lanes::{Lanes, Rolled, Rolls, alone, jitter},
    near::{Gauge, by_colour},
};
use crate::{
    carp::{
        Carp, MOST_ROLLS, QUEUE, State,
        board::{Board, CELLS, Faces, SIDE, differ},
        cube::TOP,
        pattern::Pattern,
        roll::Way,
    },
    shared::grid8,
};

/// The side of the block. It holds all 14 cubes that can freeze, and leaves four lines free.
const BLOCK: u8 = 4;

/// The worth that doubles the clear.
const DOUBLE: i32 = 256;
/// The block alone pays about a thousand points.
const EMPTY_BLOCK: i32 = 10 * DOUBLE;
/// A frozen cube of the right colour in the block triples that.
const HOARDED: i32 = 406;
/// Each clear before the last may bring another.
const TO_COME: i32 = 200;
/// Any other frozen cube has used up a clear, and locks lines that are needed.
const STRAY: i32 = 600;
/// A wrong colour that no roll can reach breaks the copies round it.
const SPOILED: i32 = 300;
/// A wrong colour in the block. It is mild, so that the block's lines may be rolled for the lead.
const WRONG: i32 = 40;
/// For each clear that would follow a pattern that collects the block. Beyond a few, such a pattern
/// meets a block that is not yet laid.
const EARLY: i32 = 500;
const MOST_EARLY: i32 = 4;
/// The last patterns are all in view, and none collects the block.
const NEVER: i32 = 2000;
/// A pattern that cannot be made without breaking into the block.
const CRAMPED: i32 = 700;
/// The right draw may come at any turn, so it pays to stay near to a copy of the lead: to have
/// any place with one fault, and for each place with up to one and up to two.
const READY: i32 = 20;
const ONE_FAULT: i32 = 8;
const TWO_FAULTS: i32 = 3;
/// The most that [`jitter`] adds: enough to give up two cells of the block for a while.
const JITTER: i32 = 100;

/// With a third more patterns left than at an even pace, and this many besides, it is too late to
/// wait for the right draws.
const LAG: u32 = 2;

pub struct Hoard {
    block: u64,
    /// The tops that the block should show.
    colours: Faces,
    /// For each pattern, whether it would clear the block.
    collects: [bool; 12],
    /// For each pattern, the corners of the copies that leave the block alone.
    room: [u64; 12],
    /// The root's patterns left and turn.
    left: u8,
    turn: u16,
}

impl Hoard {
    /// `None` in a mode in which nothing freezes.
    pub fn new(game: &Carp, root: &State) -> Option<Self> {
        if game.freeze == 0 {
            return None;
        }
        // On the bottom row nothing falls; at a side, the free columns are next to each other.
        let left = grid8::rectangle(BLOCK.into(), BLOCK.into()) << (8 * (SIDE - BLOCK));
        let blocks = [left << (SIDE - BLOCK), left];
        let block = blocks.into_iter().max_by_key(|block| count(block & root.board.frozen()))?;
        // Only one pattern collects a plain block, so fewer draws of the queue are ruled out.
        let plain =
            (game.first..=game.last).any(|number| Pattern::numbered(number).name() == "crate");
        let colours = if plain {
            paint(&root.board, [block])
        } else {
            paint(&root.board, (SIDE - BLOCK..SIDE).map(|row| Way::Left.cells(row) & block))
        };

        let (mut collects, mut room) = ([false; 12], [0; 12]);
        for pattern in Pattern::all() {
            let inside = pattern.copies(colours) & !pattern.corners_over(CELLS & !block);
            collects[pattern.index()] = inside != 0;
            room[pattern.index()] = pattern.corners() & !pattern.corners_over(block);
        }
        Some(Self { block, colours, collects, room, left: root.left, turn: root.turn })
    }

    /// A niche for each count of patterns left. Those that have fallen too far behind share one.
    #[inline(always)]
    pub fn niche(&self, left: u8, turn: u16) -> u8 {
        let (rolls, at_root) = (u32::from(MOST_ROLLS - turn), u32::from(MOST_ROLLS - self.turn));
        let at_even_pace = u32::from(self.left) * rolls / at_root.max(1);
        if u32::from(left) > LAG + at_even_pace + at_even_pace / 3 { 0 } else { left }
    }

    #[inline(always)]
    pub fn rate(&self, state: &State) -> i64 {
        let (gauge, tops) = (Gauge::new(state.lead(), &state.board), alone(state.board.tops()));
        let ([worth], _) = self.worth_of_tops(state.lead(), &gauge, tops, state.turn);
        rating(state.score, self.settled_worth(state) + worth)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn rate_rolls(&self, state: &State, rolls: &Rolls, ratings: &mut Ratings) {
        let (gauge, tops) =
            (Gauge::new(state.lead(), &state.board), Rolled::new(&state.board, TOP));
        let settled = self.settled_worth(state);
        for (first, group) in rolls.groups() {
            let (worths, copies) =
                self.worth_of_tops(state.lead(), &gauge, tops.by(group), state.turn + 1);
            for (lane, worth) in worths.into_iter().enumerate() {
                ratings[first + lane] =
                    (copies.0[lane] == 0).then_some(rating(state.score - 1, settled + worth));
            }
        }
    }

    /// The part of a position's worth that only a clear can change.
    #[inline(always)]
    fn settled_worth(&self, state: &State) -> i32 {
        let (frozen, stuck) = (state.board.frozen(), state.board.stuck());
        let right = self.block & !differ(state.board.tops(), self.colours);
        let mut worth = EMPTY_BLOCK + HOARDED * count(frozen & right)
            - STRAY * count(frozen & !right)
            - SPOILED * count(stuck & self.block & !right)
            + TO_COME * (i32::from(state.left) - 1);
        let mut is_collected = state.left > QUEUE;
        for (place, pattern) in (1..).zip(state.queue()) {
            if self.collects[pattern.index()] {
                is_collected = true;
                worth -= EARLY * i32::from(state.left - place).min(MOST_EARLY);
            } else if self.room[pattern.index()] == 0 {
                worth -= CRAMPED;
            }
        }
        if is_collected { worth } else { worth - NEVER }
    }

    /// The rest of each board's worth, and its copies of the lead.
    #[inline(always)]
    fn worth_of_tops<const N: usize>(
        &self,
        lead: Pattern,
        gauge: &Gauge,
        tops: [Lanes<N>; 3],
        turn: u16,
    ) -> ([i32; N], Lanes<N>) {
        let ([copies, one, two], jitter) = (gauge.near(tops), jitter(tops, turn));
        let room = match self.room[lead.index()] {
            0 => CELLS,
            room => room,
        };
        let mut worths = [0; N];
        for (lane, worth) in worths.iter_mut().enumerate() {
            let tops = [tops[0].0[lane], tops[1].0[lane], tops[2].0[lane]];
            let (one, two) = (one.0[lane] & room, two.0[lane] & room);
            *worth = READY * i32::from(one != 0) + ONE_FAULT * count(one) + TWO_FAULTS * count(two)
                - WRONG * count(differ(tops, self.colours) & self.block)
                + JITTER * i32::from(jitter[lane]) / 256;
        }
        (worths, copies)
    }
}

#[inline(always)]
fn count(cells: u64) -> i32 {
    cells.count_ones() as i32
}

/// The score and `2^(worth / DOUBLE)` points, taken as a straight line between whole powers.
#[inline(always)]
fn rating(score: i64, worth: i32) -> i64 {
    let worth = worth.clamp(0, 45 * DOUBLE);
    score * SCALE
        + ((SCALE + SCALE * i64::from(worth % DOUBLE) / i64::from(DOUBLE)) << (worth / DOUBLE))
}

/// Gives each part a colour of its own: that of the cubes frozen there, or else a plentiful one.
fn paint(board: &Board, parts: impl IntoIterator<Item = u64>) -> Faces {
    let cells_of =
        |face: usize, colour: u64| by_colour(alone(board.faces(face)))[colour as usize].0[0];
    let (mut colours, mut unused): (Faces, Vec<u64>) = ([0; 3], (0..6).collect());
    for part in parts {
        unused.sort_by_cached_key(|&colour| {
            let cubes = (0..6).fold(0, |cubes, face| cubes | cells_of(face, colour)) & CELLS;
            let in_place = cells_of(TOP, colour) & part;
            (count(in_place & board.frozen()), count(cubes) + count(in_place))
        });
        let colour = unused.pop().unwrap_or(0);
        for (bit, plane) in colours.iter_mut().enumerate() {
            *plane |= part * (colour >> bit & 1);
        }
    }
    colours
}
