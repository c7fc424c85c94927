//! `/contests`

use super::{
    answer::{self, JsonText},
    extract::{self, Body, Id, Keyed, NoBody, Organiser, Params, Shared},
    openapi::Idempotent,
};
use crate::{
    error::{Error, Result},
    proof::Export,
    rules::{self, ContestKind, Draft, Phase, Play, Ranking, Seeds, Ties},
    service::{Caller, ContestChange, Format, Once, Service},
    store::contests::Filter,
    time::Time,
};
use axum::{Json, http::StatusCode, response::Response};
use playproof_solver::Goal;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

/// What may be seen of a contest.
#[derive(Serialize, ToSchema)]
pub struct Contest {
    id: String,
    name: String,
    kind: ContestKind,
    state: Phase,
    game: String,
    rules: u16,
    mode: String,
    /// Whether the server made it, for one day.
    daily: bool,
    /// Whether only its entrants and the organiser see it.
    private: bool,
    /// The id of the series that it is a round of.
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<String>,
    /// Which round it is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    /// Present while it takes no play, because the server was restored from a backup.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    held: bool,
    opens: Time,
    /// When it ends or ended; null for a standing leaderboard.
    closes: Option<Time>,
    /// How many entry codes there are; null if anyone may play.
    entrants: Option<u32>,
    /// Where there are entry codes, and a player asks for this one contest: whether they gave theirs.
    #[serde(skip_serializing_if = "Option::is_none")]
    entered: Option<bool>,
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
    ties: Ties,
    goal: Goal,
    /// Whether the server gives hints and reviews for its start while it runs.
    hints: bool,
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
    fn public(service: &Service, (contest, now): (rules::Contest, Time)) -> Self {
        let show_start = contest.phase(now) != Phase::Scheduled;
        Self::new(service, contest, now, show_start)
    }

    fn new(service: &Service, contest: rules::Contest, now: Time, show_start: bool) -> Self {
        let (terms, sealed) = (&contest.terms, contest.terms.sealed());
        let game = service.catalogs.games.info(&terms.game, Some(terms.rules));
        Self {
            kind: sealed.map_or(ContestKind::Open, |_| ContestKind::Sealed),
            state: contest.phase(now),
            game: terms.game.clone(),
            rules: terms.rules,
            mode: terms.mode.clone(),
            daily: contest.daily,
            private: contest.private,
            series: contest.round.as_ref().map(|round| round.series.clone()),
            round: contest.round.as_ref().map(|round| round.number),
            held: contest.held,
            opens: contest.opens,
            closes: contest.closed.or(contest.closes),
            entrants: contest.entrants(),
            entered: None,
            position: terms.position.clone().filter(|_| show_start),
            seed: match &terms.play {
                Play::Open { seed } if show_start => Some(seed.clone()),
                _ => None,
            },
            commitment: sealed.map(|sealed| sealed.commitment.clone()),
            secret: contest.closed.and(contest.seeding.secret()).map(|secret| secret.to_hex()),
            seeds: sealed.map(|sealed| sealed.seeds),
            attempts: sealed.map(|sealed| sealed.attempts),
            lag: sealed.map(|sealed| sealed.lag),
            ranking: terms.ranking(),
            ties: terms.ties,
            goal: terms.goal.unwrap_or(Goal::Score),
            hints: terms.hints,
            results: contest.head.results,
            revision: contest.closed.and(Some(contest.revision)),
            public_key: service.signer.public().to_owned(),
            warnings: game.map(|game| terms.warnings(game)).unwrap_or_default(),
            codes: Vec::new(),
            id: contest.id,
            name: contest.name,
        }
    }
}

