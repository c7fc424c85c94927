//! `serve`

use super::{
    ADMIN_TOKEN,
    node::{DataArgs, ProcessArgs},
};
use crate::{
    App,
    error::{Error, Result},
    io::Output,
};
use playproof_server::Server;
use serde_json::json;
use std::{
    env,
    net::{SocketAddr, ToSocketAddrs},
};

/// Run the server: verdicts, hints and contests
///
/// The organiser's token is PLAYPROOF_ADMIN_TOKEN, or else is made at the first start and kept in
/// the data folder as `admin-token`.
#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; with port 0, any that is free
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    #[command(flatten)]
    data: DataArgs,

    /// Limit no address's requests: for load tests, or behind a proxy that sets its own limits
    #[arg(long)]
    no_rate_limit: bool,

    /// Make no daily contests
    #[arg(long)]
    no_daily: bool,

    /// How many jobs to run at once; 0 leaves them to `playproof worker`
    #[arg(long, value_name = "N", default_value_t = 1)]
    jobs: u8,

    #[command(flatten)]
    process: ProcessArgs,
}

fn address(text: &str) -> std::result::Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "write a host and a port, as in 127.0.0.1:8080".into())
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let (catalogs, mut options) = self.process.begin(app, self.data);
        options.jobs = self.jobs.into();
        options.listen = self.listen;
        options.admin_token = env::var_os(ADMIN_TOKEN)
            .filter(|token| !token.is_empty())
            .map(|token| token.to_string_lossy().into_owned());
        (options.rate_limit, options.daily) = (!self.no_rate_limit, !self.no_daily);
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
