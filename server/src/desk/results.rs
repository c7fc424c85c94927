//! Making results, and showing them to those who may see them.

use super::{Caller, Desk};
use crate::{
    error::{Error, Result},
    rules::{Contest, Entry, Flags, Record, Standing},
    store::{
        Db, contests,
        ladder::Ladder,
        results::{self, Filter, Originals},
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
    let mut ladder = Ladder::new(&contest.id);
    let before = ladder.standings(db, games.iter().map(|game| game.0).collect()).await?;
    let likenesses = games.iter().map(|game| game.2.likeness()).collect();
    let known = results::originals(db, &contest.id, likenesses).await?;

    let (mut records, mut new, mut after) = (Vec::new(), Originals::new(), BTreeMap::new());
    for &(player, attempt, entry) in games {
        let fact = contest.head.append(player, attempt, entry.verified(), now);
        let standing = after.get(player).or(before.get(player)).copied();
        after.insert(player, Standing::after(standing, contest.terms.ranking(), &fact));
        let original = fact.finished.then(|| match known.get(entry.likeness()) {
            Some(original) => original,
            None => new.entry(entry.likeness().into()).or_insert((player.into(), fact.number)),
        });
        let copied = original.filter(|(author, _)| author != player);
        records.push(Record {
            flags: Flags { copy_of: copied.map(|&(_, number)| number), too_close: None },
            fact,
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
    let ranks: HashMap<_, _> = after.into_keys().zip(ladder.change(db, &changes).await?).collect();
    Ok(records.into_iter().zip(games).map(|(record, game)| (record, ranks[game.0])).collect())
}

impl Desk {
    /// Results with their players' names. Until the close, a player sees only their own.
    pub async fn results(
        &self,
        contest: &Contest,
        caller: &Caller,
        filter: Filter<'_>,
    ) -> Result<Vec<(Record, String)>> {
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
