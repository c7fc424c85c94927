//! `/series`

use super::{
    answer::{self, JsonText},
    contests::Exporting,
    extract::{self, Body, Id, Keyed, NoBody, Organiser, Params, Shared},
    leaderboard::{self, Cursors, Paging},
    openapi::Idempotent,
};
use crate::{
    error::Result,
    proof::SeriesExport,
    rules::{self, Every, Phase, SeriesDraft, Table, Ties},
    service::{Caller, Format, Once, SeriesView, Service},
    time::Time,
};
use axum::{Json, http::StatusCode, response::Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// What may be seen of a series.
#[derive(Serialize, ToSchema)]
pub struct Series {
    id: String,
    name: String,
    state: Phase,
    table: Table,
    /// What the ranks of a round get, from the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    points: Vec<u32>,
    ties: Ties,
    private: bool,
    /// Whether it is the server's own, of a game's dailies.
    daily: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    every: Option<Every>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grace: Option<u32>,
    /// How many entry codes there are; null if anyone may play.
    entrants: Option<u32>,
    /// Where there are entry codes, and a player asks for this one series: whether they gave theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    entered: Option<bool>,
    /// The ids of its rounds so far, the oldest first.
    rounds: Vec<String>,
    /// The id of the newest round that is running.
    current: Option<String>,
    public_key: String,
    /// Only in the answer that makes it: the entry codes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    codes: Vec<String>,
}

impl Series {
    fn new(service: &Service, view: SeriesView) -> Self {
        let (state, SeriesView { series, rounds }) = (view.phase(), view);
        let current = rounds.iter().rfind(|(_, phase)| *phase == Phase::Running);
        Self {
            id: series.id,
            name: series.name,
            state,
            table: series.terms.table,
            points: series.terms.points,
            ties: series.terms.ties,
            private: series.private,
            daily: series.daily,
            every: series.schedule.as_ref().map(|schedule| schedule.every),
            grace: series.schedule.as_ref().map(|schedule| schedule.grace),
            zone: series.schedule.map(|schedule| schedule.zone),
            entrants: series.entrants,
            entered: None,
            current: current.map(|(id, _)| id.clone()),
            rounds: rounds.into_iter().map(|(id, _)| id).collect(),
            public_key: service.signer.public().to_owned(),
            codes: Vec::new(),
        }
    }
}

/// Make a series
#[utoipa::path(post, path = "/series", operation_id = "create_series", request_body = SeriesDraft,
    params(Idempotent), security(("organiser" = [])),
    responses(
        (status = 201, description = "The series, with any entry codes", body = Series),
        (status = 409, description = "Its id, or a round's, is taken"),
        (status = 422, description = "An option is wrong"),
    ),
)]
pub async fn create(
    service: Shared,
    _: Organiser,
    Keyed(key, Body(draft)): Keyed<Body<SeriesDraft>>,
) -> Result<(StatusCode, JsonText)> {
    let shown_by = service.0.clone();
    let show = move |(view, codes)| Series { codes, ..Series::new(&shown_by, view) };
    Ok((StatusCode::CREATED, JsonText(service.create_series(draft, Once::new(key, show)).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Listing {
    /// The id of the last series of the page before.
    after: Option<String>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// List series, in the order of their ids
#[utoipa::path(get, path = "/series", operation_id = "list_series", params(Listing),
    security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "The series that the caller may see", body = [Series])),
)]
pub async fn list(
    service: Shared,
    caller: Caller,
    Params(asked): Params<Listing>,
) -> Result<Json<Vec<Series>>> {
    let (after, limit) = (asked.after.unwrap_or_default(), extract::limit(asked.limit)?);
    let views = service.list_series(&caller, &after, limit).await?;
    Ok(Json(views.into_iter().map(|view| Series::new(&service, view)).collect()))
}

/// Show a series
#[utoipa::path(get, path = "/series/{id}", operation_id = "show_series",
    params(("id" = String, Path)), security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "The series", body = Series)),
)]
pub async fn show(service: Shared, caller: Caller, Id(id): Id) -> Result<Json<Series>> {
    let series = service.series_for(&id, &caller).await?;
    let entered = match series.entrants {
        Some(_) => service.has_entered(&rules::Series::key_of(&id), &caller).await?,
        None => None,
    };
    Ok(Json(Series { entered, ..Series::new(&service, service.view_series(series).await?) }))
}

/// Stop a series' schedule, and close all its rounds
#[utoipa::path(post, path = "/series/{id}/close", operation_id = "close_series",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses(
        (status = 200, description = "The series", body = Series),
        (status = 409, description = "It is already closed, or is of the dailies"),
        (status = 422, description = "The body is not empty"),
    ),
)]
pub async fn close(service: Shared, _: Organiser, Id(id): Id, _: NoBody) -> Result<Json<Series>> {
    Ok(Json(Series::new(&service, service.close_series(id).await?)))
}

/// Delete a series in which nobody has played, with its rounds
#[utoipa::path(delete, path = "/series/{id}", operation_id = "delete_series",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses(
        (status = 204, description = "It is gone, and its id is free"),
        (status = 409, description = "A round has a result or an attempt, or it is of the dailies"),
    ),
)]
pub async fn delete(service: Shared, _: Organiser, Id(id): Id) -> Result<StatusCode> {
    service.delete_series(id).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub struct TablePage {
    entries: Vec<TableEntry>,
    #[serde(flatten)]
    cursors: Cursors,
}

/// A player's place in a series.
#[derive(Serialize, ToSchema)]
pub struct TableEntry {
    rank: u64,
    /// The name.
    player: String,
    player_id: String,
    /// Their figure in the table.
    score: i64,
    /// The time of the result that decides between equal figures.
    at: Time,
}

/// A page of a series' table
#[utoipa::path(get, path = "/series/{id}/leaderboard", operation_id = "series_leaderboard",
    params(("id" = String, Path), Paging), security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "The page", body = TablePage),
        (status = 404, description = "There is no such series, or the player is not ranked in it"),
    ),
)]
pub async fn table(
    service: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Paging>,
) -> Result<Response> {
    let series = service.series_for(&id, &caller).await?;
    let (rows, cursors) = asked.read(&service, &series.leaderboard()).await?;
    let entries = rows.into_iter().map(|row| TableEntry {
        rank: row.rank,
        player: row.name,
        player_id: row.player,
        score: row.standing.score,
        at: row.at,
    });
    Ok(leaderboard::cached(&caller, TablePage { entries: entries.collect(), cursors }))
}

/// A series' whole table as CSV
#[utoipa::path(get, path = "/series/{id}/standings.csv", operation_id = "series_standings",
    params(("id" = String, Path)), security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "A line a player", body = String, content_type = "text/csv")),
)]
pub async fn csv(service: Shared, caller: Caller, Id(id): Id) -> Result<Response> {
    let file = service.download_series(id, Format::Csv, None, &caller).await?;
    Ok(answer::file("text/csv; charset=utf-8", file))
}

/// Export a series, for `playproof audit`
///
/// It has the closed rounds, and with `running` also the open ones that are running.
#[utoipa::path(get, path = "/series/{id}/export", operation_id = "export_series",
    params(("id" = String, Path), Exporting), security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "Those rounds, and their table", body = SeriesExport),
        (status = 403, description = "Only the organiser may ask for `running`"),
        (status = 409, description = "No round is closed yet"),
    ),
)]
pub async fn export(
    service: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Exporting>,
) -> Result<Response> {
    let file = service.download_series(id, Format::Export, asked.running, &caller).await?;
    Ok(answer::file("application/json", file))
}
