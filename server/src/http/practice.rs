//! Playing, watching and studying games outside contests.

use super::{
    Shared,
    extract::{Body, Upload},
    tools::shapes,
};
use crate::{desk::Practice, error::Result, rules::Story};
use axum::Json;
use playproof_engine::Replay;
use playproof_solver::{Review, Solution};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

/// A game whose seed is no secret.
#[derive(Serialize, ToSchema)]
pub struct Told {
    game: String,
    rules: u16,
    mode: String,
    seed: String,
    /// Whether `start` was typed, and not dealt.
    typed_start: bool,
    #[serde(flatten)]
    story: Story,
    /// The game as a share code. A valid replay that is inspected keeps its name and all its inputs.
    replay: String,
}

impl From<(Story, Replay)> for Told {
    fn from((story, replay): (Story, Replay)) -> Self {
        Self {
            game: replay.game().to_owned(),
            rules: replay.rules(),
            mode: replay.mode().to_owned(),
            seed: replay.seed().to_string(),
            typed_start: replay.position().is_some(),
            story,
            replay: replay.to_code(),
        }
    }
}

/// Play a practice game: send its start and all its inputs so far
#[utoipa::path(post, path = "/practice", operation_id = "practise", request_body = Practice, responses(
    (status = 200, description = "The game after those inputs", body = Told),
    (status = 422, description = "The game cannot be started, or an input is illegal"),
))]
pub async fn play(desk: Shared, Body(game): Body<Practice>) -> Result<Json<Told>> {
    Ok(Json(desk.practise(game).await?.into()))
}

#[derive(Serialize, ToSchema)]
pub struct Inspection {
    #[schema(value_type = shapes::Verdict)]
    verdict: Value,
    /// The game, as far as any fault and for at most 5,000 inputs. Null if it cannot be started.
    played: Option<Told>,
}

/// Verify a replay, and tell its game input by input
#[utoipa::path(post, path = "/inspect",
    request_body(content(
        (shapes::JsonReplay = "application/json"),
        (shapes::ReplayBytes = "application/octet-stream"),
    )),
    responses((status = 200, description = "The verdict, valid or not, and the game", body = Inspection)),
)]
pub async fn inspect(desk: Shared, Upload(replay): Upload) -> Result<Json<Inspection>> {
    let (verdict, played) = desk.inspect(replay).await?;
    let verdict = verdict.map_or_else(|invalid| json!(invalid), |valid| json!(valid));
    Ok(Json(Inspection { verdict, played: played.map(Told::from) }))
}

#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    solution: Solution,
    replay: String,
}

/// Search a replay's start for a second, seeing the draws to come
#[utoipa::path(post, path = "/solve",
    request_body(content(
        (shapes::JsonReplay = "application/json"),
        (shapes::ReplayBytes = "application/octet-stream"),
    )),
    responses(
        (status = 200, description = "As `playproof solve --json`, with `replay`, a share code", body = Object),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid"),
    ),
)]
pub async fn solve(desk: Shared, Upload(replay): Upload) -> Result<Json<Solved>> {
    let solution = desk.solve_briefly(replay).await?;
    Ok(Json(Solved { replay: solution.replay.to_code(), solution }))
}

/// Rate each move of a replay against the fair hint, in about two seconds
#[utoipa::path(post, path = "/review",
    request_body(content(
        (shapes::JsonReplay = "application/json"),
        (shapes::ReplayBytes = "application/octet-stream"),
    )),
    responses(
        (status = 200, description = "As `playproof review --json`", body = Object),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid, or too long"),
    ),
)]
pub async fn review(desk: Shared, Upload(replay): Upload) -> Result<Json<Review>> {
    desk.review_briefly(replay).await.map(Json)
}
