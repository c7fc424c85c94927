//! From an organiser's wishes to a contest.

use super::{Contest, Head, Play, Ranking, Sealed, Secret, Seeds, Terms, board_of, names};
use crate::{
    error::{Error, Result},
    random,
    time::Time,
};
use playproof_engine::{GameInfo, Games, Seed, Start};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use utoipa::ToSchema;

/// `open`: players know the seed and submit replays. `sealed`: the server holds seed and clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = ContestKind)]
pub enum Kind {
    Open,
    Sealed,
}

/// A contest to be made.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Friday", "game": "gems", "kind": "sealed"})))]
pub struct Draft {
    pub name: String,
    pub game: String,
    pub kind: Kind,
    /// By default the game's first.
    pub mode: Option<String>,
    /// By default the highest.
    pub rules: Option<u16>,
    /// A made level that every game starts from.
    pub position: Option<String>,
    /// By default now.
    pub opens: Option<Time>,
    /// Without it, the contest is a standing leaderboard.
    pub closes: Option<Time>,
    /// That many entry codes are made, and only their holders play.
    pub entrants: Option<u32>,
    /// Open only. By default it is drawn.
    pub seed: Option<String>,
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
    /// A game's sealed contest for the day that begins at `midnight`.
    pub fn daily(game: &GameInfo, midnight: Time) -> Self {
        Self {
            name: format!("Daily {}, {}", game.game, midnight.date()),
            game: game.game.to_owned(),
            kind: Kind::Sealed,
            mode: None,
            rules: None,
            position: None,
            opens: Some(midnight),
            closes: Some(midnight.plus(Time::DAY)),
            entrants: None,
            seed: None,
            seeds: None,
            attempts: None,
            ranking: None,
            lag: None,
        }
    }

    /// Checks the draft, fills in its defaults, and draws its seed or its secret.
    pub fn into_contest(self, id: String, games: &Games, now: Time) -> Result<Contest> {
        let name = names::title(&self.name)?;
        let opens = self.opens.unwrap_or(now);
        Contest::check_closes(opens, self.closes, now)?;
        let entrants = self.entrants.map(|n| within("entrants", n, 1..=100_000)).transpose()?;
        let (play, secret, seed) = match self.kind {
            Kind::Open => self.open()?,
            Kind::Sealed => self.sealed()?,
        };

        let mut start = Start::new(self.game, seed);
        (start.rules, start.mode, start.position) = (self.rules, self.mode, self.position);
        let session = games.start(&start).map_err(Error::wrong)?;
        if session.is_over() {
            return Err(Error::wrong(
                "the game is over in the start position: nothing is left to play",
            ));
        }
        let terms = Terms {
            game: start.game,
            rules: session.info().rules,
            mode: session.mode().to_owned(),
            position: start.position.map(|_| session.start()),
            entrants,
            play,
        };
        let one_start = terms.position.is_some()
            || terms.sealed().is_none_or(|sealed| sealed.seeds == Seeds::Shared);
        Ok(Contest {
            board: one_start.then(|| board_of(&terms.game, &session.start())),
            head: Head::new(&id, &terms, now),
            id,
            name,
            terms,
            secret,
            daily: false,
            opens,
            closes: self.closes,
            closed: None,
            revision: 1,
        })
    }

    fn open(&self) -> Result<(Play, Option<Secret>, Seed)> {
        let sealed_only = [
            ("seeds", self.seeds.is_some()),
            ("attempts", self.attempts.is_some()),
            ("ranking", self.ranking.is_some()),
            ("lag", self.lag.is_some()),
        ];
        if let Some((option, _)) = sealed_only.iter().find(|(_, given)| *given) {
            return Err(Error::wrong(format!("`{option}` is an option of sealed contests only")));
        }
        let seed = Seed::from_text(&self.seed.clone().unwrap_or_else(random::hex::<16>));
        Ok((Play::Open { seed: seed.to_string() }, None, seed))
    }

    fn sealed(&self) -> Result<(Play, Option<Secret>, Seed)> {
        if self.seed.is_some() {
            return Err(Error::wrong(
                "`seed` is an option of open contests only: a sealed one draws its own secret",
            ));
        }
        let secret = Secret::draw();
        let sealed = Sealed {
            commitment: secret.commitment(),
            seeds: self.seeds.unwrap_or(Seeds::Private),
            attempts: within("attempts", self.attempts.unwrap_or(1), 1..=1_000_000)?,
            ranking: self.ranking.unwrap_or(Ranking::Best),
            lag: within("lag", self.lag.unwrap_or(500), 0..=3_600_000)?,
        };
        let seed = secret.seed(Seeds::Shared, "", 0);
        Ok((Play::Sealed(sealed), Some(secret), seed))
    }
}

fn within(option: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error::wrong(format!("`{option}` is {value}, and must be from {least} to {most}")))
}
