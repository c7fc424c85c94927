//! How much a search may spend, and how it is followed.

use std::{sync::atomic::AtomicBool, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Time(Duration),
    Nodes(u64),
    Width(usize),
}

/// How much a search may spend. The default leaves that to each kind of search.
///
/// Under a budget of nodes or width, the answer is the same on any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(crate) limit: Option<Limit>,
    pub(crate) memory: u64,
    pub(crate) hurried: bool,
    threads: Option<usize>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { limit: None, memory: Self::DEFAULT_MEMORY, hurried: true, threads: None }
    }
}

impl Budget {
    /// The cap on a search's memory, in bytes, unless [`memory`](Self::memory) changes it: 1 GiB.
    pub const DEFAULT_MEMORY: u64 = 1 << 30;

    /// More threads than this are not started.
    const MOST_THREADS: usize = 256;

    fn of(limit: Limit) -> Self {
        Self { limit: Some(limit), ..Self::default() }
    }

    /// This much time.
    pub fn time(time: Duration) -> Self {
        Self::of(Limit::Time(time))
    }

    /// About this many positions rated.
    pub fn nodes(nodes: u64) -> Self {
        Self::of(Limit::Nodes(nodes))
    }

    /// Whatever a beam of this many positions takes.
    pub fn width(width: usize) -> Self {
        Self::of(Limit::Width(width.max(1)))
    }

    /// On this many threads, and not on all cores.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, Self::MOST_THREADS)), ..self }
    }

    /// Within this many bytes. The beam is narrowed to fit, whatever else the budget allows.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Lets a hint of the default budget rate all its positions, however slow or busy the machine.
    /// Its answer is then always the same.
    #[must_use]
    pub fn unhurried(self) -> Self {
        Self { hurried: false, ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

/// Ways to follow and stop [`solve_with`](crate::Solver::solve_with) and
/// [`review_with`](crate::Solver::review_with).
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    pub(crate) stop: Option<&'a AtomicBool>,
    pub(crate) progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
    pub(crate) graph: bool,
}

impl<'a> Watch<'a> {
    /// Once this flag is set, the search soon answers with the best game so far.
    #[must_use]
    pub fn stop(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Is called after each layer of the beam, so it should be quick.
    #[must_use]
    pub fn progress(self, report: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Whether to fill in [`Solution::graph`](crate::Solution::graph).
    #[must_use]
    pub fn graph(self, graph: bool) -> Self {
        Self { graph, ..self }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The best score so far.
    pub score: Option<i64>,
    /// The beam's width.
    pub width: usize,
    /// The positions rated.
    pub nodes: u64,
    /// The share that is spent, from 0 to 1, of a budget of time or nodes.
    pub spent: Option<f64>,
}
