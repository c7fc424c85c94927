//! What `apply` reports, and who listens.

use serde::Serialize;
use std::collections::BTreeMap;

/// One thing that happened in a move. Animations, results screens and reports are folds over these.
///
/// As JSON, an event is an object whose `type` names its kind: `#[serde(tag = "type")]`.
pub trait Event: Serialize {
    /// What this adds to the score. The events of a move add up to the move's gain.
    fn points(&self) -> i64;

    /// What this adds to the figures of a results screen.
    fn tally(&self, _each: impl FnMut(&'static str, Tally)) {}
}

/// How an event changes one named figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tally {
    /// Adds to a total.
    Add(i64),
    /// Raises a record.
    Max(i64),
}

/// Takes the events of a move: `()` ignores them, `Vec` collects them, [`Tallies`] sums them up.
pub trait Sink<E> {
    /// False if events are ignored, so that the rules can skip work done only for them.
    const LISTENS: bool = true;

    /// Reports an event, which is only built if somebody listens.
    fn emit(&mut self, event: impl FnOnce() -> E);
}

impl<E> Sink<E> for () {
    const LISTENS: bool = false;

    #[inline(always)]
    fn emit(&mut self, _: impl FnOnce() -> E) {}
}

impl<E> Sink<E> for Vec<E> {
    fn emit(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}

/// The figures of a results screen, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tallies(BTreeMap<&'static str, i64>);

impl Tallies {
    /// The figure with this name, if some event has touched it.
    pub fn get(&self, name: &str) -> Option<i64> {
        self.0.get(name).copied()
    }

    /// Each figure that some event has touched, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i64)> + '_ {
        self.0.iter().map(|(&name, &figure)| (name, figure))
    }
}

impl<E: Event> Sink<E> for Tallies {
    fn emit(&mut self, event: impl FnOnce() -> E) {
        event().tally(|name, tally| match tally {
            Tally::Add(amount) => {
                let total = self.0.entry(name).or_insert(0);
                *total = total.saturating_add(amount);
            }
            Tally::Max(figure) => {
                let record = self.0.entry(name).or_insert(figure);
                *record = figure.max(*record);
            }
        });
    }
}
