//! The searches that are short enough for a request.

use super::{Service, practice::check_length};
use crate::{error::Result, rules::review};
use playproof_api::{HintRequest, Hints, Solved, start_of};
use playproof_solver::{Budget, Goal, Review, Watch};
use std::time::Duration;

const SOLVE_TIME: Duration = Duration::from_secs(1);
const REVIEW_SECONDS: f64 = 2.0;
const SEARCH_MEMORY: u64 = 256 << 20;

impl Service {
    /// Fair hints, unless the position is one that a running contest is being played from.
    pub async fn hints(&self, request: HintRequest) -> Result<Hints> {
        let bytes = request.start.position.as_ref().map_or(0, String::len);
        let (catalogs, goal) = (self.catalogs.clone(), request.goal);
        let (session, top) = self.verifying.run(bytes, move || request.open(&catalogs)).await??;
        self.check_hintable(session.info().game, &session.position()).await?;

        let catalogs = self.catalogs.clone();
        let search =
            move || catalogs.hints(&*session, &Budget::default().threads(1).goal(goal), top);
        Ok(self.hinting.run(bytes, search).await??)
    }

    /// The best game that a short search finds from a replay's start.
    pub async fn solve_briefly(&self, replay: Vec<u8>, goal: Option<Goal>) -> Result<Solved> {
        let (replay, catalogs) = (self.check_searchable(replay).await?, self.catalogs.clone());
        let search = move || {
            let start = catalogs.games.start(&start_of(&replay))?.replay();
            catalogs.solve(&start, &alone(Budget::time(SOLVE_TIME).goal(goal)), &Watch::default())
        };
        Ok(self.studying.run(0, search).await??)
    }

    pub async fn review_briefly(&self, replay: Vec<u8>, goal: Option<Goal>) -> Result<Review> {
        let (replay, catalogs) = (self.check_searchable(replay).await?, self.catalogs.clone());
        check_length(replay.codes().len())?;
        let budget = alone(review::budget(REVIEW_SECONDS).goal(goal));
        let search = move || catalogs.review(&replay, &budget, &Watch::default());
        Ok(self.studying.run(0, search).await??)
    }
}

fn alone(budget: Budget) -> Budget {
    budget.threads(1).memory(SEARCH_MEMORY)
}
