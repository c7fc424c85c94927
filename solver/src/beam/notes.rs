//! What a pass notes for a hint: the lines that it found, and how each first input fared.

use super::Path;
use playproof_engine::{Game, Input, Millis};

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

/// The last input of a line, and the position in which it is made.
pub struct End<G: Game> {
    /// The code of the line's first input.
    pub first: u16,
    pub before: G::State,
    pub input: G::Input,
    pub at: Millis,
    pub rating: i64,
}

/// Lines kept in all, and for one first input.
const ENDS: usize = 48;
const ENDS_EACH: usize = 6;

pub struct Notes<G: Game> {
    pub horizon: Horizon,
    /// The best lines, best first.
    pub ends: Vec<End<G>>,
    /// By code: the last layer in which a first input had a position, and its best rating there.
    last_seen: Vec<Option<(u32, i64)>>,
    /// The best rating of each layer.
    tops: Vec<(u32, i64)>,
}

impl<G: Game> Notes<G> {
    pub fn new(horizon: Horizon) -> Self {
        Self {
            horizon,
            ends: Vec::new(),
            last_seen: vec![None; 1 << G::Input::BITS],
            tops: Vec::new(),
        }
    }

    pub fn end(&mut self, end: End<G>) {
        let place = self.ends.partition_point(|other| other.rating >= end.rating);
        let first = end.first;
        let twin = |other: &End<G>| {
            other.rating == end.rating && other.input == end.input && other.before == end.before
        };
        if place >= ENDS || self.ends[..place].iter().any(twin) {
            return;
        }
        self.ends.insert(place, end);
        let mut alike = 0;
        self.ends.retain(|other| {
            alike += usize::from(other.first == first);
            other.first != first || alike <= ENDS_EACH
        });
        self.ends.truncate(ENDS);
    }

    /// Notes the first input and the rating of some positions of a layer.
    pub fn see(&mut self, layer: u32, positions: &[(u16, i64)]) {
        for &(first, rating) in positions {
            let seen = &mut self.last_seen[usize::from(first)];
            *seen = (*seen).max(Some((layer, rating)));
        }
        self.tops.extend(positions.iter().map(|&(_, rating)| (layer, rating)).max());
    }

    pub fn forget_lags(&mut self) {
        self.last_seen.fill(None);
        self.tops.clear();
    }

    /// How far behind the best a first input was when the beam last held it.
    pub fn lag(&self, first: u16) -> Option<i64> {
        let (layer, rating) = self.last_seen[usize::from(first)]?;
        let top = self.tops.iter().filter(|top| top.0 == layer).map(|top| top.1).max()?;
        Some(top.saturating_sub(rating))
    }
}
