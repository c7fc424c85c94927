//! Entry codes: making them, listing them, and entering with one.

use super::{
    Caller, Once, SeriesView, Service, amendments, players::check_exists, scrubbing::SCRUBBED_LIVE,
};
use crate::{
    error::{Error, Result},
    random,
    rules::{
        Series,
        entrants::{self, Labels},
    },
    store::{
        Db,
        codes::{self, NewCode},
        contests, erasure, series,
    },
};
use serde::Serialize;
use std::sync::Arc;

/// An entry code, and who has used it.
#[derive(Serialize, utoipa::ToSchema)]
pub struct Entrant {
    /// Its name on the roster.
    label: Option<String>,
    /// The code, while it is unused.
    code: Option<String>,
    used: bool,
    /// The name of the player who used it.
    player: Option<String>,
    player_id: Option<String>,
}

fn no_codes() -> Error {
    Error::conflict("there are no entry codes: anyone may play")
}

impl Service {
    fn entry_code(&self, nonce: &str) -> String {
        let mut hasher = self.signer.hasher("playproof entry code v1");
        random::entry_code(hasher.update(nonce.as_bytes()).finalize())
    }

    /// Stores a code for each label, behind the `before` that there are, and gives them.
    pub(super) async fn make_codes(
        &self,
        db: &mut Db,
        key: &str,
        before: u32,
        labels: Labels,
    ) -> Result<Vec<String>> {
        let make = |label| {
            let nonce = random::hex::<16>();
            let code = self.entry_code(&nonce);
            (NewCode { hash: random::code_hash(&code), nonce, label }, code)
        };
        let (stored, made) = labels.into_iter().map(make).unzip();
        codes::insert(db, key, before, stored).await.map(|()| made)
    }

    /// Makes more codes for a contest. Gives them, and how many there now are.
    pub async fn add_codes(
        self: &Arc<Self>,
        id: String,
        labels: Labels,
        once: Once<(Vec<String>, u32)>,
    ) -> Result<String> {
        let service = self.clone();
        let added = self.create_once(Some(id.clone()), once, |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                contest.check_alone()?;
                let before = contest.entrants().ok_or_else(no_codes)?;
                contest.check_not_closed(now)?;
                let total = entrants::total(before, &labels)?;
                amendments::log_codes(db, &mut contest, now, total - before).await?;
                Ok((service.make_codes(db, &id, before, labels).await?, total))
            })
        });
        added.await
    }

    /// The same for a series, and so for all its rounds that have not closed.
    pub async fn add_series_codes(
        self: &Arc<Self>,
        id: String,
        labels: Labels,
        once: Once<(Vec<String>, u32)>,
    ) -> Result<String> {
        let service = self.clone();
        let added = self.create_once(None, once, |db| {
            Box::pin(async move {
                let series = series::lock(db, &id).await?;
                let mut view = SeriesView::of(db, series).await?;
                let before = view.series.entrants.ok_or_else(no_codes)?;
                view.check_not_closed()?;
                let total = entrants::total(before, &labels)?;
                view.series.entrants = Some(total);
                series::update(db, &view.series).await?;
                for round in view.unclosed_rounds() {
                    let (mut contest, now) = contests::lock(db, round).await?;
                    amendments::log_codes(db, &mut contest, now, total - before).await?;
                }
                Ok((service.make_codes(db, &Series::key_of(&id), before, labels).await?, total))
            })
        });
        added.await
    }

    /// Every code that is stored under a key, in the order of their making.
    pub async fn entrants(&self, key: &str) -> Result<Vec<Entrant>> {
        let codes = codes::all(&mut *self.store.read().await?, key).await?;
        let entrants = codes.into_iter().map(|it| {
            let code = it.nonce.filter(|_| !it.used).map(|nonce| self.entry_code(&nonce));
            let (player_id, player) = it.player.unzip();
            Entrant { label: it.label, code, used: it.used, player, player_id }
        });
        Ok(entrants.collect())
    }

    /// Deletes an unused code, and its label as an erasure would.
    pub async fn revoke(&self, key: String, code: &str) -> Result {
        let hash = random::code_hash(code);
        let revoked = self.writer.run(|db| {
            Box::pin(async move {
                if codes::delete_unused(db, &key, &hash).await? {
                    erasure::mark_unscrubbed(db).await
                } else if codes::exists(db, &key, &hash).await? {
                    Err(Error::conflict("this entry code has been used: block or erase its player"))
                } else {
                    Err(Error::not_found("this is none of the entry codes"))
                }
            })
        });
        revoked.await?;
        self.scrub(SCRUBBED_LIVE).await;
        Ok(())
    }

    /// Whether a player has used one of the codes under a key. `None` if the caller is no player.
    pub async fn has_entered(&self, key: &str, caller: &Caller) -> Result<Option<bool>> {
        let Caller::Player(player) = caller else { return Ok(None) };
        codes::has_entered(&mut *self.store.read().await?, key, &player.id).await.map(Some)
    }

    /// Whether the caller sees what is private to the holders of the codes under a key.
    pub(super) async fn is_insider(&self, key: &str, caller: &Caller) -> Result<bool> {
        Ok(matches!(caller, Caller::Organiser)
            || self.has_entered(key, caller).await? == Some(true))
    }

    pub async fn enter(
        &self,
        id: String,
        player: String,
        code: &str,
        once: Once<()>,
    ) -> Result<String> {
        let hash = random::code_hash(code);
        let entered = self.create_once(Some(id.clone()), once, |db| {
            Box::pin(async move {
                let (contest, now) = contests::lock(db, &id).await?;
                let ticket = Ticket::check(db, contest.codes_key(), hash, player).await?;
                contest.check_visible(ticket.is_known || ticket.has_entered)?;
                contest.check_not_closed(now)?;
                contest.entrants().ok_or_else(no_codes)?;
                ticket.redeem(db).await
            })
        });
        entered.await
    }

    /// Enters all rounds of a series, also before the first has opened.
    pub async fn enter_series(
        &self,
        id: String,
        player: String,
        code: &str,
        once: Once<()>,
    ) -> Result<String> {
        let hash = random::code_hash(code);
        let entered = self.create_once(None, once, |db| {
            Box::pin(async move {
                let series = series::lock(db, &id).await?;
                let ticket = Ticket::check(db, Series::key_of(&id), hash, player).await?;
                if series.private && !ticket.is_known && !ticket.has_entered {
                    return Err(Series::missing(&id));
                }
                series.entrants.ok_or_else(no_codes)?;
                SeriesView::of(db, series).await?.check_not_closed()?;
                ticket.redeem(db).await
            })
        });
        entered.await
    }
}

/// A code that a player has sent.
struct Ticket {
    key: String,
    hash: String,
    player: String,
    /// Whether it is one of the codes, used or not.
    is_known: bool,
    /// Whether the player has used one before.
    has_entered: bool,
}

impl Ticket {
    async fn check(db: &mut Db, key: String, hash: String, player: String) -> Result<Self> {
        check_exists(db, &player).await?;
        let is_known = codes::exists(db, &key, &hash).await?;
        let has_entered = codes::has_entered(db, &key, &player).await?;
        Ok(Self { key, hash, player, is_known, has_entered })
    }

    async fn redeem(self, db: &mut Db) -> Result {
        if !self.is_known {
            Err(Error::forbidden("this is none of the entry codes"))
        } else if self.has_entered {
            Err(Error::conflict("you have already entered"))
        } else if !codes::redeem(db, &self.key, &self.hash, &self.player).await? {
            Err(Error::conflict("this entry code has been used"))
        } else {
            Ok(())
        }
    }
}
