//! The routes for load balancers and monitors.

use super::Shared;
use crate::error::Result;
use axum::{http::header, response::IntoResponse};

/// Whether this node can serve
#[utoipa::path(get, path = "/healthz", responses(
    (status = 200, description = "It can", body = String),
    (status = 503, description = "Its database is away, or has been upgraded by a newer release"),
))]
pub async fn health(desk: Shared) -> Result<&'static str> {
    desk.check().await.map(|()| "ok\n")
}

/// This node's figures, in Prometheus's text format
#[utoipa::path(get, path = "/metrics", responses(
    (status = 200, description = "The figures", body = String),
))]
pub async fn metrics(desk: Shared) -> Result<impl IntoResponse> {
    let format = [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")];
    Ok((format, desk.figures().await?))
}
