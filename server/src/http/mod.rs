//! The HTTP API: each handler reads a request, asks the desk, and says what may be seen of the answer.

mod attempts;
mod body;
mod contests;
mod extract;
mod guard;
mod jobs;
mod leaderboard;
mod listen;
mod openapi;
mod operations;
mod page;
mod players;
mod practice;
mod problem;
mod results;
mod tools;

pub use listen::listen;

use crate::{
    desk::Desk,
    error::{Error, Kind},
};
use axum::{
    Router,
    body::Bytes,
    http::{HeaderName, HeaderValue, Method, header},
    middleware,
    routing::get,
};
use std::{sync::Arc, time::Duration};
use tower_http::cors::{Any, CorsLayer};
use utoipa_axum::{router::OpenApiRouter, routes};

type Shared = axum::extract::State<Arc<Desk>>;

static JSON: [(HeaderName, HeaderValue); 1] =
    [(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))];

pub fn router(desk: Arc<Desk>, rate_limit: bool) -> Router {
    let api = OpenApiRouter::new()
        .routes(routes!(tools::games))
        .routes(routes!(tools::verify))
        .routes(routes!(tools::hints))
        .routes(routes!(practice::play))
        .routes(routes!(practice::inspect))
        .routes(routes!(practice::solve))
        .routes(routes!(practice::review))
        .routes(routes!(players::register, players::find))
        .routes(routes!(players::me))
        .routes(routes!(players::organiser))
        .routes(routes!(players::change))
        .routes(routes!(players::reset_token))
        .routes(routes!(contests::create, contests::list))
        .routes(routes!(contests::show, contests::change))
        .routes(routes!(contests::close))
        .routes(routes!(contests::enter))
        .routes(routes!(contests::export))
        .routes(routes!(results::submit))
        .routes(routes!(results::list))
        .routes(routes!(results::strike))
        .routes(routes!(results::restore))
        .routes(routes!(attempts::issue, attempts::list))
        .routes(routes!(attempts::show))
        .routes(routes!(attempts::steps))
        .routes(routes!(attempts::play))
        .routes(routes!(jobs::queue))
        .routes(routes!(jobs::show))
        .routes(routes!(leaderboard::page))
        .routes(routes!(leaderboard::csv));
    let (router, routes) = OpenApiRouter::new()
        .nest("/api/v1", api)
        .routes(routes!(operations::health))
        .routes(routes!(operations::metrics))
        .split_for_parts();
    let document = Bytes::from(openapi::document(&routes).to_string());

    // Any page may call: a token is never sent unasked, as a cookie is.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::RETRY_AFTER])
        .max_age(Duration::from_secs(86_400));
    let guard = Arc::new(guard::Guard::new(desk.clone(), rate_limit));
    router
        .merge(page::router())
        .route("/api/v1/openapi.json", get((JSON.clone(), document)))
        .fallback(async || Error::not_found("no such route; /api/v1/openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Error::new(Kind::NotAllowed, "the route has no such method")
        })
        .layer((cors, middleware::from_fn_with_state(guard, guard::pass)))
        .with_state(desk)
}
