//! What a pass notes for a hint: the best lines that it found.

use super::Path;
use playproof_engine::Game;

/// How far a planned line may go.
#[derive(Clone, Copy)]
pub struct Horizon {
    pub inputs: u32,
    pub draws: u32,
}

impl Horizon {
    pub const NONE: Self = Self { inputs: u32::MAX, draws: u32::MAX };

    #[inline(always)]
    pub fn stops(self, path: Path) -> bool {
        u32::from(path.inputs) >= self.inputs || u32::from(path.draws) >= self.draws.max(1)
    }
}

/// A line that goes no further.
pub struct End<G: Game> {
    /// Its inputs, of which there is at least one.
    pub codes: Vec<u16>,
    /// The position in which the last is made.
    pub before: G::State,
    pub rating: i64,
}

impl<G: Game> End<G> {
    pub fn first(&self) -> u16 {
        self.codes[0]
    }

    pub fn last(&self) -> u16 {
        self.codes[self.codes.len() - 1]
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        (self.rating, self.first(), self.last()) == (other.rating, other.first(), other.last())
            && self.before == other.before
    }
}

/// Lines kept in all, and for one first input.
const ENDS: usize = 48;
const ENDS_EACH: usize = 6;

pub struct Notes<G: Game> {
    pub horizon: Horizon,
    /// The best lines, best first.
    pub ends: Vec<End<G>>,
}

impl<G: Game> Notes<G> {
    pub fn new(horizon: Horizon) -> Self {
        Self { horizon, ends: Vec::new() }
    }

    /// Whether a line of this rating would be among the best.
    pub fn wants(&self, rating: i64) -> bool {
        self.ends.get(ENDS - 1).is_none_or(|last| rating > last.rating)
    }

    pub fn add(&mut self, end: End<G>) {
        let (place, first) =
            (self.ends.partition_point(|other| other.rating >= end.rating), end.first());
        if self.ends[..place].iter().any(|other| other.is_twin_of(&end)) {
            return;
        }
        self.ends.insert(place, end);
        let mut alike = 0;
        self.ends.retain(|other| {
            alike += usize::from(other.first() == first);
            other.first() != first || alike <= ENDS_EACH
        });
        self.ends.truncate(ENDS);
    }
}
