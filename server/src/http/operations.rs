//! The routes for load balancers and monitors.

use super::extract::{Organiser, Shared};
use crate::{error::Result, service::Service};
use axum::{Router, http::header, response::IntoResponse, routing::get};
use std::sync::Arc;

/// Whether this node can serve, and write
#[utoipa::path(get, path = "/healthz", responses(
    (status = 200, description = "It can", body = String),
    (status = 503, description = "Its database is away, takes no writes, or has been upgraded by a newer release"),
))]
pub async fn health(service: Shared) -> Result<&'static str> {
    service.check_writable().await.map(|()| "ok\n")
}

/// This node's figures, in Prometheus's text format
#[utoipa::path(get, path = "/metrics", security(("organiser" = [])), responses(
    (status = 200, description = "The figures", body = String),
))]
pub async fn metrics(service: Shared, _: Organiser) -> Result<impl IntoResponse> {
    figures(service).await
}

/// For a listener that only monitors can reach. It asks for no token.
pub fn metrics_router(service: Arc<Service>) -> Router {
    Router::new().route("/metrics", get(figures)).with_state(service)
}

async fn figures(service: Shared) -> Result<impl IntoResponse> {
    let format = [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")];
    Ok((format, service.figures().await?))
}
