//! The routes that need no contest.

use super::{
    JSON, Shared,
    extract::{Body, Upload},
};
use crate::error::{Error, Result};
use axum::{
    Json,
    response::{IntoResponse, Response},
};
use playproof_solver::Place;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The shapes in which the other crates' types serialize, for the document alone.
#[expect(dead_code)]
pub mod shapes {
    use utoipa::ToSchema;

    /// A replay in any of its forms: JSON, a share code, or binary.
    #[derive(ToSchema)]
    #[schema(value_type = String, format = Binary)]
    pub struct ReplayBytes(Vec<u8>);

    /// A replay as JSON.
    #[derive(ToSchema)]
    #[schema(examples(json!({
        "game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": ["a1-a2"], "score": 30
    })))]
    pub struct JsonReplay {
        game: String,
        seed: String,
        inputs: Vec<String>,
        score: i64,
        format: Option<u32>,
        rules: Option<u16>,
        mode: Option<String>,
        position: Option<String>,
        player: Option<String>,
        checkpoints: Option<Vec<u16>>,
        digest: Option<String>,
    }

    /// One rules version of a game.
    #[derive(ToSchema)]
    pub struct Game {
        game: String,
        rules: u16,
        /// The default comes first.
        modes: Vec<String>,
        about: String,
        how_to_type: String,
        /// Whether the rules read the time.
        timed: bool,
        /// Whether anything is drawn after the deal.
        draws_in_play: bool,
    }

    /// What the verifier says: `valid` tells which of the two this is.
    #[derive(ToSchema)]
    #[serde(untagged)]
    pub enum Verdict {
        Valid {
            valid: bool,
            game: String,
            rules: u16,
            mode: String,
            seed: String,
            typed_start: bool,
            player: Option<String>,
            score: i64,
            over: bool,
            digest: String,
        },
        Invalid {
            valid: bool,
            reason: String,
            message: String,
            /// The input's number, from 1.
            at: Option<u64>,
            claimed: Option<i64>,
            actual: Option<i64>,
        },
    }

    /// An input, with its worth in points and what it does.
    #[derive(ToSchema)]
    pub struct Hint {
        input: String,
        value: f64,
        why: String,
    }
}

/// List the games
#[utoipa::path(get, path = "/games", responses(
    (status = 200, description = "Every rules version of every game", body = [shapes::Game]),
))]
pub async fn games(desk: Shared) -> Response {
    Json(desk.catalogs.games.iter().collect::<Vec<_>>()).into_response()
}

/// Verify a replay
#[utoipa::path(post, path = "/verify",
    request_body(content(
        (shapes::JsonReplay = "application/json"),
        (shapes::ReplayBytes = "application/octet-stream"),
    )),
    responses((status = 200, description = "The verdict, valid or not", body = shapes::Verdict)),
)]
pub async fn verify(desk: Shared, Upload(replay): Upload) -> Result<Response> {
    let mut verdict = Vec::with_capacity(256);
    let written = match desk.verify(replay).await? {
        Ok(valid) => serde_json::to_writer(&mut verdict, &valid),
        Err(invalid) => serde_json::to_writer(&mut verdict, &invalid),
    };
    written.map(|()| (JSON.clone(), verdict).into_response()).map_err(Error::failed)
}

/// A position to find inputs for.
#[derive(Deserialize, ToSchema)]
#[schema(examples(json!({"game": "gems", "position": "GBY/RGG/BYR"})))]
pub struct Question {
    game: String,
    position: String,
    mode: Option<String>,
    rules: Option<u16>,
    /// The most hints to give. By default 3.
    #[schema(minimum = 1)]
    top: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct Hints {
    /// The best first. There are none if the game is over.
    #[schema(value_type = Vec<shapes::Hint>)]
    hints: Vec<playproof_solver::Hint>,
}

/// Rank the next inputs, without seeing the draws to come
#[utoipa::path(post, path = "/hints", request_body = Question, responses(
    (status = 200, description = "The hints", body = Hints),
    (status = 409, description = "The position is being played in a contest"),
    (status = 422, description = "There is no such game, or the position cannot be read"),
))]
pub async fn hints(desk: Shared, Body(asked): Body<Question>) -> Result<Json<Hints>> {
    if asked.top == Some(0) {
        return Err(Error::wrong("`top` must be at least 1"));
    }
    let mut place = Place::new(asked.game, asked.position);
    (place.mode, place.rules) = (asked.mode, asked.rules);
    Ok(Json(Hints { hints: desk.hints(place, asked.top.unwrap_or(3) as usize).await? }))
}
