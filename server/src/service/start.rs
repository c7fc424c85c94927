//! What a server sees to before it answers, above all if its database is a backup or an earlier release's.

use super::Service;
use crate::{
    error::Result,
    rules::Entry,
    store::{
        contests, players,
        results::{self, Originals},
        settings::Setting,
    },
};

impl Service {
    pub async fn prepare(&self, daily: bool) -> Result {
        let mut db = self.store.read().await?;
        let (restored, rehashed) =
            (Setting::Restored.get(&mut db).await?, Setting::Rehashed.get(&mut db).await?);
        drop(db);
        self.scrub(u64::MAX).await;
        if restored.is_some() {
            self.hold_sealed_contests().await?;
        }
        if rehashed.is_none() {
            // In small steps that can be done twice, so that nodes may start together, or be killed.
            self.fold_names_again().await?;
            let unclosed = contests::unclosed(&mut *self.store.read().await?).await?;
            for contest in unclosed {
                self.fingerprint_again(&contest).await?;
            }
            self.writer.run(|db| Box::pin(Setting::Rehashed.agree(db, ""))).await?;
        }
        if daily { self.make_daily_series().await } else { Ok(()) }
    }

    /// Since the backup, any of them may have been closed, and its secret published.
    async fn hold_sealed_contests(&self) -> Result {
        let held = self.writer.run(|db| {
            Box::pin(async {
                if !Setting::Restored.clear(db).await? {
                    return Ok(());
                }
                for id in contests::unclosed(db).await? {
                    let (mut contest, _) = contests::lock(db, &id).await?;
                    contest.held = contest.seeding.secret().is_some();
                    if contest.held {
                        contests::update(db, &contest).await?;
                        tracing::warn!(contest = id, "restored from a backup, and held until `contest resume` or `contest close`");
                    }
                }
                Ok(())
            })
        });
        held.await
    }

    async fn fold_names_again(&self) -> Result {
        let mut after = String::new();
        loop {
            let mut page =
                players::list(&mut *self.store.read().await?, false, &after, 1024).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = last.id.clone();
            page.retain(|player| !player.name.is_ascii());
            let folded = self.writer.run(|db| {
                Box::pin(async move {
                    for player in page {
                        players::fold_again(db, &player).await?;
                    }
                    Ok(())
                })
            });
            folded.await?;
        }
    }

    /// So that a copy of a result from before the upgrade is flagged too.
    async fn fingerprint_again(&self, contest: &str) -> Result {
        let mut after = 0;
        loop {
            let page = results::exported(&mut *self.store.read().await?, contest, after).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = last.number;
            let mut originals = Originals::new();
            for result in page.iter().filter(|result| result.finished) {
                // Its game may be one that this program no longer has.
                let Ok(game) = self.catalogs.verifier.verify_bytes(result.replay.as_bytes()) else {
                    continue;
                };
                for fingerprint in Entry::new(game, &self.catalogs.games)?.fingerprints() {
                    originals
                        .entry(fingerprint.clone())
                        .or_insert((result.player.clone(), result.number));
                }
            }
            let id = contest.to_owned();
            let stored = self.writer.run_in(id.clone(), |db| {
                Box::pin(async move {
                    contests::lock(db, &id).await?;
                    results::insert_originals(db, &id, originals).await
                })
            });
            stored.await?;
        }
    }
}
