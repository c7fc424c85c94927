//! Where a database is, and how to connect to it.

use super::{
    Db, away,
    dialect::{Dialect, POSTGRES, SQLITE},
};
use crate::error::{Error, Result};
use sqlx::{ConnectOptions, any::AnyConnectOptions, postgres::PgConnectOptions};
use std::{
    fmt,
    path::{Path, PathBuf},
    time::Duration,
};

const CONNECTING: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Address {
    pub(super) options: AnyConnectOptions,
    pub(super) engine: Engine,
}

#[derive(Clone)]
pub(super) enum Engine {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Address {
    pub fn sqlite(file: &Path) -> Result<Self> {
        let bytes = file.as_os_str().as_encoded_bytes().iter();
        let url = format!("sqlite:{}", bytes.map(|it| format!("%{it:02x}")).collect::<String>());
        Self::new(&url, Engine::Sqlite(file.to_owned()))
    }

    pub fn postgres(url: &str) -> Result<Self> {
        let Some(("postgres" | "postgresql", rest)) = url.split_once("://") else {
            return Err(Error::failed("write its URL as postgres://USER:PASSWORD@HOST/NAME"));
        };
        // Such a password would be read as the host, the port or the name, which are logged.
        if rest.split_once(['/', '?', '#']).is_some_and(|(_, after)| after.contains('@')) {
            return Err(Error::failed(
                "in its URL, write a password's `/`, `?` and `#` as %2F, %3F and %23, \
                 and an `@` after the host as %40",
            ));
        }
        let options = url.parse::<PgConnectOptions>()?.disable_statement_logging();
        Self::new(url, Engine::Postgres(options.into()))
    }

    fn new(url: &str, engine: Engine) -> Result<Self> {
        sqlx::any::install_default_drivers();
        Ok(Self { options: url.parse::<AnyConnectOptions>()?.disable_statement_logging(), engine })
    }

    pub fn dialect(&self) -> &'static Dialect {
        match self.engine {
            Engine::Sqlite(_) => &SQLITE,
            Engine::Postgres(_) => &POSTGRES,
        }
    }

    /// A connection as the database sets one up, for migrations and copies.
    pub(super) async fn connect_plainly(&self) -> Result<Db> {
        let connected = tokio::time::timeout(CONNECTING, self.options.connect()).await;
        Ok(connected.map_err(|_| away("it does not answer"))??)
    }

    /// A connection for its caller to own. Dropping it undoes whatever was begun.
    pub async fn connect(&self) -> Result<Db> {
        let mut db = self.connect_plainly().await?;
        super::sql::script(&mut db, self.dialect().settings).await?;
        Ok(db)
    }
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
