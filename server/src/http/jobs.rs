//! Long searches.

use super::{
    Shared,
    extract::{Body, Id},
};
use crate::{
    error::{Error, Result},
    rules::{
        Player,
        job::{DEFAULT_SECONDS, Job, Search, State, Task},
    },
};
use axum::{
    Json,
    http::{StatusCode, header},
    response::IntoResponse,
};
use playproof_engine::text::quote;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// A search to be queued.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = JobOrder)]
pub struct Order {
    kind: Search,
    /// A share code.
    replay: String,
    /// The time for the whole search. By default 10.
    #[schema(minimum = 0.1, maximum = 60)]
    seconds: Option<f64>,
}

/// A search, as far as it has come.
#[derive(Serialize, ToSchema)]
#[schema(as = Job)]
pub struct Shown {
    id: String,
    kind: Search,
    state: State,
    /// From 0 to 1. It begins again if the job loses its worker.
    progress: f64,
    /// Once done: what `playproof review --json` prints, or what `playproof solve --json` does and
    /// `replay`, a share code.
    #[schema(value_type = Option<Object>)]
    result: Option<Value>,
    /// Once failed: why.
    error: Option<String>,
}

impl Shown {
    /// The jobs that follow a contest's close are nobody's to look at.
    fn new(job: Job) -> Result<Self> {
        let Task::Asked { kind, .. } = job.task else {
            return Err(Error::not_found(format!("no job {}", quote(&job.id))));
        };
        let state = job.state();
        let (result, error) = match job.outcome {
            Some(Ok(json)) => (serde_json::from_str(&json).map_err(Error::failed)?, None),
            other => (None, other.and_then(|outcome| outcome.err())),
        };
        let progress = if state == State::Done { 1.0 } else { f64::from(job.permille) / 1000.0 };
        Ok(Self { id: job.id, kind, state, progress, result, error })
    }
}

/// Queue a long search: the best game from a replay's start, or a review of its moves
#[utoipa::path(post, path = "/jobs", operation_id = "queue_job", request_body = Order,
    security(("player" = [])),
    responses(
        (status = 202, description = "The job, which is on disk", body = Shown),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid, or `seconds` is out of range"),
        (status = 429, description = "The player is over their quota, or the address over its rate"),
    ),
)]
pub async fn queue(
    desk: Shared,
    player: Player,
    Body(order): Body<Order>,
) -> Result<impl IntoResponse> {
    let seconds = order.seconds.unwrap_or(DEFAULT_SECONDS);
    let job = desk.queue_job(player, order.kind, order.replay, seconds).await?;
    let location = [(header::LOCATION, format!("/api/v1/jobs/{}", job.id))];
    Ok((StatusCode::ACCEPTED, location, Json(Shown::new(job)?)))
}

/// A job's progress, and in the end its result
///
/// The id cannot be guessed, and whoever has it may look. A job is kept for a week after its end.
#[utoipa::path(get, path = "/jobs/{id}", operation_id = "show_job", params(("id" = String, Path)),
    responses((status = 200, description = "The job", body = Shown)),
)]
pub async fn show(desk: Shared, Id(id): Id) -> Result<Json<Shown>> {
    Shown::new(desk.job(&id).await?).map(Json)
}
