//! How this node is doing.

use super::Service;
use crate::{
    error::{Error, ErrorKind, Result},
    store::{self, jobs},
};
use std::time::{Duration, Instant};
use tokio::{sync::Mutex, time::timeout};

/// What a trial write has found stands for this long.
const FRESH: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) type LastProbe = Mutex<Option<(Instant, Result)>>;

impl Service {
    /// Fails while this node cannot write.
    pub async fn check_writable(&self) -> Result {
        self.store.check().await?;
        let mut last = self.last_probe.lock().await;
        if let Some((at, found)) = &*last
            && at.elapsed() < FRESH
            && (found.is_err() || !self.writer.has_failed())
        {
            return found.clone();
        }
        let found = match timeout(PATIENCE, self.writer.probe()).await {
            // Its line of writes is full, which is no fault of the database's.
            Ok(Err(error)) if error.kind == ErrorKind::Busy => Ok(()),
            Ok(found) => found.map_err(|error| Error::new(ErrorKind::Unavailable, error)),
            Err(_) => Err(Error::new(ErrorKind::Unavailable, "a write gets no answer")),
        };
        match (last.as_ref().is_some_and(|(_, found)| found.is_err()), &found) {
            (false, Err(error)) => tracing::error!(%error, "the database takes no writes"),
            (true, Ok(())) => tracing::info!("the database takes writes again"),
            _ => {}
        }
        *last = Some((Instant::now(), found.clone()));
        found
    }

    /// The metrics. They are wanted most when the database is away, so they do without it.
    pub async fn figures(&self) -> Result<String> {
        let jobs = async {
            self.store.check().await?;
            let mut db = self.store.read().await?;
            Result::Ok((jobs::depth(&mut db).await?, store::now(&mut db).await?))
        };
        self.metrics.render(self.writer.waiting(), jobs.await.ok())
    }
}
