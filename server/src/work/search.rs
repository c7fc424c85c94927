//! Searches on threads of their own, so that a worker's heart goes on beating.

use crate::{
    Catalogs,
    error::{Error, Result},
};
use playproof_engine::Replay;
use playproof_solver::{Budget, Progress, Review, Solution, Watch};
use playproof_verifier::Verified;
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
pub struct Gauge(Arc<Needle>);

#[derive(Default)]
struct Needle {
    permille: AtomicU32,
    stop: AtomicBool,
}

impl Gauge {
    pub fn permille(&self) -> u32 {
        self.0.permille.load(Relaxed)
    }
}

impl Drop for Gauge {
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
        gauge: &Gauge,
    ) -> Result<Answer<(Solution, Verified)>> {
        let solve = move |catalogs: &Catalogs, budget: &Budget, watch: &Watch| {
            let solution = catalogs.solver.solve_with(&start, budget, watch);
            let solution = solution.map_err(|error| error.to_string())?;
            let verified = catalogs.verifier.verify(solution.replay.clone());
            let bug = |invalid| format!("the solver's game is invalid, which is a bug: {invalid}");
            Ok((solution, verified.map_err(bug)?))
        };
        self.search(budget, gauge, solve).await
    }

    /// The budget is for one move.
    pub async fn review(
        &self,
        replay: Replay,
        budget: Budget,
        gauge: &Gauge,
    ) -> Result<Answer<Review>> {
        let review = move |catalogs: &Catalogs, budget: &Budget, watch: &Watch| {
            catalogs.solver.review_with(&replay, budget, watch).map_err(|error| error.to_string())
        };
        self.search(budget, gauge, review).await
    }

    async fn search<T: Send + 'static>(
        &self,
        budget: Budget,
        gauge: &Gauge,
        search: impl FnOnce(&Catalogs, &Budget, &Watch) -> Answer<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        let (catalogs, needle) = (self.catalogs.clone(), gauge.0.clone());
        let (budget, (reply, answer)) = (budget.threads(1).memory(self.memory), oneshot::channel());
        let work = move || {
            // 1 is for a job that is done.
            let report = |progress: &Progress| {
                needle.permille.store((progress.spent.unwrap_or(0.0) * 999.0) as u32, Relaxed);
            };
            let watch = Watch::default().stop(&needle.stop).progress(&report);
            reply.send(search(&catalogs, &budget, &watch)).ok();
        };
        let thread = thread::Builder::new().name("job".into()).stack_size(8 << 20);
        thread.spawn(work).map_err(Error::failed)?;
        Ok(answer.await.unwrap_or_else(|_| Err("the search panicked, which is a bug".into())))
    }
}
