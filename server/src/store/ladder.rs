//! A contest's standings, by player and in order.

use super::{
    Db, results,
    sql::{self, Columns, row},
    tree::{Reach, Tree},
};
use crate::{
    error::{Error, Result},
    rules::{Flags, Standing},
    time::Time,
};
use data_encoding::BASE64_NOPAD;
use std::{collections::HashMap, ops::Range};

/// A line of the leaderboard.
pub struct Rung {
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
pub struct Ladder {
    contest: String,
    tree: Tree,
}

impl Ladder {
    pub fn new(contest: &str) -> Self {
        Self { contest: contest.to_owned(), tree: Tree::default() }
    }

    /// One level of the tree a statement.
    async fn load(&mut self, db: &mut Db, reach: Reach<'_>) -> Result {
        let select = "SELECT l.node, l.body FROM {rows} CROSS JOIN ladders l
            WHERE l.contest = v.column1 AND l.node = v.column2";
        loop {
            let wanted = self.tree.wants(&reach);
            if wanted.is_empty() {
                return Ok(());
            }
            let rows = wanted.iter().map(|&node| row![&self.contest, node]).collect();
            let mut stored = HashMap::<u32, _>::new();
            for row in sql::for_rows(db, select, rows).await? {
                let body = BASE64_NOPAD.decode(row.col::<String>("body")?.as_bytes());
                stored.insert(row.col("node")?, body.map_err(Error::failed)?);
            }
            for node in wanted {
                let loaded = self.tree.load(node, stored.get(&node).map(Vec::as_slice));
                loaded.ok_or_else(|| Error::failed(format!("ladder node {node} is damaged")))?;
            }
        }
    }

    /// The standings of those of these players who have one.
    pub async fn standings(
        &self,
        db: &mut Db,
        players: Vec<&str>,
    ) -> Result<HashMap<String, Standing>> {
        let rows = players.into_iter().map(|player| row![&self.contest, player]).collect();
        let select = "SELECT s.player, s.finished, s.score, s.result FROM {rows}
            CROSS JOIN standings s WHERE s.contest = v.column1 AND s.player = v.column2";
        let mut standings = HashMap::new();
        for row in sql::for_rows(db, select, rows).await? {
            let (finished, score, result) =
                (row.col("finished")?, row.col("score")?, row.col("result")?);
            standings.insert(row.col("player")?, Standing { finished, score, result });
        }
        Ok(standings)
    }

    pub async fn standing(&self, db: &mut Db, player: &str) -> Result<Option<Standing>> {
        Ok(self.standings(db, vec![player]).await?.remove(player))
    }

    pub async fn rank(&mut self, db: &mut Db, player: &str) -> Result<Option<u64>> {
        let Some(standing) = self.standing(db, player).await? else { return Ok(None) };
        Ok(Some(self.ahead_of(db, standing).await? + 1))
    }

    /// Changes the standings of players, each named once, and gives their new ranks.
    pub async fn change(
        &mut self,
        db: &mut Db,
        changes: &[Change<'_>],
    ) -> Result<Vec<Option<u64>>> {
        let keys: Vec<_> = changes.iter().flat_map(|&(_, old, new)| [old, new]).flatten().collect();
        self.load(db, Reach::Keys(&keys)).await?;
        let mut rows = Vec::new();
        for &(player, old, new) in changes.iter().filter(|(_, old, new)| old != new) {
            if let Some(old) = old {
                self.tree.remove(old);
            }
            if let Some(new) = new {
                self.tree.insert(new);
                rows.push(row![&self.contest, player, new.finished, new.score, new.result]);
            } else {
                let delete = "DELETE FROM standings WHERE contest = $1 AND player = $2";
                sql::run(db, delete, row![&self.contest, player]).await?;
            }
        }
        let upsert = "INSERT INTO standings (contest, player, finished, score, result) {values}
            ON CONFLICT (contest, player) DO UPDATE
            SET finished = excluded.finished, score = excluded.score, result = excluded.result";
        sql::for_rows(db, upsert, rows).await?;

        let nodes = self.tree.changes();
        let rows = nodes.map(|(node, body)| row![&self.contest, node, BASE64_NOPAD.encode(&body)]);
        let upsert = "INSERT INTO ladders (contest, node, body) {values}
            ON CONFLICT (contest, node) DO UPDATE SET body = excluded.body";
        sql::for_rows(db, upsert, rows.collect()).await?;
        Ok(changes.iter().map(|(_, _, new)| new.map(|key| self.tree.ahead_of(key) + 1)).collect())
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
    pub async fn rungs(&mut self, db: &mut Db, places: Range<u64>) -> Result<Vec<Rung>> {
        let standings = self.at(db, places.clone()).await?;
        let rows =
            (0_u32..).zip(&standings).map(|(index, it)| row![index, &self.contest, it.result]);
        let select = "SELECT v.column1 AS place, p.id, p.name, r.accepted, r.copy_of, r.too_close
            FROM {rows} CROSS JOIN results r CROSS JOIN players p
            WHERE r.contest = v.column2 AND r.number = v.column3 AND p.id = r.player";
        let mut rungs = Vec::with_capacity(standings.len());
        for row in sql::for_rows(db, select, rows.collect()).await? {
            let index: u32 = row.col("place")?;
            rungs.push(Rung {
                rank: places.start + u64::from(index) + 1,
                standing: standings[index as usize],
                player: row.col("id")?,
                name: row.col("name")?,
                at: row.col("accepted")?,
                flags: results::flags(&row)?,
            });
        }
        rungs.sort_unstable_by_key(|rung| rung.rank);
        Ok(rungs)
    }
}
