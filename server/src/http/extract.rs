//! Reading requests. Whatever is wrong with one becomes a problem.

use super::{body::too_large, keys::KnownKeys};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::Player,
    service::{Caller, IdempotencyKey, Service},
};
use axum::{
    body::{Bytes, to_bytes},
    extract::{FromRequest, FromRequestParts, Path, Query, Request, State},
    http::{HeaderMap, header, request::Parts},
};
use playproof_engine::{limits, text::printable};
use serde::de::{DeserializeOwned, IgnoredAny};
use std::{error::Error as _, sync::Arc};

pub type Shared = State<Arc<Service>>;

/// Room for the longest position, with every line break escaped.
const JSON_BYTES: usize = 4 * limits::POSITION_BYTES;

/// The body, which the [guard](super::guard) has already taken in.
async fn read_body(request: Request, limit: usize) -> Result<Bytes> {
    to_bytes(request.into_body(), limit).await.map_err(|_| too_large(limit))
}

/// A replay in any of its forms: JSON, a share code, or binary.
#[derive(utoipa::ToSchema)]
#[schema(as = ReplayBytes, value_type = String, format = Binary)]
pub struct Upload(pub Vec<u8>);

impl<S: Sync> FromRequest<S> for Upload {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        read_body(request, limits::TEXT_BYTES).await.map(|bytes| Self(bytes.into()))
    }
}

/// A JSON body, whatever its `Content-Type` says, so that `curl -d` is enough.
pub struct Body<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        Ok(Self(playproof_api::from_json(&read_json(request).await?)?))
    }
}

async fn read_json(request: Request) -> Result<Bytes> {
    let known = request.extensions().get::<Arc<KnownKeys>>().cloned();
    let json = read_body(request, JSON_BYTES).await?;
    known.map_or(Ok(()), |known| known.check_body(&json)).map(|()| json)
}

/// The body of a route that takes none: nothing, or `{}`.
pub struct NoBody;

impl<S: Sync> FromRequest<S> for NoBody {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let json = read_json(request).await?;
        if !matches!(json.trim_ascii(), b"" | b"null") {
            playproof_api::from_json::<IgnoredAny>(&json)?;
        }
        Ok(Self)
    }
}

pub const IDEMPOTENCY_KEY: &str = "idempotency-key";

/// The body of a request that creates something, and its `Idempotency-Key` if it has one.
pub struct Keyed<B>(pub Option<IdempotencyKey>, pub B);

impl<B: FromRequest<(), Rejection = Error>> FromRequest<Arc<Service>> for Keyed<B> {
    type Rejection = Error;

    async fn from_request(request: Request, service: &Arc<Service>) -> Result<Self> {
        let Some(key) = request.headers().get(IDEMPOTENCY_KEY).cloned() else {
            return Ok(Self(None, B::from_request(request, &()).await?));
        };
        if !(1..=255).contains(&key.len()) {
            return Err(Error::new(
                ErrorKind::Malformed,
                "an `Idempotency-Key` has from 1 to 255 bytes",
            ));
        }
        let (head, body) = request.into_parts();
        let body = read_body(Request::new(body), limits::TEXT_BYTES).await?;
        let token = service.identity(bearer(&head.headers).unwrap_or_default()).await?;
        let key = service.idempotency_key(key.as_bytes(), &token, head.uri.path(), &body);
        Ok(Self(Some(key), B::from_request(Request::from_parts(head, body.into()), &()).await?))
    }
}

/// The query string.
pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        Query::try_from_uri(&parts.uri).map(|Query(value)| Self(value)).map_err(|rejection| {
            // The parser's own words, without the framework's before them.
            let cause = rejection.source().unwrap_or(&rejection).to_string();
            let cause = printable(&cause.chars().take(400).collect::<String>());
            Error::new(ErrorKind::Malformed, format!("the query: {cause}"))
        })
    }
}

/// The size of a page.
pub fn limit(asked: Option<u32>) -> Result<u32> {
    match asked.unwrap_or(100) {
        limit @ 1..=1000 => Ok(limit),
        _ => Err(Error::new(ErrorKind::Malformed, "`limit` must be from 1 to 1000")),
    }
}

/// The ids in the path.
pub struct Id<T = String>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Id<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let ids = Path::from_request_parts(parts, state).await;
        ids.map(|Path(ids)| Self(ids)).map_err(|_| Error::not_found("nothing has such an id"))
    }
}

pub fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// A token, of which nothing is known yet.
pub struct Token(pub String);

impl<S: Sync> FromRequestParts<S> for Token {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let missing = || {
            Error::new(ErrorKind::Unidentified, "send your token as `Authorization: Bearer TOKEN`")
        };
        bearer(&parts.headers).map(|token| Self(token.to_owned())).ok_or_else(missing)
    }
}

impl FromRequestParts<Arc<Service>> for Player {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Arc<Service>) -> Result<Self> {
        service.player(&Token::from_request_parts(parts, service).await?.0).await
    }
}

impl FromRequestParts<Arc<Service>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Arc<Service>) -> Result<Self> {
        service.caller(bearer(&parts.headers)).await
    }
}

/// Proof that a request is the organiser's.
pub struct Organiser;

impl FromRequestParts<Arc<Service>> for Organiser {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, service: &Arc<Service>) -> Result<Self> {
        match Caller::from_request_parts(parts, service).await {
            Ok(Caller::Organiser) => Ok(Self),
            Ok(Caller::Player(_)) => Err(Error::forbidden("only the organiser may do this")),
            Err(error) if error.kind != ErrorKind::Unidentified => Err(error),
            Ok(Caller::Anyone) | Err(_) => {
                Err(Error::new(ErrorKind::Unidentified, "this needs the organiser's token"))
            }
        }
    }
}
