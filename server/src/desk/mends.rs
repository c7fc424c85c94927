//! What the organiser can put right. Each change is logged in every contest that it touches.

use super::{Desk, jobs, players::name_taken};
use crate::{
    error::{Error, Result},
    random,
    rules::{Act, Contest, Mend, Phase, Player, Record, Standing, names},
    store::{
        Db, contests,
        ladder::Ladder,
        mends, players,
        results::{self, Filter},
    },
    time::Time,
};
use playproof_engine::text::quote;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

/// What to change of a contest.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ContestChange {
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

impl Desk {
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
                if let Some(to) = change.closes.filter(|&to| to != contest.closes) {
                    if contest.phase(now) == Phase::Closed {
                        return Err(Error::conflict(
                            "the contest is closed, and cannot reopen: its games are public",
                        ));
                    }
                    Contest::check_closes(contest.opens, to, now)?;
                    let from = std::mem::replace(&mut contest.closes, to);
                    log(db, &mut contest, now, Act::MoveClose { from, to }, reason.clone()).await?;
                }
                if let Some(to) = name.filter(|name| *name != contest.name) {
                    contest.name.clone_from(&to);
                    log(db, &mut contest, now, Act::Retitle { to }, reason).await?;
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
                results::set_struck(db, &id, number, struck).await?;
                rank_again(db, &contest, &record.fact.player).await?;
                let result = number;
                let act = if struck { Act::Strike { result } } else { Act::Restore { result } };
                log(db, &mut contest, now, act, Some(reason)).await?;
                if contest.closed.is_some() {
                    jobs::queue_study(db, &contest, now).await?;
                }
                let name = find(db, &record.fact.player).await?.name;
                Ok((contest, Record { struck, ..record }, name))
            })
        });
        done.await
    }

    pub async fn change_player(&self, id: String, change: PlayerChange) -> Result<Player> {
        let name = change.name.as_deref().map(names::player).transpose()?;
        let reason = change.reason.as_deref().map(names::reason).transpose()?;
        let changed = self.writer.run(move |db| {
            Box::pin(async move {
                let mut player = find(db, &id).await?;
                if let Some(name) = name.filter(|name| *name != player.name) {
                    if players::by_name(db, &name).await?.is_some_and(|holder| holder.id != id) {
                        return Err(name_taken(&name));
                    }
                    player.name = name;
                    log_everywhere(db, &id, Act::Rename { player: id.clone() }, &reason).await?;
                }
                if change.blocked == Some(!player.blocked) {
                    player.blocked = !player.blocked;
                    let act = match player.blocked {
                        true => Act::Block { player: id.clone() },
                        false => Act::Unblock { player: id.clone() },
                    };
                    log_everywhere(db, &id, act, &reason).await?;
                }
                players::update(db, &player).await?;
                Ok(player)
            })
        });
        changed.await
    }

    /// Gives a player a new token. The old one stops working.
    pub async fn reset_token(&self, id: String) -> Result<(Player, String)> {
        let reset = self.writer.run(|db| {
            Box::pin(async move {
                let (player, token) = (find(db, &id).await?, random::token());
                players::set_token(db, &id, &random::token_hash(&token)).await?;
                log_everywhere(db, &id, Act::ResetToken { player: id.clone() }, &None).await?;
                Ok((player, token))
            })
        });
        reset.await
    }
}

async fn find(db: &mut Db, id: &str) -> Result<Player> {
    players::by_id(db, id)
        .await?
        .ok_or_else(|| Error::not_found(format!("no player {}", quote(id))))
}

async fn rank_again(db: &mut Db, contest: &Contest, player: &str) -> Result {
    let filter = Filter { player: Some(player), flagged: false, after: 0, limit: u32::MAX };
    let own = results::list(db, &contest.id, filter).await?;
    let counted = own.iter().filter(|(record, _)| !record.struck).map(|(record, _)| &record.fact);
    let new = Standing::of(contest.terms.ranking(), counted);
    let mut ladder = Ladder::new(&contest.id);
    let old = ladder.standing(db, player).await?;
    ladder.change(db, &[(player, old, new)]).await.map(drop)
}

/// Logs a change to a locked contest, and stores the contest.
pub(super) async fn log(
    db: &mut Db,
    contest: &mut Contest,
    at: Time,
    act: Act,
    reason: Option<String>,
) -> Result {
    if contest.closed.is_some() {
        contest.revision += 1;
    }
    tracing::info!(contest = contest.id, ?act, reason, "mending");
    mends::append(db, &contest.id, &Mend { revision: contest.revision, at, act, reason }).await?;
    contests::update(db, contest).await
}

async fn log_everywhere(db: &mut Db, player: &str, act: Act, reason: &Option<String>) -> Result {
    for id in players::contests(db, player).await? {
        let (mut contest, now) = contests::lock(db, &id).await?;
        log(db, &mut contest, now, act.clone(), reason.clone()).await?;
    }
    Ok(())
}
