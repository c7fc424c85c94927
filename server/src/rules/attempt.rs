//! A sealed attempt: the server holds the seed and the clock, and takes one input at a time.

use super::{Contest, Entry, MOST_BOUNCES, board_hash, bounces};
use crate::{
    Catalogs,
    error::{Error, Result},
    random,
    time::Time,
};
use playproof_api::{Scene, StepResult};
use playproof_engine::{AnySession, Millis, Replay, text::quote};

#[derive(Clone)]
pub struct Attempt {
    pub id: String,
    pub contest: String,
    pub player: String,
    /// Which of the player's attempts it is, from 1.
    pub ordinal: u32,
    /// The game so far. It holds the seed.
    pub replay: Replay,
    /// The [board](board_hash) of its position.
    pub board: String,
    /// The last input's time, in the game.
    pub time: Millis,
    /// When the server took the last input, or issued the attempt.
    pub heard: Time,
    /// When no forgiven lag can bring an input in before a timed game's deadline.
    pub due: Option<Time>,
    /// Whether the last input is the server's, made because the time was up.
    pub timed_out: bool,
    /// The number of its result, once it has ended.
    pub result: Option<u64>,
}

/// An attempt's next state, to be stored before anything of it is shown.
pub struct Advance {
    pub attempt: Attempt,
    /// The game to be ranked, if the attempt ends here.
    pub entry: Option<Entry>,
}

/// What an input did, and the state to store unless it had been made before.
type Turn = (StepResult, Option<Advance>);

impl Attempt {
    /// Deals a player's next attempt, after the `last` that they have had.
    pub fn issue(
        catalogs: &Catalogs,
        contest: &Contest,
        player: &str,
        last: Option<&Self>,
        now: Time,
    ) -> Result<Advance> {
        let (sealed, used) = (contest.sealed()?, last.map_or(0, |last| last.ordinal));
        if let Some(Self { id, .. }) = last.filter(|last| last.result.is_none()) {
            return Err(Error::conflict(format!(
                "your attempt {used} is still under way: resume it at /attempts/{id}"
            )));
        }
        if used >= sealed.attempts {
            return Err(Error::conflict(format!(
                "you have no attempts left: the contest allows {}",
                sealed.attempts
            )));
        }
        let start = contest.terms.start(contest.seeding.seed(player, used + 1));
        let session = catalogs.games.start(&start).map_err(Error::failed)?;
        let attempt = Self {
            id: random::hex::<12>(),
            contest: contest.id.clone(),
            player: player.to_owned(),
            ordinal: used + 1,
            replay: session.replay(),
            board: String::new(),
            // A made level may begin in mid-game.
            time: session.clock().map_or(0, |clock| clock.earliest),
            heard: now,
            due: None,
            timed_out: false,
            result: None,
        };
        attempt.advance(catalogs, &*session, sealed.lag)
    }

    pub fn inputs(&self) -> usize {
        self.replay.codes().len()
    }

    pub fn session(&self, catalogs: &Catalogs) -> Result<Box<dyn AnySession>> {
        catalogs.games.resume(&self.replay).map_err(Error::failed)
    }

    pub fn is_due(&self, now: Time) -> bool {
        self.result.is_none() && self.due.is_some_and(|due| due <= now)
    }

