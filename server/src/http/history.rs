//! A player's results in all contests.

use super::extract::{self, Params, Shared};
use crate::{
    error::{Error, ErrorKind, Result},
    proof::Receipt,
    rules::Player,
    store::results::PastResult,
    time::Time,
};
use axum::Json;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The `cursor` of the last result of the page before.
    after: Option<String>,
    /// By default 100.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct OwnResult {
    /// The contest's id.
    contest: String,
    /// The contest's name.
    name: String,
    game: String,
    /// The id of the series that the contest is a round of.
    series: Option<String>,
    /// Its number in the contest.
    result: u64,
    score: i64,
    finished: bool,
    at: Time,
    struck: bool,
    receipt: Receipt,
    /// The `after` of the page that follows it.
    cursor: String,
}

fn read_cursor(text: &str) -> Option<(Time, &str, u64)> {
    let (at, rest) = text.split_once('_')?;
    let (contest, number) = rest.rsplit_once('_')?;
    Some((Time(at.parse().ok()?), contest, number.parse().ok()?))
}

/// List your results in all contests, the newest first
#[utoipa::path(get, path = "/me/results", operation_id = "own_results", params(Paging),
    security(("player" = [])),
    responses((status = 200, description = "The results", body = [OwnResult])),
)]
pub async fn list(
    service: Shared,
    player: Player,
    Params(asked): Params<Paging>,
) -> Result<Json<Vec<OwnResult>>> {
    let malformed = || Error::new(ErrorKind::Malformed, "`after` is no result's `cursor`");
    let after = asked.after.as_deref().map(|text| read_cursor(text).ok_or_else(malformed));
    let results = service.history(&player.id, after.transpose()?, extract::limit(asked.limit)?);
    let show = |PastResult { contest, record }| {
        let receipt = Receipt::issue(&service.signer, &contest.id, &record);
        OwnResult {
            cursor: format!("{}_{}_{}", receipt.at.0, contest.id, receipt.result),
            contest: contest.id,
            name: contest.name,
            series: contest.round.map(|round| round.series),
            game: contest.terms.game,
            result: receipt.result,
            score: receipt.score,
            finished: receipt.finished,
            at: receipt.at,
            struck: record.struck,
            receipt,
        }
    };
    Ok(Json(results.await?.into_iter().map(show).collect()))
}
