//! The standings.

use super::{
    Shared,
    extract::{self, Id, Params},
    results::{Flag, flags},
};
use crate::{
    desk::{Caller, Window},
    error::{Error, Kind, Result},
    rules::{Standing, review},
    time::Time,
};
use axum::{Json, http::header, response::IntoResponse};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
    /// The `next` of the page before.
    after: Option<String>,
    /// A player's name, to have in the middle of the page.
    around: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    entries: Vec<Line>,
    /// The `after` of the next page; null on the last.
    next: Option<String>,
    /// How many players are ranked.
    total: u64,
    /// The best score that anyone knows of; with private seeds, on any leader's. It is null until
    /// the contest has closed and the solver has had its turn.
    best_known: Option<i64>,
}

/// A player's place.
#[derive(Serialize, ToSchema)]
pub struct Line {
    rank: u64,
    /// The name.
    player: String,
    score: i64,
    /// The finished games in the score; 0 if it is an abandoned attempt's.
    finished: u32,
    player_id: String,
    /// The number of the last result in the score.
    result: u64,
    at: Time,
    /// The best score known from the starts that this player had. With private seeds, only the
    /// leaders have one.
    best_known: Option<i64>,
    /// `score` over this entry's `best_known`, if that is above 0.
    share: Option<f64>,
    /// For a leader, after the close: the accuracy of their review, from 0 to 100.
    accuracy: Option<f64>,
    /// For the organiser.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flags: Vec<Flag>,
}

fn cursor(Standing { finished, score, result }: Standing) -> String {
    format!("{finished}_{score}_{result}")
}

fn read_cursor(text: &str) -> Option<Standing> {
    let (finished, rest) = text.split_once('_')?;
    let (score, result) = rest.split_once('_')?;
    Some(Standing {
        finished: finished.parse().ok()?,
        score: score.parse().ok()?,
        result: result.parse().ok()?,
    })
}

/// A page of the leaderboard: each player's best, and of equal scores the earlier first
#[utoipa::path(get, path = "/contests/{id}/leaderboard", operation_id = "leaderboard",
    params(("id" = String, Path), Paging),
    responses(
        (status = 200, description = "The page", body = Leaderboard),
        (status = 404, description = "There is no such contest, or the player is not ranked in it"),
    ),
)]
pub async fn page(
    desk: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Paging>,
) -> Result<Json<Leaderboard>> {
    let malformed = |detail| Error::new(Kind::Malformed, detail);
    let window = match (asked.after, asked.around) {
        (None, None) => Window::Top,
        (None, Some(name)) => Window::Around(name),
        (Some(after), None) => Window::After(
            read_cursor(&after).ok_or_else(|| malformed("`after` is no page's `next`"))?,
        ),
        (Some(_), Some(_)) => return Err(malformed("give `after` or `around`, not both")),
    };
    let (rungs, total, findings) =
        desk.leaderboard(&id, window, extract::limit(asked.limit)?.into()).await?;
    let next = rungs.last().filter(|last| last.rank < total).map(|last| cursor(last.standing));
    let entries = rungs.into_iter().map(|rung| {
        let best_known = findings.best_for(&rung.player, rung.standing);
        Line {
            best_known,
            share: best_known.and_then(|best| review::share(rung.standing.score, best)),
            accuracy: findings.accuracy(&rung.player, rung.standing),
            rank: rung.rank,
            player: rung.name,
            score: rung.standing.score,
            finished: rung.standing.finished,
            player_id: rung.player,
            result: rung.standing.result,
            at: rung.at,
            flags: flags(&caller, rung.flags),
        }
    });
    Ok(Json(Leaderboard { entries: entries.collect(), next, total, best_known: findings.best() }))
}

/// The whole leaderboard as CSV, in which no name can become a formula
#[utoipa::path(get, path = "/contests/{id}/standings.csv", operation_id = "standings",
    params(("id" = String, Path)),
    responses((status = 200, description = "A line a player", body = String, content_type = "text/csv")),
)]
pub async fn csv(desk: Shared, Id(id): Id) -> Result<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], desk.standings_csv(&id).await?))
}