    /// Takes the input that a player sends for an index, at `now`.
    pub fn play(
        self,
        catalogs: &Catalogs,
        contest: &Contest,
        index: usize,
        input: &str,
        now: Time,
    ) -> Result<Turn> {
        let (word, claimed) = split_time(input.trim())?;
        let mut session = self.session(catalogs)?;
        if index < self.inputs() {
            return Ok((self.repeat(&mut *session, index, word)?, None));
        }
        contest.check_running(now)?;
        if index > self.inputs() {
            return Err(Error::conflict(format!("the next index is {}", self.inputs())));
        }

        let lag = contest.sealed()?.lag;
        let (mut made, mut timed_out) = (word.to_owned(), false);
        if let Some(clock) = session.clock().filter(|_| !session.is_over()) {
            let time = stamp(self.time, claimed, now.0 - self.heard.0, lag).max(clock.earliest);
            let late = time >= clock.deadline;
            timed_out = late && !word.eq_ignore_ascii_case(&clock.closing);
            let word = if late { &clock.closing } else { word };
            made = format!("{word}@{}", time.min(clock.deadline));
        }
        let played = StepResult::play(&mut *session, &made, Scene::live)?;
        if !played.accepted && index >= MOST_BOUNCES && bounces(&mut *session) > MOST_BOUNCES {
            return Err(Error::invalid(format!(
                "this input would bounce, and the attempt has had its {MOST_BOUNCES} bounces"
            )));
        }
        let next = Self { time: played.time, heard: now, timed_out, ..self };
        Ok((played, Some(next.advance(catalogs, &*session, lag)?)))
    }

    /// Plays an index again, if it holds `word`. Any input matches one that the server made,
    /// since that is the answer which any input would have had.
    fn repeat(&self, session: &mut dyn AnySession, index: usize, word: &str) -> Result<StepResult> {
        let held = session.inputs().swap_remove(index);
        let again = match held.split_once('@') {
            _ if self.timed_out && index + 1 == self.inputs() => held.clone(),
            Some((_, time)) => format!("{word}@{time}"),
            None => word.to_owned(),
        };
        session.seek(index);
        StepResult::play(session, &again, Scene::live)
            .ok()
            .filter(|played| played.input == held)
            .ok_or_else(|| {
                Error::conflict(format!("index {index} holds another input, {}", quote(&held)))
            })
    }

    /// Ends an attempt that its player has not: by the closing input if it is due, else as it stands.
    pub fn end(mut self, catalogs: &Catalogs, now: Time) -> Result<Advance> {
        let mut session = self.session(catalogs)?;
        if let Some(clock) = session.clock().filter(|_| self.is_due(now)) {
            let closing = format!("{}@{}", clock.closing, clock.deadline);
            self.time = session.apply(&closing).map_err(Error::failed)?.time;
            (self.replay, self.heard, self.timed_out) = (session.replay(), now, true);
        }
        Ok(Advance { entry: Some(self.entry(catalogs)?), attempt: self })
    }

    fn advance(
        mut self,
        catalogs: &Catalogs,
        session: &dyn AnySession,
        lag: u32,
    ) -> Result<Advance> {
        self.replay = session.replay();
        self.board = board_hash(self.replay.game(), &session.position());
        self.due = session.clock().map(|clock| {
            self.heard.plus(i64::from(clock.deadline.saturating_sub(self.time)) + i64::from(lag))
        });
        let entry = session.is_over().then(|| self.entry(catalogs)).transpose()?;
        Ok(Advance { attempt: self, entry })
    }

    fn entry(&self, catalogs: &Catalogs) -> Result<Entry> {
        let verified = catalogs.verifier.verify(self.replay.clone()).map_err(Error::failed)?;
        Entry::new(verified, &catalogs.games)
    }
}

/// An input's time in the game. The time since the `last` is what the client claims, held between
/// what the server `measured` and that less the `lag`.
fn stamp(last: Millis, claimed: Option<Millis>, measured: i64, lag: u32) -> Millis {
    let latest = last.saturating_add(Millis::try_from(measured.max(0)).unwrap_or(Millis::MAX));
    claimed.unwrap_or(latest).clamp(latest.saturating_sub(lag).max(last), latest)
}

fn split_time(input: &str) -> Result<(&str, Option<Millis>)> {
    let Some((word, time)) = input.split_once('@') else { return Ok((input, None)) };
    let time = time.parse().map_err(|_| {
        Error::invalid(format!(
            "{} is not a time: after `@`, write whole milliseconds",
            quote(time)
        ))
    })?;
    Ok((word, Some(time)))
}

#[cfg(test)]
#[path = "attempt_tests.rs"]
mod tests;
