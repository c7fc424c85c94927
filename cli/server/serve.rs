//! `serve`

use super::{ADMIN_TOKEN, DATA};
use crate::{
    App,
    error::{Error, Result},
    io::Output,
};
use playproof_server::{Catalogs, Options, Server};
use serde_json::json;
use std::{
    env,
    io::{self, IsTerminal},
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
};
use tracing_subscriber::filter::LevelFilter;

/// Run the server: verdicts, hints and contests
///
/// The organiser's token is PLAYPROOF_ADMIN_TOKEN, or else is made at the first start and kept in
/// the data folder as `admin-token`.
#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; with port 0, any that is free
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    /// The folder of the database, the signing key and the organiser's token
    #[arg(long, value_name = "DIR", default_value = DATA)]
    data: PathBuf,

    /// Limit no address's requests: for load tests, or behind a proxy that sets its own limits
    #[arg(long)]
    no_rate_limit: bool,

    /// Make no daily contests
    #[arg(long)]
    no_daily: bool,

    /// What to log: off, error, warn, info, or debug for a line a request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

fn address(text: &str) -> std::result::Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "write a host and a port, as in 127.0.0.1:8080".into())
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let log = tracing_subscriber::fmt().with_max_level(self.log).with_writer(io::stderr);
        let log = log.with_target(false).log_internal_errors(false);
        // A program that has set up its own log keeps it.
        if io::stderr().is_terminal() {
            log.try_init().ok();
        } else {
            log.json().flatten_event(true).try_init().ok();
        }

        let mut options = Options::new(self.data);
        options.listen = self.listen;
        options.admin_token = env::var_os(ADMIN_TOKEN)
            .filter(|token| !token.is_empty())
            .map(|token| token.to_string_lossy().into_owned());
        (options.rate_limit, options.daily) = (!self.no_rate_limit, !self.no_daily);
        let catalogs =
            Catalogs::from_parts(app.games.clone(), app.verifier.clone(), app.solver.clone());
        let catalogs = (app.page_modules.iter())
            .fold(catalogs, |catalogs, (game, source)| catalogs.page_module(game, source));
        let server = Server::start(catalogs, &options).map_err(Error::usage)?;
        let announce = |address| {
            let url = format!("http://{address}");
            if out.is_json() {
                out.json(&json!({ "url": url }));
            } else {
                writeln!(out, "Playproof is serving at {url}");
            }
            out.flush();
        };
        server.run_until_signal(announce).map_err(Error::usage)
    }
}
