//! `/players`

use super::{
    Shared,
    extract::{Body, Id, Organiser, Params},
};
use crate::{desk::PlayerChange, error::Result, rules::Player};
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

fn credentials((Player { id, name, .. }, token): (Player, String)) -> Json<Credentials> {
    Json(Credentials { id, name, token })
}

/// Make a player
#[utoipa::path(post, path = "/players", request_body = NewPlayer, responses(
    (status = 201, description = "The player", body = Credentials),
    (status = 409, description = "The name is taken"),
    (status = 422, description = "The name is empty, too long, or holds a control code"),
))]
pub async fn register(
    desk: Shared,
    Body(new): Body<NewPlayer>,
) -> Result<(StatusCode, Json<Credentials>)> {
    Ok((StatusCode::CREATED, credentials(desk.register(&new.name).await?)))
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
    /// A player's id, or else their name.
    find: String,
}

/// Find a player
#[utoipa::path(get, path = "/players", operation_id = "find_player", params(Search),
    security(("organiser" = [])),
    responses((status = 200, description = "The player", body = Player)),
)]
pub async fn find(
    desk: Shared,
    _: Organiser,
    Params(search): Params<Search>,
) -> Result<Json<Player>> {
    desk.find_player(&search.find).await.map(Json)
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
    desk: Shared,
    _: Organiser,
    Id(id): Id,
    Body(change): Body<PlayerChange>,
) -> Result<Json<Player>> {
    desk.change_player(id, change).await.map(Json)
}

/// Replace a player's token
#[utoipa::path(post, path = "/players/{id}/token", params(("id" = String, Path)),
    security(("organiser" = [])),
    responses((status = 200, description = "The new token; the old one is void", body = Credentials)),
)]
pub async fn reset_token(desk: Shared, _: Organiser, Id(id): Id) -> Result<Json<Credentials>> {
    desk.reset_token(id).await.map(credentials)
}

/// Check the organiser's token
#[utoipa::path(get, path = "/organiser", security(("organiser" = [])),
    responses((status = 200, description = "It is right; the answer has the server's `public_key`", body = Object)),
)]
pub async fn organiser(desk: Shared, _: Organiser) -> Json<serde_json::Value> {
    Json(serde_json::json!({ "public_key": desk.signer.public() }))
}
