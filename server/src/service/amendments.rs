//! What the organiser can put right. Each change is logged in every contest that it touches.

use super::{Once, Service, jobs, players::name_taken, tables};
use crate::{
    error::{Error, Result},
    random,
    rules::{Act, Amendment, Contest, Phase, Player, Record, Standing, names},
    store::{
        Db, accounts, amendments, contests, players,
        rank_index::RankIndex,
        results::{self, Summary},
    },
    time::Time,
};
use playproof_engine::text::quote;
use serde::{Deserialize, Deserializer};
use std::collections::HashMap;
use utoipa::ToSchema;

/// What to change of a contest.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ContestChange {
    /// A new opening time, until the old one has passed. One in the past opens the contest now.
    opens: Option<Time>,
    /// A new closing time, or null for never.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Time>)]
    closes: Option<Option<Time>>,
    name: Option<String>,
    reason: Option<String>,
}

/// What to change of a player.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerChange {
    name: Option<String>,
    blocked: Option<bool>,
    reason: Option<String>,
}

/// Tells a null from a key that is not there.
fn present<'de, D: Deserializer<'de>>(
    from: D,
) -> std::result::Result<Option<Option<Time>>, D::Error> {
    Option::deserialize(from).map(Some)
}

impl Service {
    pub async fn change_contest(
        &self,
        id: String,
        change: ContestChange,
    ) -> Result<(Contest, Time)> {
        let name = change.name.as_deref().map(names::title).transpose()?;
        let reason = change.reason.as_deref().map(names::reason).transpose()?;
        let changed = self.writer.run_in(id.clone(), move |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                if let Some(to) = change.opens.filter(|&to| to != contest.opens) {
                    if contest.phase(now) != Phase::Scheduled {
                        return Err(Error::conflict("the opening has passed, and cannot move"));
                    }
                    let to = to.max(now);
                    Contest::check_closes(to, change.closes.unwrap_or(contest.closes), now)?;
                    let from = std::mem::replace(&mut contest.opens, to);
                    log(db, &mut contest, now, vec![Act::MoveOpen { from, to }], reason.clone())
                        .await?;
                }
                if let Some(to) = change.closes.filter(|&to| to != contest.closes) {
                    if contest.phase(now) == Phase::Closed {
                        return Err(Error::conflict(
                            "the contest is closed, and cannot reopen: its games are public",
                        ));
                    }
                    Contest::check_closes(contest.opens, to, now)?;
                    let from = std::mem::replace(&mut contest.closes, to);
                    log(db, &mut contest, now, vec![Act::MoveClose { from, to }], reason.clone())
                        .await?;
                }
                if let Some(to) = name.filter(|name| *name != contest.name) {
                    contest.name.clone_from(&to);
                    log(db, &mut contest, now, vec![Act::Retitle { to }], reason).await?;
                }
                Ok((contest, now))
            })
        });
        changed.await
    }

    /// Strikes out a result or restores it, and gives it with its player's name.
    pub async fn strike(
        &self,
        id: String,
        number: u64,
        struck: bool,
        reason: &str,
    ) -> Result<(Contest, Record, String)> {
        let reason = names::reason(reason)?;
        let done = self.writer.run_in(id.clone(), move |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                let record = results::get(db, &id, number).await?;
                if record.struck == struck {
                    let state = if struck { "already" } else { "not" };
                    return Err(Error::conflict(format!("result {number} is {state} struck out")));
                }
                let name = find(db, &record.signed.player).await?.name;
                set_struck(db, &mut contest, now, &record.signed.player, &[number], struck, reason)
                    .await?;
                Ok((contest, Record { struck, ..record }, name))
            })
        });
        done.await
    }

    /// Does the same to all of a player's results, and gives those that it changed.
    pub async fn strike_player(
        &self,
        id: String,
        player: String,
        struck: bool,
        reason: &str,
    ) -> Result<Vec<Summary>> {
        let reason = names::reason(reason)?;
        let done = self.writer.run_in(id.clone(), move |db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                let mut own = results::of_player(db, &id, &player).await?;
                own.retain(|result| result.struck != struck);
                if own.is_empty() {
                    let verb = if struck { "strike" } else { "restore" };
                    return Err(Error::conflict(format!("the player has no result to {verb}")));
                }
                let numbers: Vec<_> = own.iter().map(|result| result.signed.number).collect();
                set_struck(db, &mut contest, now, &player, &numbers, struck, reason).await?;
                Ok(own.into_iter().map(|result| Summary { struck, ..result }).collect())
            })
        });
        done.await
    }

    /// Why each result was last struck out, by its number.
    pub async fn strike_reasons(&self, contest: &str) -> Result<HashMap<u64, String>> {
        let log = amendments::all(&mut *self.store.read().await?, contest).await?;
        let strikes = log.into_iter().filter_map(|amendment| match amendment.act {
            Act::Strike { result } => Some((result, amendment.reason?)),
            _ => None,
        });
        Ok(strikes.collect())
    }

    pub async fn change_player(&self, id: String, change: PlayerChange) -> Result<Player> {
        let name = change.name.as_deref().map(names::player).transpose()?;
        let reason = change.reason.as_deref().map(names::reason).transpose()?;
        let changed = self.writer.run(move |db| {
            Box::pin(async move {
                let mut player = find(db, &id).await?;
                if let Some(name) = name.filter(|name| *name != player.name) {
                    if !players::rename(db, &id, &name).await? {
                        return Err(name_taken(&name));
                    }
                    player.name = name;
                    log_everywhere(db, &id, Act::Rename { player: id.clone() }, &reason).await?;
                }
                if change.blocked == Some(!player.blocked) {
                    player.blocked = !player.blocked;
                    players::set_blocked(db, &id, player.blocked).await?;
                    let act = match player.blocked {
                        true => Act::Block { player: id.clone() },
                        false => Act::Unblock { player: id.clone() },
                    };
                    log_everywhere(db, &id, act, &reason).await?;
                }
                Ok(player)
            })
        });
        changed.await
    }

    /// Gives a player a new token. The old one stops working.
    pub async fn reset_token(&self, id: String, once: Once<(Player, String)>) -> Result<String> {
        let reset = self.create_once(None, once.naming(&id), |db| {
            Box::pin(async move {
                let (player, token) = (find(db, &id).await?, random::token());
                if accounts::exists(db, &id).await? {
                    return Err(Error::conflict("this player's tokens come from the issuer"));
                }
                players::set_token(db, &id, &random::token_hash(&token)).await?;
                log_everywhere(db, &id, Act::ResetToken { player: id.clone() }, &None).await?;
                Ok((player, token))
            })
        });
        reset.await
    }
}

