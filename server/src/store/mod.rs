//! Everything that is kept, in SQLite or PostgreSQL. All SQL is here, and what differs between the
//! two is in `dialect.rs`.
//!
//! Every change to a contest is made in a transaction that has first [locked](contests::lock) it
//! and taken the database's time. So on any number of nodes, closing and accepting a result come
//! one after the other, and a result that has a receipt is in the export.

mod address;
pub mod attempts;
pub mod codes;
pub mod contests;
pub mod copy;
mod dialect;
pub mod jobs;
pub mod ladder;
pub mod mends;
pub mod players;
mod pulse;
pub mod queue;
pub mod results;
pub mod reviews;
mod schema;
pub mod settings;
mod sql;
mod tree;

pub use address::Address;

use crate::{
    error::{Error, Kind, Result},
    time::Time,
};
use pulse::Pulse;
use sql::{Columns, row};
use sqlx::{
    Any, AnyConnection, AnyPool, Connection, Transaction, any::AnyPoolOptions, pool::PoolConnection,
};
use std::{fmt::Display, sync::Arc, time::Duration};

/// A connection, in a transaction or not.
pub type Db = AnyConnection;

const READERS: u32 = 8;

/// How long a reader keeps its plans, where they can go stale.
const READERS_PLANS: Duration = Duration::from_secs(60);

/// A connection to a server that has been idle for this long is tried before it is used.
const TRUSTED: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Store {
    pub address: Arc<Address>,
    readers: AnyPool,
    pulse: Arc<Pulse>,
}

impl Store {
    /// Opens a database, and brings its tables up to date.
    pub async fn open(address: Address) -> Result<Self> {
        let mut db = address.connect_plainly().await?;
        schema::migrate(&mut db, schema::LATEST).await?;
        db.close().await?;

        let dialect = address.dialect();
        let readers = AnyPoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(Duration::from_secs(15))
            .max_lifetime(dialect.replan.map(|_| READERS_PLANS))
            .test_before_acquire(false)
            .before_acquire(|db, it| {
                let doubtful = !dialect.one_writer && it.idle_for > TRUSTED;
                Box::pin(async move { Ok(!doubtful || db.ping().await.is_ok()) })
            })
            .after_connect(|db, _| {
                Box::pin(async { sqlx::raw_sql(dialect.settings).execute(db).await.map(drop) })
            })
            .connect_lazy_with(address.options.clone());
        Ok(Self { address: Arc::new(address), readers, pulse: Arc::default() })
    }

    /// Whether the database can be used.
    pub async fn check(&self) -> Result {
        self.pulse.take(&self.address).await
    }

    /// The same, but it costs nothing while the last check was passed.
    pub async fn check_if_failing(&self) -> Result {
        if self.pulse.had_stopped() { self.check().await } else { Ok(()) }
    }

    /// While the database is known to be away, a request is told so at once.
    async fn readers(&self) -> Result<&AnyPool> {
        self.check_if_failing().await.map(|()| &self.readers)
    }

    /// For reads that need not agree with each other.
    pub async fn read(&self) -> Result<PoolConnection<Any>> {
        Ok(self.readers().await?.acquire().await?)
    }

    /// For reads of one moment's state.
    pub async fn snapshot(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.readers().await?.begin_with(self.address.dialect().begin_read).await?)
    }

    pub async fn close(&self) {
        tokio::time::timeout(CLOSING, self.readers.close()).await.ok();
        self.pulse.close().await;
    }
}

const CLOSING: Duration = Duration::from_secs(5);

pub async fn disconnect(db: Option<Db>) {
    if let Some(db) = db {
        tokio::time::timeout(CLOSING, db.close()).await.ok();
    }
}

/// The steps of a transaction that writes.
#[derive(Clone, Copy)]
pub enum Step {
    /// Begins one that locks a single contest, and writes nothing but what is that contest's.
    BeginInContest,
    /// Begins one that may lock and write anything.
    BeginAnywhere,
    /// Sets a point that `Undo` goes back to, and that `Keep` forgets.
    Mark,
    Keep,
    Undo,
    /// Returns once everything is on disk.
    Commit,
}

pub async fn step(db: &mut Db, step: Step) -> Result {
    let statement = match step {
        Step::BeginInContest => dialect::of(db).begin_contest,
        Step::BeginAnywhere => dialect::of(db).begin_anywhere,
        Step::Mark => "SAVEPOINT job",
        Step::Keep => "RELEASE SAVEPOINT job",
        Step::Undo => "ROLLBACK TO SAVEPOINT job; RELEASE SAVEPOINT job",
        Step::Commit => "COMMIT",
    };
    sql::script(db, statement).await
}

/// Has a connection plan its statements again, for the tables as they are now.
pub async fn replan(db: &mut Db) -> Result {
    match dialect::of(db).replan {
        Some(statement) => sql::script(db, statement).await,
        None => Ok(()),
    }
}

/// The one clock by which contests open and close.
pub async fn now(db: &mut Db) -> Result<Time> {
    match dialect::of(db).clock {
        Some(select) => sql::one(db, select, row![]).await?.col("now"),
        None => Ok(Time::now()),
    }
}

fn away(cause: impl Display) -> Error {
    Error::new(Kind::Away, cause)
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut};
        // PostgreSQL's codes for a broken connection, a shutdown, a start, too many connections,
        // and a transaction that was left idle.
        let is_absence = |code: &str| {
            code.len() == 5 && ["08", "57P", "53300", "25P03"].iter().any(|it| code.starts_with(it))
        };
        match &error {
            Io(cause) => away(cause),
            PoolClosed | PoolTimedOut => away(error),
            Database(it) if it.code().is_some_and(|code| is_absence(&code)) => away(it.message()),
            Database(it) => Self::failed(it.message()),
            _ => Self::failed(error),
        }
    }
}
