//! A series: contests under one id, with one table over them.

use super::{
    ChainHead, Contest, Draft, Every, Leaderboard, Phase, RoundOptions, Schedule, SeriesTerms,
    Table, Terms, Ties,
    draft::within,
    entrants::{self, Labels},
    names,
};
use crate::{
    Catalogs,
    error::{Error, Result},
    random,
    time::Time,
};
use playproof_engine::{GameInfo, text::quote};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

const MOST_LISTED_ROUNDS: u32 = 1000;
const MOST_PAID_RANKS: u32 = 1000;
const MOST_GRACE: u32 = 30 * 86_400;

#[derive(Clone)]
pub struct Series {
    pub id: String,
    pub name: String,
    pub terms: SeriesTerms,
    pub schedule: Option<Schedule>,
    pub private: bool,
    /// Whether it is the server's own, of a game's dailies.
    pub daily: bool,
    /// How many entry codes there are, unless anyone may play.
    pub entrants: Option<u32>,
    /// When the schedule makes the next round, unless it has been stopped.
    pub due: Option<Time>,
}

/// A contest's place in a series.
#[derive(Clone)]
pub struct Round {
    pub series: String,
    /// From 1.
    pub number: u32,
}

/// A series to be made. It has either `rounds`, or `every` and `round`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Weekly", "every": "week", "round": {"game": "gems", "kind": "open"}})))]
pub struct SeriesDraft {
    /// Of `a` to `z`, digits and `-`. By default it is drawn.
    id: Option<String>,
    name: String,
    /// By default `best`.
    table: Option<Table>,
    /// What the ranks of a round get, from the first. By default 100, 99 and so on down to 1.
    points: Option<Vec<u32>>,
    /// Each round's options, as a contest's. `name` may be left out.
    #[schema(value_type = Option<Vec<Object>>)]
    rounds: Option<Vec<RoundOptions>>,
    every: Option<Every>,
    /// An IANA name. By default `UTC`.
    zone: Option<String>,
    /// The seconds for which a round outlasts its period. By default 0.
    grace: Option<u32>,
    /// The options of all rounds, as a contest's, without `id`, `opens` and `closes`.
    #[schema(value_type = Option<Object>)]
    round: Option<RoundOptions>,
    private: Option<bool>,
    entrants: Option<u32>,
    roster: Option<Vec<String>>,
    ties: Option<Ties>,
}

impl SeriesDraft {
    /// The series, its first rounds, and the labels of its entry codes.
    pub fn into_series(
        self,
        catalogs: &Catalogs,
        now: Time,
    ) -> Result<(Series, Vec<Contest>, Labels)> {
        let labels = entrants::labels("entrants", self.entrants, self.roster.as_deref())?;
        let (private, table) = (self.private.unwrap_or(false), self.table.unwrap_or_default());
        let mut series = Series {
            id: self.id.as_deref().map_or_else(|| Ok(random::id()), names::id)?,
            name: names::title(&self.name)?,
            terms: SeriesTerms {
                table,
                points: points(table, self.points)?,
                ties: self.ties.unwrap_or_default(),
                rounds: self.rounds.as_ref().map(|rounds| rounds.len() as u32),
            },
            schedule: None,
            private,
            daily: false,
            entrants: entrants::count(&labels, private)?,
            due: None,
        };
        let rounds = match (self.rounds, self.every, self.round) {
            (Some(rounds), None, None) if self.zone.is_none() && self.grace.is_none() => {
                series.listed_rounds(rounds, catalogs, now)?
            }
            (None, Some(every), Some(round)) => {
                refuse_keys(&round, &["id", "opens", "closes"], "follows from the schedule")?;
                let grace = within("grace", self.grace.unwrap_or(0), 0..=MOST_GRACE)?;
                let zone = self.zone.unwrap_or_else(|| "UTC".into());
                series.schedule = Some(Schedule { every, zone, grace, round });
                let first = series.next_round(1, None, catalogs, now)?;
                // One table must not mix the rules of before and after an upgrade.
                if let Some(Schedule { round, .. }) = &mut series.schedule {
                    round.insert("rules".into(), json!(first.terms.rules));
                }
                vec![first]
            }
            _ => {
                return Err(Error::invalid(
                    "give either `rounds`, or `every` and `round` with any `zone` and `grace`",
                ));
            }
        };
        Ok((series, rounds, labels))
    }
}

fn points(table: Table, given: Option<Vec<u32>>) -> Result<Vec<u32>> {
    match (table, given) {
        (Table::Points, None) => Ok((1..=100).rev().collect()),
        (Table::Points, Some(points)) => {
            let fits = (1..=MOST_PAID_RANKS as usize).contains(&points.len());
            (fits && points.is_sorted_by(|above, below| above >= below))
                .then_some(points)
                .ok_or_else(|| {
                    Error::invalid(format!(
                        "`points` takes 1 to {MOST_PAID_RANKS} numbers, the highest first"
                    ))
                })
        }
        (_, None) => Ok(Vec::new()),
        (_, Some(_)) => Err(Error::invalid("`points` goes only with the `table` `points`")),
    }
}

