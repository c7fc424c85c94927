//! A contest's life: when it may be played, and by whom.

use super::{ChainHead, Entry, Leaderboard, MOST_BOUNCES, Round, Sealed, Seeding, Series, Terms};
use crate::{
    error::{Error, Result},
    time::Time,
};
use playproof_engine::{Seed, text::quote};
use serde::{Deserialize, Serialize};

/// The most results that a player can have in one open contest.
const MOST_RESULTS: u32 = 1000;

#[derive(Clone)]
pub struct Contest {
    pub id: String,
    pub name: String,
    pub terms: Terms,
    pub seeding: Seeding,
    /// The [board](super::board_hash) that every game starts from, if there is just one.
    pub board: Option<String>,
    pub daily: bool,
    /// Whether only its entrants and the organiser see it.
    pub private: bool,
    /// The entry codes beyond those in the terms.
    pub added_codes: u32,
    pub round: Option<Round>,
    /// Whether it came from a backup, after which its secret may have been published.
    pub held: bool,
    pub opens: Time,
    pub closes: Option<Time>,
    /// Set once the last result is in. Only then may the secret be shown.
    pub closed: Option<Time>,
    /// The export's number: 1, and one more for each amendment after the close.
    pub revision: u32,
    pub head: ChainHead,
}

/// Where a contest is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Scheduled,
    Running,
    Closed,
}

impl Phase {
    /// That of a contest which has these times.
    pub fn at(now: Time, opens: Time, closes: Option<Time>, closed: Option<Time>) -> Self {
        if closed.is_some() || closes.is_some_and(|closes| closes <= now) {
            Self::Closed
        } else if now < opens {
            Self::Scheduled
        } else {
            Self::Running
        }
    }
}

impl Contest {
    pub fn leaderboard(&self) -> Leaderboard {
        Leaderboard { key: self.id.clone(), ties: self.terms.ties }
    }

    /// What its entry codes are stored under.
    pub fn codes_key(&self) -> String {
        self.round.as_ref().map_or_else(|| self.id.clone(), |round| Series::key_of(&round.series))
    }

    /// Refuses to do to one round what is only done to its whole series.
    pub fn check_alone(&self) -> Result {
        let Some(Round { series, .. }) = &self.round else { return Ok(()) };
        Err(Error::conflict(format!("the contest is a round: do this to /series/{series}")))
    }

    /// How many entry codes there are, unless anyone may play.
    pub fn entrants(&self) -> Option<u32> {
        self.terms.entrants.map(|first| first + self.added_codes)
    }

    /// The answer to an id that is no contest's, and so to a stranger who asks for a private one.
    pub fn missing(id: &str) -> Error {
        Error::not_found(format!("no contest {}", quote(id)))
    }

    /// Hides a private contest from whoever has not `entered`.
    pub fn check_visible(&self, entered: bool) -> Result {
        if self.private && !entered { Err(Self::missing(&self.id)) } else { Ok(()) }
    }

    pub fn phase(&self, now: Time) -> Phase {
        Phase::at(now, self.opens, self.closes, self.closed)
    }

    /// Whether its time is up, but its last results are not yet in.
    pub fn is_overdue(&self, now: Time) -> bool {
        self.closed.is_none() && self.closes.is_some_and(|closes| closes <= now)
    }

    pub fn check_running(&self, now: Time) -> Result {
        match self.phase(now) {
            Phase::Running if self.held => Err(Error::conflict(
                "the server was restored from a backup, and holds this contest until the organiser \
                 resumes or closes it",
            )),
            Phase::Running => Ok(()),
            Phase::Closed => self.check_not_closed(now),
            Phase::Scheduled => {
                Err(Error::conflict(format!("the contest does not open until {}", self.opens)))
            }
        }
    }

    pub fn check_not_closed(&self, now: Time) -> Result {
        if self.phase(now) == Phase::Closed {
            return Err(Error::conflict("the contest is closed"));
        }
        Ok(())
    }

    /// Refuses a player who may not play now. `entered` is whether they have used an entry code.
    pub fn check_player(&self, entered: bool, now: Time) -> Result {
        self.check_running(now)?;
        if self.terms.entrants.is_some() && !entered {
            return Err(Error::forbidden(format!(
                "the contest is for entrants only: send your code to /contests/{}/entries first",
                self.id
            )));
        }
        Ok(())
    }

    /// Refuses a replay that does not compete here, from a player who has so many `results`.
    pub fn check_submission(&self, entry: &Entry, results: u32) -> Result {
        self.terms.check_start(entry.replay(), self.open_seed()?)?;
        if !entry.is_finished() {
            return Err(Error::invalid(
                "the game is not finished, and only finished games compete",
            ));
        }
        self.terms.check_goal(entry.verified())?;
        if entry.bounces() > MOST_BOUNCES {
            return Err(Error::invalid(format!(
                "the game has {} bounces, and a contest takes {MOST_BOUNCES}",
                entry.bounces()
            )));
        }
        if results >= MOST_RESULTS {
            return Err(Error::conflict(format!(
                "you have {MOST_RESULTS} results in this contest, which is the most that it takes"
            )));
        }
        Ok(())
    }

    pub fn open_seed(&self) -> Result<Seed> {
        match self.seeding {
            Seeding::Public(seed) => Ok(seed),
            Seeding::Shared(_) | Seeding::Private(_) => Err(Error::conflict(
                "the contest is sealed, and takes no replays: start an attempt instead",
            )),
        }
    }

    pub fn sealed(&self) -> Result<&Sealed> {
        self.terms.sealed().ok_or_else(|| {
            Error::conflict("the contest is open, and has no attempts: submit a replay instead")
        })
    }

    /// A closing time in the past is refused: results after it may already have their receipts.
    pub fn check_closes(opens: Time, closes: Option<Time>, now: Time) -> Result {
        match closes {
            Some(closes) if closes <= opens => {
                Err(Error::invalid(format!("`closes` must be after the opening, {opens}")))
            }
            Some(closes) if closes <= now => {
                Err(Error::invalid(format!("`closes` must be in the future, and it is now {now}")))
            }
            _ => Ok(()),
        }
    }

    /// Ends the contest, at its closing time if that has passed.
    pub fn close(&mut self, now: Time) {
        let end = self.closes.map_or(now, |closes| closes.min(now));
        (self.opens, self.closed, self.held) = (self.opens.min(end), Some(end), false);
    }
}