/// Make a contest
#[utoipa::path(post, path = "/contests", operation_id = "create_contest", request_body = Draft,
    params(Idempotent),     security(("organiser" = [])),
    responses(
        (status = 201, description = "The contest, with its seed and any entry codes", body = Contest),
        (status = 409, description = "The id is taken"),
        (status = 422, description = "An option is wrong"),
    ),
)]
pub async fn create(
    service: Shared,
    _: Organiser,
    Keyed(key, Body(draft)): Keyed<Body<Draft>>,
) -> Result<(StatusCode, JsonText)> {
    let shown_by = service.0.clone();
    let show = move |(contest, now, codes)| Contest {
        codes,
        ..Contest::new(&shown_by, contest, now, true)
    };
    Ok((StatusCode::CREATED, JsonText(service.create(draft, Once::new(key, show)).await?)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Listing {
    #[param(inline)]
    state: Option<Phase>,
    /// Only this game's.
    game: Option<String>,
    /// Only the rounds of this series.
    series: Option<String>,
    /// The id of the last contest of the page before.
    after: Option<String>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

/// List contests, the latest to open first
#[utoipa::path(get, path = "/contests", operation_id = "list_contests", params(Listing),
    security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "The contests that the caller may see", body = [Contest])),
)]
pub async fn list(
    service: Shared,
    caller: Caller,
    Params(asked): Params<Listing>,
) -> Result<Json<Vec<Contest>>> {
    if asked.after.as_ref().is_some_and(|id| id.contains('\0')) {
        return Err(Error::not_found("`after` is no contest's id"));
    }
    let limit = extract::limit(asked.limit)?;
    let filter = Filter {
        phase: asked.state,
        game: asked.game.as_deref(),
        series: asked.series.as_deref(),
        limit,
    };
    let (contests, now) = service.contests(filter, &caller, asked.after.as_deref()).await?;
    Ok(Json(
        contests.into_iter().map(|contest| Contest::public(&service, (contest, now))).collect(),
    ))
}

/// Show a contest
#[utoipa::path(get, path = "/contests/{id}", operation_id = "show_contest",
    params(("id" = String, Path)), security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "The contest", body = Contest)),
)]
pub async fn show(service: Shared, caller: Caller, Id(id): Id) -> Result<Json<Contest>> {
    let (contest, now) = service.contest_for(&id, &caller).await?;
    let entered = match contest.entrants() {
        Some(_) => service.has_entered(&contest.codes_key(), &caller).await?,
        None => None,
    };
    Ok(Json(Contest { entered, ..Contest::public(&service, (contest, now)) }))
}

/// Move a contest's opening or closing time, or rename it
#[utoipa::path(patch, path = "/contests/{id}", operation_id = "change_contest",
    params(("id" = String, Path)), request_body = ContestChange, security(("organiser" = [])),
    responses(
        (status = 200, description = "The contest", body = Contest),
        (status = 409, description = "The opening or the close that is to move has passed"),
        (status = 422, description = "The time has passed, or a text is not fit"),
    ),
)]
pub async fn change(
    service: Shared,
    _: Organiser,
    Id(id): Id,
    Body(change): Body<ContestChange>,
) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&service, service.change_contest(id, change).await?)))
}

/// Close a contest now
#[utoipa::path(post, path = "/contests/{id}/close", params(("id" = String, Path)),
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The contest, with its secret", body = Contest),
        (status = 409, description = "It is already closed"),
        (status = 422, description = "The body is not empty"),
    ),
)]
pub async fn close(service: Shared, _: Organiser, Id(id): Id, _: NoBody) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&service, service.close_now(id).await?)))
}

/// Let a sealed contest go on, which is held because the server was restored from a backup
#[utoipa::path(post, path = "/contests/{id}/resume", params(("id" = String, Path)),
    security(("organiser" = [])),
    responses(
        (status = 200, description = "The contest", body = Contest),
        (status = 409, description = "It is not held"),
        (status = 422, description = "The body is not empty"),
    ),
)]
pub async fn resume(service: Shared, _: Organiser, Id(id): Id, _: NoBody) -> Result<Json<Contest>> {
    Ok(Json(Contest::public(&service, service.resume(id).await?)))
}

/// Delete a contest in which nobody has played
#[utoipa::path(delete, path = "/contests/{id}", operation_id = "delete_contest",
    params(("id" = String, Path)), security(("organiser" = [])),
    responses(
        (status = 204, description = "It is gone, and its id is free"),
        (status = 409, description = "It has a result or an attempt, or is a round"),
    ),
)]
pub async fn delete(service: Shared, _: Organiser, Id(id): Id) -> Result<StatusCode> {
    service.delete(id).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Exporting {
    /// For the organiser: whether an open contest that is running is exported, with replays that others
    /// could copy. By default only a standing board is, and not as a round in a series' export.
    pub running: Option<bool>,
}

/// Export a contest, for `playproof audit`
///
/// It must be closed, but the organiser can also export an open contest while it runs.
#[utoipa::path(get, path = "/contests/{id}/export", params(("id" = String, Path), Exporting),
    security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "The latest revision", body = Export),
        (status = 403, description = "Only the organiser may ask for `running`"),
        (status = 409, description = "The contest is not closed yet"),
    ),
)]
pub async fn export(
    service: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Exporting>,
) -> Result<Response> {
    let file = service.download(id, Format::Export, asked.running, &caller).await?;
    Ok(answer::file("application/json", file))
}
