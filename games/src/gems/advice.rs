//! What the search should value in gems: a board on which much can still happen.

use super::{
    Gems, MOVES, State,
    board::{Board, COLOURS, Gem},
    lanes::{LANES, Lanes, Refills},
    why::why,
};
use crate::shared::{grid8, swap::Swap};
use playproof_engine::{Chance, Child, Dice, Growth, Outlook, Parent, Sight};
use std::{
    hash::{Hash, Hasher},
    sync::OnceLock,
};

const SCALE: i64 = 16;

// Cascades come from boards with many swaps, many equal neighbours and few colours. A big move
// replaces much of the board, so each is worth only a few points.
const VALID_SWAP: i64 = 140;
const EQUAL_NEIGHBOURS: i64 = 105;
/// For each 1 by which the squares of the colours' counts exceed those of an even board.
const LOPSIDED: i64 = 10;

/// What a special gem in hand is worth. A search that sees the draws gets more out of one.
struct Hoard {
    line_or_bomb: i64,
    colour_gem: i64,
}

/// What lies on the board loses its worth over the last so many moves.
const FADE: u8 = 5;

pub struct Advice {
    sight: Sight,
    hoard: Hoard,
    /// Whether children are resolved side by side, which is cheap enough to rate their boards too.
    in_lanes: bool,
    /// By turn: the first draw of its generator, to know that by, and the gems that it brings.
    refills: [OnceLock<(u32, Refills)>; MOVES as usize],
}

/// Refills with gems that match nothing, so that a move shows only what is sure to happen.
pub struct Blanks;

impl Chance for Blanks {
    #[inline(always)]
    fn below(&mut self, _: u32) -> u32 {
        Gem::BLANK.colour().into()
    }
}

impl Advice {
    #[inline(always)]
    fn specials(&self, board: &Board) -> i64 {
        self.hoard.line_or_bomb * i64::from((board.planes[3] | board.planes[4]).count_ones())
            + self.hoard.colour_gem * i64::from(board.colour_gems().count_ones())
    }

    #[inline(always)]
    fn refills(&self, turn: u8, dice: &Dice) -> Refills {
        let first = dice.clone().below(u32::MAX);
        match *self.refills[usize::from(turn)].get_or_init(|| (first, Refills::new(dice.clone()))) {
            (known, refills) if known == first => refills,
            _ => Refills::new(dice.clone()),
        }
    }

    /// Calls `rated` with each swap of a board without special gems, and what it adds to the rating.
    /// The colours' counts are left out, as they cost more than they bring here.
    ///
    /// Gives the first cells of the few, across and down, that are left for the rules to resolve.
    #[inline(always)]
    fn rate_in_lanes(
        &self,
        state: &State,
        dice: &Dice,
        mut rated: impl FnMut(Swap, i64),
    ) -> [u64; 2] {
        let (refills, (across, down)) = (self.refills(state.turn, dice), state.board.valid_swaps());
        let (mut swaps, mut count, mut left) = ([Swap::FIRST; 128], 0, [0; 2]);
        Swap::each(across, down, |swap| (swaps[count % 128], count) = (swap, count + 1));
        let last = swaps[count.saturating_sub(1)];
        swaps[count..count + LANES].fill(last);

        let goes_on = i64::from(state.turn + 1 < MOVES);
        for (first, swaps) in (0..count).step_by(LANES).zip(swaps.as_chunks().0) {
            let (lanes, promises) = resolve_in_lanes(state.board, swaps, &refills);
            for (lane, &swap) in swaps.iter().enumerate().take(count - first) {
                if lanes.is_exact(lane) {
                    rated(swap, SCALE * lanes.points[lane] as i64 + goes_on * promises[lane]);
                } else {
                    left[usize::from(swap.distance() > 1)] |= 1 << swap.first();
                }
            }
        }
        left
    }
}

/// The boards after these swaps, and the liveliness of each. Most of a search's time is spent here.
/// In WebAssembly it stays in this crate, which is optimised for speed though the module is for size.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn resolve_in_lanes(
    board: Board,
    swaps: &[Swap; LANES],
    refills: &Refills,
) -> (Lanes, [i64; LANES]) {
    let (lanes, mut promises) = (Lanes::after(board, swaps, refills), [0; LANES]);
    for (lane, promise) in promises.iter_mut().enumerate() {
        *promise = liveliness(&lanes.board(lane));
    }
    // Keeps the loop above apart from the caller's, so that it becomes vector instructions.
    (lanes, std::hint::black_box(promises))
}

