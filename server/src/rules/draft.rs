//! From an organiser's wishes to a contest.

use super::{
    ChainHead, Contest, Play, Ranking, Sealed, Secret, Seeding, Seeds, Terms, Ties, board_hash,
    entrants::{self, Labels},
    names,
};
use crate::{
    error::{Error, Result},
    random,
    time::Time,
};
use playproof_api::{Catalogs, StartRequest, read_seed};
use playproof_engine::AnySession;
use playproof_solver::Goal;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use utoipa::ToSchema;

/// `open`: players know the seed and submit replays. `sealed`: the server holds seed and clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ContestKind {
    Open,
    Sealed,
}

/// A contest to be made.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Friday", "game": "gems", "kind": "sealed"})))]
pub struct Draft {
    /// Of `a` to `z`, digits and `-`. By default it is drawn.
    pub id: Option<String>,
    pub name: String,
    pub kind: ContestKind,
    /// Its `position` is a made level that every game starts from. Only an open contest has a `seed`.
    #[serde(flatten, deserialize_with = "StartRequest::flattened")]
    pub start: StartRequest,
    /// By default now.
    pub opens: Option<Time>,
    /// Without it, the contest is a standing leaderboard.
    pub closes: Option<Time>,
    /// That many entry codes are made, and only their holders play.
    pub entrants: Option<u32>,
    /// In place of `entrants`: the organiser's labels, each of which gets a code.
    pub roster: Option<Vec<String>>,
    /// Whether only its entrants and the organiser see it.
    pub private: Option<bool>,
    /// By default `earlier`.
    pub ties: Option<Ties>,
    /// Open only. With `win`, only games that were won compete.
    pub goal: Option<Goal>,
    /// Open only: whether the server gives hints and reviews for its start while it runs.
    pub hints: Option<bool>,
    /// Sealed only. By default `private`.
    pub seeds: Option<Seeds>,
    /// Sealed only. By default 1.
    pub attempts: Option<u32>,
    /// Sealed only. By default `best`.
    pub ranking: Option<Ranking>,
    /// Sealed only: the milliseconds that a move of a timed game is forgiven. By default 500.
    pub lag: Option<u32>,
}

impl Draft {
    pub fn labels(&self) -> Result<Labels> {
        entrants::labels("entrants", self.entrants, self.roster.as_deref())
    }

    /// Checks the draft, fills in its defaults, and draws its seed or its secret. `id` is for a draft that has none.
    pub fn into_contest(self, id: String, catalogs: &Catalogs, now: Time) -> Result<Contest> {
        let id = self.id.as_deref().map_or(Ok(id), names::id)?;
        let name = names::title(&self.name)?;
        let opens = self.opens.unwrap_or(now);
        Contest::check_closes(opens, self.closes, now)?;
        let private = self.private.unwrap_or(false);
        let entrants = entrants::count(&self.labels()?, private)?;
        let (play, seeding) = match self.kind {
            ContestKind::Open => self.open()?,
            ContestKind::Sealed => self.sealed()?,
        };

        let start = self.start.or_draw(|| seeding.seed("", 0));
        let mut session = catalogs.start(&start).map_err(Error::invalid)?;
        if session.is_over() {
            return Err(Error::invalid(
                "the game is over in the start position: nothing is left to play",
            ));
        }
        let terms = Terms {
            game: start.game,
            rules: session.info().rules,
            mode: session.mode().to_owned(),
            position: start.position.map(|_| session.start()),
            entrants,
            goal: self.goal.filter(|&goal| goal == Goal::Win),
            hints: self.hints.unwrap_or(false),
            ties: self.ties.unwrap_or_default(),
            series: None,
            play,
        };
        if terms.goal.is_some() && has_no_goal(&mut *session) {
            return Err(Error::invalid(format!(
                "`goal` is `win`, but `{}` is played for a score and cannot be won",
                terms.game
            )));
        }
        let one_start = terms.position.is_some() || seeding.common().is_some();
        Ok(Contest {
            board: (one_start && !terms.hints).then(|| board_hash(&terms.game, &session.start())),
            head: ChainHead::new(&id, &terms, now),
            id,
            name,
            terms,
            seeding,
            daily: false,
            private,
            added_codes: 0,
            round: None,
            held: false,
            opens,
            closes: self.closes,
            closed: None,
            revision: 1,
        })
    }

    fn open(&self) -> Result<(Play, Seeding)> {
        let sealed_only = [
            ("seeds", self.seeds.is_some()),
            ("attempts", self.attempts.is_some()),
            ("ranking", self.ranking.is_some()),
            ("lag", self.lag.is_some()),
        ];
        if let Some((option, _)) = sealed_only.iter().find(|(_, given)| *given) {
            return Err(Error::invalid(format!("`{option}` is an option of sealed contests only")));
        }
        let seed = self.start.seed.as_deref().map_or_else(random::seed, read_seed);
        Ok((Play::Open { seed: seed.to_string() }, Seeding::Public(seed)))
    }

    fn sealed(&self) -> Result<(Play, Seeding)> {
        if self.start.seed.is_some() {
            return Err(Error::invalid(
                "`seed` is an option of open contests only: a sealed one draws its own secret",
            ));
        }
        let open_only =
            [("goal", self.goal == Some(Goal::Win)), ("hints", self.hints == Some(true))];
        if let Some((option, _)) = open_only.iter().find(|(_, given)| *given) {
            return Err(Error::invalid(format!("`{option}` is an option of open contests only")));
        }
        let secret = Secret::draw();
        let sealed = Sealed {
            commitment: secret.commitment(),
            seeds: self.seeds.unwrap_or(Seeds::Private),
            attempts: within("attempts", self.attempts.unwrap_or(1), 1..=1_000_000)?,
            ranking: self.ranking.unwrap_or(Ranking::Best),
            lag: within("lag", self.lag.unwrap_or(500), 0..=3_600_000)?,
        };
        let seeding = Seeding::sealed(sealed.seeds, secret);
        Ok((Play::Sealed(sealed), seeding))
    }
}

/// Only an end tells. A game that does not come to one soon is given the benefit of the doubt.
fn has_no_goal(session: &mut dyn AnySession) -> bool {
    for turn in 0..10_000 {
        let legal = session.legal(None);
        if legal.is_empty() || session.apply(&legal[turn % legal.len()]).is_err() {
            break;
        }
    }
    session.is_over() && session.won().is_none()
}

pub(super) fn within(option: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error::invalid(format!("`{option}` is {value}, and must be from {least} to {most}")))
}
