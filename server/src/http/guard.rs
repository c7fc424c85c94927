//! What every request passes: the limits on rate and size, the log, the metrics, and the headers of every answer.

use super::{body, extract::bearer};
use crate::{
    desk::Desk,
    error::{Error, Kind},
};
use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, Method, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use governor::{DefaultKeyedRateLimiter, Quota};
use std::{
    net::{IpAddr, Ipv6Addr},
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    time::Instant,
};
use tokio::sync::Semaphore;

/// The address that a request came from.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

impl Peer {
    /// One subscriber has a whole /64 of IPv6.
    fn subscriber(self) -> IpAddr {
        match self.0.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }
}

struct Limit {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    checks: AtomicU32,
}

impl Limit {
    fn new(at_once: u32, a_second: u32) -> Self {
        let positive = |n| NonZero::new(n).expect("a limit lets something through");
        let quota = Quota::per_second(positive(a_second)).allow_burst(positive(at_once));
        Self { limiter: DefaultKeyedRateLimiter::keyed(quota), checks: AtomicU32::new(0) }
    }

    fn admits(&self, peer: Peer) -> bool {
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(1 << 16) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&peer.subscriber()).is_ok()
    }
}

struct Limits {
    /// More at once than the inputs of the longest game, bounces included.
    play: Limit,
    /// The same for practice games, and the page's files.
    page: Limit,
    /// A room full of people may share one address.
    names: Limit,
    other: Limit,
}

pub struct Guard {
    desk: Arc<Desk>,
    limits: Option<Limits>,
    room_for_bodies: Semaphore,
}

impl Guard {
    pub fn new(desk: Arc<Desk>, rate_limit: bool) -> Self {
        let limits = rate_limit.then(|| Limits {
            play: Limit::new(5000, 200),
            page: Limit::new(5000, 200),
            names: Limit::new(100, 1),
            other: Limit::new(300, 30),
        });
        Self { desk, limits, room_for_bodies: Semaphore::new(body::SHARED_BYTES) }
    }

    fn admits(&self, request: &Request) -> bool {
        let Some((limits, &peer)) = self.limits.as_ref().zip(request.extensions().get()) else {
            return true;
        };
        let limit = match request.uri().path() {
            "/healthz" => return true,
            "/api/v1/players" if request.method() == Method::POST => &limits.names,
            path if path.starts_with("/api/v1/attempts/") => &limits.play,
            path if path == "/api/v1/practice" || !path.starts_with("/api/") => &limits.page,
            _ => &limits.other,
        };
        bearer(request.headers()).is_some_and(|token| self.desk.is_organiser(token))
            || limit.admits(peer)
    }
}

pub async fn pass(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().cloned();
    let admitted = guard.admits(&request);
    let mut response = match body::take_in(request, &guard.room_for_bodies).await {
        Ok(request) if admitted => next.run(request).await,
        Ok(_) => Error::new(Kind::TooFast, "too many requests from this address; slow down")
            .into_response(),
        Err(refusal) => refusal.into_response(),
    };
    let (route, status) = (route.as_ref().map(MatchedPath::as_str), response.status());
    let took = began.elapsed();
    guard.desk.metrics.request(method.as_str(), route, status.as_str(), took);
    let (status, micros) = (status.as_u16(), took.as_micros() as u64);
    tracing::debug!(%method, route, status, micros, "request");
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
