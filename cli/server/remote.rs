//! Talking to a server.

use crate::{
    error::{Error, Result},
    io::Output,
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use playproof_engine::text::{printable, quote};
use serde_json::Value;
use std::{io::Read, thread, time::Duration};
use ureq::{
    Agent, Body, Timeout,
    http::{Method, Request, Response, header},
};

/// How often a request is sent in all, a second apart, while the server is busy or gives no answer.
const TRIES: u32 = 6;

#[derive(Clone)]
pub struct Remote {
    pub agent: Agent,
    pub base: String,
    pub token: Option<String>,
    /// Whether a request whose token is refused is sent again without it.
    pub is_token_optional: bool,
    /// Whether there is a token that is not sent, since it may be for another server or the way is not safe.
    pub is_token_withheld: bool,
    /// The `Idempotency-Key`. No command sends two `POST`s to one path.
    pub key: String,
}

/// Whether a request failed before any of it could have reached the server.
fn never_left(error: &ureq::Error) -> bool {
    use ureq::Error::{ConnectProxyFailed, ConnectionFailed, HostNotFound, Io, Rustls, Tls};
    match error {
        // A certificate that is refused, or a name that is not found, comes as such an error too.
        Io(error) => {
            use std::io::ErrorKind::{
                BrokenPipe, ConnectionAborted, ConnectionReset, TimedOut, UnexpectedEof,
            };
            !matches!(
                error.kind(),
                BrokenPipe | ConnectionAborted | ConnectionReset | TimedOut | UnexpectedEof
            )
        }
        ureq::Error::Timeout(when) => matches!(when, Timeout::Resolve | Timeout::Connect),
        other => matches!(
            other,
            HostNotFound | ConnectionFailed | ConnectProxyFailed(_) | Tls(_) | Rustls(_)
        ),
    }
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
        self.ask(method, path, body, judged, |body| {
            body.into_with_config().limit(u64::MAX).read_to_vec()
        })
    }

    /// Sends a request until it is answered, or has been sent [`TRIES`] times. `read` takes the body
    /// of one that is granted.
    fn ask<T>(
        &self,
        method: Method,
        path: &str,
        body: &[u8],
        judged: impl FnOnce(String) -> Error,
        read: impl Fn(Body) -> std::result::Result<T, ureq::Error>,
    ) -> Result<T> {
        let mut request =
            Request::builder().method(&method).uri(format!("{}/api/v1{path}", self.base));
        if let Some(token) = &self.token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {}", token.trim()));
        }
        if method == Method::POST {
            request = request.header("idempotency-key", &self.key);
        }
        let request = request
            .body(body)
            .map_err(|_| Error::usage("the token, the key or the URL cannot be sent"))?;

        // Whether a write may have been carried out, though no answer has said so.
        let (mut in_doubt, mut tries) = (false, 0);
        let (status, detail) = loop {
            let failure = match self.agent.run(request.clone()) {
                Ok(response) if response.status().is_success() => {
                    match read(response.into_body()) {
                        Ok(granted) => return Ok(granted),
                        Err(error) => Err(error),
                    }
                }
                other => other,
            };
            let (lost, status, detail) = match failure {
                Ok(refusal) => (
                    refusal.status().is_server_error(),
                    refusal.status().as_u16(),
                    self.explain(refusal),
                ),
                Err(error) => {
                    (!never_left(&error), 0, format!("cannot reach {}: {error}", self.base))
                }
            };
            in_doubt |= lost && method != Method::GET;
            tries += 1;
            let may_pass = matches!(status, 429 | 503) || in_doubt && matches!(status, 0 | 500..);
            if !may_pass || tries == TRIES {
                break (status, detail);
            }
            thread::sleep(Duration::from_secs(1));
        };
        if self.is_token_optional && matches!(status, 401 | 403) {
            let stranger = Self { token: None, is_token_optional: false, ..self.clone() };
            return stranger.ask(method, path, body, judged, read).map_err(|error| {
                Error::usage(format!("{error}. This was asked without the token: {detail}"))
            });
        }
        Err(match status {
            413 | 422 => judged(detail),
            0 | 429 | 500.. if in_doubt => Error::usage(format!(
                "{detail}. It may have been carried out all the same: run this again with \
                 `--idempotency-key {}`, and it is not done twice",
                self.key
            )),
            _ if in_doubt => Error::usage(format!(
                "{detail}. An earlier try got no answer, and may have been carried out"
            )),
            404 | 409 if self.is_token_withheld => Error::usage(format!(
                "{detail}. The token in the environment was not sent: if this server is to have it, give it as `--token`"
            )),
            _ => Error::usage(detail),
        })
    }

    fn explain(&self, mut refusal: Response<Body>) -> String {
        let problem = refusal.body_mut().read_to_vec().unwrap_or_default();
        match serde_json::from_slice::<Value>(&problem).unwrap_or_default()["detail"].as_str() {
            Some(detail) => detail.to_owned(),
            None => {
                format!("{} answers {}; is that the server's URL?", self.base, refusal.status())
            }
        }
    }

    /// A file, as it arrives.
    pub fn download(&self, path: &str) -> Result<impl Read + use<>> {
        self.ask(Method::GET, path, &[], Error::Usage, |body| Ok(Download(body.into_reader())))
    }

    pub fn download_to(&self, path: &str, out: &mut Output) -> Result {
        let (mut file, mut chunk) = (self.download(path)?, vec![0; 64 << 10]);
        while !out.is_closed() {
            match file.read(&mut chunk).map_err(Error::usage)? {
                0 => break,
                length => out.bytes(&chunk[..length]),
            }
        }
        Ok(())
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.parse(&self.send(Method::GET, path, &[], Error::Usage)?)
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.parse(&self.send(Method::POST, path, body.to_string().as_bytes(), Error::Usage)?)
    }

    pub fn patch(&self, path: &str, body: &Value) -> Result<Value> {
        self.parse(&self.send(Method::PATCH, path, body.to_string().as_bytes(), Error::Usage)?)
    }

    pub fn delete(&self, path: &str) -> Result {
        self.send(Method::DELETE, path, &[], Error::Usage).map(drop)
    }

    /// Every page of a list; a short one need not be the last. `key` is that of an item's value for `after`.
    pub fn list(&self, path: &str, query: &str, key: &str) -> Result<Vec<Value>> {
        const PAGE: usize = 1000;
        let mut items = Vec::<Value>::new();
        loop {
            let after = items.last().map(|last| format!("&after={}", escape(&text(&last[key]))));
            let page =
                self.get(&format!("{path}?limit={PAGE}{query}{}", after.unwrap_or_default()))?;
            let page = page.as_array().map_or(&[][..], Vec::as_slice);
            items.extend_from_slice(page);
            if page.is_empty() {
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

/// Its errors cannot be taken for those of the file that it is copied to.
struct Download<R>(R);

impl<R: Read> Read for Download<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0
            .read(buffer)
            .map_err(|cause| std::io::Error::other(format!("the download broke off: {cause}")))
    }
}

/// Text as one segment of a path, or one value of a query.
pub fn escape(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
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
        if values.len() > 1 && values.iter().all(Value::is_number) {
            let numbers: Vec<_> = values.iter().map(text).collect();
            writeln!(out, "{:12}{}", printable(key), numbers.join(","));
            continue;
        }
        for value in values.iter().filter(|value| !value.is_null()) {
            writeln!(out, "{:12}{}", printable(key), text(value));
        }
    }
}
