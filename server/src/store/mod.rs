//! Everything that is kept. All SQL is here, and all of it that is not portable is in `sqlite.rs`.
//!
//! Every change to a contest is made in a transaction that has first [locked](contests::lock) it
//! and taken the time. So closing and accepting a result come one after the other, and a result
//! that has a receipt is in the export.

pub mod attempts;
pub mod codes;
pub mod contests;
pub mod ladder;
pub mod mends;
pub mod players;
pub mod results;
mod sql;
mod sqlite;
mod tree;

use crate::{
    error::{Error, Result},
    time::Time,
};
use sql::{Columns, row};
use sqlx::{
    Any, AnyConnection, AnyPool, SqlSafeStr, Transaction,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
    pool::PoolConnection,
};
use std::path::Path;

/// A connection, in a transaction or not.
pub type Db = AnyConnection;

const MIGRATIONS: [(&str, &str); 1] =
    [("contests", include_str!("../../migrations/0001_contests.sql"))];

#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    writer: AnyPool,
}

impl Store {
    /// Opens a database, and brings its tables up to date.
    pub async fn open(file: &Path) -> Result<Self> {
        let store =
            Self { writer: sqlite::pool(file, 1).await?, readers: sqlite::pool(file, 8).await? };
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        match Migrator::with_migrations(migrations.collect()).run(&store.writer).await {
            Ok(()) => Ok(store),
            Err(MigrateError::VersionMissing(version)) => Err(Error::failed(format!(
                "a later release has brought it to version {version}; upgrade to use it"
            ))),
            Err(other) => Err(Error::failed(other)),
        }
    }

    /// For reads that need not agree with each other.
    pub async fn read(&self) -> Result<PoolConnection<Any>> {
        Ok(self.readers.acquire().await?)
    }

    /// For reads of one moment's state.
    pub async fn snapshot(&self) -> Result<Transaction<'static, Any>> {
        Ok(self.readers.begin_with(sqlite::BEGIN_READ).await?)
    }

    /// A connection for the writer to own. It drops it after any fault, which undoes what was begun.
    pub async fn connect_writer(&self) -> Result<Db> {
        Ok(self.writer.acquire().await?.detach())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// The steps of a transaction that writes.
#[derive(Clone, Copy)]
pub enum Step {
    Begin,
    /// Sets a point that `Undo` goes back to.
    Mark,
    Undo,
    /// Returns once everything is on disk.
    Commit,
}

pub async fn step(db: &mut Db, step: Step) -> Result {
    let statement = match step {
        Step::Begin => sqlite::BEGIN_WRITE,
        Step::Mark => "SAVEPOINT job",
        Step::Undo => "ROLLBACK TO SAVEPOINT job",
        Step::Commit => "COMMIT",
    };
    sql::run(db, statement, row![]).await.map(drop)
}

/// The one clock by which contests open and close. An embedded database's is this machine's.
pub async fn now(_db: &mut Db) -> Result<Time> {
    Ok(Time::now())
}

pub async fn setting(db: &mut Db, name: &str) -> Result<Option<String>> {
    let found = sql::first(db, "SELECT value FROM settings WHERE name = $1", row![name]).await?;
    found.map(|row| row.col("value")).transpose()
}

/// Sets what has not been set.
pub async fn set_once(db: &mut Db, name: &str, value: &str) -> Result {
    let insert = "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    sql::run(db, insert, row![name, value]).await.map(drop)
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::failed(error)
    }
}
