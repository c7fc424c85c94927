//! The queue, which is apalis's: it hands each job's id to one worker, in the order of their
//! priority, and again if that worker fails or falls silent.
//!
//! It holds nothing that `jobs` does not, so no backup or copy needs it, and it can be made again.
//! No connection to it outlives its use, since apalis would wait for ever on one that fell silent.

use super::{Address, address::Engine, away, connection::silent, jobs::Ticket};
use crate::{
    data::Folder,
    error::{Error, Result},
    time::Time,
};
use apalis::prelude::{BackendExt, Task, TaskBuilder, WorkerBuilder, WorkerBuilderExt};
use apalis_core::backend::Vacuum;
use apalis_postgres::PostgresStorage;
use apalis_sqlite::SqliteStorage;
use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};
use sqlx::{
    ConnectOptions, Connection, Database, PgPool, SqlitePool,
    pool::PoolOptions,
    postgres::PgConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};
use std::{fs, path::Path, sync::Arc, time::Duration};
use tokio::{sync::Notify, time::timeout};

/// Beside an SQLite database. apalis's tables cannot share a file with ours.
const FILE: &str = "queue.sqlite";

const NAME: &str = "playproof-jobs";
const POLL: Duration = Duration::from_millis(200);

/// A worker that misses this many heartbeats is taken for dead.
const MISSED: usize = 10;
const HEARTBEAT: Duration = Duration::from_secs(1);

const PATIENCE: Duration = Duration::from_secs(10);

/// Does a job, given its id. After an error, the queue hands that id out again.
pub type Handler = Arc<dyn Fn(String) -> BoxFuture<'static, Result> + Send + Sync>;

#[derive(Clone)]
pub struct Queue {
    place: Place,
    /// Told when this process has stored a job, so that it is offered at once.
    pub news: Arc<Notify>,
}

#[derive(Clone)]
enum Place {
    Sqlite(Box<SqliteConnectOptions>),
    Postgres(Box<PgConnectOptions>),
}

impl Queue {
    pub async fn open(address: &Address) -> Result<Self> {
        let place = match &address.engine {
            Engine::Sqlite(database) => {
                let options = SqliteConnectOptions::new()
                    .filename(database.with_file_name(FILE))
                    .journal_mode(SqliteJournalMode::Wal)
                    .synchronous(SqliteSynchronous::Normal);
                Place::Sqlite(options.disable_statement_logging().into())
            }
            Engine::Postgres(options) => {
                let pool: PgPool = one_connection().connect_with((**options).clone()).await?;
                PostgresStorage::migrations().run(&pool).await.map_err(Error::failed)?;
                pool.close().await;
                Place::Postgres(options.clone())
            }
        };
        let queue = Self { place, news: Arc::default() };
        queue.mend().await.map(|_| queue)
    }

    /// Makes SQLite's queue anew if it is missing or damaged, and gives whether it did.
    pub async fn mend(&self) -> Result<bool> {
        let Place::Sqlite(options) = &self.place else { return Ok(false) };
        let file = options.get_filename();
        let Err(error) = prepare(options).await else { return Ok(false) };
        if file.exists() {
            tracing::warn!(file = %file.display(), %error, "the queue is damaged, and is made again");
        }
        let blame = |cause: String| Error::failed(format!("{}: {cause}", file.display()));
        replace(file).map_err(|cause| blame(cause.to_string()))?;
        prepare(options).await.map(|()| true).map_err(|cause| blame(cause.detail))
    }

    /// Adds those of these jobs that are not there.
    pub async fn push(&self, tickets: &[Ticket]) -> Result {
        let tasks = tickets.iter().map(task).collect::<Result<Vec<_>>>()?;
        patiently(async {
            match &self.place {
                Place::Sqlite(options) => {
                    let mut db = options.connect().await?;
                    let pushed = apalis_sqlite::queries::push_tasks(&mut db, NAME, &tasks).await;
                    db.close().await?;
                    pushed.map_err(Error::failed)
                }
                Place::Postgres(options) => {
                    let mut db = options.connect().await?;
                    for task in tasks {
                        match apalis_postgres::queries::push_tasks(&mut db, NAME, vec![task]).await
                        {
                            Err(apalis_postgres::Error::Database(sqlx::Error::Database(error)))
                                if error.is_unique_violation() => {}
                            pushed => pushed.map_err(Error::failed)?,
                        }
                    }
                    Ok(db.close().await?)
                }
            }
        })
        .await
    }

