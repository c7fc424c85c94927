//! The tables' versions, which are the same in both databases.

use super::{
    Db, dialect,
    sql::{self, Columns, row},
};
use crate::error::{Error, Result};
use sqlx::{
    SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

const MIGRATIONS: [(&str, &str); 2] = [
    ("contests", include_str!("../../migrations/0001_contests.sql")),
    ("jobs", include_str!("../../migrations/0002_jobs.sql")),
];

pub const LATEST: i64 = MIGRATIONS.len() as i64;

/// Brings the tables up to a version. In PostgreSQL, sqlx lets one node at a time do so.
pub async fn migrate(db: &mut Db, version: i64) -> Result {
    if dialect::of(db).one_writer {
        sql::script(db, "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL").await?;
    }
    let migrations = (1..=version).zip(MIGRATIONS).map(|(version, (name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    match Migrator::with_migrations(migrations.collect()).run_direct(None, db, false).await {
        Ok(()) => Ok(()),
        Err(MigrateError::VersionMissing(found)) if found <= LATEST => {
            Err(Error::failed("it has tables already"))
        }
        Err(MigrateError::VersionMissing(found)) => Err(too_new(found)),
        Err(other) => Err(Error::failed(other)),
    }
}

/// The database's version, unless it is a later release's.
pub async fn version(db: &mut Db) -> Result<i64> {
    let select = "SELECT version FROM _sqlx_migrations ORDER BY version DESC LIMIT 1";
    match sql::first(db, select, row![]).await?.map_or(Ok(0), |row| row.col("version"))? {
        version @ ..=LATEST => Ok(version),
        version => Err(too_new(version)),
    }
}

fn too_new(version: i64) -> Error {
    Error::failed(format!(
        "a newer release has brought the database to version {version}, and this one knows only \
         {LATEST}; upgrade playproof to use it"
    ))
}
