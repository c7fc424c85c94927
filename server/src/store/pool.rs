//! Connections that are kept for use again.
//!
//! sqlx's own pool pings each connection that comes back, with no timeout, so connections that fall
//! silent drain it for good. Here one comes back only if its last statement was answered.

use super::{Address, Db, Step, away, sql, step};
use crate::error::Result;
use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};
use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// How long a request waits for a connection.
const WAITING: Duration = Duration::from_secs(15);

/// A connection to a server that has been idle for this long is tried before it is used.
const TRUSTED: Duration = Duration::from_millis(200);

pub struct Pool {
    address: Arc<Address>,
    /// How long a connection keeps its plans, where they can go stale.
    plans_last: Duration,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<Kept>>,
}

struct Kept {
    db: Db,
    planned: Instant,
    used: Instant,
}

impl Pool {
    pub fn new(address: &Arc<Address>, size: usize, plans_last: Duration) -> Arc<Self> {
        let places = Arc::new(Semaphore::new(size));
        Arc::new(Self { address: address.clone(), plans_last, places, idle: Mutex::default() })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Kept>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn take(self: &Arc<Self>) -> Result<Lease> {
        let place = timeout(WAITING, self.places.clone().acquire_owned()).await;
        let place = place.map_err(|_| away("all connections are busy"))?.map_err(away)?;
        let mut kept = match self.revive().await {
            Some(kept) => kept,
            None => {
                let (db, now) = (self.address.connect().await?, Instant::now());
                Kept { db, planned: now, used: now }
            }
        };
        let is_stale = |_: &&str| kept.planned.elapsed() > self.plans_last;
        if let Some(replan) = kept.db.dialect.replan.filter(is_stale) {
            sql::script(&mut kept.db, replan).await?;
            kept.planned = Instant::now();
        }
        Ok(Lease(Some(Leased { kept, pool: self.clone(), _place: place })))
    }

    async fn revive(&self) -> Option<Kept> {
        let mut kept = self.idle().pop()?;
        if kept.db.dialect.one_writer || kept.used.elapsed() < TRUSTED || kept.db.answers().await {
            return Some(kept);
        }
        // The others are older still.
        self.idle().clear();
        None
    }

    pub async fn close(&self) {
        self.places.close();
        let idle = std::mem::take(&mut *self.idle());
        for kept in idle {
            kept.db.close().await;
        }
    }
}

/// A pool's connection. Dropping it undoes whatever was begun.
pub struct Lease(Option<Leased>);

struct Leased {
    kept: Kept,
    pool: Arc<Pool>,
    _place: OwnedSemaphorePermit,
}

impl Leased {
    fn give_back(self) {
        self.pool.idle().push(Kept { used: Instant::now(), ..self.kept });
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(mut leased) = self.0.take().filter(|it| !it.kept.db.watchdog.lost) else { return };
        if !leased.kept.db.in_transaction {
            leased.give_back();
        } else if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(async move {
                if step(&mut leased.kept.db, Step::Rollback).await.is_ok() {
                    leased.give_back();
                }
            });
        }
    }
}

impl Deref for Lease {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.0.as_ref().expect("it is there until it is dropped").kept.db
    }
}

impl DerefMut for Lease {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.0.as_mut().expect("it is there until it is dropped").kept.db
    }
}
