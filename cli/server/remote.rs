//! Talking to a server.

use super::{ADMIN_TOKEN, DATA};
use crate::{
    error::{Error, Result},
    io::{self, Output},
};
use playproof_engine::text::{printable, quote};
use playproof_server::Options;
use serde_json::Value;
use std::{net::IpAddr, path::PathBuf, sync::Arc, thread, time::Duration};
use ureq::{
    Agent,
    http::{Method, Request, Uri, header},
    tls::{RootCerts, TlsConfig},
};

#[derive(clap::Args)]
pub struct ServerArg {
    /// The server, by http or https
    #[arg(long, value_name = "URL", env = "PLAYPROOF_SERVER", global = true)]
    #[arg(default_value = "http://127.0.0.1:8080", value_parser = url, display_order = 800)]
    server: Uri,
}

fn url(text: &str) -> std::result::Result<Uri, &'static str> {
    let url =
        text.parse::<Uri>().ok().filter(|url| matches!(url.scheme_str(), Some("http" | "https")));
    url.ok_or("write a URL, as in https://contest.example")
}

impl ServerArg {
    fn is_local(&self) -> bool {
        let host = self.server.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    }

    pub fn connect(&self, token: Option<String>) -> Remote {
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds in seconds")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(provider);
        // No redirect is followed, so that a token goes only where it was pointed.
        let mut config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_global(Some(Duration::from_secs(600)));
        if self.is_local() {
            config = config.proxy(None);
        }
        let url = self.server.to_string();
        let base = url.trim_end_matches('/').trim_end_matches("/api/v1").to_owned();
        Remote { agent: config.build().into(), base, token }
    }
}

/// A server, and the organiser's token for it.
#[derive(clap::Args)]
pub struct OrganiserArgs {
    #[command(flatten)]
    pub server: ServerArg,

    /// The organiser's token; for a server on this machine, by default the one in its data folder
    #[arg(long, value_name = "TOKEN", env = ADMIN_TOKEN, hide_env_values = true)]
    #[arg(global = true, display_order = 801)]
    token: Option<String>,

    /// The data folder to take the organiser's token from [default: playproof-data]
    #[arg(long, value_name = "DIR", global = true, display_order = 802)]
    data: Option<PathBuf>,
}

impl OrganiserArgs {
    pub fn connect(&self) -> Result<Remote> {
        let file = Options::new(self.data.clone().unwrap_or(DATA.into())).admin_token_file();
        let token = match self.token.clone().filter(|token| !token.is_empty()) {
            Some(token) => token,
            None if self.data.is_some() || self.server.is_local() && file.exists() => {
                io::read_text(&file)?
            }
            None => {
                return Err(Error::usage(format!(
                    "this needs the organiser's token: set {ADMIN_TOKEN}, or give `--token` or `--data`"
                )));
            }
        };
        Ok(self.server.connect(Some(token)))
    }
}

pub struct Remote {
    agent: Agent,
    base: String,
    token: Option<String>,
}

impl Remote {
    /// The body of a granted request. `judged` makes the error where the server finds `body` wrong.
    pub fn send(
        &self,
        method: Method,
        path: &str,
        body: &[u8],
        judged: impl FnOnce(String) -> Error,
    ) -> Result<Vec<u8>> {
        let unreachable = |cause| Error::usage(format!("cannot reach {}: {cause}", self.base));
        let mut request =
            Request::builder().method(method).uri(format!("{}/api/v1{path}", self.base));
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {}", token.trim()));
        }
        let request =
            request.body(body).map_err(|_| Error::usage("the token or the URL cannot be sent"))?;
        let mut response = self.agent.run(request.clone()).map_err(unreachable)?;
        // A server that is busy has done nothing, and asks for a second's wait.
        for _ in 0..5 {
            if matches!(response.status().as_u16(), 429 | 503) {
                thread::sleep(Duration::from_secs(1));
                response = self.agent.run(request.clone()).map_err(unreachable)?;
            }
        }
        let bytes =
            response.body_mut().with_config().limit(u64::MAX).read_to_vec().map_err(unreachable)?;
        let status = response.status();
        if status.is_success() {
            return Ok(bytes);
        }
        let problem: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        Err(match (status.as_u16(), problem["detail"].as_str()) {
            (413 | 422, Some(detail)) => judged(detail.to_owned()),
            (_, Some(detail)) => Error::usage(detail),
            (_, None) => {
                Error::usage(format!("{} answers {status}; is that the server's URL?", self.base))
            }
        })
    }

    pub fn download(&self, path: &str) -> Result<Vec<u8>> {
        self.send(Method::GET, path, &[], Error::Usage)
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.parse(&self.download(path)?)
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.parse(&self.send(Method::POST, path, body.to_string().as_bytes(), Error::Usage)?)
    }

    pub fn patch(&self, path: &str, body: &Value) -> Result<Value> {
        self.parse(&self.send(Method::PATCH, path, body.to_string().as_bytes(), Error::Usage)?)
    }

    /// Every page of a list. `key` is that of an item's value for `after`.
    pub fn list(&self, path: &str, query: &str, key: &str) -> Result<Vec<Value>> {
        const PAGE: usize = 1000;
        let mut items = Vec::<Value>::new();
        loop {
            let after = items.last().map(|last| format!("&after={}", escape(&text(&last[key]))));
            let page =
                self.get(&format!("{path}?limit={PAGE}{query}{}", after.unwrap_or_default()))?;
            let page = page.as_array().map_or(&[][..], Vec::as_slice);
            items.extend_from_slice(page);
            if page.len() < PAGE {
                return Ok(items);
            }
        }
    }

    pub fn parse(&self, bytes: &[u8]) -> Result<Value> {
        serde_json::from_slice(bytes).map_err(|_| {
            let start = quote(&String::from_utf8_lossy(bytes));
            Error::usage(format!("{} is no Playproof server: it answers {start}", self.base))
        })
    }
}

/// Text as one segment of a path, or one value of a query.
pub fn escape(text: &str) -> String {
    let escaped = text.bytes().map(|byte| match byte {
        b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    escaped.collect()
}

/// A value from a server, safe for a terminal.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => printable(text),
        other => printable(&other.to_string()),
    }
}

/// Prints an answer: as it is under `--json`, and else a line for each value that it has.
pub fn show(out: &mut Output, answer: &Value) {
    if out.is_json() {
        return out.json(answer);
    }
    for (key, value) in answer.as_object().into_iter().flatten() {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for value in values.iter().filter(|value| !value.is_null()) {
            writeln!(out, "{:12}{}", printable(key), text(value));
        }
    }
}
