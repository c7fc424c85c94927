//! How much a search may spend, and how it is followed.

use crate::Goal;
use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Limit {
    Time(Duration),
    Nodes(u64),
    Width(usize),
}

impl Limit {
    /// A share of this budget. A width is not shared: it holds for each of several searches.
    pub fn times(self, share: f64) -> Self {
        match self {
            Self::Time(time) => {
                Self::Time(Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time))
            }
            Self::Nodes(nodes) => Self::Nodes((nodes as f64 * share) as u64),
            Self::Width(_) => self,
        }
    }

    /// What is left after a search of so many nodes and seconds.
    pub fn less(self, nodes: u64, seconds: f64) -> Self {
        match self {
            Self::Time(time) => Self::Time(time.saturating_sub(Duration::from_secs_f64(seconds))),
            Self::Nodes(all) => Self::Nodes(all.saturating_sub(nodes)),
            Self::Width(_) => self,
        }
    }
}

/// How much a search may spend, and on what. The default leaves that to each kind of search.
///
/// Under a budget of nodes or width, the answer is the same on any machine and number of threads.
/// The default budget of a hint or a review is one of nodes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Budget {
    pub(crate) limit: Option<Limit>,
    pub(crate) memory: u64,
    pub(crate) shared: Option<u32>,
    pub(crate) goal: Option<Goal>,
    threads: Option<usize>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { limit: None, memory: Self::DEFAULT_MEMORY, shared: None, goal: None, threads: None }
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

    /// For a review: in all, only about as much as this many default hints, in place of any other limit.
    /// A game of no more moves is reviewed as by default, and the moves of a longer one share the total.
    #[must_use]
    pub fn shared(self, hints: u32) -> Self {
        Self { limit: None, shared: Some(hints), ..self }
    }

    /// For this goal. By default `solve` wants the score, and the others a win in a game that has a goal.
    #[must_use]
    pub fn goal(self, goal: impl Into<Option<Goal>>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    pub(crate) fn with_limit(&self, limit: Limit) -> Self {
        Self { limit: Some(limit), shared: None, ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

/// Ways to follow and stop [`solve_with`](crate::Solver::solve_with) and
/// [`review_with`](crate::Solver::review_with), and to stop [`hint_with`](crate::Solver::hint_with).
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

    /// Is called after each layer of the beam and each round of annealing, so it should be quick.
    #[must_use]
    pub fn progress(self, report: &'a (dyn Fn(&Progress) + Sync)) -> Self {
        Self { progress: Some(report), ..self }
    }

    /// Whether to fill in [`Solution::graph`](crate::Solution::graph).
    #[must_use]
    pub fn graph(self, graph: bool) -> Self {
        Self { graph, ..self }
    }

    /// For a search that is part of a larger work, which tells its own progress.
    pub(crate) fn only_stop(&self) -> Self {
        Self { stop: self.stop, ..Self::default() }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// Tells how far a work of many searches has come.
    pub(crate) fn report_share(&self, done: usize, all: usize) {
        if let Some(report) = self.progress {
            let spent = Some(done as f64 / all as f64);
            report(&Progress { score: None, width: 0, nodes: 0, spent });
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The best score so far.
    pub score: Option<i64>,
    /// The beam's width, or the number of chains that are being annealed.
    pub width: usize,
    /// The positions rated.
    pub nodes: u64,
    /// The share that is spent, from 0 to 1, of a budget of time or nodes.
    pub spent: Option<f64>,
}
