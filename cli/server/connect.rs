//! Which server to talk to, by which way, and with which token.

use super::{ADMIN_TOKEN, DATA, PLAYER_TOKEN, remote::Remote};
use crate::{
    error::{Error, Result},
    io,
};
use playproof_server::Options;
use std::{env, net::IpAddr, path::PathBuf, sync::Arc, time::Duration};
use ureq::{
    Agent, Proxy,
    http::Uri,
    tls::{RootCerts, TlsConfig},
};

const SERVER: &str = "PLAYPROOF_SERVER";

#[derive(clap::Args)]
pub struct ServerArg {
    /// The server, by http or https
    #[arg(long, value_name = "URL", env = SERVER, global = true)]
    #[arg(default_value = "http://127.0.0.1:8080", value_parser = url, display_order = 800)]
    server: Uri,

    /// Send tokens over plain http even to another machine, where anyone on the way can read them
    #[arg(long, env = "PLAYPROOF_INSECURE_HTTP", global = true, display_order = 803)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    insecure_http: bool,

    /// The key of a request that got no answer, so that it is not carried out twice [default: drawn]
    #[arg(long, value_name = "KEY", global = true, display_order = 804)]
    idempotency_key: Option<String>,
}

fn url(text: &str) -> std::result::Result<Uri, &'static str> {
    let url =
        text.parse::<Uri>().ok().filter(|url| matches!(url.scheme_str(), Some("http" | "https")));
    url.ok_or("write a URL, as in https://contest.example")
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

impl ServerArg {
    pub fn is_local(&self) -> bool {
        let host = self.server.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    /// Whether it is this machine, or the server that the environment names beside its tokens.
    fn is_usual(&self) -> bool {
        self.is_local()
            || variable(SERVER).is_some_and(|text| url(&text).as_ref() == Ok(&self.server))
    }

    /// Refuses a server to which a token would cross a network unencrypted.
    pub fn check_private(&self) -> Result {
        if self.server.scheme_str() == Some("https") || self.is_local() || self.insecure_http {
            return Ok(());
        }
        Err(Error::usage(format!(
            "{} is plain http, so anyone on the way could read the token: use https, or give `--insecure-http`",
            self.server
        )))
    }

    /// The proxy for the server's scheme. ureq by itself takes the first variable that is set, for both.
    fn proxy(&self) -> Result<Option<Proxy>> {
        if self.is_local() || Proxy::try_from_env().is_some_and(|any| any.is_no_proxy(&self.server))
        {
            return Ok(None);
        }
        let own = format!("{}_proxy", self.server.scheme_str().unwrap_or_default());
        let names = [own.clone(), own.to_uppercase(), "all_proxy".into(), "ALL_PROXY".into()];
        let set = names.iter().find_map(|name| Some((name, variable(name)?)));
        set.map(|(name, url)| {
            Proxy::new(&url).map_err(|_| Error::usage(format!("{name} is no proxy's URL")))
        })
        .transpose()
    }

    pub fn connect(&self, token: Option<String>) -> Result<Remote> {
        if token.is_some() {
            self.check_private()?;
        }
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds in seconds")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        // No redirect is followed, so that a token goes only where it was pointed.
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_global(Some(Duration::from_secs(600)))
            .proxy(self.proxy()?);
        let url = self.server.to_string();
        let base = url.trim_end_matches('/').trim_end_matches("/api/v1").to_owned();
        let mut drawn = [0; 16];
        getrandom::fill(&mut drawn)
            .map_err(|error| Error::usage(format!("cannot draw a key: {error}")))?;
        let key = self
            .idempotency_key
            .clone()
            .unwrap_or_else(|| format!("{:032x}", u128::from_le_bytes(drawn)));
        Ok(Remote {
            agent: config.build().into(),
            base,
            token,
            is_token_optional: false,
            is_token_withheld: false,
            key,
        })
    }
}

/// A server, and the organiser's token for it.
#[derive(clap::Args)]
pub struct OrganiserArgs {
    #[command(flatten)]
    pub server: ServerArg,

    /// The organiser's token [default: PLAYPROOF_ADMIN_TOKEN; or, for a server on this machine, the one in its data folder]
    #[arg(long, value_name = "TOKEN", global = true, display_order = 801)]
    token: Option<String>,

    /// The data folder to take the organiser's token from [default: playproof-data]
    #[arg(long, value_name = "DIR", global = true, display_order = 802)]
    data: Option<PathBuf>,
}

impl OrganiserArgs {
    /// `usual` is the token of the environment, if that may be used.
    fn token(&self, usual: Option<String>) -> Result<Option<String>> {
        let file = Options::new(self.data.clone().unwrap_or(DATA.into())).admin_token_file();
        match self.token.clone().filter(|token| !token.is_empty()).or(usual) {
            None if self.data.is_some() => io::read_text(&file).map(Some),
            // Another user may run the server, and keep its folder to themself.
            None if self.server.is_local() => Ok(io::read_text(&file).ok()),
            token => Ok(token),
        }
    }

    pub fn connect(&self) -> Result<Remote> {
        let token = self.token(variable(ADMIN_TOKEN))?.ok_or_else(|| {
            Error::usage(format!(
                "this needs the organiser's token: set {ADMIN_TOKEN}, or give `--token` or `--data`"
            ))
        })?;
        self.server.connect(Some(token))
    }

    /// For what anyone may read unless it is private. A token goes along, the organiser's or else a
    /// player's. Anyone reads from strangers' servers, so one from the environment goes only to its own.
    pub fn reader(&self) -> Result<Remote> {
        let is_trusted = self.server.is_usual() && self.server.check_private().is_ok();
        let [admin, own] = [ADMIN_TOKEN, PLAYER_TOKEN].map(variable);
        let has_any = admin.is_some() || own.is_some();
        let token = self.token(admin.filter(|_| is_trusted))?.or(own.filter(|_| is_trusted));
        Ok(Remote {
            is_token_optional: token.is_some(),
            is_token_withheld: token.is_none() && has_any,
            ..self.server.connect(token)?
        })
    }
}
