//! `/contests`

use super::{
    JSON, Shared,
    extract::{self, Body, Id, Organiser, Params},
};
use crate::{
    desk::{ContestChange, Desk},
    error::{Error, Result},
    proof::Export,
    rules::{self, Draft, Kind, Phase, Play, Player, Ranking, Seeds},
    time::Time,
};
use axum::{Json, body::Bytes, http::StatusCode, response::IntoResponse};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// What may be seen of a contest.
#[derive(Serialize, ToSchema)]
pub struct Contest {
    id: String,
    name: String,
    kind: Kind,
    state: Phase,
    game: String,
    rules: u16,
    mode: String,
    /// Whether the server made it, for one day.
    daily: bool,
    opens: Time,
    /// When it ends or ended; null for a standing leaderboard.
    closes: Option<Time>,
    /// How many entry codes there are; null if anyone may play.
    entrants: Option<u32>,
    /// A made level, from the opening on.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    /// An open contest's, from the opening on.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    /// A sealed contest's: the BLAKE3 hash of its secret's bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    commitment: Option<String>,
    /// A sealed contest's, from the close on.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seeds: Option<Seeds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attempts: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lag: Option<u32>,
    ranking: Ranking,
    /// How many results it has taken.
    results: u64,
    /// The export's, from the close on.
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
    /// The Ed25519 key that signs its receipts and its export.
    public_key: String,
    /// What it cannot keep out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    /// Only in the answer that makes it: the entry codes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    codes: Vec<String>,
}

impl Contest {
    fn public(desk: &Desk, (contest, now): (rules::Contest, Time)) -> Self {
        let show_start = contest.phase(now) != Phase::Scheduled;
        Self::new(desk, contest, now, show_start)
    }

    fn new(desk: &Desk, contest: rules::Contest, now: Time, show_start: bool) -> Self {
        let (terms, sealed) = (&contest.terms, contest.terms.sealed());
        let game = desk.catalogs.games.info(&terms.game, Some(terms.rules));
        Self {
            kind: sealed.map_or(Kind::Open, |_| Kind::Sealed),
            state: contest.phase(now),
            game: terms.game.clone(),
            rules: terms.rules,
            mode: terms.mode.clone(),
            daily: contest.daily,
            opens: contest.opens,
            closes: contest.closed.or(contest.closes),
            entrants: terms.entrants,
            position: terms.position.clone().filter(|_| show_start),
            seed: match &terms.play {
                Play::Open { seed } if show_start => Some(seed.clone()),
                _ => None,
            },
            commitment: sealed.map(|sealed| sealed.commitment.clone()),
            secret: contest.closed.and(contest.secret.as_ref()).map(|secret| secret.to_hex()),
            seeds: sealed.map(|sealed| sealed.seeds),
            attempts: sealed.map(|sealed| sealed.attempts),
            lag: sealed.map(|sealed| sealed.lag),
            ranking: terms.ranking(),
            results: contest.head.results,
            revision: contest.closed.and(Some(contest.revision)),
            public_key: desk.signer.public().to_owned(),
            warnings: game.map(|game| terms.warnings(game)).unwrap_or_default(),
            codes: Vec::new(),
            id: contest.id,
            name: contest.name,
        }
    }
}

/// Make a contest
#[utoipa::path(post, path = "/contests", operation_id = "create_contest", request_body = Draft,
    security(("organiser" = [])),
    responses(
        (status = 201, description = "The contest, with its seed and any entry codes", body = Contest),
        (status = 422, description = "An option is wrong"),
    ),
)]
pub async fn create(
    desk: Shared,
    _: Organiser,
    Body(draft): Body<Draft>,
) -> Result<(StatusCode, Json<Contest>)> {
    let (contest, now, codes) = desk.create(draft).await?;
    Ok((StatusCode::CREATED, Json(Contest { codes, ..Contest::new(&desk, contest, now, true) })))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Listing {
    #[param(inline)]
    state: Option<Phase>,
    /// The id of the last contest of the page before.
    after: Option<String>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// List contests, the latest to open first
#[utoipa::path(get, path = "/contests", operation_id = "list_contests", params(Listing), responses(
    (status = 200, description = "The contests", body = [Contest]),
))]
pub async fn list(desk: Shared, Params(asked): Params<Listing>) -> Result<Json<Vec<Contest>>> {
    if asked.after.as_ref().is_some_and(|id| id.contains('\0')) {
        return Err(Error::not_found("`after` is no contest's id"));
    }
    let limit = extract::limit(asked.limit)?;
    let (contests, now) = desk.contests(asked.state, asked.after.as_deref(), limit).await?;
    Ok(Json(contests.into_iter().map(|contest| Contest::public(&desk, (contest, now))).collect()))
}

/// Show a contest
#[utoipa::path(get, path = "/contests/{id}", operation_id = "show_contest",
    params(("id" = String, Path)),
    responses((status = 200, description = "The contest", body = Contest)),
)]
pub async fn show(desk: Shared, Id(id): Id) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&desk, desk.contest(&id).await?)))
}

/// Move a contest's closing time, or rename it
#[utoipa::path(patch, path = "/contests/{id}", operation_id = "change_contest",
    params(("id" = String, Path)), request_body = ContestChange, security(("organiser" = [])),
    responses(
        (status = 200, description = "The contest", body = Contest),
        (status = 409, description = "It is closed, so its closing time cannot move"),
        (status = 422, description = "The time has passed, or a text is not fit"),
    ),
)]
pub async fn change(
    desk: Shared,
    _: Organiser,
    Id(id): Id,
    Body(change): Body<ContestChange>,
) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&desk, desk.change_contest(id, change).await?)))
}

/// Close a contest now
#[utoipa::path(post, path = "/contests/{id}/close", params(("id" = String, Path)),
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The contest, with its secret", body = Contest),
        (status = 409, description = "It is already closed"),
    ),
)]
pub async fn close(desk: Shared, _: Organiser, Id(id): Id) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&desk, desk.close_now(id).await?)))
}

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
#[utoipa::path(post, path = "/contests/{id}/entries", params(("id" = String, Path)),
    request_body = EntryCode, security(("player" = [])),
    responses(
        (status = 201, description = "The player may play", body = Entered),
        (status = 403, description = "There is no such code, or the player is blocked"),
        (status = 409, description = "The code is used, the player has entered, or the contest is not running"),
        (status = 422, description = "The body has no code"),
    ),
)]
pub async fn enter(
    desk: Shared,
    player: Player,
    Id(id): Id,
    Body(sent): Body<EntryCode>,
) -> Result<(StatusCode, Json<Entered>)> {
    desk.enter(id.clone(), player.id.clone(), &sent.code).await?;
    Ok((StatusCode::CREATED, Json(Entered { contest: id, player: player.id })))
}

/// Export a closed contest, for `playproof audit`
#[utoipa::path(get, path = "/contests/{id}/export", params(("id" = String, Path)), responses(
    (status = 200, description = "The latest revision", body = Export),
    (status = 409, description = "The contest is not closed yet"),
))]
pub async fn export(desk: Shared, Id(id): Id) -> Result<impl IntoResponse> {
    Ok((JSON.clone(), Bytes::from_owner(desk.export(&id).await?)))
}
