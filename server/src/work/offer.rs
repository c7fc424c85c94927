//! Putting jobs in the queue. A job's row is the truth: it is offered after its commit, and again if
//! it stays unclaimed.

use super::Crew;
use crate::{
    error::{ErrorKind, Result},
    rules::job,
    store::{self, jobs},
};
use std::time::{Duration, Instant};
use tokio::time::timeout;

/// How soon the jobs of a closed contest, or of a node that died, are offered.
const LOOKING: Duration = Duration::from_secs(1);

const CLEARING: Duration = Duration::from_secs(3600);

impl Crew {
    /// Never returns.
    pub(super) async fn offer_jobs(&self) {
        let mut cleared = None::<Instant>;
        loop {
            let round = async {
                self.store.check().await?;
                if cleared.is_none_or(|at| at.elapsed() > CLEARING) {
                    // The database may be a copy, or have a new queue.
                    if cleared.is_none() {
                        self.writer.run(|db| Box::pin(jobs::offer_again(db))).await?;
                    }
                    cleared = Some(Instant::now());
                    self.clear().await?;
                }
                self.offer().await
            };
            if let Err(error) = round.await
                && error.kind != ErrorKind::Unavailable
            {
                tracing::error!(%error, "the queue is behind");
                self.mend_queue().await;
            }
            timeout(LOOKING, self.queue.news.notified()).await.ok();
        }
    }

    async fn offer(&self) -> Result {
        let mut db = self.store.read().await?;
        let now = store::now(&mut db).await?;
        let tickets = jobs::to_offer(&mut db, now).await?;
        drop(db);
        if tickets.is_empty() {
            return Ok(());
        }
        self.queue.push(&tickets).await?;
        let noted = self.writer.run(move |db| {
            Box::pin(async move {
                for ticket in tickets {
                    jobs::set_offered(db, &ticket.id, now).await?;
                }
                Ok(())
            })
        });
        noted.await
    }

    async fn clear(&self) -> Result {
        let forgotten = self.writer.run(|db| {
            Box::pin(async {
                let now = store::now(db).await?;
                jobs::forget(db, now.plus(-job::KEPT)).await
            })
        });
        forgotten.await?;
        self.queue.vacuum().await
    }

    /// If the queue is damaged, makes it again and has it filled.
    pub(super) async fn mend_queue(&self) {
        let mended = match self.queue.mend().await {
            Ok(true) => self.writer.run(|db| Box::pin(jobs::offer_again(db))).await,
            other => other.map(drop),
        };
        if let Err(error) = mended {
            tracing::error!(%error, "the queue cannot be made again");
        }
    }
}
