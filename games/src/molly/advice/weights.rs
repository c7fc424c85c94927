//! The weights of the advice. They were tuned on dealt games of `journeyman`, by trying all a
//! little higher or lower on the same seeds, and moving toward whichever side scored more.

// In points of the total, where a move costs 100.

/// A plank still to be made, less the moves that it takes.
pub const PLANK: f32 = 1900.0;
/// The tenth ends the game, so it has no moves in which to grow.
pub const LAST_PLANK: f32 = 1500.0;
/// The most that each remaining move can be expected to bring, so that the cap on moves is felt.
pub const MOST_A_MOVE: f32 = 480.0;

/// A gap before the plank is made, in the bend's row that is nearer the middle of the board.
pub const INNER_GAP: f32 = 60.0;
/// One in its other row, which at the board's edge can only be fed through the first.
pub const OUTER_GAP: f32 = 105.0;
/// Each broken link besides: a gap that has two is mended by fewer grains.
pub const BROKEN_LINK: f32 = 40.0;
/// A broken link that one switch can mend, before the plank is made.
pub const FREE_READY: f32 = 65.0;
/// The same once it is made, when there is no time to fetch a piece.
pub const LOCKED_READY: f32 = 90.0;
/// A gap once the plank is made, which takes a move that could have served the next plank.
pub const LOCKED_GAP: f32 = 55.0;

/// A bonus piece that this plank will not take: it can still add 650 to a later one.
pub const SPARE_BONUS: f32 = 520.0;
/// Each row that it must cross to get there.
pub const BONUS_A_ROW_AWAY: f32 = 160.0;
/// A rotting piece next to the bend's rows, in the place of one that could fill a gap.
pub const ROT_NEARBY: f32 = 65.0;

// Chances that a cell ends up in the plank.

/// The chance of a cell behind one gap, and what each further gap takes from it.
pub struct Odds {
    first: f32,
    further: f32,
}

impl Odds {
    pub const fn behind(&self, gaps: usize) -> f32 {
        self.first - self.further * (gaps - 1) as f32
    }
}

/// Before the plank is made, any gap can be filled in time.
pub const FREE_ODDS: Odds = Odds { first: 0.84, further: 0.03 };
/// The game's last plank is only what one move joins.
pub const LAST_ODDS: Odds = Odds { first: 0.85, further: 0.30 };
/// With one nail left, the piece must be at hand.
pub const LOCKED_ODDS: Odds = Odds { first: 0.36, further: 0.26 };
/// Each further nail is one more move for it.
pub const ODDS_A_NAIL: f32 = 0.20;
/// Each gap in the other arm wants the same moves.
pub const ODDS_A_RIVAL_GAP: f32 = 0.08;
/// The share of its promise that counts for a plank that has yet to reach the bend.
pub const SHORT_OF_BEND: f32 = 0.75;

// In percent of the score, for the central square.

/// Before it appears: about what it counts for when it does, so that the first plank is not put off.
pub const YET_TO_APPEAR: f32 = 15.0;
/// While it is free: its plank will take the place of one round the bend.
pub const UNUSED: f32 = 11.5;
/// Each plank made meanwhile leaves fewer chances to use it.
pub const UNUSED_A_PLANK: f32 = 0.10;
/// Times the square of the switches beside it, since the last few matter most.
pub const SWITCHED: f32 = 0.25;
/// A gap in its row.
pub const CENTRAL_GAP: f32 = 0.30;

// In points of the score, for the search.

/// For sharing the grain of the bend's rows with better positions.
pub const CROWDING: i64 = 48;
/// Each move of a fair line. A longer line has had more tries at looking good, and the next hint
/// may not find it again.
pub const HASTE: f32 = 10.4;
/// More for each move that the game is behind its usual pace. It ends a round of positions whose
/// hints lead to one another.
pub const HASTE_OVERDUE: f32 = 6.0;
/// A fair line that idles, or ends with nothing banked. If a promise beat a plank, none would be made.
pub const STALL: f32 = 260.0;

// In moves a plank: the range in which good games stay, and a fair player's mean.

pub const QUICKEST_PACE: f32 = 6.5;
pub const SLOWEST_PACE: f32 = 9.5;
pub const USUAL_PACE: f32 = 7.0;
