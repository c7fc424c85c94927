//! Long searches.

use super::{
    answer::JsonText,
    extract::{Body, Id, Keyed, Shared, Token},
    openapi::Idempotent,
};
use crate::{
    error::{Error, Result},
    rules::{
        Player,
        job::{DEFAULT_SECONDS, Job, Outcome, Search, State, Task},
    },
    service::Once,
};
use axum::{
    Json,
    http::{StatusCode, header},
    response::IntoResponse,
};
use playproof_solver::Goal;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// A search to be queued.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JobOrder {
    kind: Search,
    /// A share code.
    replay: String,
    /// The time for the whole search. By default 10.
    #[schema(minimum = 0.1, maximum = 60)]
    seconds: Option<f64>,
    /// By default the score for `solve`, and for `review` a win, in a game that has a goal.
    goal: Option<Goal>,
}

/// A search, as far as it has come.
#[derive(Serialize, ToSchema)]
#[schema(as = Job)]
pub struct JobView {
    id: String,
    kind: Search,
    state: State,
    /// From 0 to 1. It begins again if the job loses its worker.
    progress: f64,
    /// Once done: what `/solve` or `/review` answers.
    #[schema(value_type = Option<Object>)]
    result: Option<Value>,
    /// Once failed: why.
    error: Option<String>,
}

impl JobView {
    fn new(job: Job, kind: Search, result: Option<Value>) -> Self {
        let state = job.state();
        let error = if let Some(Outcome::Failed(why)) = job.outcome { Some(why) } else { None };
        let progress = if state == State::Done { 1.0 } else { f64::from(job.permille) / 1000.0 };
        Self { id: job.id, kind, state, progress, result, error }
    }
}

/// Queue a long search: the best game from a replay's start, or a review of its moves
#[utoipa::path(post, path = "/jobs", operation_id = "queue_job", request_body = JobOrder,
    params(Idempotent),     security(("player" = [])),
    responses(
        (status = 202, description = "The job, which is on disk", body = JobView),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid, or `seconds` is out of range"),
        (status = 429, description = "The player is over their quota, or the address over its rate"),
    ),
)]
pub async fn queue(
    service: Shared,
    player: Player,
    Keyed(key, Body(order)): Keyed<Body<JobOrder>>,
) -> Result<impl IntoResponse> {
    let seconds = order.seconds.unwrap_or(DEFAULT_SECONDS);
    let once = Once::new(key, move |job| JobView::new(job, order.kind, None));
    let answer =
        service.queue_job(player, order.kind, order.replay, seconds, order.goal, once).await?;
    let job: Value = serde_json::from_str(&answer).map_err(Error::failed)?;
    let location = format!("/api/v1/jobs/{}", job["id"].as_str().unwrap_or_default());
    Ok((StatusCode::ACCEPTED, [(header::LOCATION, location)], JsonText(answer)))
}

/// A job's progress, and in the end its result
///
/// The id cannot be guessed, and whoever has it may look. A job is kept for a week after its end.
#[utoipa::path(get, path = "/jobs/{id}", operation_id = "show_job", params(("id" = String, Path)),
    responses((status = 200, description = "The job", body = JobView)),
)]
pub async fn show(service: Shared, Id(id): Id) -> Result<Json<JobView>> {
    let job = service.job(&id).await?;
    let Task::Asked { kind, .. } = job.task else {
        return Err(Error::failed("a player has a contest's job"));
    };
    let result = match &job.outcome {
        Some(Outcome::Done(json)) => serde_json::from_str(json).map_err(Error::failed)?,
        _ => None,
    };
    Ok(Json(JobView::new(job, kind, result)))
}

/// Cancel a job, whether it waits or runs
#[utoipa::path(delete, path = "/jobs/{id}", operation_id = "cancel_job", params(("id" = String, Path)),
    security(("player" = []), ("organiser" = [])),
    responses(
        (status = 204, description = "It is cancelled"),
        (status = 409, description = "It is done, or has failed"),
    ),
)]
pub async fn cancel(service: Shared, Token(token): Token, Id(id): Id) -> Result<StatusCode> {
    service.cancel_job(id, service.caller(Some(&token)).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}
