//! The threads of one search. Results come in the order of their items, however the work was shared.
//!
//! rayon is reached through `dyn` alone, or it would be compiled again for every game and every use.

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use std::sync::{Mutex, OnceLock, PoisonError};

/// Fewer items than this are sorted by one thread.
const SHARED_SORT: usize = 2048;

/// WebAssembly has no threads. Knowing that when compiling keeps rayon out of its modules.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// With one thread, or where none can be started, all work is done by the caller.
pub struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self(
            (HAS_THREADS && threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten(),
        )
    }

    #[inline(always)]
    fn pool(&self) -> Option<&ThreadPool> {
        if HAS_THREADS { self.0.as_ref() } else { None }
    }

    /// Runs a whole search inside the pool, so that sharing work costs no hand-over.
    pub fn run(&self, search: &mut (dyn FnMut() + Send)) {
        match self.pool() {
            Some(pool) => pool.install(search),
            None => search(),
        }
    }

    /// `work` for each number below `count`, which the threads take `grain` at a time.
    pub fn map<T: Send + Sync>(
        &self,
        count: usize,
        grain: usize,
        work: &(dyn Fn(usize) -> T + Sync),
    ) -> impl Iterator<Item = T> + use<T> {
        let grain = if self.pool().is_some() && count >= 2 * grain { grain } else { count.max(1) };
        let parts: Vec<OnceLock<Vec<T>>> =
            (0..count.div_ceil(grain)).map(|_| OnceLock::new()).collect();
        self.each(parts.len(), &|part| {
            _ = parts[part].set((part * grain..count).take(grain).map(work).collect())
        });
        parts.into_iter().flat_map(|part| part.into_inner().unwrap_or_default())
    }

    /// How many threads can share so many tasks.
    #[inline(always)]
    pub fn threads_for(&self, tasks: usize) -> usize {
        self.pool().map_or(1, |pool| tasks.clamp(1, pool.current_num_threads()))
    }

    /// `work` on each of about `count` items, which the threads take one at a time.
    pub fn share<T>(
        &self,
        count: usize,
        items: impl Iterator<Item = T> + Send,
        work: &(dyn Fn(T) + Sync),
    ) {
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.each(self.threads_for(count), &|_| std::iter::from_fn(next).for_each(work));
    }

    fn each(&self, tasks: usize, work: &(dyn Fn(usize) + Sync)) {
        match self.pool() {
            Some(pool) if tasks > 1 => {
                pool.install(|| (0..tasks).into_par_iter().with_max_len(1).for_each(work))
            }
            _ => (0..tasks).for_each(work),
        }
    }

    pub fn join(&self, first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
        match self.pool() {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        };
    }

    pub fn sort(&self, items: &mut [u128]) {
        match self.pool() {
            Some(pool) if items.len() >= SHARED_SORT && !items.is_sorted() => {
                pool.install(|| split_sort(items, pool.current_num_threads()))
            }
            _ => items.sort_unstable(),
        }
    }
}

/// A part for each thread, sorted by the standard library, which on few threads beats a parallel sort.
fn split_sort(items: &mut [u128], threads: usize) {
    if threads < 2 || items.len() < SHARED_SORT {
        return items.sort_unstable();
    }
    let (low, _, high) = items.select_nth_unstable(items.len() / 2);
    rayon::join(|| split_sort(low, threads / 2), || split_sort(high, threads - threads / 2));
}
