//! Making results, and showing them to those who may see them.

use super::{Caller, Service, tables};
use crate::{
    error::{Error, Result},
    rules::{Contest, Entry, Flags, Record, Standing},
    store::{
        Db, contests,
        rank_index::RankIndex,
        results::{self, Filter, Originals, PastResult},
    },
    time::Time,
};
use std::collections::{BTreeMap, HashMap};

/// A player's id, which of their attempts it is, and the game.
type Game<'a> = (&'a str, Option<u32>, &'a Entry);

/// Numbers, flags and ranks games in a locked contest. Gives each result with its player's rank.
pub async fn record(
    db: &mut Db,
    contest: &mut Contest,
    now: Time,
    games: &[Game<'_>],
) -> Result<Vec<(Record, Option<u64>)>> {
    if games.is_empty() {
        return Ok(Vec::new());
    }
    let rank_index = RankIndex::locked(contest.leaderboard());
    let before = rank_index.standings(db, games.iter().map(|game| game.0).collect()).await?;
    let fingerprints =
        games.iter().flat_map(|game| game.2.fingerprints()).map(String::as_str).collect();
    let known = results::originals(db, &contest.id, fingerprints).await?;

    let (mut records, mut new, mut after) = (Vec::new(), Originals::new(), BTreeMap::new());
    for &(player, attempt, entry) in games {
        let signed = contest.head.append(player, attempt, entry.verified(), now);
        let standing = after.get(player).or(before.get(player)).copied();
        after.insert(player, Standing::after(standing, contest.terms.ranking(), &signed));
        let mut copy_of = None;
        for fingerprint in entry.fingerprints().iter().filter(|_| signed.finished) {
            let (author, number) = match known.get(fingerprint) {
                Some(original) => original,
                None => new.entry(fingerprint.clone()).or_insert((player.into(), signed.number)),
            };
            copy_of = copy_of.or((author != player).then_some(*number));
        }
        records.push(Record {
            flags: Flags { copy_of, ..Flags::default() },
            signed,
            chain: contest.head.chain.clone(),
            replay: entry.replay().to_code(),
            struck: false,
        });
    }

    results::insert(db, &contest.id, &records).await?;
    results::insert_originals(db, &contest.id, new).await?;
    contests::update_head(db, contest).await?;
    let changes: Vec<_> = after
        .iter()
        .map(|(&player, &new)| (player, before.get(player).copied(), Some(new)))
        .collect();
    let ranks: HashMap<_, _> =
        after.into_keys().zip(tables::rank(db, contest, &changes).await?).collect();
    Ok(records.into_iter().zip(games).map(|(record, game)| (record, ranks[game.0])).collect())
}

impl Service {
    /// A player's results in all contests, the newest first, from behind a time, a contest and a number.
    pub async fn history(
        &self,
        player: &str,
        after: Option<(Time, &str, u64)>,
        limit: u32,
    ) -> Result<Vec<PastResult>> {
        let after = after.unwrap_or((Time(i64::MAX), "", 0));
        results::history(&mut *self.store.read().await?, player, after, limit).await
    }

    /// A page of results with their players' names, and whether more follow. Until the close, a player sees only their own.
    pub async fn results(
        &self,
        contest: &Contest,
        caller: &Caller,
        filter: Filter<'_>,
    ) -> Result<(Vec<(Record, String)>, bool)> {
        let mut player = filter.player;
        match caller {
            Caller::Organiser => {}
            _ if filter.flagged => return Err(Error::forbidden("flags are for the organiser")),
            _ if contest.closed.is_some() => {}
            Caller::Player(own) if filter.player.is_none_or(|asked| asked == own.id) => {
                player = Some(&own.id);
            }
            _ => return Err(Error::conflict("others' results are hidden until the close")),
        }
        results::list(&mut *self.store.read().await?, &contest.id, Filter { player, ..filter })
            .await
    }
}
