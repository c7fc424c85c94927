//! Where a database is, and how to connect to it.

use super::{
    Db,
    connection::{Watchdog, silent},
    dialect::{Dialect, POSTGRES, SQLITE},
    url,
};
use crate::error::Result;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{ConnectOptions, any::AnyConnectOptions, postgres::PgConnectOptions};
use std::{
    fmt,
    path::{Path, PathBuf},
    sync::OnceLock,
    time::Duration,
};

const CONNECTING: Duration = Duration::from_secs(10);

/// For a statement of a copy, which may work on a whole table.
const BULK_PATIENCE: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Address {
    options: AnyConnectOptions,
    pub(super) engine: Engine,
    /// The files that SQLite has open, once a process stands on them.
    pub(super) pinned: OnceLock<Vec<super::files::Pinned>>,
}

#[derive(Clone)]
pub(super) enum Engine {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Address {
    pub fn sqlite(file: &Path) -> Result<Self> {
        Self::sqlite_with(file, "")
    }

    /// A file that nobody can change, beside which SQLite can make none of its own.
    pub fn read_only_sqlite(file: &Path) -> Result<Self> {
        // An immutable database's log is not read, so one that has a log is opened as usual.
        let has_log = super::files::log_of(file).metadata().is_ok_and(|log| log.len() > 0);
        Self::sqlite_with(file, if has_log { "?mode=ro" } else { "?mode=ro&immutable=1" })
    }

    fn sqlite_with(file: &Path, query: &str) -> Result<Self> {
        let url = format!("sqlite:{}{query}", escape(file));
        Ok(Self::new(url.parse()?, Engine::Sqlite(file.to_owned())))
    }

    pub fn postgres(url: &str) -> Result<Self> {
        let options = url::read(url)?;
        let native = PgConnectOptions::from_url(&options.database_url)?.disable_statement_logging();
        Ok(Self::new(options, Engine::Postgres(native.into())))
    }

    fn new(options: AnyConnectOptions, engine: Engine) -> Self {
        sqlx::any::install_default_drivers();
        Self { options: options.disable_statement_logging(), engine, pinned: OnceLock::new() }
    }

    /// What SQLite's `ATTACH` knows it by.
    pub(super) fn sqlite_uri(&self) -> Option<String> {
        let Engine::Sqlite(file) = &self.engine else { return None };
        let query = self.options.database_url.query().unwrap_or("mode=rw");
        Some(format!("file:{}?{query}", escape(file)))
    }

    pub fn dialect(&self) -> &'static Dialect {
        match self.engine {
            Engine::Sqlite(_) => &SQLITE,
            Engine::Postgres(_) => &POSTGRES,
        }
    }

    /// A connection as the database sets one up, for migrations and copies.
    pub(super) async fn connect_plainly(&self) -> Result<Db> {
        self.check_in_place()?;
        let connected = tokio::time::timeout(CONNECTING, self.options.connect()).await;
        let (connection, dialect) = (connected.map_err(|_| silent())??, self.dialect());
        let watchdog =
            Watchdog { patience: dialect.patience.and(Some(BULK_PATIENCE)), lost: false };
        Ok(Db { connection, dialect, watchdog, in_transaction: false })
    }

    /// A connection that serves requests, for its caller to own.
    pub async fn connect(&self) -> Result<Db> {
        let mut db = self.connect_plainly().await?;
        db.watchdog.patience = self.dialect().patience;
        super::sql::script(&mut db, self.dialect().settings).await?;
        Ok(db)
    }
}

fn escape(file: &Path) -> impl fmt::Display {
    percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)
}

/// Never with the password.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.engine {
            Engine::Sqlite(file) => file.display().fmt(f),
            Engine::Postgres(it) => {
                let name = it.get_database().unwrap_or(it.get_username());
                write!(f, "postgres://{}:{}/{name}", it.get_host(), it.get_port())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_password_is_shown() {
        let address = |password| Address::postgres(&format!("postgres://ada:{password}@db:1/cup"));
        for password in ["sesame", "se@same", "%2Fsesame"] {
            assert_eq!(address(password).unwrap().to_string(), "postgres://db:1/cup");
        }
        for password in ["/sesame", "12/sesame", "a@sesame/b", "a@sesame?b", "a@sesame#b"] {
            let refusal = address(password).map(|it| it.to_string()).unwrap_err().detail;
            assert!(refusal.contains("%2F") && !refusal.contains("sesame"), "{refusal}");
        }
    }
}
