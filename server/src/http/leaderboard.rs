//! The standings.

use super::{
    answer,
    extract::{self, Id, Params, Shared},
    results::{Flag, flags},
};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::{self, Standing, review},
    service::{Caller, Format, Page, Service, Window},
    store::rank_index::LeaderboardRow,
    time::Time,
};
use axum::{
    Json,
    http::header,
    response::{IntoResponse, Response},
};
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
    /// The `previous` of the page below.
    before: Option<String>,
    /// A player's id, or else their name, to have in the middle of the page.
    around: Option<String>,
    /// Only these players, each with their overall rank: up to 1,000 ids, joined by commas.
    players: Option<String>,
}

/// Where a page lies.
#[derive(Serialize, ToSchema)]
pub struct Cursors {
    /// The `after` of the next page; null on the last.
    next: Option<String>,
    /// The `before` of the page above; null on the first.
    previous: Option<String>,
    /// How many players are ranked.
    total: u64,
}

impl Paging {
    fn window(self) -> Result<Window> {
        let malformed = |detail| Error::new(ErrorKind::Malformed, detail);
        let read = |text: String, fault| read_cursor(&text).ok_or_else(|| malformed(fault));
        match (self.after, self.before, self.around, self.players) {
            (None, None, None, None) => Ok(Window::Top),
            (Some(after), None, None, None) => {
                read(after, "`after` is no page's `next`").map(Window::After)
            }
            (None, Some(before), None, None) => {
                read(before, "`before` is no page's `previous`").map(Window::Before)
            }
            (None, None, Some(player), None) => Ok(Window::Around(player)),
            (None, None, None, Some(ids)) if ids.split(',').count() > 1000 => {
                Err(malformed("`players` takes up to 1000 ids"))
            }
            (None, None, None, Some(ids)) => {
                Ok(Window::Players(ids.split(',').map(|id| id.trim().to_owned()).collect()))
            }
            _ => Err(malformed("give only one of `after`, `before`, `around` and `players`")),
        }
    }

    pub async fn read(
        self,
        service: &Service,
        board: &rules::Leaderboard,
    ) -> Result<(Vec<LeaderboardRow>, Cursors)> {
        let (limit, window) = (extract::limit(self.limit)?, self.window()?);
        let Page { rows, total } = service.page(board, &window, limit.into()).await?;
        let (previous, next) = match (&window, rows.first().zip(rows.last())) {
            (Window::Players(_), _) => (None, None),
            (_, Some((first, last))) => (
                (first.place > 0).then_some(first.standing),
                (last.place + 1 < total).then_some(last.standing),
            ),
            // The rows beyond the cursor have left the ranking, and the others are still a page away.
            (Window::After(last), None) if total > 0 => (Some(last.behind()), None),
            (Window::Before(first), None) if total > 0 => (None, Some(first.ahead())),
            (_, None) => (None, None),
        };
        let (previous, next) = (previous.map(cursor), next.map(cursor));
        Ok((rows, Cursors { next, previous, total }))
    }
}

/// A proxy may keep what anyone sees for a second. A browser must not, or a player would miss their result.
pub fn cached<T: Serialize>(caller: &Caller, page: T) -> Response {
    let keeping = match caller {
        Caller::Anyone => "public, max-age=0, s-maxage=1",
        Caller::Player(_) | Caller::Organiser => "private, no-store",
    };
    ([(header::CACHE_CONTROL, keeping), (header::VARY, "Authorization")], Json(page))
        .into_response()
}

#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    entries: Vec<LeaderboardEntry>,
    #[serde(flatten)]
    cursors: Cursors,
    /// The best score that anyone knows of; with private seeds, on any leader's. It is null until
    /// the contest has closed and the solver has had its turn.
    best_known: Option<i64>,
}

/// A player's place.
#[derive(Serialize, ToSchema)]
pub struct LeaderboardEntry {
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
    params(("id" = String, Path), Paging), security((), ("player" = []), ("organiser" = [])),
    responses(
        (status = 200, description = "The page", body = Leaderboard),
        (status = 404, description = "There is no such contest, or the player is not ranked in it"),
    ),
)]
pub async fn page(
    service: Shared,
    caller: Caller,
    Id(id): Id,
    Params(asked): Params<Paging>,
) -> Result<Response> {
    let (contest, _) = service.contest_for(&id, &caller).await?;
    let (rows, cursors) = asked.read(&service, &contest.leaderboard()).await?;
    let findings = service.findings(&contest).await?;
    let entries = rows.into_iter().map(|row| {
        let best_known = findings.best_for(&row.player, row.standing);
        LeaderboardEntry {
            best_known,
            share: best_known.and_then(|best| review::share(row.standing.score, best)),
            accuracy: findings.accuracy(&row.player, row.standing),
            rank: row.rank,
            player: row.name,
            score: row.standing.score,
            finished: row.standing.finished,
            player_id: row.player,
            result: row.standing.result,
            at: row.at,
            flags: flags(&caller, row.flags),
        }
    });
    let page = Leaderboard { entries: entries.collect(), cursors, best_known: findings.best() };
    Ok(cached(&caller, page))
}

/// The whole leaderboard as CSV, in which no name can become a formula
#[utoipa::path(get, path = "/contests/{id}/standings.csv", operation_id = "standings",
    params(("id" = String, Path)), security((), ("player" = []), ("organiser" = [])),
    responses((status = 200, description = "A line a player", body = String, content_type = "text/csv")),
)]
pub async fn csv(service: Shared, caller: Caller, Id(id): Id) -> Result<Response> {
    Ok(answer::file(
        "text/csv; charset=utf-8",
        service.download(id, Format::Csv, None, &caller).await?,
    ))
}
