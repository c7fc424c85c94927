//! The queue, which is apalis's: it hands each job's id to one worker, and to another if that one
//! falls silent.
//!
//! It holds nothing that `jobs` does not, and [`Queue::offer`] puts back whatever it lacks. So a job
//! is queued in the transaction that closes its contest, and no backup or copy needs the queue.

use super::{Address, address::Engine, away, jobs::Ticket};
use crate::error::{Error, Result};
use apalis::prelude::{BackendExt, Task, TaskBuilder, WorkerBuilder, WorkerBuilderExt};
use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};
use sqlx::{
    ConnectOptions, PgPool, SqlitePool,
    postgres::PgPoolOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};
use std::{collections::HashSet, sync::Arc, time::Duration};

/// Beside an SQLite database. apalis's tables cannot share a file with ours.
pub const FILE: &str = "queue.sqlite";

const NAME: &str = "playproof";
const POLL: Duration = Duration::from_millis(200);

/// A worker that misses this many heartbeats is taken for dead.
const MISSED: usize = 10;
const HEARTBEAT: Duration = Duration::from_secs(1);

const PATIENCE: Duration = Duration::from_secs(5);

/// Does a job, given its id. Whatever comes of it, the queue is done with that id.
pub type Handler = Arc<dyn Fn(String) -> BoxFuture<'static, ()> + Send + Sync>;

#[derive(Clone)]
pub enum Queue {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Queue {
    pub async fn open(address: &Address) -> Result<Self> {
        match &address.engine {
            Engine::Sqlite(database) => {
                let options = SqliteConnectOptions::new()
                    .filename(database.with_file_name(FILE))
                    .journal_mode(SqliteJournalMode::Wal)
                    .synchronous(SqliteSynchronous::Normal)
                    .disable_statement_logging();
                let pool = SqlitePoolOptions::new().max_connections(1).connect_lazy_with(options);
                SqliteStorage::migrations().run(&pool).await.map_err(Error::failed)?;
                Ok(Self::Sqlite(pool))
            }
            Engine::Postgres(options) => {
                let pool = PgPoolOptions::new().max_connections(2).acquire_timeout(PATIENCE);
                let pool = pool.connect_lazy_with((**options).clone());
                PostgresStorage::migrations().run(&pool).await.map_err(Error::failed)?;
                Ok(Self::Postgres(pool))
            }
        }
    }

    /// Adds a job, unless it is there. Those that a player waits for go first, and then the oldest.
    pub async fn push(&self, ticket: &Ticket) -> Result {
        let task: Task<Vec<u8>> =
            TaskBuilder::new(serde_json::to_vec(&ticket.id).map_err(Error::failed)?)
                .idempotency_key(&ticket.id)
                .priority(ticket.urgent.into())
                .run_at_timestamp(ticket.queued.0 as u64 / 1000)
                .build();
        match self {
            Self::Sqlite(pool) => {
                let mut db = pool.acquire().await?;
                let pushed = apalis_sqlite::queries::push_tasks(&mut *db, NAME, &[task]).await;
                pushed.map_err(Error::failed)
            }
            Self::Postgres(pool) => {
                let mut db = pool.acquire().await?;
                match apalis_postgres::queries::push_tasks(&mut *db, NAME, vec![task]).await {
                    Err(apalis_postgres::Error::Database(sqlx::Error::Database(error)))
                        if error.is_unique_violation() =>
                    {
                        Ok(())
                    }
                    pushed => pushed.map_err(Error::failed),
                }
            }
        }
    }

    /// Clears away what workers are done with, and adds those of these jobs that are not there.
    pub async fn offer(&self, tickets: &[Ticket]) -> Result {
        macro_rules! held {
            ($pool:expr, $schema:literal, $yesterday:literal) => {{
                let clear = concat!(
                    concat!("DELETE FROM ", $schema, "jobs WHERE job_type = 'playproof'"),
                    " AND status IN ('Done', 'Failed', 'Killed');",
                    concat!("DELETE FROM ", $schema, "workers WHERE worker_type = 'playproof'"),
                    concat!(" AND last_seen < ", $yesterday, " AND NOT EXISTS "),
                    concat!("(SELECT 1 FROM ", $schema, "jobs WHERE lock_by = workers.id)"),
                );
                sqlx::raw_sql(clear).execute($pool).await?;
                let select =
                    concat!("SELECT idempotency_key FROM ", $schema, "jobs WHERE job_type = $1");
                sqlx::query_scalar(select).bind(NAME).fetch_all($pool).await?
            }};
        }
        let held: Vec<String> = match self {
            Self::Sqlite(pool) => held!(pool, "", "unixepoch() - 86400"),
            Self::Postgres(pool) => held!(pool, "apalis.", "now() - interval '1 day'"),
        };
        let held = HashSet::<_>::from_iter(held);
        for ticket in tickets.iter().filter(|ticket| !held.contains(&ticket.id)) {
            self.push(ticket).await?;
        }
        Ok(())
    }

    /// Takes jobs, `slots` at a time, until `stop` and the end of those that it has. If the database
    /// goes away, their handlers are dropped. `name` must be new: under an old one, the jobs of a
    /// lost worker would pass for alive.
    pub fn consume(
        &self,
        name: &str,
        slots: usize,
        handler: Handler,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> BoxFuture<'static, Result> {
        let handle = move |id: String| handler(id);
        let stop = async {
            stop.await;
            std::io::Result::Ok(())
        };
        macro_rules! run {
            ($storage:expr, $config:ty) => {{
                // One at a time, so that no worker sits on a job that another could do.
                let config = <$config>::default().queue(NAME).batch_size(1);
                let config = config.heartbeat_interval(HEARTBEAT).missed_heartbeats(MISSED);
                let backend = $storage.with_config(config).poll_with_interval(POLL);
                let worker = WorkerBuilder::new(name).backend(backend).concurrency(slots);
                worker.build(handle).run_until(stop).map_err(away).boxed()
            }};
        }
        match self {
            Self::Sqlite(pool) => run!(SqliteStorage::<String>::new(pool), apalis_sqlite::Config),
            Self::Postgres(pool) => {
                run!(PostgresStorage::<String>::new(pool), apalis_postgres::Config)
            }
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => drop(tokio::time::timeout(PATIENCE, pool.close()).await),
        }
    }
}
