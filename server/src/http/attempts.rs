//! Playing a sealed contest.

use super::{
    answer::JsonText,
    extract::{Body, Id, Keyed, NoBody, Shared},
    openapi::Idempotent,
};
use crate::{
    error::Result,
    proof::Receipt,
    rules::Player,
    service::{AttemptView, Once},
};
use axum::{Json, http::StatusCode};
use playproof_api::{Scene, StepResult, Transcript};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An attempt, as its player sees it.
#[derive(Serialize, ToSchema)]
pub struct Attempt {
    id: String,
    contest: String,
    /// Which of the player's attempts it is, from 1.
    attempt: u32,
    #[serde(flatten)]
    scene: Scene,
    /// The inputs so far. Their number is the next index.
    inputs: Vec<String>,
    /// In a timed game: its time now, by the server's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<i64>,
    /// Whether the contest closed before the game was over.
    abandoned: bool,
    /// Once it has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<Receipt>,
}

impl From<AttemptView> for Attempt {
    fn from(AttemptView { attempt, mut scene, inputs, receipt, now }: AttemptView) -> Self {
        let abandoned = receipt.is_some() && !scene.over;
        if abandoned {
            scene.abandon();
        }
        Self {
            time: scene
                .deadline
                .map(|_| i64::from(attempt.time) + (now.0 - attempt.heard.0).max(0)),
            id: attempt.id,
            contest: attempt.contest,
            attempt: attempt.ordinal,
            scene,
            inputs,
            abandoned,
            receipt,
        }
    }
}

/// Start an attempt, which counts from now
#[utoipa::path(post, path = "/contests/{id}/attempts", operation_id = "start_attempt",
    params(("id" = String, Path), Idempotent), security(("player" = [])),
    responses(
        (status = 201, description = "The attempt", body = Attempt),
        (status = 409, description = "The contest is not running or not sealed, an attempt is under way, or none is left"),
    ),
)]
pub async fn issue(
    service: Shared,
    player: Player,
    Id(id): Id,
    Keyed(key, NoBody): Keyed<NoBody>,
) -> Result<(StatusCode, JsonText)> {
    Ok((
        StatusCode::CREATED,
        JsonText(service.issue(id, player, Once::new(key, Attempt::from)).await?),
    ))
}

#[derive(Serialize, ToSchema)]
pub struct ListedAttempt {
    id: String,
    attempt: u32,
    score: i64,
    /// The number of its result; null while it can be played.
    result: Option<u64>,
}

/// List your attempts, the last first, to find one whose id was lost
#[utoipa::path(get, path = "/contests/{id}/attempts", operation_id = "list_attempts",
    params(("id" = String, Path)), security(("player" = [])),
    responses((status = 200, description = "Up to 1,000 attempts", body = [ListedAttempt])),
)]
pub async fn list(service: Shared, player: Player, Id(id): Id) -> Result<Json<Vec<ListedAttempt>>> {
    let attempts = service.attempts(&id, &player).await?.into_iter().map(|it| ListedAttempt {
        score: it.replay.score(),
        id: it.id,
        attempt: it.ordinal,
        result: it.result,
    });
    Ok(Json(attempts.collect()))
}

/// Resume an attempt
#[utoipa::path(get, path = "/attempts/{id}", operation_id = "show_attempt",
    params(("id" = String, Path)), security(("player" = [])),
    responses((status = 200, description = "The attempt", body = Attempt)),
)]
pub async fn show(service: Shared, player: Player, Id(id): Id) -> Result<Json<Attempt>> {
    Ok(Json(service.attempt(&id, &player).await?.into()))
}

/// Tell an attempt from its start, with what each input did
#[utoipa::path(get, path = "/attempts/{id}/steps", params(("id" = String, Path)),
    security(("player" = [])),
    responses(
        (status = 200, description = "The game so far", body = Transcript),
        (status = 422, description = "An earlier release let it have more than 5,000 bounces"),
    ),
)]
pub async fn steps(service: Shared, player: Player, Id(id): Id) -> Result<Json<Transcript>> {
    Ok(Json(service.transcript(service.attempt(&id, &player).await?.attempt.replay).await?))
}

#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"index": 0, "input": "a1-b1"})))]
pub struct Input {
    /// How many inputs came before it, bounces included.
    index: u64,
    /// In a timed game it may end in `@MS`, the time by the client's clock.
    input: String,
}

/// What an input did.
#[derive(Serialize, ToSchema)]
pub struct InputResult {
    #[serde(flatten)]
    step: StepResult,
    /// At the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<Receipt>,
}

/// Make an input
#[utoipa::path(post, path = "/attempts/{id}/inputs", params(("id" = String, Path)),
    request_body = Input, security(("player" = [])),
    responses(
        (status = 200, description = "It is on disk. Sent again, it has the same answer", body = InputResult),
        (status = 409, description = "The index holds another input or is not the next, or the contest is closed"),
        (status = 422, description = "The input is illegal, or a bounce past the 5,000th"),
    ),
)]
pub async fn play(
    service: Shared,
    player: Player,
    Id(id): Id,
    Body(sent): Body<Input>,
) -> Result<Json<InputResult>> {
    let index = usize::try_from(sent.index).unwrap_or(usize::MAX);
    let (step, receipt) = service.play(&id, &player, index, &sent.input).await?;
    Ok(Json(InputResult { step, receipt }))
}
