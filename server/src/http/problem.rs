//! Errors, as RFC 9457 problem details.

use crate::error::{Error, Kind};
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

fn status(kind: Kind) -> StatusCode {
    match kind {
        Kind::Malformed => StatusCode::BAD_REQUEST,
        Kind::Unidentified => StatusCode::UNAUTHORIZED,
        Kind::Forbidden => StatusCode::FORBIDDEN,
        Kind::NotFound => StatusCode::NOT_FOUND,
        Kind::NotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        Kind::TooSlow => StatusCode::REQUEST_TIMEOUT,
        Kind::Conflict => StatusCode::CONFLICT,
        Kind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Kind::Wrong => StatusCode::UNPROCESSABLE_ENTITY,
        Kind::TooFast => StatusCode::TOO_MANY_REQUESTS,
        Kind::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        Kind::Busy | Kind::Away => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let Self { kind, mut detail, verdict, wait } = self;
        if kind == Kind::Failed {
            tracing::error!(error = detail, "a request failed");
            detail = "the server failed, and its log says why; try again later".into();
        } else if kind == Kind::Away {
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
            Kind::Unidentified => (header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            Kind::Busy | Kind::Away | Kind::TooFast => (header::RETRY_AFTER, wait.into()),
            Kind::TooSlow | Kind::TooLarge => {
                (header::CONNECTION, HeaderValue::from_static("close"))
            }
            _ => return response,
        };
        response.headers_mut().insert(name, value);
        response
    }
}
