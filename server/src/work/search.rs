//! Searches on threads of their own, so that a worker's heart goes on beating.

use crate::{
    Catalogs,
    error::{Error, Result},
};
use playproof_api::Solved;
use playproof_engine::Replay;
use playproof_solver::{Budget, Progress, Review, Watch};
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread,
};
use tokio::sync::oneshot;

/// A search's answer, or a sentence on why there is none.
pub type Answer<T> = std::result::Result<T, String>;

/// How far a job has come. Dropping it stops the job's search.
#[derive(Default)]
pub struct JobProgress(Arc<SharedProgress>);

#[derive(Default)]
struct SharedProgress {
    permille: AtomicU32,
    stop: AtomicBool,
}

impl JobProgress {
    pub fn permille(&self) -> u32 {
        self.0.permille.load(Relaxed)
    }
}

impl Drop for JobProgress {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

pub struct Searcher {
    pub catalogs: Arc<Catalogs>,
    /// The most bytes for one search.
    pub memory: u64,
}

impl Searcher {
    /// The best game from a start, verified as anyone else's would be.
    pub async fn solve(
        &self,
        start: Replay,
        budget: Budget,
        progress: &JobProgress,
    ) -> Result<Answer<Solved>> {
        let solve = move |catalogs: &Catalogs, budget: &Budget, watch: &Watch| {
            catalogs.solve(&start, budget, watch)
        };
        self.search(budget, progress, solve).await
    }

    pub async fn review(
        &self,
        replay: Replay,
        budget: Budget,
        progress: &JobProgress,
    ) -> Result<Answer<Review>> {
        let review = move |catalogs: &Catalogs, budget: &Budget, watch: &Watch| {
            catalogs.review(&replay, budget, watch)
        };
        self.search(budget, progress, review).await
    }

    async fn search<T: Send + 'static>(
        &self,
        budget: Budget,
        progress: &JobProgress,
        search: impl FnOnce(&Catalogs, &Budget, &Watch) -> playproof_api::Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        let (catalogs, shared) = (self.catalogs.clone(), progress.0.clone());
        let (budget, (reply, answer)) = (budget.threads(1).memory(self.memory), oneshot::channel());
        let work = move || {
            // 1 is for a job that is done.
            let report = |progress: &Progress| {
                shared.permille.store((progress.spent.unwrap_or(0.0) * 999.0) as u32, Relaxed);
            };
            let watch = Watch::default().stop(&shared.stop).progress(&report);
            reply.send(search(&catalogs, &budget, &watch).map_err(|error| error.to_string())).ok();
        };
        let thread = thread::Builder::new().name("job".into()).stack_size(8 << 20);
        thread.spawn(work).map_err(Error::failed)?;
        Ok(answer.await.unwrap_or_else(|_| Err("the search panicked, which is a bug".into())))
    }
}
