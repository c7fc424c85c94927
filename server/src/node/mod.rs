//! The processes that stand on one database: servers, workers, and copies of it.

mod copy;
mod open;
mod process;
mod server;
mod worker;

pub use copy::{backup, import};
pub use server::Server;
pub use worker::Worker;

use crate::{Issuer, data};
use ipnet::IpNet;
use playproof_engine::text::printable;
use std::{
    fmt::Display,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

/// How a server is set up. A [`Worker`], [`backup`] and [`import`] take what concerns them.
#[derive(Clone)]
#[non_exhaustive]
pub struct Options {
    /// The folder of the database, the signing key and the organiser's token. It is made if need be.
    pub data: PathBuf,
    /// The URL of a PostgreSQL database, to keep all that instead. The folder then only gets a copy
    /// of the organiser's token.
    pub database: Option<String>,
    /// By default `127.0.0.1:8080`. With port 0, any that is free.
    pub listen: SocketAddr,
    /// The organiser's token. By default one is made, and kept in the folder.
    pub admin_token: Option<String>,
    /// Whose JWTs are players too. By default nobody's.
    pub issuer: Option<Issuer>,
    /// Whether anyone may take a name and a token. By default they may, unless there is an issuer.
    pub open_registration: Option<bool>,
    /// Whether each address's rate of requests is limited, as it is by default.
    pub rate_limit: bool,
    /// The proxies whose `X-Forwarded-For` says which address a request is from. By default none.
    pub trusted_proxies: Vec<IpNet>,
    /// An address on which `/metrics` is served without a token. By default none.
    pub metrics_listen: Option<SocketAddr>,
    /// Whether each game has a daily contest, as it does by default.
    pub daily: bool,
    /// How many jobs run at once, each on one thread. By default 1.
    pub jobs: usize,
    /// The most bytes for one job's search. By default 256 MiB.
    pub job_memory: u64,
}

impl Options {
    /// The defaults, with this data folder.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            database: None,
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            admin_token: None,
            issuer: None,
            open_registration: None,
            rate_limit: true,
            trusted_proxies: Vec::new(),
            metrics_listen: None,
            daily: true,
            jobs: 1,
            job_memory: 256 << 20,
        }
    }

    /// The file in which a server keeps the organiser's token that it made.
    pub fn admin_token_file(&self) -> PathBuf {
        self.data.join(data::ADMIN_TOKEN)
    }
}

/// Why a server or a worker could not start, or its data not be copied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ServeError(String);

type Result<T = ()> = std::result::Result<T, ServeError>;

fn cannot<E: Display>(what: impl Display) -> impl FnOnce(E) -> ServeError {
    move |cause| ServeError(format!("cannot {}: {cause}", printable(&what.to_string())))
}

fn cannot_use<E: Display>(path: &Path) -> impl FnOnce(E) -> ServeError + use<E> {
    cannot(format!("use {}", path.display()))
}
