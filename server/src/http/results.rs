//! Submitting, listing and striking out results.

use super::{
    Shared,
    extract::{self, Body, Id, Organiser, Params, Token, Upload},
    tools::shapes,
};
use crate::{
    desk::{Caller, Desk},
    error::Result,
    proof::Receipt,
    rules::{Contest, Flags, Record},
    store::results::Filter,
    time::Time,
};
use axum::{Json, http::StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub struct Submitted {
    /// This replay's score.
    score: i64,
    /// The player's rank, by their best result; null if all are struck out.
    rank: Option<u64>,
    receipt: Receipt,
}

/// Submit a finished game to an open contest
#[utoipa::path(post, path = "/contests/{id}/submissions", params(("id" = String, Path)),
    security(("player" = [])),
    request_body(content(
        (shapes::JsonReplay = "application/json"),
        (shapes::ReplayBytes = "application/octet-stream"),
    )),
    responses(
        (status = 201, description = "It is ranked, and on disk", body = Submitted),
        (status = 200, description = "The player has sent it before: the same receipt", body = Submitted),
        (status = 409, description = "The contest is not running, or is sealed"),
        (status = 422, description = "The replay is invalid, unfinished or of another start"),
    ),
)]
pub async fn submit(
    desk: Shared,
    Token(token): Token,
    Id(id): Id,
    Upload(replay): Upload,
) -> Result<(StatusCode, Json<Submitted>)> {
    let accepted = desk.submit(id.clone(), &token, replay).await?;
    let receipt = Receipt::issue(&desk.signer, &id, &accepted.record);
    let status = if accepted.is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(Submitted { score: receipt.score, rank: accepted.rank, receipt })))
}

/// A reason for the organiser to look at a result. It changes no rank.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Flag {
    /// It has the accepted inputs of another player's earlier result.
    Copy { of: u64 },
    /// It is a sealed game that follows the solver too closely. `accuracy` is its review's.
    Solver { accuracy: f64 },
}

pub fn flags(caller: &Caller, flags: Flags) -> Vec<Flag> {
    let copy = flags.copy_of.map(|of| Flag::Copy { of });
    let solver = flags.too_close.map(|it| Flag::Solver { accuracy: f64::from(it) / 10.0 });
    copy.into_iter().chain(solver).filter(|_| matches!(caller, Caller::Organiser)).collect()
}

/// What the caller may see of a result.
#[derive(Serialize, ToSchema)]
#[schema(as = ContestResult)]
pub struct Shown {
    /// Its number, from 1.
    result: u64,
    /// The player's name.
    player: String,
    player_id: String,
    score: i64,
    finished: bool,
    at: Time,
    struck: bool,
    /// A share code. A sealed game's holds its seed, so not even the organiser sees it before the close.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<String>,
    /// For its player.
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<Receipt>,
    /// For the organiser.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flags: Vec<Flag>,
}

impl Shown {
    fn new(desk: &Desk, contest: &Contest, caller: &Caller, record: Record, name: String) -> Self {
        let own = matches!(caller, Caller::Player(player) if player.id == record.fact.player);
        let no_secret = contest.closed.is_some() || contest.secret.is_none();
        Self {
            receipt: own.then(|| Receipt::issue(&desk.signer, &contest.id, &record)),
            flags: flags(caller, record.flags),
            result: record.fact.number,
            player: name,
            player_id: record.fact.player,
            score: record.fact.score,
            finished: record.fact.finished,
            at: record.fact.at,
            struck: record.struck,
            replay: no_secret.then_some(record.replay),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Listing {
    /// Only this player's: an id, or else a name.
    player: Option<String>,
    /// Only the flagged. For the organiser.
    flagged: Option<bool>,
    /// Only those after this number.
    after: Option<u64>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// List results, in the order of their arrival
///
/// Until the close, a player sees their own and the organiser all. After it, anyone sees all.
#[utoipa::path(get, path = "/contests/{id}/results", operation_id = "list_results",
    params(("id" = String, Path), Listing), security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "The results", body = [Shown]),
        (status = 409, description = "They are hidden until the close"),
    ),
)]
pub async fn list(
    desk: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Listing>,
) -> Result<Json<Vec<Shown>>> {
    let (contest, _) = desk.contest(&id).await?;
    let player = match &asked.player {
        Some(text) => Some(desk.find_player(text).await?.id),
        None => None,
    };
    let filter = Filter {
        player: player.as_deref(),
        flagged: asked.flagged.unwrap_or(false),
        after: asked.after.unwrap_or(0),
        limit: extract::limit(asked.limit)?,
    };
    let results = desk.results(&contest, &caller, filter).await?.into_iter();
    Ok(Json(results.map(|(it, name)| Shown::new(&desk, &contest, &caller, it, name)).collect()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    /// It goes into the export, for all to read.
    reason: String,
}

async fn set_struck(
    desk: &Desk,
    (id, number): (String, u64),
    struck: bool,
    why: Reason,
) -> Result<Json<Shown>> {
    let (contest, record, name) = desk.strike(id, number, struck, &why.reason).await?;
    Ok(Json(Shown::new(desk, &contest, &Caller::Organiser, record, name)))
}

/// Strike out a result, so that it does not count
#[utoipa::path(post, path = "/contests/{id}/results/{result}/strike",
    params(("id" = String, Path), ("result" = u64, Path)), request_body = Reason,
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The result", body = Shown),
        (status = 409, description = "It is already struck out"),
        (status = 422, description = "There is no reason"),
    ),
)]
pub async fn strike(
    desk: Shared,
    _: Organiser,
    Id(ids): Id<(String, u64)>,
    Body(why): Body<Reason>,
) -> Result<Json<Shown>> {
    set_struck(&desk, ids, true, why).await
}

/// Restore a result that was struck out
#[utoipa::path(post, path = "/contests/{id}/results/{result}/restore",
    params(("id" = String, Path), ("result" = u64, Path)), request_body = Reason,
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The result", body = Shown),
        (status = 409, description = "It is not struck out"),
        (status = 422, description = "There is no reason"),
    ),
)]
pub async fn restore(
    desk: Shared,
    _: Organiser,
    Id(ids): Id<(String, u64)>,
    Body(why): Body<Reason>,
) -> Result<Json<Shown>> {
    set_struck(&desk, ids, false, why).await
}