#[inline(always)]
fn liveliness(board: &Board) -> i64 {
    let count = |(across, down): (u64, u64)| i64::from(across.count_ones() + down.count_ones());
    let pairs = count((board.same(1) & !grid8::LAST_COLUMN, board.same(8)));
    VALID_SWAP * count(board.valid_swaps()) + EQUAL_NEIGHBOURS * pairs
}

#[inline(always)]
fn lopsided(board: &Board) -> i64 {
    let squares: u32 = (0..COLOURS).map(|colour| board.of_colour(colour).count_ones().pow(2)).sum();
    i64::from(squares) - i64::from(board.cells().count_ones().pow(2) / u32::from(COLOURS))
}

#[inline(always)]
fn faded(worth: i64, turn: u8) -> i64 {
    worth * i64::from((MOVES - turn).min(FADE)) / i64::from(FADE)
}

impl playproof_engine::Advice<Gems> for Advice {
    const SCALE: i64 = SCALE;
    const OUTLOOK: Outlook = Outlook::new().plan(1).follow(2).nodes(300_000);

    fn plans(game: &Gems, _: &State, sight: Sight) -> Vec<Self> {
        let hoard = match sight {
            Sight::Future => Hoard { line_or_bomb: 130 * SCALE, colour_gem: 330 * SCALE },
            Sight::Fair => Hoard { line_or_bomb: 55 * SCALE, colour_gem: 140 * SCALE },
        };
        let in_lanes = sight == Sight::Future && !game.special;
        vec![Self { sight, hoard, in_lanes, refills: Default::default() }]
    }

    #[inline(always)]
    fn rate(&self, _: &Gems, state: &State) -> i64 {
        let board = &state.board;
        SCALE * i64::from(state.score)
            + liveliness(board)
            + faded(LOPSIDED * lopsided(board) + self.specials(board), state.turn)
    }

    #[inline(always)]
    fn key(&self, _: &Gems, state: &State, hasher: &mut impl Hasher) {
        (state.board, state.turn).hash(hasher);
    }

    /// Outside lanes, children are rated by their points and special gems alone, which spares a third of the time.
    #[inline(always)]
    fn children(&self, game: &Gems, parent: Parent<'_, Gems>, mut each: impl FnMut(Child<Swap>)) {
        let (State { board, score, .. }, next) = (*parent.state, parent.state.turn + 1);
        let niche = if next == MOVES { Child::<Swap>::FINISHED } else { 0 };
        let mut rated = |swap, gain| {
            each(Child::new(swap, next.into(), niche, SCALE * i64::from(score) + gain))
        };
        let [across, down] = if self.in_lanes {
            self.rate_in_lanes(parent.state, parent.dice, &mut rated)
        } else {
            board.valid_swaps().into()
        };
        Swap::each(
            across,
            down,
            #[inline(always)]
            |swap| {
                let resolved = match self.sight {
                    Sight::Future => game.resolve(board, swap, &mut parent.dice.clone(), &mut ()),
                    Sight::Fair => game.resolve(board, swap, &mut Blanks, &mut ()),
                };
                if let Some((after, points)) = resolved {
                    let specials =
                        if game.special { faded(self.specials(&after), next) } else { 0 };
                    rated(swap, SCALE * i64::from(points) + specials);
                }
            },
        );
    }

    fn breadth(&self) -> usize {
        if self.in_lanes { 1 } else { 2 }
    }

    /// From `playproof calibrate`, in each mode.
    fn growth(&self, game: &Gems) -> Growth {
        if game.special {
            // Only wide beams meet the rare cascades in which special gems earn ever more of their kind.
            Growth::new(&[2.52, 1.54, 2.02, 2.29]).usual(&[5080, 9340, 11780, 13280])
        } else {
            Growth::new(&[2.04, 1.47, 1.24, 1.12]).usual(&[4050, 5660, 6940, 7530])
        }
    }

    fn why(&self, game: &Gems, state: &State, swap: Swap) -> Option<String> {
        why(*game, state, swap)
    }
}
