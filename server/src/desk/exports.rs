//! A whole contest, as a file.

use super::Desk;
use crate::{
    error::{Error, Result},
    proof::{Export, Place},
    rules::names,
    store::{
        contests,
        ladder::Ladder,
        mends,
        results::{self, Filter},
    },
};
use std::sync::Arc;
use tokio::sync::Mutex;

/// Rows read at a time.
const STRETCH: u32 = 1024;

/// The last export made. Anyone may ask for a file, and one can be
/// large, so holding this lock also lets only one be made at a time.
#[derive(Default)]
pub struct Cache(Mutex<Option<Made>>);

struct Made {
    contest: String,
    revision: u32,
    file: Arc<[u8]>,
}

impl Desk {
    pub async fn export(self: &Arc<Self>, id: &str) -> Result<Arc<[u8]>> {
        let not_closed = || Error::conflict("the contest is not closed yet");
        self.contest(id).await?.0.closed.ok_or_else(not_closed)?;
        let mut cache = self.exports.0.lock().await;
        let mut db = self.store.snapshot().await?;
        let (contest, _) = contests::get(&mut db, id).await?;
        if let Some(made) =
            cache.as_ref().filter(|it| it.contest == id && it.revision == contest.revision)
        {
            return Ok(made.file.clone());
        }

        let mut export =
            Export::begin(&contest, mends::all(&mut db, id).await?).ok_or_else(not_closed)?;
        for after in (0..contest.head.results).step_by(STRETCH as usize) {
            let filter = Filter { player: None, flagged: false, after, limit: STRETCH };
            for (record, name) in results::list(&mut db, id, filter).await? {
                export.push(record, name);
            }
        }
        let standings = Ladder::new(id).at(&mut db, 0..u64::MAX).await?;
        drop(db);

        let desk = self.clone();
        let sign = move || {
            for (rank, standing) in (1..).zip(standings) {
                let player = export.results[standing.result as usize - 1].player.clone();
                export.standings.push(Place::new(rank, player, standing));
            }
            Arc::<[u8]>::from(export.sign(&desk.signer))
        };
        let file = tokio::task::spawn_blocking(sign).await.map_err(Error::failed)?;
        *cache = Some(Made { contest: contest.id, revision: contest.revision, file: file.clone() });
        Ok(file)
    }

    /// The standings of this moment, as CSV.
    pub async fn standings_csv(&self, id: &str) -> Result<Vec<u8>> {
        self.contest(id).await?;
        let _one_at_a_time = self.exports.0.lock().await;
        let mut db = self.store.snapshot().await?;
        let (mut ladder, mut csv) = (Ladder::new(id), csv::Writer::from_writer(Vec::new()));
        csv.write_record(["rank", "player", "score", "finished", "player_id", "result", "at"])
            .map_err(Error::failed)?;
        for first in (0..ladder.len(&mut db).await?).step_by(STRETCH as usize) {
            for rung in ladder.rungs(&mut db, first..first + u64::from(STRETCH)).await? {
                let (name, it) = (names::inert(&rung.name), rung.standing);
                csv.serialize((
                    rung.rank,
                    name,
                    it.score,
                    it.finished,
                    rung.player,
                    it.result,
                    rung.at,
                ))
                .map_err(Error::failed)?;
            }
        }
        csv.into_inner().map_err(Error::failed)
    }
}
