//! The threads of one search. Results come in the order of their items, however the work was shared.

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// With one thread, or where none can be started, all work is done by the caller.
pub struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self(
            (threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten(),
        )
    }

    /// Runs a whole search inside the pool, so that sharing work costs no hand-over.
    pub fn run<T: Send>(&self, search: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Some(pool) => pool.install(search),
            None => search(),
        }
    }

    /// `work` for each number below `count`, of which a thread takes at least `grain`.
    pub fn map<T: Send>(
        &self,
        count: usize,
        grain: usize,
        work: &(dyn Fn(usize) -> T + Sync),
    ) -> Vec<T> {
        match &self.0 {
            Some(pool) if count >= 2 * grain => pool.install(|| {
                (0..count)
                    .into_par_iter()
                    .with_min_len(grain)
                    .with_max_len(4 * grain)
                    .map(work)
                    .collect()
            }),
            _ => (0..count).map(work).collect(),
        }
    }

    pub fn join<T: Send>(
        &self,
        first: impl FnOnce() + Send,
        second: impl FnOnce() -> T + Send,
    ) -> T {
        if let Some(pool) = &self.0 {
            return pool.join(second, first).0;
        }
        first();
        second()
    }

    /// No two items may be equal, so that the order is the same on any number of threads.
    pub fn sort(&self, items: &mut [u128]) {
        match &self.0 {
            Some(pool) if items.len() > 4096 => {
                // Two halves for the library's own sort, which is quicker than a parallel one on few threads.
                pool.install(|| split_sort(items, pool.current_num_threads()));
            }
            _ => items.sort_unstable(),
        }
    }
}

fn split_sort(items: &mut [u128], threads: usize) {
    if threads < 2 || items.len() < 4096 {
        return items.sort_unstable();
    }
    let (low, _, high) = items.select_nth_unstable(items.len() / 2);
    rayon::join(|| split_sort(low, threads / 2), || split_sort(high, threads - threads / 2));
}
