//! An issuer's JWK Set, fetched and kept.

use super::Key;
use crate::error::{Error, ErrorKind, Result};
use governor::{DefaultDirectRateLimiter, Quota};
use jsonwebtoken::{
    Algorithm, AlgorithmFamily, DecodingKey,
    jwk::{Jwk, PublicKeyUse},
};
use serde::Deserialize;
use serde_json::Value;
use std::{net::IpAddr, num::NonZero, sync::Arc, time::Duration};
use tokio::sync::{Mutex, watch};
use ureq::{
    Agent,
    http::Uri,
    tls::{RootCerts, TlsConfig},
};

/// So long after the issuer has withdrawn a key, it is no longer taken.
const REFRESH: Duration = Duration::from_secs(300);

/// Anyone can send a token of an unknown key, so such tokens get only this many fetches.
const AT_ONCE: NonZero<u32> = NonZero::new(3).unwrap();
const THEN_ONE_IN: Duration = Duration::from_secs(2);

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_BYTES: u64 = 256 << 10;

pub struct Jwks {
    url: Uri,
    agent: Agent,
    /// `None` until a fetch has worked. One that fails leaves them as they were.
    keys: watch::Sender<Option<Arc<[Key]>>>,
    /// Held during a fetch.
    fetching: Mutex<()>,
    limit: DefaultDirectRateLimiter,
}

impl Jwks {
    pub fn new(url: &str) -> std::result::Result<Self, String> {
        let url: Uri = url.parse().map_err(|_| "its JWKS has no valid URL")?;
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_local = host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback());
        match url.scheme_str() {
            Some("https") => {}
            Some("http") if is_local => {}
            _ => {
                return Err(
                    "its JWKS must be at an https URL, or anyone on the way could add a key".into(),
                );
            }
        }
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds in seconds")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let mut config = Agent::config_builder()
            .tls_config(tls.unversioned_rustls_crypto_provider(provider).build())
            .max_redirects(0)
            .timeout_global(Some(PATIENCE));
        if is_local {
            config = config.proxy(None);
        }
        let quota = Quota::with_period(THEN_ONE_IN).expect("it is not 0").allow_burst(AT_ONCE);
        Ok(Self {
            url,
            agent: config.build().into(),
            keys: watch::Sender::new(None),
            fetching: Mutex::default(),
            limit: DefaultDirectRateLimiter::direct(quota),
        })
    }

    pub async fn keep_fresh(&self) {
        loop {
            let turn = self.fetching.lock().await;
            self.fetch().await;
            drop(turn);
            tokio::time::sleep(REFRESH).await;
        }
    }

    /// What `check` makes of the keys. If it makes nothing of them, they may have been rotated.
    pub async fn try_keys<T>(&self, check: impl Fn(&[Key]) -> Option<T>) -> Result<Option<T>> {
        let current = || self.keys.borrow().clone();
        if let Some(found) = current().and_then(|keys| check(&keys)) {
            return Ok(Some(found));
        }
        // A fetch that is under way serves all who wait for it.
        match self.fetching.try_lock() {
            Ok(_turn) if self.limit.check().is_ok() => self.fetch().await,
            Ok(_) => {}
            Err(_) => drop(self.fetching.lock().await),
        }
        let unknown =
            || Error::new(ErrorKind::Busy, "the issuer's keys cannot be fetched; try again");
        Ok(check(&current().ok_or_else(unknown)?))
    }

    async fn fetch(&self) {
        let request = self.agent.get(&self.url);
        let fetched = tokio::task::spawn_blocking(move || {
            let mut answer = request.call().map_err(Error::failed)?;
            if !answer.status().is_success() {
                return Err(Error::failed(format!("it answers {}", answer.status())));
            }
            read(
                &answer
                    .body_mut()
                    .with_config()
                    .limit(MOST_BYTES)
                    .read_to_vec()
                    .map_err(Error::failed)?,
            )
        });
        match fetched.await.map_err(Error::failed).flatten() {
            Ok(keys) => drop(self.keys.send_replace(Some(keys))),
            Err(error) => tracing::warn!(%error, "the issuer's keys cannot be fetched"),
        }
    }
}

/// Its keys for signatures. A set may also hold others, and kinds that are not known here.
fn read(json: &[u8]) -> Result<Arc<[Key]>> {
    #[derive(Deserialize)]
    struct Set {
        keys: Vec<Value>,
    }
    let read_key = |json| {
        let jwk: Jwk = serde_json::from_value(json).ok()?;
        let key = DecodingKey::from_jwk(&jwk).ok()?;
        let signs = jwk.common.public_key_use.is_none_or(|it| it == PublicKeyUse::Signature);
        let algorithm = jwk.common.key_algorithm.map(Algorithm::try_from).transpose().ok()?;
        let is_public = key.family() != AlgorithmFamily::Hmac;
        (signs && is_public).then_some(Key { id: jwk.common.key_id, algorithm, key })
    };
    let Set { keys } = serde_json::from_slice(json).map_err(Error::failed)?;
    Ok(keys.into_iter().filter_map(read_key).collect())
}
