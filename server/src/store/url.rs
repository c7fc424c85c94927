//! Reading PostgreSQL's URL, more strictly than sqlx does: it only warns of a key that it does not
//! know, and checks no certificate under `sslmode=require`, even if it is given a root.

use crate::error::{Error, Result};
use playproof_engine::text::quote;
use sqlx::{
    ConnectOptions,
    any::AnyConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
};
use std::env;

const KEYS: [&str; 13] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];

/// libpq's name for a key that sqlx also takes in another spelling.
fn usual(key: &str) -> &str {
    match key {
        "ssl-mode" => "sslmode",
        "ssl-root-cert" | "ssl-ca" => "sslrootcert",
        "ssl-cert" => "sslcert",
        "ssl-key" => "sslkey",
        key if key.starts_with("options[") && key.ends_with(']') => "options",
        key => key,
    }
}

pub fn read(url: &str) -> Result<AnyConnectOptions> {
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
    let mut options: AnyConnectOptions = url.parse()?;
    let keys: Vec<_> = options.database_url.query_pairs().map(|it| it.0.into_owned()).collect();
    if let Some(key) = keys.iter().find(|key| !KEYS.contains(&usual(key))) {
        let (key, known) = (quote(key), KEYS.join("`, `"));
        return Err(Error::failed(format!(
            "its URL has the unknown key {key}; the keys are `{known}`"
        )));
    }
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    if let Some(Err(error)) = variable("PGSSLMODE").map(|mode| mode.parse::<PgSslMode>()) {
        return Err(Error::failed(format!("PGSSLMODE: {error}")));
    }

    let names_root = keys.iter().any(|key| usual(key) == "sslrootcert");
    match PgConnectOptions::from_url(&options.database_url)?.get_ssl_mode() {
        PgSslMode::Disable if names_root => {
            return Err(Error::failed("its URL has `sslrootcert` and turns TLS off; drop one"));
        }
        PgSslMode::Disable | PgSslMode::VerifyCa | PgSslMode::VerifyFull => {}
        // sqlx trusts the system's roots as well, so only the host's name makes the check worth much.
        _ if names_root || variable("PGSSLROOTCERT").is_some() => {
            options.database_url.query_pairs_mut().append_pair("sslmode", "verify-full");
        }
        _ => {}
    }
    Ok(options)
}
