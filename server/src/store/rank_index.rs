//! The standings of a contest or a series, by player and in order.
//!
//! The tree of ranks is a cache of `standings`, and is made again from them if it is found damaged.

use super::{
    Db, results,
    sql::{self, Columns, row},
    tree::{ROOT, Reach, Tree},
};
use crate::{
    error::{Error, ErrorKind, Result},
    rules::{Flags, Leaderboard, Standing, table},
    time::Time,
};
use data_encoding::BASE64_NOPAD;
use std::{collections::HashMap, ops::Range};

/// A line of the leaderboard.
pub struct LeaderboardRow {
    /// In the order, from 0.
    pub place: u64,
    pub rank: u64,
    pub standing: Standing,
    pub player: String,
    pub name: String,
    pub at: Time,
    pub flags: Flags,
}

/// A player's standing, before and after a change.
pub type Change<'a> = (&'a str, Option<Standing>, Option<Standing>);

/// It keeps the nodes that it has read, so it must not outlive its transaction.
pub struct RankIndex {
    board: Leaderboard,
    tree: Tree,
    /// Whether the transaction has locked the contest, and so may mend the tree.
    locked: bool,
}

impl RankIndex {
    /// For reading. If the tree is damaged, the error is of the kind `DamagedIndex`.
    pub fn new(board: Leaderboard) -> Self {
        Self { board, tree: Tree::default(), locked: false }
    }

    /// For a transaction that has locked the contest.
    pub fn locked(leaderboard: Leaderboard) -> Self {
        Self { locked: true, ..Self::new(leaderboard) }
    }

    /// One level of the tree a statement.
    async fn load(&mut self, db: &mut Db, reach: Reach<'_>) -> Result {
        let select = "SELECT l.node, l.body FROM {rows} CROSS JOIN ladders l
            WHERE l.contest = v.column1 AND l.node = v.column2";
        loop {
            let mut wanted = self.tree.wants(&reach);
            if wanted.is_empty() {
                return Ok(());
            }
            let rows = wanted.iter().map(|&node| row![&self.board.key, node]).collect();
            for row in sql::for_rows(db, select, rows).await? {
                let node = row.col("node")?;
                let body = BASE64_NOPAD.decode(row.col::<String>("body")?.as_bytes());
                if body.is_ok_and(|body| self.tree.load(node, &body).is_some()) {
                    wanted.remove(&node);
                }
            }
            if wanted.contains(&ROOT) && ranked(db, &self.board.key, "", 1).await?.is_empty() {
                self.tree = Tree::empty();
            } else if !wanted.is_empty() {
                self.rebuild(db).await?;
            }
        }
    }

    /// Makes the tree again, and has all of it loaded.
    pub async fn rebuild(&mut self, db: &mut Db) -> Result {
        if !self.locked {
            return Err(Error::new(ErrorKind::DamagedIndex, "the tree of ranks is damaged"));
        }
        tracing::warn!(contest = self.board.key, "the tree of ranks is damaged, and is made again");
        self.tree = Tree::empty();
        let mut after = String::new();
        loop {
            let mut page = ranked(db, &self.board.key, &after, 4096).await?;
            page.iter().for_each(|&(_, standing)| self.tree.insert(standing));
            let Some((last, _)) = page.pop() else { break };
            after = last;
        }
        sql::run(db, "DELETE FROM ladders WHERE contest = $1", row![&self.board.key]).await?;
        self.store_tree(db).await
    }

    async fn store_tree(&self, db: &mut Db) -> Result {
        let nodes = self.tree.changes();
        let rows =
            nodes.map(|(node, body)| row![&self.board.key, node, BASE64_NOPAD.encode(&body)]);
        let upsert = "INSERT INTO ladders (contest, node, body) {values}
            ON CONFLICT (contest, node) DO UPDATE SET body = excluded.body";
        sql::for_rows(db, upsert, rows.collect()).await.map(drop)
    }

    /// The standings of those of these players who have one.
    pub async fn standings(
        &self,
        db: &mut Db,
        players: Vec<&str>,
    ) -> Result<HashMap<String, Standing>> {
        let rows = players.into_iter().map(|player| row![&self.board.key, player]).collect();
        let select = "SELECT s.player, s.finished, s.score, s.result FROM {rows}
            CROSS JOIN standings s WHERE s.contest = v.column1 AND s.player = v.column2";
        sql::for_rows(db, select, rows).await?.iter().map(read).collect()
    }

    pub async fn standing(&self, db: &mut Db, player: &str) -> Result<Option<Standing>> {
        Ok(self.standings(db, vec![player]).await?.remove(player))
    }

    pub async fn rank(&mut self, db: &mut Db, player: &str) -> Result<Option<u64>> {
        let Some(standing) = self.standing(db, player).await? else { return Ok(None) };
        Ok(Some(self.ahead_of(db, self.board.ties.head(standing)).await? + 1))
    }

