//! The routes that need no contest. Each is an operation of `playproof_api`.

use super::extract::{Body, Params, Shared, Upload};
use crate::error::Result;
use axum::Json;
use playproof_api::{HintRequest, Hints, Inspection, Judgement, Practice, PracticeView, Solved};
use playproof_engine::{GameInfo, JsonReplay};
use playproof_solver::{Goal, Review};

#[derive(serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Aim {
    /// By default the score for a solution, and for a review a win, in a game that has a goal.
    #[param(inline)]
    goal: Option<Goal>,
}

/// List the games
#[utoipa::path(get, path = "/games", responses(
    (status = 200, description = "Every rules version of every game", body = [GameInfo]),
))]
pub async fn games(service: Shared) -> Json<Vec<GameInfo>> {
    Json(service.catalogs.games.iter().cloned().collect())
}

/// Verify a replay
#[utoipa::path(post, path = "/verify",
    request_body(content((JsonReplay = "application/json"), (Upload = "application/octet-stream"))),
    responses((status = 200, description = "The verdict, valid or not", body = Judgement)),
)]
pub async fn verify(service: Shared, Upload(replay): Upload) -> Result<Json<Judgement>> {
    Ok(Json(service.verify(replay).await?.into()))
}

/// Rank the next inputs, without seeing the draws to come
#[utoipa::path(post, path = "/hints", request_body = HintRequest, responses(
    (status = 200, description = "The hints", body = Hints),
    (status = 409, description = "The position is being played in a contest"),
    (status = 422, description = "There is no such game, or the position cannot be read"),
))]
pub async fn hints(service: Shared, Body(request): Body<HintRequest>) -> Result<Json<Hints>> {
    service.hints(request).await.map(Json)
}

/// Play a practice game: send its start and all its inputs so far
#[utoipa::path(post, path = "/practice", request_body = Practice, responses(
    (status = 200, description = "The game after those inputs", body = PracticeView),
    (status = 422, description = "The game cannot be started, or an input is illegal"),
))]
pub async fn practise(service: Shared, Body(game): Body<Practice>) -> Result<Json<PracticeView>> {
    service.practise(game).await.map(Json)
}

/// Verify a replay, and tell up to 5,000 of its inputs
#[utoipa::path(post, path = "/inspect",
    request_body(content((JsonReplay = "application/json"), (Upload = "application/octet-stream"))),
    responses((status = 200, description = "The verdict, valid or not, and the game", body = Inspection)),
)]
pub async fn inspect(service: Shared, Upload(replay): Upload) -> Result<Json<Inspection>> {
    service.inspect(replay).await.map(Json)
}

/// Search a replay's start for a second, seeing the draws to come
#[utoipa::path(post, path = "/solve", params(Aim),
    request_body(content((JsonReplay = "application/json"), (Upload = "application/octet-stream"))),
    responses(
        (status = 200, description = "The best game found", body = Solved),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid"),
    ),
)]
pub async fn solve(
    service: Shared,
    Params(aim): Params<Aim>,
    Upload(replay): Upload,
) -> Result<Json<Solved>> {
    service.solve_briefly(replay, aim.goal).await.map(Json)
}

/// Rate each move of a replay against the fair hint, within a fixed number of positions that takes about two seconds
#[utoipa::path(post, path = "/review", params(Aim),
    request_body(content((JsonReplay = "application/json"), (Upload = "application/octet-stream"))),
    responses(
        (status = 200, description = "The review", body = Review),
        (status = 409, description = "The game is being played in a contest"),
        (status = 422, description = "The replay is invalid, or too long"),
    ),
)]
pub async fn review(
    service: Shared,
    Params(aim): Params<Aim>,
    Upload(replay): Upload,
) -> Result<Json<Review>> {
    service.review_briefly(replay, aim.goal).await.map(Json)
}
