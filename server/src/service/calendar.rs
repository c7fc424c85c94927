//! What happens by itself: contests close, attempts run out of time, and series get their rounds.

use super::{Service, scrubbing::SCRUBBED_LIVE};
use crate::{
    error::Result,
    store::{self, answers, attempts, series},
    time::Time,
};
use futures_util::future::join_all;
use std::{sync::Arc, time::Duration};

/// Requests do not rely on it: one that meets an overdue contest or attempt settles that first.
const TICK: Duration = Duration::from_millis(500);

/// How long the answer to an `Idempotency-Key` is kept.
const ANSWERS_KEPT: i64 = Time::DAY;

/// Older answers are cleared away, and an unfinished scrub is tried again, once in so many ticks.
const FORGETTING: u64 = 120;

impl Service {
    /// Never returns.
    pub async fn keep_calendar(self: Arc<Self>, daily: bool) {
        for tick in 1_u64.. {
            tokio::time::sleep(TICK).await;
            // The check logs the database's going and coming back.
            if self.store.check().await.is_ok()
                && let Err(error) = self.catch_up(daily).await
            {
                tracing::error!(%error, "the calendar is behind");
            }
            if tick.is_multiple_of(FORGETTING) {
                while self.forget_answers().await.is_ok_and(|forgotten| forgotten > 0) {}
                let service = self.clone();
                tokio::spawn(async move { service.scrub(SCRUBBED_LIVE).await });
            }
        }
    }

    async fn forget_answers(&self) -> Result<u64> {
        let forgotten = self.writer.run(|db| {
            Box::pin(async {
                let now = store::now(db).await?;
                answers::forget(db, now.plus(-ANSWERS_KEPT)).await
            })
        });
        forgotten.await
    }

    /// Does all that is due. The server's own series get rounds only with `daily`.
    pub async fn catch_up(&self, daily: bool) -> Result {
        let now = self.close_all_overdue().await?;
        let due = series::due(&mut *self.store.read().await?, now, daily).await?;
        for id in due {
            if let Err(error) = self.make_round(&id).await {
                tracing::error!(series = id, %error, "a round could not be made");
            }
        }
        let due = attempts::due(&mut *self.store.read().await?, now).await?;
        let ended = join_all(due.into_iter().map(|it| self.end_if_due(it.contest, it.id))).await;
        ended.into_iter().collect()
    }
}
