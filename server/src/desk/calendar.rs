//! What happens by itself: contests close, attempts run out of time, and each day has its contests.

use super::Desk;
use crate::{
    error::Result,
    rules::Draft,
    store::{self, attempts, contests},
    time::Time,
};
use futures_util::future::join_all;
use std::{sync::Arc, time::Duration};

/// Requests do not rely on it: one that meets an overdue contest or attempt settles that first.
const TICK: Duration = Duration::from_millis(500);

impl Desk {
    /// Never returns.
    pub async fn keep_calendar(self: Arc<Self>, daily: bool) {
        let mut today = None;
        loop {
            tokio::time::sleep(TICK).await;
            // The check logs the database's going and coming back.
            if self.check().await.is_ok()
                && let Err(error) = self.catch_up(daily, &mut today).await
            {
                tracing::error!(%error, "the calendar is behind");
            }
        }
    }

    /// Does all that is due. `today` is the last midnight for which the contests were made.
    pub async fn catch_up(&self, daily: bool, today: &mut Option<Time>) -> Result {
        let now = self.close_all_overdue().await?;
        if daily && *today != Some(now.midnight()) {
            *today = Some(self.make_dailies().await?);
        }
        let due = attempts::due(&mut *self.store.read().await?, now).await?;
        let ended = join_all(due.into_iter().map(|it| self.end_if_due(it.contest, it.id))).await;
        ended.into_iter().collect()
    }

    /// A daily contest's id follows from its game and day, so it is made once, whoever tries.
    async fn make_dailies(&self) -> Result<Time> {
        let catalogs = self.catalogs.clone();
        let made = self.writer.run(|db| {
            Box::pin(async move {
                let now = store::now(db).await?;
                for game in catalogs.games.iter() {
                    let id = format!("daily-{}-{}", game.game, now.date());
                    match Draft::daily(game, now.midnight()).into_contest(id, &catalogs.games, now)
                    {
                        Ok(mut contest) => {
                            contest.daily = true;
                            contests::insert(db, &contest).await?;
                        }
                        Err(error) => tracing::warn!(game = game.game, %error, "no daily contest"),
                    }
                }
                Ok(now.midnight())
            })
        });
        made.await
    }
}
