//! The tables' versions, which are the same in both databases.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::error::{Error, Result};
use sqlx::{
    SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

const MIGRATIONS: [(&str, &str); 5] = [
    ("contests", include_str!("../../migrations/0001_contests.sql")),
    ("jobs", include_str!("../../migrations/0002_jobs.sql")),
    ("safe defaults", include_str!("../../migrations/0003_safe_defaults.sql")),
    ("leagues", include_str!("../../migrations/0004_leagues.sql")),
    ("former names", include_str!("../../migrations/0005_former_names.sql")),
];

pub const LATEST: i64 = MIGRATIONS.len() as i64;

/// Brings the tables up to a version. In PostgreSQL, sqlx lets one node at a time do so.
pub async fn migrate(db: &mut Db, version: i64) -> Result {
    if !db.dialect.one_writer {
        check_encoding(db).await?;
    }
    let migrations = (1..=version).zip(MIGRATIONS).map(|(version, (name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    match migrator.run_direct(None, &mut db.connection, false).await {
        Ok(()) => Ok(()),
        Err(MigrateError::VersionMissing(found)) if found <= LATEST => {
            Err(Error::failed("it has tables already"))
        }
        Err(MigrateError::VersionMissing(found)) => Err(too_new(found)),
        Err(other) => Err(Error::failed(other)),
    }
}

/// `SQL_ASCII` is no encoding: it keeps the bytes that it is given.
async fn check_encoding(db: &mut Db) -> Result {
    let select = "SELECT current_setting('server_encoding') AS encoding";
    match &*sql::one(db, select, row![]).await?.col::<String>("encoding")? {
        "UTF8" | "SQL_ASCII" => Ok(()),
        other => Err(Error::failed(format!(
            "its encoding is {other}, which cannot hold every name; make a database with \
             `createdb --encoding UTF8 --template template0`, and move any data into it with \
             `playproof backup` and `playproof import`"
        ))),
    }
}

/// Whether a server has ever made its tables here.
pub async fn exists(db: &mut Db) -> Result<bool> {
    Ok(sql::first(db, db.dialect.find_schema, row![]).await?.is_some())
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
