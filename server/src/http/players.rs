//! `/players`

use super::{
    answer::JsonText,
    extract::{self, Body, Id, Keyed, NoBody, Organiser, Params, Shared, Token},
    openapi::Idempotent,
};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::Player,
    service::{Once, PlayerChange},
};
use axum::{Json, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, ToSchema)]
pub struct NewPlayer {
    /// Up to 64 characters. Names that differ only in case or Unicode form are one name.
    name: String,
}

/// A player with their token, which is shown only this once.
#[derive(Serialize, ToSchema)]
pub struct Credentials {
    id: String,
    name: String,
    token: String,
}

fn credentials((Player { id, name, .. }, token): (Player, String)) -> Credentials {
    Credentials { id, name, token }
}

/// Make a player
#[utoipa::path(post, path = "/players", request_body = NewPlayer, params(Idempotent), responses(
    (status = 201, description = "The player", body = Credentials),
    (status = 403, description = "Registration is closed"),
    (status = 409, description = "The name is taken"),
    (status = 422, description = "The name is empty, too long, or holds a control code"),
))]
pub async fn register(
    service: Shared,
    Keyed(key, Body(new)): Keyed<Body<NewPlayer>>,
) -> Result<(StatusCode, JsonText)> {
    Ok((
        StatusCode::CREATED,
        JsonText(service.register(&new.name, Once::new(key, credentials)).await?),
    ))
}

/// Say whose a token is
#[utoipa::path(get, path = "/me", security(("player" = [])), responses(
    (status = 200, description = "The player", body = Player),
))]
pub async fn me(player: Player) -> Json<Player> {
    Json(player)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Search {
    /// A player's id, or else their name. Without it, all players are listed.
    find: Option<String>,
    /// List only the blocked.
    blocked: Option<bool>,
    /// The id of the last player of the page before.
    after: Option<String>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// The player that `find` names, or else a page of players in the order of their ids.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum FoundPlayers {
    One(Player),
    Page(Vec<Player>),
}

/// Find a player, or list them
#[utoipa::path(get, path = "/players", operation_id = "find_player", params(Search),
    security(("organiser" = [])),
    responses((status = 200, description = "The player, or a list", body = FoundPlayers)),
)]
pub async fn find(
    service: Shared,
    _: Organiser,
    Params(search): Params<Search>,
) -> Result<Json<FoundPlayers>> {
    let limit = extract::limit(search.limit)?;
    Ok(Json(match &search.find {
        Some(_) if search.blocked.is_some() || search.after.is_some() => {
            return Err(Error::new(
                ErrorKind::Malformed,
                "`blocked` and `after` do not go with `find`",
            ));
        }
        Some(text) => FoundPlayers::One(service.find_player(text).await?),
        None => {
            let (blocked, after) = (search.blocked.unwrap_or(false), search.after.as_deref());
            FoundPlayers::Page(service.players(blocked, after, limit).await?)
        }
    }))
}

/// Rename, block or unblock a player
#[utoipa::path(patch, path = "/players/{id}", operation_id = "change_player",
    params(("id" = String, Path)), request_body = PlayerChange, security(("organiser" = [])),
    responses(
        (status = 200, description = "The player", body = Player),
        (status = 409, description = "The name is taken"),
        (status = 422, description = "The name or the reason is not fit"),
    ),
)]
pub async fn change(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Body(change): Body<PlayerChange>,
) -> Result<Json<Player>> {
    service.change_player(id, change).await.map(Json)
}

/// Erase a player for good: their name and replays go, and their results leave the rankings
#[utoipa::path(delete, path = "/players/{id}", operation_id = "erase_player",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses((status = 204, description = "The player is erased")),
)]
pub async fn erase(service: Shared, _: Organiser, Id(id): Id) -> Result<StatusCode> {
    service.erase(id, None).await.map(|()| StatusCode::NO_CONTENT)
}

/// Erase yourself for good, even if you are blocked
#[utoipa::path(delete, path = "/me", security(("player" = [])),
    responses((status = 204, description = "The player is erased")),
)]
pub async fn erase_self(service: Shared, Token(token): Token) -> Result<StatusCode> {
    service.erase_self(&token).await.map(|()| StatusCode::NO_CONTENT)
}

/// Replace a player's token
#[utoipa::path(post, path = "/players/{id}/token", params(("id" = String, Path), Idempotent),
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The new token; the old one is void", body = Credentials),
        (status = 409, description = "The player's tokens come from the issuer"),
    ),
)]
pub async fn reset_token(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Keyed(key, NoBody): Keyed<NoBody>,
) -> Result<JsonText> {
    service.reset_token(id, Once::new(key, credentials)).await.map(JsonText)
}

/// Check the organiser's token
#[utoipa::path(get, path = "/organiser", security(("organiser" = [])),
    responses((status = 200, description = "It is right; the answer has the server's `public_key`", body = Object)),
)]
pub async fn organiser(service: Shared, _: Organiser) -> Json<serde_json::Value> {
    Json(serde_json::json!({ "public_key": service.signer.public() }))
}

#[derive(Serialize, ToSchema)]
pub struct ServerInfo {
    /// `open`, or `closed` if `POST /players` is refused.
    registration: &'static str,
    /// The `iss` of the JWTs that it takes.
    issuer: Option<String>,
    /// The Ed25519 key that signs its receipts and exports.
    public_key: String,
}

/// Say how one becomes a player here
#[utoipa::path(get, path = "/server", responses((status = 200, description = "The server", body = ServerInfo)))]
pub async fn server(service: Shared) -> Json<ServerInfo> {
    let admission = &service.admission;
    Json(ServerInfo {
        registration: if admission.is_open { "open" } else { "closed" },
        issuer: admission.issuer.as_ref().map(|verifier| verifier.issuer.name.clone()),
        public_key: service.signer.public().to_owned(),
    })
}
