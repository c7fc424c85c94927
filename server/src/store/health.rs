//! Whether the database is there.

use super::{Address, Pool, away, connection::silent, schema, settings::Setting};
use crate::error::Result;
use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};
use tokio::{sync::Mutex, time::timeout};

/// An answer stands for this long, so that no flood of `/healthz` reaches the database.
const FRESH: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_secs(5);

pub struct HealthCheck {
    address: Arc<Address>,
    /// Its own, so that a busy node is not taken for one without a database.
    connection: Arc<Pool>,
    /// That which the database had when it was first seen with one.
    public_key: OnceLock<String>,
    stopped: AtomicBool,
    last: Mutex<Option<(Instant, Result)>>,
}

impl HealthCheck {
    pub fn new(address: &Arc<Address>) -> Self {
        Self {
            address: address.clone(),
            connection: Pool::new(address, 1, Duration::MAX),
            public_key: OnceLock::new(),
            stopped: AtomicBool::new(false),
            last: Mutex::default(),
        }
    }

    /// What was found last, without asking again.
    pub fn had_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub async fn take(&self) -> Result {
        let mut last = self.last.lock().await;
        if let Some((_, found)) = last.as_ref().filter(|(at, _)| at.elapsed() < FRESH) {
            return found.clone();
        }
        let found = timeout(PATIENCE, self.ask()).await;
        let found = found.map_or_else(|_| Err(silent()), |it| it.map_err(away));
        match (self.stopped.swap(found.is_err(), Relaxed), &found) {
            (false, Err(error)) => tracing::error!(%error, "the database cannot be used"),
            (true, Ok(())) => tracing::info!("the database is back"),
            _ => {}
        }
        *last = Some((Instant::now(), found.clone()));
        found
    }

    /// Fails too once a newer release has changed the tables, or another database has their place.
    async fn ask(&self) -> Result {
        self.address.check_in_place()?;
        let mut db = self.connection.take().await?;
        schema::version(&mut db).await?;
        let key = Setting::PublicKey.get(&mut db).await?;
        let first = key.as_ref().map(|key| self.public_key.get_or_init(|| key.clone()));
        if first.or(self.public_key.get()) != key.as_ref() {
            return Err(away("it is not the database that this process started on; restart"));
        }
        Ok(())
    }

    pub async fn close(&self) {
        self.connection.close().await;
    }
}
