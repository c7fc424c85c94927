//! Reading requests. Whatever is wrong with one becomes a problem.

use super::body::too_large;
use crate::{
    desk::{Caller, Desk},
    error::{Error, Kind, Result},
    rules::Player,
};
use axum::{
    Json,
    body::{Bytes, to_bytes},
    extract::{FromRequest, FromRequestParts, Path, Query, Request, rejection::JsonRejection},
    http::{HeaderMap, header, request::Parts},
};
use playproof_engine::{limits, text::printable};
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// Room for the longest position, with every line break escaped.
const JSON_BYTES: usize = 4 * limits::POSITION_BYTES;

/// The body, which the [guard](super::guard) has already taken in.
async fn read_body(request: Request, limit: usize) -> Result<Bytes> {
    to_bytes(request.into_body(), limit).await.map_err(|_| too_large(limit))
}

/// A body that is a replay, in any of its forms.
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
        match Json::from_bytes(&read_body(request, JSON_BYTES).await?) {
            Ok(Json(value)) => Ok(Self(value)),
            Err(wrong @ JsonRejection::JsonDataError(_)) => {
                Err(Error::wrong(cause("body", &wrong)))
            }
            Err(other) => Err(Error::new(Kind::Malformed, cause("body is not JSON", &other))),
        }
    }
}

/// The parser's own words, without the framework's before them.
fn cause(what: &str, rejection: &dyn std::error::Error) -> String {
    let cause = rejection.source().unwrap_or(rejection).to_string();
    format!("the {what}: {}", printable(&cause.chars().take(400).collect::<String>()))
}

/// The query string.
pub struct Params<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri);
        query
            .map(|Query(value)| Self(value))
            .map_err(|it| Error::new(Kind::Malformed, cause("query", &it)))
    }
}

/// The size of a page.
pub fn limit(asked: Option<u32>) -> Result<u32> {
    match asked.unwrap_or(100) {
        limit @ 1..=1000 => Ok(limit),
        _ => Err(Error::new(Kind::Malformed, "`limit` must be from 1 to 1000")),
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
        let missing =
            || Error::new(Kind::Unidentified, "send your token as `Authorization: Bearer TOKEN`");
        bearer(&parts.headers).map(|token| Self(token.to_owned())).ok_or_else(missing)
    }
}

impl FromRequestParts<Arc<Desk>> for Player {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, desk: &Arc<Desk>) -> Result<Self> {
        desk.player(&Token::from_request_parts(parts, desk).await?.0).await
    }
}

impl FromRequestParts<Arc<Desk>> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, desk: &Arc<Desk>) -> Result<Self> {
        desk.caller(bearer(&parts.headers)).await
    }
}

/// Proof that a request is the organiser's.
pub struct Organiser;

impl FromRequestParts<Arc<Desk>> for Organiser {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, desk: &Arc<Desk>) -> Result<Self> {
        match Caller::from_request_parts(parts, desk).await? {
            Caller::Organiser => Ok(Self),
            Caller::Player(_) => Err(Error::forbidden("only the organiser may do this")),
            Caller::Anyone => {
                Err(Error::new(Kind::Unidentified, "this needs the organiser's token"))
            }
        }
    }
}
