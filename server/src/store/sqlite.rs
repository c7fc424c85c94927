//! All that is particular to SQLite.

use crate::error::Result;
use sqlx::{
    AnyPool, ConnectOptions,
    any::{AnyConnectOptions, AnyPoolOptions},
};
use std::path::Path;

pub const BEGIN_READ: &str = "BEGIN";

/// Takes the one write lock at once, which locks every contest.
pub const BEGIN_WRITE: &str = "BEGIN IMMEDIATE";

/// What a `SELECT` ends in to lock its rows: nothing, after [`BEGIN_WRITE`].
pub const FOR_UPDATE: &str = "";

/// A failure undoes the whole job anyway, so the statement needs no journal of its own.
pub const INSERT_MANY: &str = "INSERT OR FAIL";

/// `FULL` syncs the log at every commit, so that an answer outlives a power cut too.
const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA cache_size = -16000;
    PRAGMA wal_autocheckpoint = 10000;";

/// Parameter number `n` of a long statement. SQLite looks up `$n` by name, in a list.
pub fn parameter(_n: usize) -> &'static str {
    "?"
}

pub async fn pool(file: &Path, connections: u32) -> Result<AnyPool> {
    sqlx::any::install_default_drivers();
    let bytes = file.as_os_str().as_encoded_bytes();
    let url =
        format!("sqlite:{}", bytes.iter().map(|byte| format!("%{byte:02x}")).collect::<String>());
    let pool = AnyPoolOptions::new().max_connections(connections).test_before_acquire(false);
    let pool = pool.after_connect(|db, _| {
        Box::pin(async { sqlx::raw_sql(SETTINGS).execute(db).await.map(drop) })
    });
    Ok(pool.connect_with(url.parse::<AnyConnectOptions>()?.disable_statement_logging()).await?)
}
