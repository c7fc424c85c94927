//! Whether the database is there.

use super::{Address, Db, away, schema};
use crate::error::Result;
use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};
use tokio::{sync::Mutex, time::timeout};

/// An answer stands for this long, so that no flood of `/healthz` reaches the database.
const FRESH: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Pulse {
    stopped: AtomicBool,
    probe: Mutex<Probe>,
}

/// It has its own connection, so that a busy node is not taken for one without a database.
#[derive(Default)]
struct Probe {
    db: Option<Db>,
    last: Option<(Instant, Result)>,
}

impl Pulse {
    /// What was found last, without asking again.
    pub fn had_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// Fails too once a newer release has changed the tables.
    pub async fn take(&self, address: &Address) -> Result {
        let mut probe = self.probe.lock().await;
        if let Some((_, found)) = probe.last.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return found.clone();
        }
        let found = timeout(PATIENCE, ask(&mut probe.db, address)).await;
        let found = found.map_or_else(|_| Err(away("it does not answer")), |it| it.map_err(away));
        match (self.stopped.swap(found.is_err(), Relaxed), &found) {
            (false, Err(error)) => tracing::error!(%error, "the database cannot be used"),
            (true, Ok(())) => tracing::info!("the database is back"),
            _ => {}
        }
        probe.last = Some((Instant::now(), found.clone()));
        found
    }

    pub async fn close(&self) {
        super::disconnect(self.probe.lock().await.db.take()).await;
    }
}

/// A connection is kept only once it has answered. One from before a restart gets a second chance.
async fn ask(kept: &mut Option<Db>, address: &Address) -> Result {
    if let Some(mut db) = kept.take()
        && schema::version(&mut db).await.is_ok()
    {
        *kept = Some(db);
        return Ok(());
    }
    let mut db = address.connect().await?;
    schema::version(&mut db).await?;
    *kept = Some(db);
    Ok(())
}
