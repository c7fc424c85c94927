//! Making, finding, closing and deleting series, and making their rounds.

use super::{
    Caller, Once, Service,
    contests::{delete_unplayed, insert},
    scrubbing::SCRUBBED_LIVE,
    tables,
};
use crate::{
    Catalogs,
    error::{Error, ErrorKind, Result},
    random,
    rules::{Phase, Round, Series, SeriesDraft},
    store::{self, Db, contests, series},
};
use playproof_engine::text::quote;
use std::sync::Arc;

/// A series as it stands.
pub struct SeriesView {
    pub series: Series,
    /// Each round's id, and where it is in its life, the oldest first.
    pub rounds: Vec<(String, Phase)>,
}

impl SeriesView {
    pub(super) async fn of(db: &mut Db, series: Series) -> Result<Self> {
        let now = store::now(db).await?;
        Ok(Self { rounds: series::rounds(db, &series.id, now).await?, series })
    }

    pub fn phase(&self) -> Phase {
        self.series.phase(self.rounds.iter().map(|&(_, phase)| phase))
    }

    pub(super) fn check_not_closed(&self) -> Result {
        if self.phase() == Phase::Closed {
            Err(Error::conflict("the series is closed"))
        } else {
            Ok(())
        }
    }

    pub(super) fn unclosed_rounds(&self) -> Vec<&String> {
        self.rounds.iter().filter(|(_, phase)| *phase != Phase::Closed).map(|(id, _)| id).collect()
    }
}

/// Locks a series that the organiser has made.
async fn lock_own(db: &mut Db, id: &str) -> Result<SeriesView> {
    let series = series::lock(db, id).await?;
    if series.daily {
        return Err(Error::conflict(
            "the dailies are the server's own: `serve --no-daily` stops them",
        ));
    }
    SeriesView::of(db, series).await
}

impl Service {
    /// Makes a series with its first rounds, and gives its entry codes.
    pub async fn create_series(
        self: &Arc<Self>,
        draft: SeriesDraft,
        once: Once<(SeriesView, Vec<String>)>,
    ) -> Result<String> {
        let service = self.clone();
        let created = self.create_once(None, once, |db| {
            Box::pin(async move {
                let (catalogs, now) = (&service.catalogs, store::now(db).await?);
                let (series, rounds, labels) = draft.into_series(catalogs, now)?;
                let is_reserved = catalogs.games.iter().any(|it| Series::daily(it).id == series.id);
                if is_reserved || !series::insert(db, &series).await? {
                    return Err(Error::conflict(format!("the id {} is taken", quote(&series.id))));
                }
                for round in &rounds {
                    insert(db, round).await?;
                }
                let codes = service.make_codes(db, &Series::key_of(&series.id), 0, labels).await?;
                Ok((SeriesView::of(db, series).await?, codes))
            })
        });
        created.await
    }

    /// A series, unless it is hidden from the caller. A round that is due is made first.
    pub async fn series_for(&self, id: &str, caller: &Caller) -> Result<Series> {
        let mut db = self.store.read().await?;
        let (series, now) = (series::get(&mut db, id).await?, store::now(&mut db).await?);
        drop(db);
        if series.private && !self.is_insider(&Series::key_of(id), caller).await? {
            return Err(Series::missing(id));
        }
        // Whether there are dailies is for the calendar to say.
        if !series.daily && series.due.is_some_and(|due| due <= now) {
            self.make_round(id).await?;
        }
        Ok(series)
    }

    pub async fn view_series(&self, series: Series) -> Result<SeriesView> {
        SeriesView::of(&mut *self.store.read().await?, series).await
    }

    /// A page of those that the caller may see, in the order of their ids.
    pub async fn list_series(
        &self,
        caller: &Caller,
        after: &str,
        limit: u32,
    ) -> Result<Vec<SeriesView>> {
        let (mut db, mut views) = (self.store.read().await?, Vec::new());
        for series in series::list(&mut db, caller.viewer(), after, limit).await? {
            views.push(SeriesView::of(&mut db, series).await?);
        }
        Ok(views)
    }

    /// Stops its schedule, and closes its rounds one by one.
    pub async fn close_series(&self, id: String) -> Result<SeriesView> {
        let stopped = self.writer.run(|db| {
            Box::pin(async move {
                let mut view = lock_own(db, &id).await?;
                view.check_not_closed()?;
                view.series.due = None;
                series::update(db, &view.series).await.map(|()| view)
            })
        });
        let view = stopped.await?;
        for round in view.unclosed_rounds() {
            match self.close_now(round.clone()).await {
                // Its time has come meanwhile.
                Err(error) if error.kind == ErrorKind::Conflict => {}
                closed => drop(closed.map_err(Error::in_doubt)?),
            }
        }
        self.view_series(view.series).await
    }

    /// Deletes a series in which nobody has played, with its rounds.
    pub async fn delete_series(&self, id: String) -> Result {
        let deleted = self.writer.run(|db| {
            Box::pin(async move {
                for (round, _) in lock_own(db, &id).await?.rounds {
                    let (contest, _) = contests::lock(db, &round).await?;
                    delete_unplayed(db, &contest).await?;
                }
                series::delete(db, &id).await
            })
        });
        deleted.await?;
        self.scrub(SCRUBBED_LIVE).await;
        Ok(())
    }

    /// Gives each game the series of its dailies, unless it has one.
    pub(super) async fn make_daily_series(&self) -> Result {
        let games = &self.catalogs.games;
        let latest = games.iter().filter_map(|it| games.info(it.game, None).ok());
        let dailies: Vec<_> = latest.map(Series::daily).collect();
        let made = self.writer.run(|db| {
            Box::pin(async move {
                for daily in &dailies {
                    series::insert(db, daily).await?;
                }
                Ok(())
            })
        });
        made.await
    }

    /// Makes the round that is due, if one is. That is decided under the lock, so it is made once,
    /// whoever tries. A period that has passed while no server ran gets none.
    pub(super) async fn make_round(&self, id: &str) -> Result {
        loop {
            let (catalogs, id) = (self.catalogs.clone(), id.to_owned());
            let step =
                self.writer.run(|db| Box::pin(async move { advance(db, &catalogs, &id).await }));
            if step.await? {
                return Ok(());
            }
        }
    }
}

/// Gives whether all is done. The dailies from before there were series become rounds first, one a step.
async fn advance(db: &mut Db, catalogs: &Catalogs, id: &str) -> Result<bool> {
    let (mut series, now) = (series::lock(db, id).await?, store::now(db).await?);
    if series.due.is_none_or(|due| now < due) {
        return Ok(true);
    }
    let (made, last) = series::last_round(db, id).await?.unwrap_or_default();
    let number = made + 1;
    if series.daily
        && let Some(stray) = series::stray_daily(db, id).await?
    {
        series::adopt(db, &stray, &Round { series: id.to_owned(), number }).await?;
        return tables::add_round(db, &series, number, &stray).await.map(|()| false);
    }

    match series.next_round(number, None, catalogs, now) {
        Ok(round) if round.id == last => {}
        Ok(round) => {
            // The organiser may have given its id to a contest.
            if !contests::insert(db, &round).await? {
                let suffix = format!("-{}", random::id());
                insert(db, &series.next_round(number, Some(&suffix), catalogs, now)?).await?;
            }
        }
        Err(error) if series.due.is_some_and(|due| now < due) => {
            tracing::warn!(series = id, %error, "this period has no round");
        }
        Err(error) => return Err(error),
    }
    series::update(db, &series).await.map(|()| true)
}
