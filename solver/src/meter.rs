//! What a search has spent of its budget.

use crate::budget::{Limit, Progress, Watch};
use std::time::Duration;
use web_time::Instant;

/// Counts nodes and time. A cost is in the budget's own unit: seconds under a budget of time, and
/// else nodes, so that nothing then depends on the clock.
pub struct Meter<'a> {
    pub limit: Limit,
    pub nodes: u64,
    pub best: Option<i64>,
    watch: Watch<'a>,
    /// The standard library's, but in WebAssembly, where that has no clock.
    started: Instant,
}

impl<'a> Meter<'a> {
    pub fn start(limit: Limit, watch: Watch<'a>) -> Self {
        Self { limit, nodes: 0, best: None, watch, started: Instant::now() }
    }

    /// Begins again, with a new limit.
    pub fn restart(&mut self, limit: Limit) {
        *self = Self::start(limit, self.watch);
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn spent(&self) -> f64 {
        match self.limit {
            Limit::Time(_) => self.elapsed().as_secs_f64(),
            Limit::Nodes(_) | Limit::Width(_) => self.nodes as f64,
        }
    }

    pub fn total(&self) -> f64 {
        match self.limit {
            Limit::Time(time) => time.as_secs_f64(),
            Limit::Nodes(nodes) => nodes as f64,
            Limit::Width(_) => f64::INFINITY,
        }
    }

    /// Whether `until` is spent, or the search was told to stop.
    pub fn is_past(&self, until: f64) -> bool {
        self.spent() >= until || self.watch.is_stopped()
    }

    /// When the first of so many searches should end, if they share alike what is left before `until`.
    pub fn share(&self, until: f64, searches: usize) -> f64 {
        self.spent() + (until - self.spent()) / searches as f64
    }

    pub fn report(&self, width: usize) {
        if let Some(report) = self.watch.progress {
            let spent = self.total().is_finite().then(|| (self.spent() / self.total()).min(1.0));
            report(&Progress { score: self.best, width, nodes: self.nodes, spent });
        }
    }
}
