//! The real time of a timed game.

use playproof_engine::{AnySession, Clock, Millis};
use std::time::{Duration, Instant};

pub struct Stopwatch {
    reading: Millis,
    since: Instant,
}

impl Stopwatch {
    pub fn starting_at(reading: Millis) -> Self {
        Self { reading, since: Instant::now() }
    }

    /// Goes on from the time of a game's last input, as if the game had been paused since.
    pub fn resuming(session: &mut dyn AnySession) -> Self {
        let Some(clock) = session.clock() else { return Self::starting_at(0) };
        // A session tells an input's time as it is made, so the last one is made again.
        let last = session.cursor().checked_sub(1).and_then(|index| {
            let input = session.inputs().swap_remove(index);
            session.seek(index);
            session.apply(&input).ok()
        });
        Self::starting_at(last.map_or(clock.earliest, |played| played.time))
    }

    pub fn now(&self) -> Millis {
        let gone = self.since.elapsed().as_millis().try_into().unwrap_or(Millis::MAX);
        self.reading.saturating_add(gone)
    }

    pub fn left(&self, clock: &Clock<String>) -> Duration {
        Duration::from_millis(clock.deadline.saturating_sub(self.now()).into())
    }

    /// An input with the present time, or the earliest that the rules allow. `None` if that is too late.
    pub fn stamp(&self, input: &str, clock: &Clock<String>) -> Option<String> {
        let at = self.now().max(clock.earliest);
        (at < clock.deadline).then(|| format!("{input}@{at}"))
    }
}
