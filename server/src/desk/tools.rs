//! Verdicts and hints, for anyone.

use super::Desk;
use crate::error::{Error, Result};
use playproof_engine::{Seed, Start};
use playproof_solver::{Budget, Hint, Place};
use playproof_verifier::Verdict;

impl Desk {
    pub async fn verify(&self, replay: Vec<u8>) -> Result<Verdict> {
        let catalogs = self.catalogs.clone();
        let verdict =
            self.verifying.run(replay.len(), move || catalogs.verifier.verify_bytes(&replay));
        verdict.await.inspect(|verdict| self.metrics.verdict(verdict.as_ref().err()))
    }

    /// Fair hints, unless the position is one that a running contest is being played from.
    pub async fn hints(&self, place: Place, top: usize) -> Result<Vec<Hint>> {
        let mut start = Start::new(&place.game, Seed::from_bytes([0; 16]));
        (start.rules, start.mode) = (place.rules, place.mode.clone());
        start.position = Some(place.position.clone());
        let (catalogs, bytes) = (self.catalogs.clone(), place.position.len());
        let read = move || catalogs.games.start(&start).map(|session| session.start());
        let position = self.verifying.run(bytes, read).await?.map_err(Error::wrong)?;
        self.check_fit_for_hints(&place.game, &position).await?;

        let catalogs = self.catalogs.clone();
        let search = move || catalogs.solver.hint(&place, &Budget::default().threads(1), top);
        self.hinting.run(bytes, search).await?.map_err(Error::wrong)
    }
}
