//! Everything that is kept, in SQLite or PostgreSQL. All SQL is here, and what differs between the
//! two is in `dialect.rs`.
//!
//! Every change to a contest is made in a transaction that has first [locked](contests::lock) it
//! and taken the database's time. So on any number of nodes, closing and accepting a result come
//! one after the other, and a result that has a receipt is in the export. A round's series is
//! locked before the round.

pub mod accounts;
mod address;
pub mod amendments;
pub mod answers;
pub mod attempts;
pub mod codes;
mod connection;
pub mod contests;
pub mod copy;
mod dialect;
pub mod erasure;
mod files;
mod health;
pub mod jobs;
pub mod players;
mod pool;
pub mod queue;
pub mod rank_index;
pub mod results;
pub mod reviews;
mod schema;
pub mod series;
pub mod settings;
mod sql;
mod tree;
mod url;

pub use address::Address;
pub use connection::Db;
pub use pool::{Lease, Pool};

use crate::{
    error::{Error, ErrorKind, Result},
    time::Time,
};
use health::HealthCheck;
use sql::{Columns, row};
use std::{fmt::Display, sync::Arc, time::Duration};
use tokio::sync::Mutex;

const READERS: usize = 8;

/// How long a reader keeps its plans, where they can go stale.
const READERS_PLANS: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Store {
    pub address: Arc<Address>,
    readers: Arc<Pool>,
    health: Arc<HealthCheck>,
    /// SQLite deletes its log when its last connection closes. This one keeps it the same file.
    anchor: Arc<Mutex<Option<Db>>>,
}

impl Store {
    /// Whether a server has ever made its tables in a database. This changes nothing there.
    pub async fn exists(address: &Address) -> Result<bool> {
        let mut db = address.connect().await?;
        let exists = schema::exists(&mut db).await;
        db.close().await;
        exists
    }

    /// Opens a database, and brings its tables up to date.
    pub async fn open(address: Address) -> Result<Self> {
        let mut db = address.connect_plainly().await?;
        let is_sqlite = db.dialect.one_writer;
        if is_sqlite {
            sql::script(&mut db, "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL").await?;
        }
        schema::migrate(&mut db, schema::LATEST).await?;
        let mut anchor = Some(db);
        if let Some(db) = anchor.take_if(|_| !is_sqlite) {
            db.close().await;
        }
        let address = Arc::new(address);
        Ok(Self {
            readers: Pool::new(&address, READERS, READERS_PLANS),
            health: Arc::new(HealthCheck::new(&address)),
            anchor: Arc::new(Mutex::new(anchor)),
            address,
        })
    }

    /// Whether the database can be read.
    pub async fn check(&self) -> Result {
        self.health.take().await
    }

    /// The same, but it costs nothing while the last check was passed.
    pub async fn check_if_failing(&self) -> Result {
        if self.health.had_stopped() { self.check().await } else { Ok(()) }
    }

    /// For reads that need not agree with each other. While the database is known to be away, a
    /// request is told so at once.
    pub async fn read(&self) -> Result<Lease> {
        self.check_if_failing().await?;
        self.readers.take().await
    }

    /// For reads of one moment's state.
    pub async fn snapshot(&self) -> Result<Lease> {
        let mut db = self.read().await?;
        step(&mut db, Step::BeginRead).await.map(|()| db)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.health.close().await;
        if let Some(db) = self.anchor.lock().await.take() {
            db.close().await;
        }
    }
}

/// The steps of a transaction.
#[derive(Clone, Copy)]
pub enum Step {
    /// Begins reads of one moment's state.
    BeginRead,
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
    Rollback,
}

pub async fn step(db: &mut Db, step: Step) -> Result {
    let statement = match step {
        Step::BeginRead => db.dialect.begin_read,
        Step::BeginInContest => db.dialect.begin_contest,
        Step::BeginAnywhere => db.dialect.begin_anywhere,
        Step::Mark => "SAVEPOINT job",
        Step::Keep => "RELEASE SAVEPOINT job",
        Step::Undo => "ROLLBACK TO SAVEPOINT job; RELEASE SAVEPOINT job",
        Step::Commit => "COMMIT",
        Step::Rollback => "ROLLBACK",
    };
    db.in_transaction = true;
    sql::script(db, statement).await?;
    db.in_transaction = !matches!(step, Step::Commit | Step::Rollback);
    Ok(())
}

/// The one clock by which contests open and close.
pub async fn now(db: &mut Db) -> Result<Time> {
    match db.dialect.clock {
        Some(select) => sql::one(db, select, row![]).await?.col("now"),
        None => Ok(Time::now()),
    }
}

fn away(cause: impl Display) -> Error {
    Error::new(ErrorKind::Unavailable, cause)
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io};
        // PostgreSQL's codes for a broken connection, a shutdown, a start, too many connections,
        // a transaction that was left idle, a server that takes no writes, and a missing database.
        let is_absence = |code: &str| {
            let absences = ["08", "57P", "53300", "25P03", "25006", "3D000"];
            code.len() == 5 && absences.iter().any(|it| code.starts_with(it))
        };
        match &error {
            Io(cause) => away(cause),
            Database(it) if it.code().is_some_and(|code| is_absence(&code)) => away(it.message()),
            Database(it) => Self::failed(it.message()),
            _ => Self::failed(error),
        }
    }
}
