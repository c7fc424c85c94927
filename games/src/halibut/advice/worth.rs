//! What a position promises beyond its score. All weights are in points.

use super::{
    merge::{self, Merged},
    stock::Stock,
};
use crate::halibut::{Halibut, board::Board, draws::BUTTON_PRICE, input::Use};
use playproof_engine::Sight;

/// The part of its ideal that a use is expected to score.
const HOPE: f32 = 0.75;
/// Each panel of room, which can pay for clearing waste. It keeps clears small and well aimed.
const ROOM: f32 = 35.0;
/// The first panel of room left for a further use. Later ones are worth ever less, and nothing
/// from `AMPLE_ROOM` on.
const LATER_ROOM: f32 = 90.0;
const AMPLE_ROOM: f32 = 50.0;

/// Having no button, even once one is earned: waiting for it uses up room.
const NO_BUTTON: f32 = 700.0;
/// Each point still needed for a button, which only combos bring at little cost in room.
const POINT_NEEDED: f32 = 7.0;
/// A button is counted as earned this far above its price, since the next moves cost points too.
const MARGIN: f32 = 10.0;
/// Each point short of `AMPLE_GAIN`, since a button comes sooner as the gain grows.
const POINT_WANTED: f32 = 2.5;
const AMPLE_GAIN: f32 = 350.0;
/// What a good combo scores for each of its panels.
const POINTS_A_PANEL: f32 = 10.0;

/// Each pair of like cells that the use would leave side by side. It leads toward patches, which
/// score nothing until they are whole.
const SEAM: f32 = 55.0;
/// Each group of three, while a button is to be earned: a combo is made of several.
const TRIPLE: f32 = 17.0;
/// Each group of three waste panels, which are then easy to clear.
const WASTE_TRIPLE: f32 = 25.0;

/// The weights of one search.
#[derive(Clone, Copy)]
pub struct Scales {
    /// What the use of a board yet to be drawn is expected to score.
    fresh: f32,
    /// The holes that it takes for an earned button to come. A seer picks the turn that brings it.
    wait: f32,
    /// What the moves before a use will take from the gain.
    upkeep: f32,
    /// What a point that the use would score now counts for at first. It is little, because
    /// gathering must come first, and each clear spoils the arrangement.
    arranged: f32,
    /// Without a timetable, that weight grows with the points themselves, by this much for each.
    snowball: f32,
}

/// How far along the plan for a position is.
#[derive(Clone, Copy)]
pub struct Stage {
    /// From 0, where the stock is what counts, to 1, where only the arrangement does.
    pub ripeness: f32,
    /// Whether another use may follow the next.
    pub has_sequel: bool,
}

impl Scales {
    pub fn new(game: &Halibut, sight: Sight) -> Self {
        // Gathering adds about 6 to an average board's counts.
        let (colours, shapes) = (f32::from(game.colours), f32::from(game.shapes));
        let merged = (2.0 * 47.0 / shapes + 6.0).min(47.0);
        let fresh = 0.8 * merge::ideal(merged + colours, 47.0 / colours + 6.0);
        match sight {
            Sight::Future => {
                Self { fresh, wait: 11.0, upkeep: 25.0, arranged: 0.06, snowball: 0.0 }
            }
            Sight::Fair => {
                Self { fresh, wait: 18.0, upkeep: 60.0, arranged: 0.15, snowball: 0.2 / fresh }
            }
        }
    }

    /// The chance that a button comes before the room is used up.
    #[inline(always)]
    pub fn reach(&self, room: f32, gain: f32) -> f32 {
        let earning = (BUTTON_PRICE as f32 - gain).max(0.0) * (1.0 / POINTS_A_PANEL);
        (room / (self.wait + earning)).clamp(0.0, 1.0)
    }

    /// The worth of a further use, given what the one before it leaves.
    #[inline(always)]
    pub fn sequel(&self, room: f32, gain: f32) -> f32 {
        let useful = room.clamp(0.0, AMPLE_ROOM);
        let gathering = LATER_ROOM * useful * (1.0 - useful * (0.5 / AMPLE_ROOM));
        self.reach(room, gain) * (less_earning(self.fresh, gain) + gathering)
    }

    #[inline(always)]
    pub fn prospect(&self, stock: &Stock, Stage { ripeness, has_sequel }: Stage) -> Prospect {
        let hope = HOPE * stock.ideal() + ROOM * stock.room.max(0.0);
        let sequel =
            |gain| if has_sequel { self.sequel(stock.room - stock.merged, gain) } else { 0.0 };
        if !stock.has_button {
            let promise = less_earning(hope, stock.gain) + sequel(-self.upkeep);
            let base = self.reach(stock.room, stock.gain) * promise - ripeness * hope;
            return Prospect { base, triple: TRIPLE, waste: WASTE_TRIPLE, ..Prospect::default() };
        }
        let green = 1.0 - ripeness;
        let gain = stock.gain - green * self.upkeep;
        let sequel = sequel(gain);
        let earning = sequel > 0.0 && gain < BUTTON_PRICE as f32;
        Prospect {
            base: green * hope + sequel,
            arranged: self.arranged + (1.0 - self.arranged) * ripeness * (1.0 + ripeness) * 0.5,
            snowball: self.snowball,
            triple: if earning { green * TRIPLE } else { 0.0 },
            waste: green * WASTE_TRIPLE,
        }
    }
}

/// What a use is worth while its button is still to be earned.
#[inline(always)]
fn less_earning(worth: f32, gain: f32) -> f32 {
    let needed = POINT_NEEDED * (BUTTON_PRICE as f32 + MARGIN - gain).max(0.0);
    (worth - NO_BUTTON - needed - POINT_WANTED * (AMPLE_GAIN - gain).max(0.0)).max(0.0)
}

/// The worth of a stock, and the weights by which its arrangements are told apart.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    pub base: f32,
    arranged: f32,
    snowball: f32,
    triple: f32,
    waste: f32,
}

impl Prospect {
    /// What the arrangement adds to [`base`](Self::base). To save time, a use that would clear
    /// `fewest` cells or more is measured, and any other counts for nothing.
    #[inline(always)]
    pub fn arrangement(&self, board: &Board, change: Use, fewest: u32) -> f32 {
        let merged = Merged::of(board, change);
        let mut worth = 0.0;
        if self.arranged > 0.0 {
            let patched = merged.patched();
            if patched.cells().count_ones() < fewest {
                return 0.0;
            }
            let points = patched.value() as f32;
            worth = self.arranged * (points + SEAM * merged.seams() as f32)
                + self.snowball * points * points;
        }
        if self.waste > 0.0 {
            let triples = merge::triples(board);
            worth += self.triple * triples.count_ones() as f32
                + self.waste * (triples & !merged.cells()).count_ones() as f32;
        }
        worth
    }
}
