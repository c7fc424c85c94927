//! `serve`

use super::{
    ADMIN_TOKEN,
    node::{DataArgs, ProcessArgs},
};
use crate::{
    error::{Error, Result},
    io::Output,
};
use playproof_api::Catalogs;
use playproof_server::{IpNet, Issuer, IssuerKeys, Server};
use serde_json::json;
use std::{
    env,
    net::{IpAddr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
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

    #[command(flatten)]
    issuer: IssuerArgs,

    /// Whether anyone may take a name and a token [default: open, or with --issuer closed]
    #[arg(long, value_name = "STATE")]
    registration: Option<Registration>,

    /// A proxy whose X-Forwarded-For is believed, as an address or a range; may be given several times
    #[arg(long, value_name = "CIDR", value_delimiter = ',', value_parser = range)]
    trusted_proxy: Vec<IpNet>,

    /// Serve /metrics on this address too, where it needs no token
    #[arg(long, value_name = "HOST:PORT", value_parser = address)]
    metrics_listen: Option<SocketAddr>,

    /// Limit no address's requests, for load tests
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

#[derive(Clone, PartialEq, clap::ValueEnum)]
enum Registration {
    Open,
    Closed,
}

#[derive(clap::Args)]
struct IssuerArgs {
    /// Take the JWTs that have this `iss` as players
    #[arg(long, value_name = "NAME", requires = "issuer_keys")]
    issuer: Option<String>,

    /// The issuer's public key, in PEM
    #[arg(long, value_name = "FILE", group = "issuer_keys", requires = "issuer")]
    issuer_key: Option<PathBuf>,

    /// The issuer's public keys, as a JWK Set
    #[arg(long, value_name = "URL", group = "issuer_keys", requires = "issuer")]
    issuer_jwks: Option<String>,

    /// The `aud` that a JWT must have [default: playproof]
    #[arg(long, value_name = "NAME", requires = "issuer")]
    audience: Option<String>,
}

impl IssuerArgs {
    fn issuer(self) -> Option<Issuer> {
        let keys = self.issuer_key.map(IssuerKeys::File).or(self.issuer_jwks.map(IssuerKeys::Jwks));
        let mut issuer = Issuer::new(self.issuer?, keys?);
        issuer.audience = self.audience.unwrap_or(issuer.audience);
        Some(issuer)
    }
}

fn address(text: &str) -> std::result::Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "write a host and a port, as in 127.0.0.1:8080".into())
}

fn range(text: &str) -> std::result::Result<IpNet, &'static str> {
    let range = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    range.map_err(|_| "write an address or a range, as in 127.0.0.1 or 10.0.0.0/8")
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (_log, catalogs, mut options) = self.process.begin(catalogs, self.data);
        options.jobs = self.jobs.into();
        (options.listen, options.metrics_listen) = (self.listen, self.metrics_listen);
        options.trusted_proxies = self.trusted_proxy;
        options.issuer = self.issuer.issuer();
        options.open_registration = self.registration.map(|state| state == Registration::Open);
        options.admin_token = env::var_os(ADMIN_TOKEN)
            .filter(|token| !token.is_empty())
            .map(|token| token.to_string_lossy().into_owned());
        (options.rate_limit, options.daily) = (!self.no_rate_limit, !self.no_daily);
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
