use super::*;
use crate::{
    error::ErrorKind,
    rules::{Seeding, Series},
};

/// A timed game, on a clock that the test turns.
struct Table {
    catalogs: Catalogs,
    contest: Contest,
    attempt: Attempt,
}

impl Table {
    fn new() -> Self {
        let catalogs = playproof_stock::catalogs();
        let mut series = Series::daily(catalogs.games.info("eighty-eight", None).unwrap());
        let mut contest = series.next_round(1, None, &catalogs, Time(0)).unwrap();
        contest.seeding = Seeding::of(&contest.terms.play, Some(&"07".repeat(32))).unwrap();
        let attempt = Attempt::issue(&catalogs, &contest, "p", None, Time(0)).unwrap().attempt;
        Self { catalogs, contest, attempt }
    }

    fn scene(&self) -> Scene {
        Scene::live(&*self.attempt.session(&self.catalogs).unwrap())
    }

    fn send(&mut self, index: usize, input: &str, now: i64) -> Result<StepResult> {
        let attempt = self.attempt.clone();
        let (played, next) =
            attempt.play(&self.catalogs, &self.contest, index, input, Time(now))?;
        if let Some(next) = next {
            self.attempt = next.attempt;
        }
        Ok(played)
    }

    /// The time that a legal input gets.
    fn stamped(&mut self, claim: &str, now: i64) -> Millis {
        let input = format!("{}{claim}", self.scene().legal[0]);
        self.send(self.attempt.inputs(), &input, now).unwrap().time
    }
}

#[test]
fn a_claimed_time_is_held_between_the_measured_and_that_less_the_lag() {
    for (claim, time) in [("@2700", 2700), ("@100", 2500), ("@9000", 3000), ("", 3000)] {
        assert_eq!(Table::new().stamped(claim, 3000), time, "{claim}");
    }
}

#[test]
fn lag_is_forgiven_on_every_move_and_does_not_add_up() {
    let mut table = Table::new();
    for turn in 1..=3 {
        let claim = 15_000 * turn;
        assert_eq!(i64::from(table.stamped(&format!("@{claim}"), 15_400 * turn)), claim);
    }
}

#[test]
fn an_early_input_is_raised_to_the_earliest_time() {
    let mut table = Table::new();
    table.stamped("", 10);
    let earliest = table.scene().earliest.unwrap();
    assert!(earliest >= 1000);
    assert_eq!(table.stamped("@0", 20), earliest);
}

#[test]
fn past_the_deadline_the_server_closes_the_game_at_the_deadline() {
    let mut table = Table::new();
    let input = table.scene().legal[0].clone();
    let closing = table.send(0, &input, 400_000).unwrap();
    assert_eq!(closing.input, "end@300000");
    assert!(table.scene().over);
    assert_eq!(table.send(0, &input, 500_000).unwrap(), closing);
}

#[test]
fn an_input_in_time_counts_though_it_arrives_after_the_deadline() {
    assert_eq!(Table::new().stamped("@299900", 300_300), 299_900);
}

#[test]
fn an_attempt_left_alone_is_finished_once_it_is_due_and_abandoned_before() {
    let Table { catalogs, attempt, .. } = Table::new();
    let finished =
        |now| attempt.clone().end(&catalogs, Time(now)).unwrap().entry.unwrap().is_finished();
    assert!(!finished(300_499));
    assert!(finished(300_500));
}

#[test]
fn an_input_sent_again_has_the_same_outcome_whatever_its_time() {
    let mut table = Table::new();
    let legal = table.scene().legal;
    let first = table.send(0, &format!("{}@900", legal[0]), 1000).unwrap();
    assert_eq!(table.send(0, &format!("{}@5", legal[0].to_uppercase()), 9000).unwrap(), first);
    assert_eq!(table.send(0, &legal[1], 9000).unwrap_err().kind, ErrorKind::Conflict);
}
