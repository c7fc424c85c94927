//! Entry codes.

use super::{
    answer::JsonText,
    extract::{Body, Id, Keyed, Organiser, Shared},
    openapi::Idempotent,
};
use crate::{
    error::{Error, Result},
    rules::{
        Player, Series,
        entrants::{self, Labels},
    },
    service::{Caller, Entrant, Once},
};
use axum::{Json, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Deserialize, ToSchema)]
pub struct EntryCode {
    code: String,
}

#[derive(Serialize, ToSchema)]
pub struct Entered {
    contest: String,
    /// The player's id.
    player: String,
}

/// Enter a contest with a code, which works once
#[utoipa::path(post, path = "/contests/{id}/entries", params(("id" = String, Path), Idempotent),
    request_body = EntryCode, security(("player" = [])),
    responses(
        (status = 201, description = "The player may play", body = Entered),
        (status = 403, description = "There is no such code, or the player is blocked"),
        (status = 409, description = "The code is used, the player has entered, or the contest is closed"),
        (status = 422, description = "The body has no code"),
    ),
)]
pub async fn enter(
    service: Shared,
    player: Player,
    Id(id): Id,
    Keyed(key, Body(sent)): Keyed<Body<EntryCode>>,
) -> Result<(StatusCode, JsonText)> {
    let entered = Entered { contest: id.clone(), player: player.id.clone() };
    let answer = service.enter(id, player.id, &sent.code, Once::new(key, |()| entered)).await?;
    Ok((StatusCode::CREATED, JsonText(answer)))
}

/// List a contest's entry codes, in the order of their making: who has entered, and which are unused
#[utoipa::path(get, path = "/contests/{id}/entries", operation_id = "list_entries",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses((status = 200, description = "All the codes", body = [Entrant])),
)]
pub async fn list(service: Shared, _: Organiser, Id(id): Id) -> Result<Json<Vec<Entrant>>> {
    service.entrants(&service.contest(&id).await?.0.codes_key()).await.map(Json)
}

/// Revoke an unused entry code of a contest, and erase its name on the roster
#[utoipa::path(delete, path = "/contests/{id}/entries/{code}", operation_id = "revoke_code",
    params(("id" = String, Path), ("code" = String, Path)), security(("organiser" = [])),
    responses(
        (status = 204, description = "Both are gone"),
        (status = 409, description = "The code has been used"),
    ),
)]
pub async fn revoke(
    service: Shared,
    _: Organiser,
    Id((id, code)): Id<(String, String)>,
) -> Result<StatusCode> {
    let key = service.contest(&id).await?.0.codes_key();
    service.revoke(key, &code).await.map(|()| StatusCode::NO_CONTENT)
}

/// Codes for latecomers: so many, or one for each name.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoreCodes {
    count: Option<u32>,
    roster: Option<Vec<String>>,
}

impl MoreCodes {
    fn labels(&self) -> Result<Labels> {
        let labels = entrants::labels("count", self.count, self.roster.as_deref())?;
        if labels.is_empty() { Err(Error::invalid("give `count` or `roster`")) } else { Ok(labels) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct AddedCodes {
    /// In the roster's order.
    codes: Vec<String>,
    /// How many there now are in all.
    entrants: u32,
}

fn added((codes, entrants): (Vec<String>, u32)) -> AddedCodes {
    AddedCodes { codes, entrants }
}

/// Make more entry codes for a contest
#[utoipa::path(post, path = "/contests/{id}/codes", params(("id" = String, Path), Idempotent),
    request_body = MoreCodes, security(("organiser" = [])),
    responses(
        (status = 201, description = "The new codes", body = AddedCodes),
        (status = 409, description = "The contest has no codes of its own, or is closed"),
        (status = 422, description = "The number or a name is not fit"),
    ),
)]
pub async fn add_codes(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Keyed(key, Body(more)): Keyed<Body<MoreCodes>>,
) -> Result<(StatusCode, JsonText)> {
    let answer = service.add_codes(id, more.labels()?, Once::new(key, added)).await?;
    Ok((StatusCode::CREATED, JsonText(answer)))
}

#[derive(Serialize, ToSchema)]
pub struct EnteredSeries {
    series: String,
    /// The player's id.
    player: String,
}

/// Enter all rounds of a series with a code, which works once
#[utoipa::path(post, path = "/series/{id}/entries", params(("id" = String, Path), Idempotent),
    request_body = EntryCode, security(("player" = [])),
    responses(
        (status = 201, description = "The player may play", body = EnteredSeries),
        (status = 403, description = "There is no such code, or the player is blocked"),
        (status = 409, description = "The code is used, the player has entered, or the series is closed"),
        (status = 422, description = "The body has no code"),
    ),
)]
pub async fn enter_series(
    service: Shared,
    player: Player,
    Id(id): Id,
    Keyed(key, Body(sent)): Keyed<Body<EntryCode>>,
) -> Result<(StatusCode, JsonText)> {
    let entered = EnteredSeries { series: id.clone(), player: player.id.clone() };
    let once = Once::new(key, |()| entered);
    Ok((
        StatusCode::CREATED,
        JsonText(service.enter_series(id, player.id, &sent.code, once).await?),
    ))
}

/// List the entry codes of a series, as those of a contest
#[utoipa::path(get, path = "/series/{id}/entries", operation_id = "list_series_entries",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses((status = 200, description = "All the codes", body = [Entrant])),
)]
pub async fn list_series(service: Shared, _: Organiser, Id(id): Id) -> Result<Json<Vec<Entrant>>> {
    service.series_for(&id, &Caller::Organiser).await?;
    service.entrants(&Series::key_of(&id)).await.map(Json)
}

/// Revoke an unused entry code of a series, as one of a contest
#[utoipa::path(delete, path = "/series/{id}/entries/{code}", operation_id = "revoke_series_code",
    params(("id" = String, Path), ("code" = String, Path)), security(("organiser" = [])),
    responses(
        (status = 204, description = "It is gone, with its name on the roster"),
        (status = 409, description = "The code has been used"),
    ),
)]
pub async fn revoke_in_series(
    service: Shared,
    _: Organiser,
    Id((id, code)): Id<(String, String)>,
) -> Result<StatusCode> {
    service.series_for(&id, &Caller::Organiser).await?;
    service.revoke(Series::key_of(&id), &code).await.map(|()| StatusCode::NO_CONTENT)
}

/// Make more entry codes for a series
#[utoipa::path(post, path = "/series/{id}/codes", params(("id" = String, Path), Idempotent),
    request_body = MoreCodes, security(("organiser" = [])),
    responses(
        (status = 201, description = "The new codes", body = AddedCodes),
        (status = 409, description = "The series has no codes, or is closed"),
        (status = 422, description = "The number or a name is not fit"),
    ),
)]
pub async fn add_series_codes(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Keyed(key, Body(more)): Keyed<Body<MoreCodes>>,
) -> Result<(StatusCode, JsonText)> {
    let answer = service.add_series_codes(id, more.labels()?, Once::new(key, added)).await?;
    Ok((StatusCode::CREATED, JsonText(answer)))
}
