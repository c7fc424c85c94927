//! What runs with the time: the clock, the meter and the bonus round.

use super::Action;
use playproof_engine::{Clock, Illegal, Millis};

pub const FULL_CLOCK: Millis = 300_000;
/// No game lasts longer, however long its clock was frozen.
pub const LONGEST_GAME: Millis = 900_000;
pub const LAST_TIME: Millis = 999_999;
pub const LONGEST_ROUND: Millis = 30_000;
/// What an input without a time takes, after the wait.
pub const DEFAULT_PACE: Millis = 2000;

pub const FULL_METER: u32 = 88_000;
/// What the meter loses in each millisecond of a round.
pub const DRAIN: u32 = 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timers {
    pub time: Millis,
    pub wait: Millis,
    pub clock: Millis,
    pub meter: u32,
    pub round: Millis,
}

impl Timers {
    pub const DEALT: Self = Self { time: 0, wait: 0, clock: FULL_CLOCK, meter: 0, round: 0 };

    /// How long the round lasts if nothing more is cleared.
    #[inline(always)]
    pub fn round_left(&self) -> Millis {
        self.round.min(self.meter.div_ceil(DRAIN))
    }

    /// Whether an input may have this time.
    #[inline(always)]
    pub fn allow(&self, at: Millis) -> bool {
        (self.time + self.wait..=LAST_TIME).contains(&at)
    }

    /// Lets time pass until `at`, which is not before `time`.
    #[inline(always)]
    pub fn until(mut self, at: Millis) -> Self {
        let gone = at - self.time;
        let frozen = gone.min(self.round_left());
        if self.round > 0 {
            let (meter, round) = (self.meter.saturating_sub(DRAIN * frozen), self.round - frozen);
            (self.meter, self.round) =
                if meter == 0 || round == 0 { (0, 0) } else { (meter, round) };
        }
        self.clock = self.clock.saturating_sub(gone - frozen).min(LONGEST_GAME.saturating_sub(at));
        self.time = at;
        self
    }

    /// The timers at the default time of the next input.
    #[inline(always)]
    pub fn at_next_input(self) -> Self {
        self.until(self.next_input().default)
    }

    /// When the clock runs out, if it is left alone.
    #[inline(always)]
    pub fn runs_out(&self) -> Millis {
        LONGEST_GAME.min(self.time + self.clock + self.round_left())
    }

    #[inline(always)]
    pub fn next_input(&self) -> Clock<Action> {
        let earliest = self.time + self.wait;
        let (default, deadline) = (earliest + DEFAULT_PACE, self.runs_out().max(earliest));
        Clock { earliest, default, deadline, closing: Action::End }
    }

    /// The refusal of a time that is not allowed.
    #[cold]
    pub fn refusal(self, at: Millis) -> Illegal {
        let earliest = self.next_input().earliest;
        Illegal::new(if at < earliest {
            format!("its time, {at}, is too early: the last input plays out until {earliest}")
        } else {
            format!("its time, {at}, is after {LAST_TIME}, the last that an input may have")
        })
    }

    /// The refusal of a swap after the clock has run out, or of `end` before.
    #[cold]
    pub fn refusal_of(self, action: Action) -> Illegal {
        let runs_out = self.runs_out();
        Illegal::new(match action {
            Action::Swap(_) => format!("the clock ran out at {runs_out}, so only `end` is left"),
            Action::End => format!("the clock does not run out until {runs_out}"),
        })
    }
}
