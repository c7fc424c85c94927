//! Replays sent to open contests.

use super::{IdempotencyKey, Service, players::admit, record};
use crate::{
    error::{Error, ErrorKind, Result},
    random,
    rules::{Contest, Entry, Record},
    store::{
        Db, answers, contests,
        rank_index::RankIndex,
        results::{self, Sender},
    },
    time::Time,
};
use std::collections::HashMap;

/// A replay that has been played again, from a sender who is yet to be looked up.
pub struct Submission {
    token_hash: String,
    entry: Result<Entry>,
    key: Option<IdempotencyKey>,
}

#[derive(Clone)]
pub struct Accepted {
    /// False if the player had sent it before.
    pub is_new: bool,
    pub record: Record,
    /// The player's, unless all their results are struck out.
    pub rank: Option<u64>,
}

impl Service {
    pub async fn submit(
        &self,
        contest: String,
        token: &str,
        replay: Vec<u8>,
        key: Option<IdempotencyKey>,
    ) -> Result<Accepted> {
        let account = self.account(token).await?;
        let token_hash = account.map_or_else(|| random::token_hash(token), |it| it.token_hash);
        let catalogs = self.catalogs.clone();
        let bytes = replay.len();
        let verify = move || Entry::new(catalogs.verifier.verify_bytes(&replay)?, &catalogs.games);
        let entry = self.playing.run(bytes, verify).await?;
        self.metrics.verdict(entry.as_ref().err().and_then(|error| error.verdict.as_deref()));
        self.writer.submit(contest, Submission { token_hash, entry, key }).await
    }
}

/// What is kept of an [`Accepted`] for its key: `is_new`, the result's number, and `rank`.
type Answer = (bool, u64, Option<u64>);

enum Ruling<'a> {
    /// It is a result already, with this number.
    Known(u64),
    /// Its `Idempotency-Key` has this answer.
    Answered(Answer),
    /// It competes, for this player.
    Competes(&'a str, &'a Entry),
}

/// A result that was accepted once is acknowledged for ever, so that comes before every refusal
/// that the passing of time can bring. `pending` counts each player's new results in this group.
fn judge<'a>(
    contest: &Contest,
    now: Time,
    sender: Option<&'a Sender>,
    submission: &'a Submission,
    answered: &HashMap<String, String>,
    pending: &HashMap<&str, u32>,
) -> Result<Ruling<'a>> {
    contest.check_visible(sender.is_some_and(|sender| sender.entered))?;
    let player = admit(sender.map(|sender| &sender.player))?;
    if let Some((key, stored)) =
        submission.key.as_ref().and_then(|key| Some((key, answered.get(&key.hash)?)))
    {
        return serde_json::from_str(&key.decrypt(stored)?)
            .map(Ruling::Answered)
            .map_err(Error::failed);
    }
    if let Some(number) = sender.and_then(|sender| sender.sent_before) {
        return Ok(Ruling::Known(number));
    }
    contest.open_seed()?;
    contest.check_player(sender.is_some_and(|sender| sender.entered), now)?;
    let entry = submission.entry.as_ref().map_err(Clone::clone)?;
    let results =
        sender.map_or(0, |sender| sender.results) + pending.get(&*player.id).unwrap_or(&0);
    contest.check_submission(entry, results)?;
    Ok(Ruling::Competes(&player.id, entry))
}

/// Answers a group of submissions to one contest, in their order.
pub async fn accept(db: &mut Db, id: &str, sent: &[Submission]) -> Result<Vec<Result<Accepted>>> {
    let (mut contest, now) = match contests::lock(db, id).await {
        Err(missing) if missing.kind == ErrorKind::NotFound => {
            return Ok(vec![Err(missing); sent.len()]);
        }
        found => found?,
    };
    let digest = |it: &Submission| it.entry.as_ref().map(Entry::digest).unwrap_or_default();
    let keys = sent.iter().map(|it| (&*it.token_hash, digest(it))).collect();
    let senders = results::senders(db, &contest, keys).await?;
    let key_hashes = sent.iter().filter_map(|it| Some(&*it.key.as_ref()?.hash)).collect();
    let answered = answers::find(db, key_hashes).await?;

    // Each becomes a result's number, and maybe its first answer. The same replay may come twice in one group.
    let (first_new, mut games) = (contest.head.results + 1, Vec::new());
    let (mut seen, mut pending, mut numbers) = (HashMap::new(), HashMap::new(), Vec::new());
    for (sender, submission) in senders.iter().zip(sent) {
        let ruling = judge(&contest, now, sender.as_ref(), submission, &answered, &pending);
        numbers.push(ruling.map(|ruling| match ruling {
            Ruling::Known(number) => (number, None),
            Ruling::Answered((is_new, number, rank)) => (number, Some((is_new, rank))),
            Ruling::Competes(player, entry) => {
                let number = seen.entry((player, entry.replay().digest())).or_insert_with(|| {
                    *pending.entry(player).or_default() += 1;
                    games.push((player, None, entry));
                    first_new + games.len() as u64 - 1
                });
                (*number, None)
            }
        }));
    }

    let mut new = record(db, &mut contest, now, &games).await?.into_iter().peekable();
    let (mut replies, mut to_keep) = (Vec::with_capacity(sent.len()), Vec::new());
    for (number, submission) in numbers.into_iter().zip(sent) {
        let (number, first) = match number {
            Ok(ruled) => ruled,
            Err(refusal) => {
                replies.push(Err(refusal));
                continue;
            }
        };
        let accepted = match new.next_if(|(record, _)| record.signed.number == number) {
            Some((record, rank)) => Accepted { is_new: true, record, rank },
            None => again(db, &contest, number, first).await?,
        };
        if let Some(key) = submission.key.as_ref().filter(|_| first.is_none()) {
            let answer: Answer = (accepted.is_new, number, accepted.rank);
            to_keep.push((&*key.hash, key.encrypt(&serde_json::json!(answer).to_string())));
        }
        replies.push(Ok(accepted));
    }
    answers::insert(db, to_keep, now).await?;
    Ok(replies)
}

/// `first` is the `is_new` and the `rank` of the first answer, if that is to be given again.
async fn again(
    db: &mut Db,
    contest: &Contest,
    number: u64,
    first: Option<(bool, Option<u64>)>,
) -> Result<Accepted> {
    let record = results::get(db, &contest.id, number).await?;
    let (is_new, rank) = match first {
        Some(first) => first,
        None => {
            (false, RankIndex::locked(contest.leaderboard()).rank(db, &record.signed.player).await?)
        }
    };
    Ok(Accepted { is_new, record, rank })
}
