//! What a search has spent of its budget.

use crate::budget::{Limit, Progress, Watch};
use std::{sync::atomic::Ordering, time::Duration};

/// Counts nodes and time. A cost is in the budget's own unit: seconds under a budget of time, and
/// else nodes, so that nothing then depends on the clock.
pub struct Meter<'a> {
    pub limit: Limit,
    pub nodes: u64,
    pub best: Option<i64>,
    /// A time at which to stop, whatever the limit.
    cutoff: Option<Duration>,
    watch: Watch<'a>,
    /// wasm32 has no clock.
    started: Option<std::time::Instant>,
}

/// Where there is no clock, a second of budget stands for this many nodes.
const NODES_A_SECOND: f64 = 1e6;

impl<'a> Meter<'a> {
    pub fn start(limit: Limit, cutoff: Option<Duration>, watch: Watch<'a>) -> Self {
        let started = (!cfg!(target_family = "wasm")).then(std::time::Instant::now);
        let limit = match limit {
            Limit::Time(time) if started.is_none() => {
                Limit::Nodes((time.as_secs_f64() * NODES_A_SECOND) as u64)
            }
            limit => limit,
        };
        Self { limit, nodes: 0, best: None, cutoff, watch, started }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.map_or(Duration::ZERO, |started| started.elapsed())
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
        self.spent() >= until
            || self.watch.stop.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.cutoff.is_some_and(|cutoff| self.elapsed() >= cutoff)
    }

    pub fn report(&self, width: usize) {
        if let Some(report) = self.watch.progress {
            let spent = self.total().is_finite().then(|| (self.spent() / self.total()).min(1.0));
            report(&Progress { score: self.best, width, nodes: self.nodes, spent });
        }
    }
}
