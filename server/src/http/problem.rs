//! Errors, as RFC 9457 problem details.

use crate::error::{Error, ErrorKind};
use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Why a request was not granted (RFC 9457).
#[derive(Serialize, utoipa::ToSchema)]
pub struct Problem {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// What is wrong, and what to do.
    detail: String,
    /// Where a replay is invalid: the verifier's reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    /// The number of the input at which that showed, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<u64>,
}

fn status(kind: ErrorKind) -> StatusCode {
    match kind {
        ErrorKind::Malformed => StatusCode::BAD_REQUEST,
        ErrorKind::Unidentified => StatusCode::UNAUTHORIZED,
        ErrorKind::Forbidden => StatusCode::FORBIDDEN,
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::NotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        ErrorKind::TooSlow => StatusCode::REQUEST_TIMEOUT,
        ErrorKind::Conflict => StatusCode::CONFLICT,
        ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::TooFast => StatusCode::TOO_MANY_REQUESTS,
        ErrorKind::Failed | ErrorKind::InDoubt | ErrorKind::DamagedIndex => {
            StatusCode::INTERNAL_SERVER_ERROR
        }
        ErrorKind::Busy | ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let Self { kind, mut detail, verdict, wait } = self;
        if kind == ErrorKind::InDoubt {
            tracing::error!(error = detail, "a request may or may not have been carried out");
            detail =
                "the server cannot tell whether this was stored; send it again, with the same \
                      `Idempotency-Key` if it creates something"
                    .into();
        } else if status(kind) == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(error = detail, "a request failed");
            detail = "the server failed, and its log says why; try again later".into();
        } else if kind == ErrorKind::Unavailable {
            tracing::debug!(error = detail, "a request found no database");
            detail = "the server cannot use its database; try again in a moment".into();
        }
        let status = status(kind);
        let problem = Problem {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail,
            reason: verdict.as_ref().map(|invalid| invalid.reason.name()),
            at: verdict.and_then(|invalid| invalid.at).map(|at| at as u64),
        };
        let mut response =
            (status, [(header::CONTENT_TYPE, MEDIA_TYPE)], Json(problem)).into_response();
        let (name, value) = match kind {
            ErrorKind::Unidentified => {
                (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
            }
            ErrorKind::Busy | ErrorKind::Unavailable | ErrorKind::TooFast => {
                (header::RETRY_AFTER, wait.into())
            }
            ErrorKind::TooSlow | ErrorKind::TooLarge => {
                (header::CONNECTION, HeaderValue::from_static("close"))
            }
            _ => return response,
        };
        response.headers_mut().insert(name, value);
        response
    }
}
