//! Filling a contest for a benchmark, faster than requests can.

use crate::{
    Server,
    desk::record,
    error::Result,
    random,
    rules::{Entry, Player},
    store::{contests, players},
};
use playproof_verifier::Verified;

impl Server {
    /// Makes a player for each name, with that game as their result in an open contest, by the
    /// code that ranks submissions. Gives their tokens.
    #[doc(hidden)]
    pub fn fill(
        &self,
        contest: &str,
        games: Vec<(String, Verified)>,
    ) -> std::result::Result<Vec<String>, String> {
        let (id, catalogs) = (contest.to_owned(), self.desk.catalogs.clone());
        let filled = self.desk.writer.run(|db| {
            Box::pin(async move {
                let (mut contest, now) = contests::lock(db, &id).await?;
                let (mut rows, mut entries, mut tokens) = (Vec::new(), Vec::new(), Vec::new());
                for (name, game) in games {
                    let (entry, token) = (Entry::new(game, &catalogs.games)?, random::token());
                    contest.check_player(false, now).and(contest.check_submission(&entry))?;
                    rows.push((
                        Player { id: random::id(), name, blocked: false },
                        random::token_hash(&token),
                    ));
                    entries.push(entry);
                    tokens.push(token);
                }
                players::insert(db, &rows).await?;
                let games = rows.iter().zip(&entries).map(|(row, entry)| (&*row.0.id, None, entry));
                record(db, &mut contest, now, &games.collect::<Vec<_>>()).await?;
                Result::Ok(tokens)
            })
        });
        self.runtime.block_on(filled).map_err(|error| error.detail)
    }
}
