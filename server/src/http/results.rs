//! Submitting and listing results.

use super::{
    extract::{self, Id, Keyed, Params, Shared, Token, Upload},
    openapi::Idempotent,
};
use crate::{
    error::Result,
    proof::Receipt,
    rules::{Contest, Flags, Record},
    service::{Caller, Service},
    store::results::{Filter, Summary},
    time::Time,
};
use axum::{
    Json,
    http::{StatusCode, header},
    response::IntoResponse,
};
use playproof_engine::JsonReplay;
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
#[utoipa::path(post, path = "/contests/{id}/submissions", params(("id" = String, Path), Idempotent),
    security(("player" = [])),
    request_body(content((JsonReplay = "application/json"), (Upload = "application/octet-stream"))),
    responses(
        (status = 201, description = "It is ranked, and on disk", body = Submitted),
        (status = 200, description = "The player has sent it before: the same receipt", body = Submitted),
        (status = 409, description = "The contest is not running or is sealed, or the player has 1,000 results in it"),
        (status = 422, description = "The replay is invalid, unfinished, of another start, or has over 5,000 bounces"),
    ),
)]
pub async fn submit(
    service: Shared,
    Token(token): Token,
    Id(id): Id,
    Keyed(key, Upload(replay)): Keyed<Upload>,
) -> Result<(StatusCode, Json<Submitted>)> {
    let accepted = service.submit(id.clone(), &token, replay, key).await?;
    let receipt = Receipt::issue(&service.signer, &id, &accepted.record);
    let status = if accepted.is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok((status, Json(Submitted { score: receipt.score, rank: accepted.rank, receipt })))
}

/// A reason for the organiser to look at a result. It changes no rank.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Flag {
    /// It has the moves of another player's earlier result, in any order.
    Copy { of: u64 },
    /// It is a sealed game that follows the solver too closely. `accuracy` is its review's.
    Solver {
        accuracy: f64,
        /// The solver's score, if the game has reached it.
        #[serde(skip_serializing_if = "Option::is_none")]
        matched: Option<i64>,
    },
}

pub fn flags(caller: &Caller, flags: Flags) -> Vec<Flag> {
    let copy = flags.copy_of.map(|of| Flag::Copy { of });
    let solver = flags
        .too_close
        .map(|it| Flag::Solver { accuracy: f64::from(it) / 10.0, matched: flags.solver_score });
    copy.into_iter().chain(solver).filter(|_| matches!(caller, Caller::Organiser)).collect()
}

/// What the caller may see of a result.
#[derive(Serialize, ToSchema)]
#[schema(as = ContestResult)]
pub struct ResultView {
    /// Its number, from 1.
    result: u64,
    /// The player's name.
    player: String,
    player_id: String,
    score: i64,
    finished: bool,
    at: Time,
    struck: bool,
    /// Why it was struck out.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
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

impl ResultView {
    pub fn new(
        service: &Service,
        contest: &Contest,
        caller: &Caller,
        record: Record,
        name: String,
    ) -> Self {
        let own = matches!(caller, Caller::Player(player) if player.id == record.signed.player);
        let receipt = own.then(|| Receipt::issue(&service.signer, &contest.id, &record));
        let no_secret = contest.closed.is_some() || contest.seeding.secret().is_none();
        let Record { signed, flags, struck, replay, .. } = record;
        let summary = Self::summary(caller, Summary { signed, flags, struck }, name);
        Self { receipt, replay: no_secret.then_some(replay), ..summary }
    }

    pub fn summary(caller: &Caller, result: Summary, name: String) -> Self {
        Self {
            flags: flags(caller, result.flags),
            result: result.signed.number,
            player: name,
            player_id: result.signed.player,
            score: result.signed.score,
            finished: result.signed.finished,
            at: result.signed.at,
            struck: result.struck,
            reason: None,
            replay: None,
            receipt: None,
        }
    }

    /// With the reason, if it is struck out.
    pub fn with_reason(self, reason: &str) -> Self {
        Self { reason: self.struck.then(|| reason.to_owned()), ..self }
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
/// A page ends early once its replays pass 1 MiB. If more follow, a `Link` header names the next.
#[utoipa::path(get, path = "/contests/{id}/results", operation_id = "list_results",
    params(("id" = String, Path), Listing), security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "The results", body = [ResultView]),
        (status = 409, description = "They are hidden until the close"),
    ),
)]
pub async fn list(
    service: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Listing>,
) -> Result<impl IntoResponse> {
    let (contest, _) = service.contest_for(&id, &caller).await?;
    let player = match &asked.player {
        Some(text) => Some(service.find_player(text).await?.id),
        None => None,
    };
    let filter = Filter {
        player: player.as_deref(),
        flagged: asked.flagged.unwrap_or(false),
        after: asked.after.unwrap_or(0),
        limit: extract::limit(asked.limit)?,
    };
    let (results, more) = service.results(&contest, &caller, filter).await?;
    let view = |(record, name)| ResultView::new(&service, &contest, &caller, record, name);
    let mut views: Vec<_> = results.into_iter().map(view).collect();
    add_reasons(&service, &id, &mut views).await?;
    let next = views.last().filter(|_| more).map(|last| {
        let Filter { player, flagged, limit, .. } = filter;
        let player = player.map(|id| format!("&player={id}")).unwrap_or_default();
        let query = format!("after={}&limit={limit}&flagged={flagged}{player}", last.result);
        [(header::LINK, format!("<results?{query}>; rel=\"next\""))]
    });
    Ok((next, Json(views)))
}

/// Gives each result that is struck out its reason, from the contest's log.
async fn add_reasons(service: &Service, contest: &str, views: &mut [ResultView]) -> Result {
    if views.iter().any(|view| view.struck) {
        let mut reasons = service.strike_reasons(contest).await?;
        for view in views.iter_mut().filter(|view| view.struck) {
            view.reason = reasons.remove(&view.result);
        }
    }
    Ok(())
}
