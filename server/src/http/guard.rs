//! What every request passes: the limits on rate and size, the check of its keys, the log, the metrics, and the headers of every answer.

use super::{body, extract::bearer, keys::Routes, rates::RateLimits};
use crate::{
    error::{Error, ErrorKind, Result},
    service::Service,
};
use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use std::{sync::Arc, time::Instant};
use tokio::sync::Semaphore;

pub struct Guard {
    service: Arc<Service>,
    limits: Option<RateLimits>,
    routes: Routes,
    room_for_bodies: Semaphore,
}

impl Guard {
    pub fn new(service: Arc<Service>, limits: Option<RateLimits>, routes: Routes) -> Self {
        Self { service, limits, routes, room_for_bodies: Semaphore::new(body::SHARED_BYTES) }
    }

    /// The request with its body in memory, and with the keys that its JSON may have.
    async fn admit(&self, request: Request, route: Option<&str>) -> Result<Request> {
        let is_admitted = self.limits.as_ref().is_none_or(|limits| {
            bearer(request.headers()).is_some_and(|token| self.service.is_organiser(token))
                || limits.admits(&request, route)
        });
        let mut request = body::take_in(request, &self.room_for_bodies).await?;
        if !is_admitted {
            return Err(Error::new(
                ErrorKind::TooFast,
                "too many requests from this address; slow down",
            ));
        }
        if let Some(keys) = route.and_then(|route| self.routes.get(request.method(), route)) {
            keys.check_query(request.uri())?;
            request.extensions_mut().insert(keys.clone());
        }
        Ok(request)
    }
}

pub async fn pass(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map(MatchedPath::as_str);
    let mut response = match guard.admit(request, route).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    let status = response.status();
    let took = began.elapsed();
    guard.service.metrics.request(method.as_str(), route, status.as_str(), took);
    let (status, micros) = (status.as_u16(), took.as_micros() as u64);
    tracing::debug!(%method, route, status, micros, "request");
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
