//! A contest's life: when it may be played, and by whom.

use super::{Entry, Head, Play, Sealed, Secret, Terms};
use crate::{
    error::{Error, Result},
    time::Time,
};
use playproof_engine::Seed;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Contest {
    pub id: String,
    pub name: String,
    pub terms: Terms,
    /// Exactly the sealed contests have one.
    pub secret: Option<Secret>,
    /// The [board](super::board_of) that every game starts from, if there is just one.
    pub board: Option<String>,
    pub daily: bool,
    pub opens: Time,
    pub closes: Option<Time>,
    /// Set once the last result is in. Only then may the secret be shown.
    pub closed: Option<Time>,
    /// The export's number: 1, and one more for each mend after the close.
    pub revision: u32,
    pub head: Head,
}

/// Where a contest is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Scheduled,
    Running,
    Closed,
}

impl Contest {
    pub fn phase(&self, now: Time) -> Phase {
        if self.closed.is_some() || self.is_overdue(now) {
            Phase::Closed
        } else if now < self.opens {
            Phase::Scheduled
        } else {
            Phase::Running
        }
    }

    /// Whether its time is up, but its last results are not yet in.
    pub fn is_overdue(&self, now: Time) -> bool {
        self.closed.is_none() && self.closes.is_some_and(|closes| closes <= now)
    }

    pub fn check_running(&self, now: Time) -> Result {
        match self.phase(now) {
            Phase::Running => Ok(()),
            Phase::Closed => Err(Error::conflict("the contest is closed")),
            Phase::Scheduled => {
                Err(Error::conflict(format!("the contest does not open until {}", self.opens)))
            }
        }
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

    /// Refuses a replay that does not compete here.
    pub fn check_submission(&self, entry: &Entry) -> Result {
        self.terms.check_start(entry.replay(), self.open_seed()?)?;
        if !entry.is_finished() {
            return Err(Error::wrong("the game is not finished, and only finished games compete"));
        }
        Ok(())
    }

    pub fn open_seed(&self) -> Result<Seed> {
        match &self.terms.play {
            Play::Open { seed } => Ok(Seed::from_text(seed)),
            Play::Sealed(_) => Err(Error::conflict(
                "the contest is sealed, and takes no replays: start an attempt instead",
            )),
        }
    }

    pub fn sealed(&self) -> Result<(&Sealed, &Secret)> {
        self.terms.sealed().zip(self.secret.as_ref()).ok_or_else(|| {
            Error::conflict("the contest is open, and has no attempts: submit a replay instead")
        })
    }

    /// A closing time in the past is refused: results after it may already have their receipts.
    pub fn check_closes(opens: Time, closes: Option<Time>, now: Time) -> Result {
        match closes {
            Some(closes) if closes <= opens => {
                Err(Error::wrong(format!("`closes` must be after the opening, {opens}")))
            }
            Some(closes) if closes <= now => {
                Err(Error::wrong(format!("`closes` must be in the future, and it is now {now}")))
            }
            _ => Ok(()),
        }
    }

    /// Ends the contest, at its closing time if that has passed, and gives the time of its end.
    pub fn close(&mut self, now: Time) -> Time {
        let end = self.closes.map_or(now, |closes| closes.min(now));
        self.opens = self.opens.min(end);
        *self.closed.insert(end)
    }
}