    /// Clears away the tasks that are done.
    pub async fn vacuum(&self) -> Result {
        patiently(async {
            match &self.place {
                Place::Sqlite(options) => {
                    let pool = one_connection().connect_with((**options).clone()).await?;
                    let cleared = SqliteStorage::<String>::new(&pool).vacuum().await;
                    pool.close().await;
                    cleared.map(drop).map_err(Error::failed)
                }
                // apalis has no call for it on PostgreSQL.
                Place::Postgres(options) => {
                    let mut db = options.connect().await?;
                    let delete = "DELETE FROM apalis.jobs WHERE job_type = $1 AND status = 'Done'";
                    sqlx::query(delete).bind(NAME).execute(&mut db).await?;
                    Ok(db.close().await?)
                }
            }
        })
        .await
    }

    /// Takes jobs, `slots` at a time, until `stop` and the end of those that it has. If the queue
    /// goes away, their handlers are dropped. `name` must be new: under an old one, the jobs of a
    /// lost worker would pass for alive.
    pub async fn consume(
        &self,
        name: &str,
        slots: usize,
        handler: Handler,
        stop: impl Future<Output = ()> + Send + 'static,
    ) -> Result {
        let handle = move |id: String| handler(id);
        let stop = stop.map(std::io::Result::Ok);
        let pulse = Arc::new(Notify::new());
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
        let work = match &self.place {
            Place::Sqlite(options) => {
                // So it comes upon a file that another process has made anew.
                let pool = watched(&pulse).max_lifetime(PATIENCE);
                let pool = pool.connect_lazy_with((**options).clone());
                run!(SqliteStorage::<String>::new(&pool), apalis_sqlite::Config)
            }
            Place::Postgres(options) => {
                let pool = watched::<sqlx::Postgres>(&pulse).after_connect(|db, _| {
                    let set = "SET idle_in_transaction_session_timeout = '10s'";
                    Box::pin(async move { sqlx::raw_sql(set).execute(db).await.map(drop) })
                });
                let pool = pool.connect_lazy_with((**options).clone());
                run!(PostgresStorage::<String>::new(&pool), apalis_postgres::Config)
            }
        };
        let fell_silent = async { while timeout(PATIENCE, pulse.notified()).await.is_ok() {} };
        tokio::select! {
            ended = work => ended,
            () = fell_silent => Err(silent()),
        }
    }
}

fn one_connection<D: Database>() -> PoolOptions<D> {
    PoolOptions::new().max_connections(1).acquire_timeout(PATIENCE)
}

/// A pool that tells `pulse` whenever its one connection comes back, as it does at each heartbeat.
fn watched<D: Database>(pulse: &Arc<Notify>) -> PoolOptions<D> {
    let pulse = pulse.clone();
    one_connection().after_release(move |_, _| {
        pulse.notify_one();
        Box::pin(async { Ok(true) })
    })
}

async fn patiently(work: impl Future<Output = Result>) -> Result {
    timeout(PATIENCE, work).await.map_err(|_| silent())?
}

/// Checks SQLite's queue, and brings its tables up to date.
async fn prepare(options: &SqliteConnectOptions) -> Result {
    let pool: SqlitePool = one_connection().connect_with(options.clone()).await?;
    let prepared = async {
        let found: String = sqlx::query_scalar("PRAGMA integrity_check").fetch_one(&pool).await?;
        if found != "ok" {
            return Err(Error::failed(found));
        }
        SqliteStorage::migrations().run(&pool).await.map_err(Error::failed)
    };
    let prepared = prepared.await;
    pool.close().await;
    prepared
}

fn replace(file: &Path) -> std::io::Result<()> {
    let folder =
        Folder::open(file.parent().filter(|it| it.exists()).ok_or(std::io::ErrorKind::NotFound)?)?;
    for suffix in ["", "-wal", "-shm"] {
        fs::remove_file(folder.path(&format!("{FILE}{suffix}"))).ok();
    }
    folder.create(FILE, "").map(drop)
}

/// Players' jobs go by their turns, and before those of contests, which have the priority 0.
fn task(ticket: &Ticket) -> Result<Task<Vec<u8>>> {
    // A priority is an `i32`, which holds the seconds from a turn to the year 2090.
    let priority = |turn: Time| (3_786_912_000 - turn.0 / 1000).clamp(1, i32::MAX.into()) as usize;
    Ok(TaskBuilder::new(serde_json::to_vec(&ticket.id).map_err(Error::failed)?)
        .idempotency_key(&ticket.id)
        .priority(ticket.turn.map_or(0, priority))
        // The job's own row counts its starts.
        .max_attempts(i32::MAX as usize)
        .run_at_timestamp(ticket.queued.0 as u64 / 1000)
        .build())
}
