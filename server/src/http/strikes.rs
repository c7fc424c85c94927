//! Striking out results, and restoring them.

use super::{
    extract::{Body, Id, Organiser, Shared},
    results::ResultView,
};
use crate::{
    error::Result,
    rules::names,
    service::{Caller, Service},
};
use axum::Json;
use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    /// It goes into the export, for all to read.
    reason: String,
}

async fn set_struck(
    service: &Service,
    (id, number): (String, u64),
    struck: bool,
    why: Reason,
) -> Result<Json<ResultView>> {
    let (contest, record, name) = service.strike(id, number, struck, &why.reason).await?;
    let view = ResultView::new(service, &contest, &Caller::Organiser, record, name);
    Ok(Json(view.with_reason(&names::reason(&why.reason)?)))
}

/// Strike out a result, so that it does not count
#[utoipa::path(post, path = "/contests/{id}/results/{result}/strike",
    params(("id" = String, Path), ("result" = u64, Path)), request_body = Reason,
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The result", body = ResultView),
        (status = 409, description = "It is already struck out"),
        (status = 422, description = "There is no reason"),
    ),
)]
pub async fn strike(
    service: Shared,
    _: Organiser,
    Id(ids): Id<(String, u64)>,
    Body(why): Body<Reason>,
) -> Result<Json<ResultView>> {
    set_struck(&service, ids, true, why).await
}

/// Restore a result that was struck out
#[utoipa::path(post, path = "/contests/{id}/results/{result}/restore",
    params(("id" = String, Path), ("result" = u64, Path)), request_body = Reason,
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The result", body = ResultView),
        (status = 409, description = "It is not struck out"),
        (status = 422, description = "There is no reason"),
    ),
)]
pub async fn restore(
    service: Shared,
    _: Organiser,
    Id(ids): Id<(String, u64)>,
    Body(why): Body<Reason>,
) -> Result<Json<ResultView>> {
    set_struck(&service, ids, false, why).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayersResults {
    /// An id, or else a name.
    player: String,
    /// It goes into the export, for all to read.
    reason: String,
}

async fn set_all_struck(
    service: &Service,
    id: String,
    struck: bool,
    asked: PlayersResults,
) -> Result<Json<Vec<ResultView>>> {
    let (player, reason) =
        (service.find_player(&asked.player).await?, names::reason(&asked.reason)?);
    let changed = service.strike_player(id, player.id, struck, &reason).await?;
    let views = changed.into_iter().map(|result| {
        ResultView::summary(&Caller::Organiser, result, player.name.clone()).with_reason(&reason)
    });
    Ok(Json(views.collect()))
}

/// Strike out all of a player's results, at once
#[utoipa::path(post, path = "/contests/{id}/strike", params(("id" = String, Path)),
    request_body = PlayersResults, security(("organiser" = [])),
    responses(
        (status = 200, description = "The results that were changed, without their replays", body = [ResultView]),
        (status = 409, description = "The player has none that counts"),
    ),
)]
pub async fn strike_player(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Body(asked): Body<PlayersResults>,
) -> Result<Json<Vec<ResultView>>> {
    set_all_struck(&service, id, true, asked).await
}

/// Restore all of a player's results, at once
#[utoipa::path(post, path = "/contests/{id}/restore", params(("id" = String, Path)),
    request_body = PlayersResults, security(("organiser" = [])),
    responses(
        (status = 200, description = "The results that were changed, without their replays", body = [ResultView]),
        (status = 409, description = "The player has none that is struck out"),
    ),
)]
pub async fn restore_player(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Body(asked): Body<PlayersResults>,
) -> Result<Json<Vec<ResultView>>> {
    set_all_struck(&service, id, false, asked).await
}
