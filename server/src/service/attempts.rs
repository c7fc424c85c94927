//! Sealed attempts. An input is worked out from a reading of the attempt, and stored only if the
//! attempt still stands there; so of two that race for an index, one wins and the other looks again.

use super::{Caller, Once, Service, players::check_exists, record};
use crate::{
    error::{Error, Result},
    proof::Receipt,
    rules::{Advance, Attempt, Contest, Player},
    store::{Db, attempts, codes, contests, erasure, results},
    time::Time,
};
use playproof_api::{Scene, StepResult};
use std::sync::Arc;

/// An attempt as it stands.
pub struct AttemptView {
    pub attempt: Attempt,
    pub scene: Scene,
    pub inputs: Vec<String>,
    pub receipt: Option<Receipt>,
    pub now: Time,
}

/// An input that has been worked out, and is yet to be stored.
pub struct Input {
    index: usize,
    pub next: Advance,
}

impl Service {
    /// Issues an attempt. It has been counted, on disk, before its deal is shown.
    pub async fn issue(
        self: &Arc<Self>,
        id: String,
        player: Player,
        once: Once<AttemptView>,
    ) -> Result<String> {
        let service = self.clone();
        let issued = self.create_once(Some(id.clone()), once, |db| {
            Box::pin(async move {
                let (catalogs, (mut contest, now)) =
                    (&service.catalogs, contests::lock(db, &id).await?);
                let entered = codes::has_entered(db, &contest.codes_key(), &player.id).await?;
                contest.check_visible(entered)?;
                check_exists(db, &player.id).await?;
                contest.sealed()?;
                contest.check_player(entered, now)?;
                // Which attempts the erased player had made is not kept.
                if erasure::last_erased(db, &player.id).await? >= Some(contest.opens) {
                    return Err(Error::forbidden(
                        "your account was erased after this contest opened, and so has no attempts in it",
                    ));
                }
                let mut last = attempts::latest(db, &id, &player.id, 1).await?.pop();
                if let Some(due) = last.take_if(|last| last.is_due(now)) {
                    last =
                        commit(db, &mut contest, now, vec![due.end(catalogs, now)?]).await?.pop();
                }
                let first = Attempt::issue(catalogs, &contest, &player.id, last.as_ref(), now)?;
                let scene = Scene::live(&*first.attempt.session(catalogs)?);
                let attempt = commit(db, &mut contest, now, vec![first]).await?.remove(0);
                let receipt = match attempt.result {
                    Some(number) => Some(service.receipt_of(db, &id, number).await?),
                    None => None,
                };
                Ok(AttemptView { attempt, scene, inputs: Vec::new(), receipt, now })
            })
        });
        issued.await
    }

    /// A player's latest attempts in a contest, the last first.
    pub async fn attempts(&self, contest: &str, player: &Player) -> Result<Vec<Attempt>> {
        self.contest_for(contest, &Caller::Player(player.clone())).await?;
        attempts::latest(&mut *self.store.read().await?, contest, &player.id, 1000).await
    }

    pub async fn attempt(&self, id: &str, player: &Player) -> Result<AttemptView> {
        let (mut attempt, contest, now) = self.own_attempt(id, player).await?;
        if attempt.is_due(now) || contest.is_overdue(now) {
            self.contest(&contest.id).await?;
            self.end_if_due(contest.id, attempt.id).await?;
            attempt = self.own_attempt(id, player).await?.0;
        }
        let (catalogs, receipt) = (self.catalogs.clone(), self.receipt(&attempt).await?);
        let look = move || {
            let session = attempt.session(&catalogs)?;
            Ok(AttemptView {
                scene: Scene::live(&*session),
                inputs: session.inputs(),
                attempt,
                receipt,
                now,
            })
        };
        self.playing.run(0, look).await?
    }

