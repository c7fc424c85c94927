//! What the search should value in gems: a board on which much can still happen.

use super::{
    Gems, MOVES, State,
    board::{Board, COLOURS, Gem},
    events::Event,
};
use crate::shared::{grid8, swap::Swap};
use playproof_engine::{Chance, Child, Game, Growth, Outlook, Parent, Sight};
use std::hash::{Hash, Hasher};

const SCALE: i64 = 16;

// Cascades come from boards with many swaps, many equal neighbours and few colours. A big move
// replaces much of the board, so each is worth only a few points.
const VALID_SWAP: i64 = 80;
const EQUAL_NEIGHBOURS: i64 = 60;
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
}

/// Refills with gems that match nothing, so that a move shows only what is sure to happen.
struct Blanks;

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
}

#[inline(always)]
fn faded(worth: i64, turn: u8) -> i64 {
    worth * i64::from((MOVES - turn).min(FADE)) / i64::from(FADE)
}

impl playproof_engine::Advice<Gems> for Advice {
    const SCALE: i64 = SCALE;
    const BREADTH: usize = 2;
    const OUTLOOK: Outlook = Outlook::new().plan(1).follow(2).nodes(300_000);
    const GROWTH: Growth = Growth::new(3.4, 0.23);

    fn plans(_: &Gems, _: &State, sight: Sight) -> Vec<Self> {
        let hoard = match sight {
            Sight::Future => Hoard { line_or_bomb: 130 * SCALE, colour_gem: 330 * SCALE },
            Sight::Fair => Hoard { line_or_bomb: 55 * SCALE, colour_gem: 140 * SCALE },
        };
        vec![Self { sight, hoard }]
    }

    #[inline(always)]
    fn rate(&self, _: &Gems, state: &State) -> i64 {
        let board = &state.board;
        let count = |(across, down): (u64, u64)| i64::from(across.count_ones() + down.count_ones());
        let pairs = count((board.same(1) & !grid8::LAST_COLUMN, board.same(8)));
        let squares: u32 =
            (0..COLOURS).map(|colour| board.of_colour(colour).count_ones().pow(2)).sum();
        let even = board.cells().count_ones().pow(2) / u32::from(COLOURS);
        let lopsided = i64::from(squares) - i64::from(even);
        SCALE * i64::from(state.score)
            + VALID_SWAP * count(board.valid_swaps())
            + EQUAL_NEIGHBOURS * pairs
            + faded(LOPSIDED * lopsided + self.specials(board), state.turn)
    }

    #[inline(always)]
    fn key(&self, _: &Gems, state: &State, hasher: &mut impl Hasher) {
        (state.board, state.turn).hash(hasher);
    }

    /// Children are rated by their points and special gems alone, which spares a third of the time.
    #[inline(always)]
    fn children(&self, game: &Gems, parent: Parent<'_, Gems>, mut each: impl FnMut(Child<Swap>)) {
        let State { board, score, turn, .. } = *parent.state;
        let niche = if turn + 1 == MOVES { Child::<Swap>::FINISHED } else { 0 };
        game.inputs(
            parent.state,
            parent.at,
            #[inline(always)]
            |swap| {
                let resolved = match self.sight {
                    Sight::Future => game.resolve(board, swap, &mut parent.dice.clone(), &mut ()),
                    Sight::Fair => game.resolve(board, swap, &mut Blanks, &mut ()),
                };
                if let Some((after, points)) = resolved {
                    let specials =
                        if game.special { faded(self.specials(&after), turn + 1) } else { 0 };
                    each(Child::new(
                        swap,
                        u32::from(turn) + 1,
                        niche,
                        SCALE * i64::from(score + points) + specials,
                    ));
                }
            },
        );
    }

    fn why(&self, game: &Gems, state: &State, swap: Swap) -> Option<String> {
        let mut events = Vec::new();
        let (after, points) = game.resolve(state.board, swap, &mut Blanks, &mut events)?;
        let clears = || {
            events.iter().filter_map(|event| match event {
                Event::Clear { cells, fired, earned, .. } => {
                    Some((cells.len(), fired.len(), earned))
                }
                _ => None,
            })
        };
        let (cleared, _, _) = clears().next()?;
        let mut deeds = vec![format!("clears {cleared} gems")];
        match clears().map(|(_, fired, _)| fired).sum() {
            0 => {}
            1 => deeds.push("fires a special gem".into()),
            fired => deeds.push(format!("fires {fired} special gems")),
        }
        deeds.extend(
            clears()
                .flat_map(|(_, _, earned)| earned)
                .map(|gem| format!("makes a {}", name_of(&gem.piece))),
        );
        match clears().count() - 1 {
            0 => {}
            1 => deeds.push("sets off a cascade".into()),
            steps => deeds.push(format!("sets off a cascade of {steps} more steps")),
        }
        let (across, down) = after.valid_swaps();
        let mut more = 0;
        Swap::each(across, down, |next| {
            more = more.max(
                game.resolve(after, next, &mut Blanks, &mut ()).map_or(0, |(_, points)| points),
            )
        });
        if more >= 90 && state.turn + 1 < MOVES {
            deeds.push(format!("leaves a move worth {more}"));
        }
        Some(format!("{} ({points} points before new gems fall)", deeds.join(", ")))
    }
}

/// By the last letter of a special gem's text.
fn name_of(gem: &str) -> &'static str {
    match gem.chars().last() {
        Some('h') => "row gem",
        Some('v') => "column gem",
        Some('x') => "bomb",
        _ => "colour gem",
    }
}
