//! The page's files: its own, and the modules that makers supply.

use super::extract::Shared;
use crate::{
    error::{Error, Result},
    service::Service,
};
use axum::{
    Json, Router,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use std::{borrow::Cow, collections::BTreeSet, sync::Arc};

/// Only the server's own files, and no way to turn text into markup or code.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub fn router() -> Router<Arc<Service>> {
    let paths =
        ["/", "/icon.svg", "/app/{*file}", "/games/{*file}", "/lib/{*file}", "/styles/{*file}"];
    let router = Router::new().route("/modules.json", get(modules));
    paths.into_iter().fold(router, |router, path| router.route(path, get(file)))
}

fn find(service: &Service, path: &str) -> Option<Cow<'static, [u8]>> {
    let game = path.strip_prefix("games/").and_then(|rest| rest.strip_suffix("/index.js"));
    match game.and_then(|game| service.catalogs.page_module_of(game)) {
        Some(source) => Some(source.as_bytes().into()),
        None => playproof_page::file(path),
    }
}

/// The games that have a module.
async fn modules(service: Shared) -> Json<BTreeSet<&'static str>> {
    let games = service.catalogs.games.iter().map(|info| info.game);
    Json(games.filter(|game| find(&service, &format!("games/{game}/index.js")).is_some()).collect())
}

async fn file(service: Shared, uri: Uri, asked: HeaderMap) -> Result<Response> {
    let path = if uri.path() == "/" { "index.html" } else { &uri.path()[1..] };
    let bytes =
        find(&service, path).ok_or_else(|| Error::not_found("the page has no such file"))?;
    let tag = format!("\"{}\"", &blake3::hash(&bytes).to_hex()[..32]);
    let headers = [
        (
            header::CONTENT_TYPE,
            mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream"),
        ),
        // Asked for again each time, so that an upgrade never mixes old files with new.
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    let known = asked.get(header::IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    Ok(if known.is_some_and(|tags| tags.contains(&tag)) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, bytes).into_response()
    })
}