pub(super) async fn find(db: &mut Db, id: &str) -> Result<Player> {
    players::by_id(db, id)
        .await?
        .ok_or_else(|| Error::not_found(format!("no player {}", quote(id))))
}

/// Strikes out or restores some of a player's results in a locked contest, and ranks them again.
async fn set_struck(
    db: &mut Db,
    contest: &mut Contest,
    now: Time,
    player: &str,
    numbers: &[u64],
    struck: bool,
    reason: String,
) -> Result {
    for &number in numbers {
        results::set_struck(db, &contest.id, number, struck).await?;
    }
    let own = results::of_player(db, &contest.id, player).await?;
    let counted = own.iter().filter(|result| !result.struck).map(|result| &result.signed);
    let new = Standing::of(contest.terms.ranking(), counted);
    let old = RankIndex::locked(contest.leaderboard()).standing(db, player).await?;
    tables::rank(db, contest, &[(player, old, new)]).await?;

    let act = |&result: &u64| if struck { Act::Strike { result } } else { Act::Restore { result } };
    log(db, contest, now, numbers.iter().map(act).collect(), Some(reason)).await?;
    if contest.closed.is_some() {
        jobs::queue_study(db, contest, now).await?;
    }
    Ok(())
}

/// Logs changes to a locked contest, as one revision, and stores the contest.
pub(super) async fn log(
    db: &mut Db,
    contest: &mut Contest,
    at: Time,
    acts: Vec<Act>,
    reason: Option<String>,
) -> Result {
    if contest.closed.is_some() {
        contest.revision += 1;
    }
    // Not the reason, which may name a player who is later erased.
    tracing::info!(contest = contest.id, ?acts, "amending");
    let amendment = |act| Amendment { revision: contest.revision, at, act, reason: reason.clone() };
    let logged: Vec<_> = acts.into_iter().map(amendment).collect();
    amendments::append(db, &contest.id, &logged).await?;
    contests::update(db, contest).await
}

/// Lets a locked contest have so many more players.
pub(super) async fn log_codes(db: &mut Db, contest: &mut Contest, at: Time, count: u32) -> Result {
    contest.added_codes += count;
    log(db, contest, at, vec![Act::AddCodes { count }], None).await
}

pub(super) async fn log_everywhere(
    db: &mut Db,
    player: &str,
    act: Act,
    reason: &Option<String>,
) -> Result {
    for id in players::contests(db, player).await? {
        let (mut contest, now) = contests::lock(db, &id).await?;
        log(db, &mut contest, now, vec![act.clone()], reason.clone()).await?;
    }
    Ok(())
}