fn refuse_keys(options: &RoundOptions, keys: &[&str], because: &str) -> Result {
    match keys.iter().find(|&&key| options.get(key).is_some_and(|value| !value.is_null())) {
        Some(key) => Err(Error::invalid(format!("a round takes no `{key}`, which {because}"))),
        None => Ok(()),
    }
}

impl Series {
    /// A game's sealed contests, one for each day in UTC.
    pub fn daily(game: &GameInfo) -> Self {
        // With nothing drawn after the deal, a private board would decide more than the play.
        let seeds = if game.draws_in_play { "private" } else { "shared" };
        let round = [("game", game.game), ("kind", "sealed"), ("seeds", seeds)];
        let round = round.into_iter().map(|(key, value)| (key.into(), value.into())).collect();
        Self {
            id: format!("daily-{}", game.game),
            name: format!("Daily {}", game.game),
            terms: SeriesTerms::DAILY,
            schedule: Some(Schedule { every: Every::Day, zone: "UTC".into(), grace: 0, round }),
            private: false,
            daily: true,
            entrants: None,
            due: Some(Time(0)),
        }
    }

    /// The answer to an id that is no series', and so to a stranger who asks for a private one.
    pub fn missing(id: &str) -> Error {
        Error::not_found(format!("no series {}", quote(id)))
    }

    /// What the entry codes and the table of a series are stored under. No contest's id has a `/`.
    pub fn key_of(id: &str) -> String {
        format!("{}{id}", Leaderboard::SERIES)
    }

    pub fn leaderboard(&self) -> Leaderboard {
        Leaderboard { key: Self::key_of(&self.id), ties: self.terms.ties }
    }

    /// Where it is in its life, given where its rounds are.
    pub fn phase(&self, rounds: impl Iterator<Item = Phase> + Clone) -> Phase {
        let all = |phase| rounds.clone().all(|it| it == phase);
        match self.due {
            None if all(Phase::Closed) => Phase::Closed,
            None if all(Phase::Scheduled) => Phase::Scheduled,
            _ => Phase::Running,
        }
    }

    fn listed_rounds(
        &self,
        rounds: Vec<RoundOptions>,
        catalogs: &Catalogs,
        now: Time,
    ) -> Result<Vec<Contest>> {
        if !(1..=MOST_LISTED_ROUNDS as usize).contains(&rounds.len()) {
            return Err(Error::invalid(format!("`rounds` takes 1 to {MOST_LISTED_ROUNDS} rounds")));
        }
        let make = |(number, mut options): (u32, RoundOptions)| {
            if options.get("name").is_none_or(|name| name.is_null()) {
                options.insert(
                    "name".into(),
                    json!(names::round(&self.name, &format!("round {number}"))),
                );
            }
            self.round(number, format!("{}-{number}", self.id), options, catalogs, now)
        };
        (1..).zip(rounds).map(make).collect()
    }

    /// The round of the period that `now` is in, whose id follows from its first day and any `suffix`.
    /// The next is then due at that period's end.
    pub fn next_round(
        &mut self,
        number: u32,
        suffix: Option<&str>,
        catalogs: &Catalogs,
        now: Time,
    ) -> Result<Contest> {
        let schedule = self.schedule.as_ref().ok_or_else(|| Error::failed("it has no schedule"))?;
        let (period, mut options) = (schedule.period(now)?, schedule.round.clone());
        self.due = Some(period.ends);
        let name = options.get("name").and_then(|name| name.as_str()).unwrap_or(&self.name);
        let name = names::round(name, &period.date.to_string());
        options.extend([
            ("name".into(), json!(name)),
            ("opens".into(), json!(period.begins)),
            ("closes".into(), json!(period.ends.plus(i64::from(schedule.grace) * 1000))),
        ]);
        let id = format!("{}-{}{}", self.id, period.date, suffix.unwrap_or_default());
        self.round(number, id, options, catalogs, now)
    }

    fn round(
        &self,
        number: u32,
        id: String,
        options: RoundOptions,
        catalogs: &Catalogs,
        now: Time,
    ) -> Result<Contest> {
        let make = || {
            refuse_keys(
                &options,
                &["private", "entrants", "roster", "ties"],
                "is the whole series'",
            )?;
            let draft: Draft = playproof_api::from_json(json!(options).to_string().as_bytes())?;
            let (private, ties) = (Some(self.private), Some(self.terms.ties));
            Draft { private, ties, entrants: self.entrants, ..draft }
                .into_contest(id, catalogs, now)
        };
        let contest = make().map_err(|error| Error::invalid(format!("round {number}: {error}")))?;
        let round = Some(Round { series: self.id.clone(), number });
        let series = (!self.daily).then(|| self.terms.pin(&self.id, number));
        let terms = Terms { series, ..contest.terms };
        let head = ChainHead::new(&contest.id, &terms, now);
        Ok(Contest { round, daily: self.daily, terms, head, ..contest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_schedule_keeps_the_rules_of_its_first_round() {
        let draft = json!({"name": "n", "every": "day", "round": {"game": "gems", "kind": "open"}});
        let draft: SeriesDraft = serde_json::from_value(draft).unwrap();
        let (series, rounds, _) = draft.into_series(&playproof_stock::catalogs(), Time(0)).unwrap();
        assert_eq!(series.schedule.unwrap().round["rules"], rounds[0].terms.rules);
    }
}
