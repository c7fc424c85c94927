//! Replays sent to open contests.

use super::{Desk, players::admit, record};
use crate::{
    error::{Kind, Result},
    random,
    rules::{Contest, Entry, Record},
    store::{
        Db, contests,
        ladder::Ladder,
        results::{self, Sender},
    },
    time::Time,
};
use std::collections::HashMap;

/// A replay that has been played again, from a sender who is yet to be looked up.
pub struct Submission {
    token_hash: String,
    entry: Result<Entry>,
}

#[derive(Clone)]
pub struct Accepted {
    /// False if the player had sent it before.
    pub is_new: bool,
    pub record: Record,
    /// The player's, unless all their results are struck out.
    pub rank: Option<u64>,
}

impl Desk {
    pub async fn submit(&self, contest: String, token: &str, replay: Vec<u8>) -> Result<Accepted> {
        let catalogs = self.catalogs.clone();
        let bytes = replay.len();
        let verify = move || Entry::new(catalogs.verifier.verify_bytes(&replay)?, &catalogs.games);
        let entry = self.playing.run(bytes, verify).await?;
        self.metrics.verdict(entry.as_ref().err().and_then(|error| error.verdict.as_deref()));
        self.writer
            .submit(contest, Submission { token_hash: random::token_hash(token), entry })
            .await
    }
}

enum Ruling<'a> {
    /// It is a result already, with this number.
    Known(u64),
    /// It competes, for this player.
    Competes(&'a str, &'a Entry),
}

/// A result that was accepted once is acknowledged for ever, so that comes before every refusal
/// that the passing of time can bring.
fn judge<'a>(
    contest: &Contest,
    now: Time,
    sender: Option<&'a Sender>,
    submission: &'a Submission,
) -> Result<Ruling<'a>> {
    let player = admit(sender.map(|sender| &sender.player))?;
    if let Some(number) = sender.and_then(|sender| sender.sent_before) {
        return Ok(Ruling::Known(number));
    }
    contest.open_seed()?;
    contest.check_player(sender.is_some_and(|sender| sender.entered), now)?;
    let entry = submission.entry.as_ref().map_err(Clone::clone)?;
    contest.check_submission(entry)?;
    Ok(Ruling::Competes(&player.id, entry))
}

/// Answers a group of submissions to one contest, in their order.
pub async fn accept(db: &mut Db, id: &str, sent: &[Submission]) -> Result<Vec<Result<Accepted>>> {
    let (mut contest, now) = match contests::lock(db, id).await {
        Err(missing) if missing.kind == Kind::NotFound => {
            return Ok(vec![Err(missing); sent.len()]);
        }
        found => found?,
    };
    let digest = |it: &Submission| it.entry.as_ref().map(Entry::digest).unwrap_or_default();
    let keys = sent.iter().map(|it| (&*it.token_hash, digest(it))).collect();
    let senders = results::senders(db, id, keys).await?;

    // Each becomes a result's number. The same replay may come twice in one group.
    let (first_new, mut games, mut seen) = (contest.head.results + 1, Vec::new(), HashMap::new());
    let mut numbers = Vec::with_capacity(sent.len());
    for (sender, submission) in senders.iter().zip(sent) {
        numbers.push(judge(&contest, now, sender.as_ref(), submission).map(
            |ruling| match ruling {
                Ruling::Known(number) => number,
                Ruling::Competes(player, entry) => {
                    *seen.entry((player, entry.replay().digest())).or_insert_with(|| {
                        games.push((player, None, entry));
                        first_new + games.len() as u64 - 1
                    })
                }
            },
        ));
    }

    let mut new = record(db, &mut contest, now, &games).await?.into_iter().peekable();
    let mut answers = Vec::with_capacity(sent.len());
    for number in numbers {
        answers.push(match number {
            Ok(number) => Ok(match new.next_if(|(record, _)| record.fact.number == number) {
                Some((record, rank)) => Accepted { is_new: true, record, rank },
                None => again(db, id, number).await?,
            }),
            Err(refusal) => Err(refusal),
        });
    }
    Ok(answers)
}

async fn again(db: &mut Db, contest: &str, number: u64) -> Result<Accepted> {
    let record = results::get(db, contest, number).await?;
    let rank = Ladder::new(contest).rank(db, &record.fact.player).await?;
    Ok(Accepted { is_new: false, record, rank })
}
