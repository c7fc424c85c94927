//! Pages of the standings.

use super::{Service, jobs};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::{Contest, Leaderboard, Standing, review::Findings},
    store::{
        contests, players,
        rank_index::{LeaderboardRow, RankIndex},
        series,
    },
};
use playproof_engine::text::quote;

/// Where a page begins.
pub enum Window {
    Top,
    /// Just behind a standing. It names a place in the order and not a rank, so results that
    /// arrive ahead of it do not shift the page.
    After(Standing),
    /// It ends just ahead of a standing.
    Before(Standing),
    /// With the player of this id, or else this name, in its middle.
    Around(String),
    /// Only the players of these ids.
    Players(Vec<String>),
}

pub struct Page {
    pub rows: Vec<LeaderboardRow>,
    /// How many players are ranked.
    pub total: u64,
}

/// `None` if a read has found the tree of ranks damaged.
fn unless_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if error.kind == ErrorKind::DamagedIndex => Ok(None),
        other => other.map(Some),
    }
}

impl Service {
    /// What the solver has found.
    pub async fn findings(&self, contest: &Contest) -> Result<Findings> {
        jobs::findings(&mut *self.store.read().await?, contest).await
    }

    pub async fn page(&self, board: &Leaderboard, window: &Window, limit: u64) -> Result<Page> {
        let read = || self.read_page(board, window, limit);
        if let Some(page) = unless_damaged(read().await)? {
            return Ok(page);
        }
        // Another request may be mending the tree, so it is read once more after that.
        let _turn = self.long_write.lock().await;
        if let Some(page) = unless_damaged(read().await)? {
            return Ok(page);
        }
        self.rebuild_ranks(board.clone()).await?;
        read().await
    }

    pub(super) async fn rebuild_ranks(&self, board: Leaderboard) -> Result {
        let rebuilt = self.writer.run_in(board.key.clone(), |db| {
            Box::pin(async move {
                match board.series() {
                    Some(id) => drop(series::lock(db, id).await?),
                    None => drop(contests::lock(db, &board.key).await?),
                }
                RankIndex::locked(board).rebuild(db).await
            })
        });
        rebuilt.await
    }

    async fn read_page(&self, board: &Leaderboard, window: &Window, limit: u64) -> Result<Page> {
        let db = &mut *self.store.snapshot().await?;
        let mut rank_index = RankIndex::new(board.clone());
        let total = rank_index.len(db).await?;
        let from = |first: u64| first..first + limit;
        let places = match window {
            Window::Top => from(0),
            Window::After(last) => from(rank_index.ahead_of(db, last.behind()).await?),
            Window::Before(first) => {
                let end = rank_index.ahead_of(db, *first).await?;
                end.saturating_sub(limit)..end
            }
            Window::Around(text) => {
                let missing = || Error::not_found(format!("{} is not ranked here", quote(text)));
                let player = players::find(db, text).await?.ok_or_else(missing)?;
                let standing = rank_index.standing(db, &player.id).await?.ok_or_else(missing)?;
                let place = rank_index.ahead_of(db, standing).await?;
                from(place.saturating_sub(limit / 2).min(total.saturating_sub(limit)))
            }
            Window::Players(ids) => {
                let standings = rank_index.standings(db, ids.iter().map(|id| &**id).collect());
                let standings: Vec<_> = standings.await?.into_values().collect();
                return Ok(Page { rows: rank_index.rows_of(db, &standings).await?, total });
            }
        };
        Ok(Page { rows: rank_index.rows(db, places).await?, total })
    }
}
