//! Ridding SQLite's files of what has been erased.

use super::Service;
use crate::{
    error::Result,
    store::{Db, erasure::Scrubbed, settings::Setting},
};
use tokio::time::{Instant, sleep_until};

/// The largest file that is written anew while the server answers. It takes a few seconds.
pub(super) const SCRUBBED_LIVE: u64 = 256 << 20;

/// Anyone can ask for an erasure, so each scrub is followed by a pause of so many times its length.
const PAUSE: u32 = 4;

/// What a node knows of its last scrub.
#[derive(Default)]
pub(super) struct LastScrub {
    pause_ends: Option<Instant>,
    /// The erasure for which all is done that can be done while the server answers.
    put_off: Option<String>,
}

impl Service {
    /// What cannot be done now is tried again later, or at the next start.
    pub(super) async fn scrub(&self, most_bytes: u64) {
        if self.store.address.dialect().one_writer
            && let Err(error) = self.try_scrub(most_bytes).await
        {
            tracing::error!(%error, "the database's files may still hold what was erased");
        }
    }

    async fn try_scrub(&self, most_bytes: u64) -> Result {
        let mut last = self.last_scrub.lock().await;
        let due = Setting::Unscrubbed.get(&mut *self.store.read().await?).await?;
        if due.is_none() || due == last.put_off {
            return Ok(());
        }
        sleep_until(last.pause_ends.unwrap_or_else(Instant::now)).await;
        // The erasures that came during the pause share this scrub.
        let due = Setting::Unscrubbed.get(&mut *self.store.read().await?).await?;
        tracing::info!("ridding the database's files of what was erased");
        let (began, scrubbed) = (Instant::now(), self.store.scrub(most_bytes).await?);
        last.pause_ends = Some(Instant::now() + began.elapsed() * PAUSE);
        match scrubbed {
            Scrubbed::Wholly => self.writer.run(|db| Box::pin(settle(db, due))).await?,
            Scrubbed::LogOnly => {
                last.put_off = due;
                tracing::warn!(
                    "the database is too large to be written anew while it serves: \
                     restart the server to rid its file of any stray copy of what was erased"
                );
            }
            Scrubbed::NotYet => {}
        }
        Ok(())
    }
}

/// Clears the mark, unless another erasure has come meanwhile.
async fn settle(db: &mut Db, scrubbed: Option<String>) -> Result {
    if Setting::Unscrubbed.get(db).await? == scrubbed {
        Setting::Unscrubbed.clear(db).await?;
    }
    Ok(())
}