    /// Makes an input, or says again what it did. It is on disk before this returns.
    pub async fn play(
        &self,
        id: &str,
        player: &Player,
        index: usize,
        input: &str,
    ) -> Result<(StepResult, Option<Receipt>)> {
        // A second look finds the index taken or the attempt ended, and writes nothing.
        for _ in 0..2 {
            let (before, contest, now) = self.own_attempt(id, player).await?;
            let (catalogs, attempt, input) =
                (self.catalogs.clone(), before.clone(), input.to_owned());
            let work = move || attempt.play(&catalogs, &contest, index, &input, now);
            let (played, next) = self.playing.run(0, work).await??;
            let attempt = match next {
                Some(next) => self.writer.input(Input { index, next }).await?,
                None => Some(before),
            };
            if let Some(attempt) = attempt {
                let receipt = if played.scene.over {
                    self.receipt(&attempt).await.map_err(Error::in_doubt)?
                } else {
                    None
                };
                return Ok((played, receipt));
            }
        }
        Err(Error::conflict("the attempt has ended"))
    }

    /// Makes the closing input of an attempt whose time has run out. Once the contest's own time
    /// is up, that is left to its close.
    pub(super) async fn end_if_due(&self, contest: String, id: String) -> Result {
        let catalogs = self.catalogs.clone();
        let ended = self.writer.run_in(contest.clone(), |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &contest).await?;
                let attempt = attempts::get(db, &id).await?;
                if attempt.is_due(now) && !contest.is_overdue(now) {
                    commit(db, &mut contest, now, vec![attempt.end(&catalogs, now)?]).await?;
                }
                Ok(())
            })
        });
        ended.await
    }

    async fn own_attempt(&self, id: &str, player: &Player) -> Result<(Attempt, Contest, Time)> {
        let mut db = self.store.read().await?;
        let attempt = attempts::get(&mut db, id).await?;
        let (contest, now) = contests::get(&mut db, &attempt.contest).await?;
        if attempt.player != player.id {
            return Err(match contest.private {
                true => attempts::missing(id),
                false => Error::forbidden("this is another player's attempt"),
            });
        }
        Ok((attempt, contest, now))
    }

    async fn receipt(&self, attempt: &Attempt) -> Result<Option<Receipt>> {
        let Some(number) = attempt.result else { return Ok(None) };
        self.receipt_of(&mut *self.store.read().await?, &attempt.contest, number).await.map(Some)
    }

    async fn receipt_of(&self, db: &mut Db, contest: &str, number: u64) -> Result<Receipt> {
        Ok(Receipt::issue(&self.signer, contest, &results::get(db, contest, number).await?))
    }
}

/// Stores a group of inputs to one contest. Gives `None` for each before which something else came.
pub(super) async fn accept(
    db: &mut Db,
    id: &str,
    inputs: Vec<Input>,
) -> Result<Vec<Result<Option<Attempt>>>> {
    let (mut contest, now) = contests::lock(db, id).await?;
    let ids = inputs.iter().map(|input| &*input.next.attempt.id).collect();
    let mut next_indexes = attempts::next_indexes(db, ids).await?;
    let (mut rulings, mut taken) = (Vec::new(), Vec::new());
    for Input { index, next } in inputs {
        let is_next = next_indexes.get(&next.attempt.id) == Some(&index);
        let ruling = if is_next { contest.check_running(now).map(|()| true) } else { Ok(false) };
        if matches!(ruling, Ok(true)) {
            next_indexes.remove(&next.attempt.id);
            taken.push(next);
        }
        rulings.push(ruling);
    }
    let mut stored = commit(db, &mut contest, now, taken).await?.into_iter();
    let mut answer = |is_taken| if is_taken { stored.next() } else { None };
    Ok(rulings.into_iter().map(|ruling| ruling.map(&mut answer)).collect())
}

/// Stores attempts of a locked contest, with a result for each that has ended.
pub(super) async fn commit(
    db: &mut Db,
    contest: &mut Contest,
    now: Time,
    advances: Vec<Advance>,
) -> Result<Vec<Attempt>> {
    let mut games = Vec::new();
    for Advance { attempt, entry } in &advances {
        games.extend(entry.as_ref().map(|entry| (&*attempt.player, Some(attempt.ordinal), entry)));
    }
    let mut records = record(db, contest, now, &games).await?.into_iter();
    let mut stored = Vec::new();
    for Advance { attempt, entry } in advances {
        let result = entry.and_then(|_| records.next()).map(|(record, _)| record.signed.number);
        stored.push(Attempt { result, ..attempt });
    }
    attempts::save(db, &stored).await?;
    Ok(stored)
}
