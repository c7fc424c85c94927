//! The HTTP API: each handler reads a request, asks the service, and says what may be seen of the answer.

mod answer;
mod attempts;
mod body;
mod contests;
mod entries;
mod extract;
mod games;
mod guard;
mod history;
mod jobs;
mod keys;
mod leaderboard;
mod listen;
mod openapi;
mod operations;
mod page;
mod players;
mod problem;
mod rates;
mod results;
mod series;
mod strikes;

pub use listen::{bind, listen, room_for_connections};
pub use operations::metrics_router;
pub use rates::RateLimits;

use crate::{
    error::{Error, ErrorKind},
    service::Service,
};
use axum::{
    Router,
    body::Bytes,
    http::{HeaderName, Method, header},
    middleware,
    routing::get,
};
use std::{sync::Arc, time::Duration};
use tower_http::cors::{Any, CorsLayer};
use utoipa_axum::{router::OpenApiRouter, routes};

pub fn router(service: Arc<Service>, limits: Option<RateLimits>) -> Router {
    let api = OpenApiRouter::new()
        .routes(routes!(games::games))
        .routes(routes!(games::verify))
        .routes(routes!(games::hints))
        .routes(routes!(games::practise))
        .routes(routes!(games::inspect))
        .routes(routes!(games::solve))
        .routes(routes!(games::review))
        .routes(routes!(players::register, players::find))
        .routes(routes!(players::me, players::erase_self))
        .routes(routes!(history::list))
        .routes(routes!(players::organiser))
        .routes(routes!(players::server))
        .routes(routes!(players::change, players::erase))
        .routes(routes!(players::reset_token))
        .routes(routes!(contests::create, contests::list))
        .routes(routes!(contests::show, contests::change, contests::delete))
        .routes(routes!(contests::close))
        .routes(routes!(contests::resume))
        .routes(routes!(entries::enter, entries::list))
        .routes(routes!(entries::revoke))
        .routes(routes!(entries::add_codes))
        .routes(routes!(contests::export))
        .routes(routes!(results::submit))
        .routes(routes!(results::list))
        .routes(routes!(strikes::strike))
        .routes(routes!(strikes::restore))
        .routes(routes!(strikes::strike_player))
        .routes(routes!(strikes::restore_player))
        .routes(routes!(attempts::issue, attempts::list))
        .routes(routes!(attempts::show))
        .routes(routes!(attempts::steps))
        .routes(routes!(attempts::play))
        .routes(routes!(jobs::queue))
        .routes(routes!(jobs::show, jobs::cancel))
        .routes(routes!(leaderboard::page))
        .routes(routes!(leaderboard::csv))
        .routes(routes!(series::create, series::list))
        .routes(routes!(series::show, series::delete))
        .routes(routes!(series::close))
        .routes(routes!(series::table))
        .routes(routes!(series::csv))
        .routes(routes!(series::export))
        .routes(routes!(entries::enter_series, entries::list_series))
        .routes(routes!(entries::revoke_in_series))
        .routes(routes!(entries::add_series_codes));
    let (router, routes) = OpenApiRouter::new()
        .nest("/api/v1", api)
        .routes(routes!(operations::health))
        .routes(routes!(operations::metrics))
        .split_for_parts();
    let document = openapi::document(&routes);
    let guard = Arc::new(guard::Guard::new(service.clone(), limits, keys::Routes::of(&document)));
    let document = Bytes::from(document.to_string());

    // Any page may call: a token is never sent unasked, as a cookie is.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            HeaderName::from_static(extract::IDEMPOTENCY_KEY),
        ])
        .expose_headers([header::RETRY_AFTER, header::LINK])
        // These answers are the same for every origin, and nginx heeds only one `Vary`.
        .vary([])
        .max_age(Duration::from_secs(86_400));
    router
        .merge(page::router())
        .route(
            "/api/v1/openapi.json",
            get(([(header::CONTENT_TYPE, "application/json")], document)),
        )
        .fallback(async || Error::not_found("no such route; /api/v1/openapi.json lists them"))
        .method_not_allowed_fallback(async || {
            Error::new(ErrorKind::NotAllowed, "the route has no such method")
        })
        .layer((cors, middleware::from_fn_with_state(guard, guard::pass)))
        .with_state(service)
}
