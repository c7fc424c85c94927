//! Playproof's contest server, and the offline audit of what it exports.
//!
//! ```
//! use playproof_server::{Options, Server};
//!
//! let data = tempfile::tempdir()?;
//! let mut options = Options::new(data.path());
//! options.listen.set_port(0);
//! let server = Server::start(playproof_stock::catalogs(), &options)?;
//! assert!(server.address().ip().is_loopback());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It logs through `tracing`. `docs/server.md` has the routes, the limits and the formats, and
//! `docs/operating.md` tells of PostgreSQL, workers and backups.

// The layers. Each uses only those below it.
mod node;

mod http;
mod work;

mod service;

mod proof;
mod store;

mod rules;

// What they share.
mod data;
mod error;
mod issuer;
mod metrics;
mod pool;
mod random;
mod time;

pub use ipnet::IpNet;
pub use issuer::{Issuer, IssuerKeys};
pub use node::{Options, ServeError, Server, Worker, backup, import};
pub use playproof_api::Catalogs;
pub use proof::{Audit, AuditError, Found, Ranked, SeriesAudit, audit};
