//! A maker's own backend, which vouches for its players by JWTs.

mod jwks;

use crate::error::{Error, ErrorKind, Result};
use jsonwebtoken::{
    Algorithm, AlgorithmFamily, DecodingKey, Header, Validation, errors, get_current_timestamp,
};
use jwks::Jwks;
use playproof_engine::text::quote;
use serde::Deserialize;
use std::{fmt::Display, path::PathBuf};

/// The seconds by which the issuer's clock may be ahead of this node's.
const SKEW: u64 = 60;

/// Whose JWTs a server takes in place of players' tokens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Issuer {
    /// What `iss` must be.
    pub name: String,
    /// What `aud` must be, or hold. By default `playproof`.
    pub audience: String,
    /// What its signatures are checked by.
    pub keys: IssuerKeys,
}

/// Where an issuer's public keys are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum IssuerKeys {
    /// A PEM file of one RSA, EC or Ed25519 key.
    File(PathBuf),
    /// The URL of a JWK Set, by `https` unless it is on loopback.
    Jwks(String),
}

impl Issuer {
    /// With the default audience.
    pub fn new(name: impl Into<String>, keys: IssuerKeys) -> Self {
        Self { name: name.into(), audience: "playproof".into(), keys }
    }
}

/// What a true token says.
#[derive(Deserialize)]
pub(crate) struct Claims {
    /// Empty if it is missing, which the validation then reports.
    #[serde(default)]
    pub sub: String,
    #[serde(default)]
    pub exp: f64,
    pub iat: Option<f64>,
    pub name: Option<String>,
}

/// One of the issuer's public keys. It is never a shared secret.
struct Key {
    id: Option<String>,
    /// The one that it is for, if it says.
    algorithm: Option<Algorithm>,
    key: DecodingKey,
}

impl Key {
    fn fits(&self, header: &Header) -> bool {
        self.key.family() == header.alg.family()
            && self.algorithm.is_none_or(|own| own == header.alg)
            && self.id.as_ref().zip(header.kid.as_ref()).is_none_or(|(own, asked)| own == asked)
    }
}

enum Source {
    File([Key; 1]),
    Jwks(Box<Jwks>),
}

pub(crate) struct JwtVerifier {
    pub issuer: Issuer,
    source: Source,
}

pub(crate) fn refuse(why: impl Display) -> Error {
    Error::new(ErrorKind::Unidentified, format!("the JWT is refused: {why}"))
}

impl JwtVerifier {
    pub fn new(issuer: &Issuer) -> std::result::Result<Self, String> {
        if issuer.name.is_empty() || issuer.audience.is_empty() {
            return Err("its name or its audience is empty".into());
        }
        let source = match &issuer.keys {
            IssuerKeys::File(path) => {
                let key = std::fs::read(path).map_err(|error| error.to_string()).and_then(read_pem);
                Source::File([key.map_err(|why| format!("{}: {why}", path.display()))?])
            }
            IssuerKeys::Jwks(url) => Source::Jwks(Box::new(Jwks::new(url)?)),
        };
        Ok(Self { issuer: issuer.clone(), source })
    }

    /// Fetches a JWK Set now and then, for as long as it is polled.
    pub async fn keep_fresh(&self) {
        if let Source::Jwks(jwks) = &self.source {
            jwks.keep_fresh().await;
        }
    }

    pub async fn verify(&self, token: &str) -> Result<Claims> {
        let header = jsonwebtoken::decode_header(token).ok();
        let header = header.filter(|it| it.alg.family() != AlgorithmFamily::Hmac).ok_or_else(|| {
            refuse("its header cannot be read, or its `alg` is none of RS*, PS*, ES256, ES384 and EdDSA")
        })?;
        let check = |keys: &[Key]| self.check(token, &header, keys);
        let checked = match &self.source {
            Source::File(key) => check(key),
            Source::Jwks(jwks) => jwks.try_keys(check).await?,
        };
        checked.unwrap_or_else(|| Err(refuse("no key of the issuer's has signed it")))
    }

    /// `None` if none of the keys has signed it.
    fn check(&self, token: &str, header: &Header, keys: &[Key]) -> Option<Result<Claims>> {
        use errors::ErrorKind as Fault;
        let Issuer { name, audience, .. } = &self.issuer;
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[name]);
        validation.set_audience(&[audience]);
        validation.set_required_spec_claims(&["iss", "aud", "sub", "exp"]);
        // The leeway is for `nbf` alone: for `exp`, the second figure takes it back.
        (validation.leeway, validation.reject_tokens_expiring_in_less_than) = (SKEW, SKEW);
        validation.validate_nbf = true;

        keys.iter().filter(|key| key.fits(header)).find_map(|Key { key, .. }| {
            let why = match jsonwebtoken::decode::<Claims>(token, key, &validation) {
                Ok(data) if data.claims.sub.is_empty() => "its `sub` is empty".into(),
                // An erasure bars all tokens up to the one that asked for it.
                Ok(data) if data.claims.iat > Some((get_current_timestamp() + SKEW) as f64) => {
                    "its `iat` has not come yet: it is in seconds, not milliseconds".into()
                }
                Ok(data) => return Some(Ok(data.claims)),
                Err(error) => match error.into_kind() {
                    Fault::ExpiredSignature => "it has expired".into(),
                    Fault::ImmatureSignature => "its `nbf` has not come yet".into(),
                    Fault::InvalidIssuer => format!("its `iss` is not {}", quote(name)),
                    Fault::InvalidAudience => format!("its `aud` is not {}", quote(audience)),
                    Fault::MissingRequiredClaim(claim) => format!("it has no `{claim}`"),
                    Fault::Json(_) | Fault::InvalidClaimFormat(_) => {
                        "`sub` and `name` must be strings, and its times numbers".into()
                    }
                    _ => return None,
                },
            };
            Some(Err(refuse(why)))
        })
    }
}

fn read_pem(pem: Vec<u8>) -> std::result::Result<Key, String> {
    if String::from_utf8_lossy(&pem).contains("PRIVATE KEY-----") {
        return Err("this is a private key; `openssl pkey -pubout` gives its public one".into());
    }
    let readers = [DecodingKey::from_rsa_pem, DecodingKey::from_ec_pem, DecodingKey::from_ed_pem];
    let key = readers.iter().find_map(|read| read(&pem).ok());
    let key = key.ok_or("this is no RSA, EC or Ed25519 public key in PEM")?;
    Ok(Key { id: None, algorithm: None, key })
}
