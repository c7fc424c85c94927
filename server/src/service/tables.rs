//! Changing a contest's standings, and with them the table of its series.

use crate::{
    error::{Error, Result},
    rules::{Contest, Series, Standing, Table},
    store::{
        Db,
        rank_index::{self, Change, RankIndex},
        series,
    },
};
use std::collections::HashSet;

/// Changes the standings of players in a locked contest, each named once, and gives their new ranks.
pub async fn rank(
    db: &mut Db,
    contest: &Contest,
    changes: &[Change<'_>],
) -> Result<Vec<Option<u64>>> {
    let mut index = RankIndex::locked(contest.leaderboard());
    let is_news = changes.iter().any(|(_, old, new)| old != new);
    let Some(round) = contest.round.as_ref().filter(|_| is_news) else {
        return index.change(db, changes).await;
    };
    let series = series::get(db, &round.series).await?;
    let (terms, ties) = (&series.terms, contest.terms.ties);

    // Only the places that get points matter to a share, and they are few.
    let paid = 0..terms.points.len() as u64;
    let before = index.at(db, paid.clone()).await?;
    let ranks = index.change(db, changes).await?;
    let after = index.at(db, paid).await?;
    let share = |top: &[Standing], standing| {
        terms.share(round.number, standing, top.partition_point(|&it| it < ties.head(standing)))
    };

    // Others have been passed, or have moved up. A shared rank may reach far beyond the paid places.
    let moved: Vec<_> = (before.iter().chain(&after).copied())
        .filter(|&standing| share(&before, standing) != share(&after, standing))
        .collect();
    let (span, mut others) = (moved.iter().min().zip(moved.iter().max()), Vec::new());
    if let Some((&first, &last)) = span {
        let from = index.ahead_of(db, ties.head(first)).await?;
        let to = index.ahead_of(db, ties.tail(last)).await?;
        others = index.rows(db, from..to).await?;
        let named: HashSet<_> = changes.iter().map(|change| change.0).collect();
        others.retain(|row| !named.contains(&*row.player));
    }
    let others = others.iter().map(|row| (&*row.player, Some(row.standing), Some(row.standing)));
    let shares = changes.iter().copied().chain(others).map(|(player, old, new)| {
        (player, old.and_then(|it| share(&before, it)), new.and_then(|it| share(&after, it)))
    });
    let shares: Vec<_> = shares.filter(|(_, old, new)| old != new).collect();
    change_shares(db, &series, &shares).await.map(|()| ranks)
}

/// Adds the standings of a contest that has become a round. The table must not be of points.
pub async fn add_round(db: &mut Db, series: &Series, number: u32, contest: &str) -> Result {
    let mut after = String::new();
    loop {
        let page = rank_index::ranked(db, contest, &after, 4096).await?;
        let Some((last, _)) = page.last() else { return Ok(()) };
        after.clone_from(last);
        let shares: Vec<_> = (page.iter())
            .map(|(player, standing)| (&**player, None, series.terms.share(number, *standing, 0)))
            .collect();
        change_shares(db, series, &shares).await?;
    }
}

/// The rounds' standings have been changed already.
async fn change_shares(db: &mut Db, series: &Series, shares: &[Change<'_>]) -> Result {
    let (mut table, terms) = (RankIndex::locked(series.leaderboard()), &series.terms);
    let places = table.standings(db, shares.iter().map(|share| share.0).collect()).await?;
    let mut changes = Vec::with_capacity(shares.len());
    for &(player, old, new) in shares {
        let before = places.get(player).copied();
        let after = match (before, old) {
            (_, None) => new.map(|new| terms.add(before, new)).or(before),
            (None, Some(_)) => return Err(Error::failed("a round's player is not in the table")),
            (Some(place), Some(old)) => match terms.exchange(place, old, new) {
                None => add_up(db, series, player).await?.map(|sum| match terms.table {
                    // Points would take a rank in each round, so they are carried over.
                    Table::Points => Standing {
                        score: place.score - old.score + new.map_or(0, |it| it.score),
                        ..sum
                    },
                    Table::Best | Table::Sum => sum,
                }),
                exchanged => exchanged,
            },
        };
        changes.push((player, before, after));
    }
    changes.retain(|(_, before, after)| before != after);
    if changes.is_empty() { Ok(()) } else { table.change(db, &changes).await.map(drop) }
}

/// A player's place from all their rounds, without any points.
async fn add_up(db: &mut Db, series: &Series, player: &str) -> Result<Option<Standing>> {
    let (terms, rounds) = (&series.terms, series::standings_of(db, &series.id, player).await?);
    let shares = rounds.into_iter().filter_map(|(round, it)| terms.share(round, it, usize::MAX));
    Ok(shares.fold(None, |place, share| Some(terms.add(place, share))))
}
