//! Pages of the standings.

use super::{Desk, jobs};
use crate::{
    error::{Error, Result},
    rules::{Standing, review::Findings},
    store::{
        ladder::{Ladder, Rung},
        players,
    },
};
use playproof_engine::text::quote;

/// Where a page begins.
pub enum Window {
    Top,
    /// Just behind a standing. It names a place in the order and not a rank, so results that
    /// arrive ahead of it do not shift the page.
    After(Standing),
    /// With the named player in its middle.
    Around(String),
}

impl Desk {
    /// A page, how many players are ranked, and what the solver has found.
    pub async fn leaderboard(
        &self,
        id: &str,
        window: Window,
        limit: u64,
    ) -> Result<(Vec<Rung>, u64, Findings)> {
        let (contest, _) = self.contest(id).await?;
        let mut db = self.store.snapshot().await?;
        let mut ladder = Ladder::new(id);
        let total = ladder.len(&mut db).await?;
        let first = match window {
            Window::Top => 0,
            Window::After(last) => {
                let behind = Standing { result: last.result.saturating_add(1), ..last };
                ladder.ahead_of(&mut db, behind).await?
            }
            Window::Around(name) => {
                let missing = || Error::not_found(format!("{} is not ranked here", quote(&name)));
                let player = players::by_name(&mut db, &name).await?.ok_or_else(missing)?;
                let rank = ladder.rank(&mut db, &player.id).await?.ok_or_else(missing)?;
                (rank - 1).saturating_sub(limit / 2).min(total.saturating_sub(limit))
            }
        };
        let rungs = ladder.rungs(&mut db, first..first + limit).await?;
        Ok((rungs, total, jobs::findings(&mut db, &contest).await?))
    }
}