    /// Changes the standings of players, each named once, and gives their new ranks.
    pub async fn change(
        &mut self,
        db: &mut Db,
        changes: &[Change<'_>],
    ) -> Result<Vec<Option<u64>>> {
        let ties = self.board.ties;
        let keys =
            changes.iter().flat_map(|&(_, old, new)| [old, new, new.map(|it| ties.head(it))]);
        let keys: Vec<_> = keys.flatten().collect();
        self.load(db, Reach::Keys(&keys)).await?;
        let changed = || changes.iter().filter(|(_, old, new)| old != new);
        let take_out =
            |tree: &mut Tree| changed().flat_map(|it| it.1).try_for_each(|old| tree.remove(old));
        if take_out(&mut self.tree).is_none() {
            self.rebuild(db).await?;
            take_out(&mut self.tree).ok_or_else(|| Error::failed("a standing is not stored"))?;
        }
        let mut rows = Vec::new();
        for &(player, old, new) in changes {
            if old == new {
                continue;
            }
            if let Some(new) = new {
                self.tree.insert(new);
                rows.push(row![&self.board.key, player, new.finished, new.score, new.result]);
            } else {
                let delete = "DELETE FROM standings WHERE contest = $1 AND player = $2";
                sql::run(db, delete, row![&self.board.key, player]).await?;
            }
        }
        let upsert = "INSERT INTO standings (contest, player, finished, score, result) {values}
            ON CONFLICT (contest, player) DO UPDATE
            SET finished = excluded.finished, score = excluded.score, result = excluded.result";
        sql::for_rows(db, upsert, rows).await?;
        self.store_tree(db).await?;
        let rank = |standing| self.tree.ahead_of(ties.head(standing)) + 1;
        Ok(changes.iter().map(|(_, _, new)| new.map(rank)).collect())
    }

    /// How many players are ranked.
    pub async fn len(&mut self, db: &mut Db) -> Result<u64> {
        self.load(db, Reach::Places(0..0)).await?;
        Ok(self.tree.len())
    }

    /// How many players are ahead of a standing, which nobody need hold.
    pub async fn ahead_of(&mut self, db: &mut Db, standing: Standing) -> Result<u64> {
        self.load(db, Reach::Keys(&[standing])).await?;
        Ok(self.tree.ahead_of(standing))
    }

    /// The standings at these places, from 0.
    pub async fn at(&mut self, db: &mut Db, places: Range<u64>) -> Result<Vec<Standing>> {
        self.load(db, Reach::Places(places.clone())).await?;
        Ok(self.tree.at(&places))
    }

    /// The same, with their players.
    pub async fn rows(&mut self, db: &mut Db, places: Range<u64>) -> Result<Vec<LeaderboardRow>> {
        let standings = self.at(db, places).await?;
        self.rows_of(db, &standings).await
    }

    /// The lines of standings that players hold, from the top.
    pub async fn rows_of(
        &mut self,
        db: &mut Db,
        standings: &[Standing],
    ) -> Result<Vec<LeaderboardRow>> {
        let keys: Vec<_> =
            standings.iter().flat_map(|&it| [it, self.board.ties.head(it)]).collect();
        self.load(db, Reach::Keys(&keys)).await?;
        let series = self.board.series();
        let rows = (0_u32..).zip(standings).map(|(index, &it)| match series {
            None => row![index, &self.board.key, it.result],
            Some(series) => {
                let (round, result) = table::last_result(it);
                row![index, series, result, round]
            }
        });
        // Given a join with `contests`, PostgreSQL may read all of a round's results to find one.
        let contest = match series {
            None => "v.column2",
            Some(_) => "(SELECT id FROM contests WHERE series = v.column2 AND round = v.column4)",
        };
        let select = &format!(
            "SELECT v.column1 AS place, p.id, p.name, r.accepted, r.copy_of, r.too_close, r.solver_score
            FROM {{rows}} CROSS JOIN results r CROSS JOIN players p
            WHERE r.contest = {contest} AND r.number = v.column3 AND p.id = r.player"
        );
        let mut leaders = Vec::with_capacity(standings.len());
        for row in sql::for_rows(db, select, rows.collect()).await? {
            let standing = standings[row.col::<u32>("place")? as usize];
            leaders.push(LeaderboardRow {
                place: self.tree.ahead_of(standing),
                rank: self.tree.ahead_of(self.board.ties.head(standing)) + 1,
                standing,
                player: row.col("id")?,
                name: row.col("name")?,
                at: row.col("accepted")?,
                flags: results::flags(&row)?,
            });
        }
        leaders.sort_unstable_by_key(|ranked| ranked.place);
        Ok(leaders)
    }
}

pub(super) fn read(row: &sql::Row) -> Result<(String, Standing)> {
    let (finished, score, result) = (row.col("finished")?, row.col("score")?, row.col("result")?);
    Ok((row.col("player")?, Standing { finished, score, result }))
}

/// Standings in the order of their players' ids, from behind one.
pub async fn ranked(
    db: &mut Db,
    contest: &str,
    after: &str,
    limit: u32,
) -> Result<Vec<(String, Standing)>> {
    let select = "SELECT player, finished, score, result FROM standings
        WHERE contest = $1 AND player > $2 ORDER BY player LIMIT $3";
    sql::all(db, select, row![contest, after, limit]).await?.iter().map(read).collect()
}

/// The ids and names of ranked players, in the order of their ids, from behind one.
pub async fn players(
    db: &mut Db,
    contest: &str,
    after: &str,
    limit: u32,
) -> Result<Vec<(String, String)>> {
    let select = "SELECT p.id, p.name FROM standings s CROSS JOIN players p
        WHERE s.contest = $1 AND s.player > $2 AND p.id = s.player ORDER BY s.player LIMIT $3";
    let found = sql::all(db, select, row![contest, after, limit]).await?;
    found.iter().map(|row| Ok((row.col("id")?, row.col("name")?))).collect()
}
