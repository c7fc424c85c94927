//! How games were played: choices, events and tallies. These cost far more than a verdict, so a
//! large pile is sampled.

use crate::{
    error::{Error, Result},
    ingest::GameRecord,
};
use playproof_engine::{Games, Replay};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;

const MOST_INPUTS: usize = 100_000;
const MOST_BYTES: usize = 1 << 20;

/// The games with the lowest digests, as many as fit. A digest is a hash, so this is a random
/// sample, and one that does not depend on the order of the games.
#[derive(Default)]
pub struct Sample {
    /// Each replay, with its number of inputs.
    games: BTreeMap<[u8; 32], (Vec<u8>, usize)>,
    inputs: usize,
    bytes: usize,
    /// The lowest digest that has not fitted.
    ceiling: Option<[u8; 32]>,
}

#[derive(Serialize)]
pub struct Play {
    /// The games that these figures come from.
    pub games: u64,
    /// The mean number of legal inputs before a move.
    pub choices: Option<f64>,
    /// The mean time of a game's last input, where games have times.
    pub seconds: Option<f64>,
    pub events: BTreeMap<String, Frequency>,
    pub tallies: BTreeMap<String, Frequency>,
}

#[derive(Serialize)]
pub struct Frequency {
    /// In a game.
    pub mean: f64,
    /// Of the games, those in which it is not 0.
    pub share: f64,
}

impl Sample {
    pub fn add(&mut self, row: &GameRecord) {
        let digest = *row.replay.last_chunk().expect("a replay ends in its digest");
        if self.ceiling.is_some_and(|ceiling| digest > ceiling) {
            return;
        }
        self.games.insert(digest, (row.replay.clone(), row.outcome.inputs));
        self.inputs += row.outcome.inputs;
        self.bytes += row.replay.len();
        while self.games.len() > 1 && (self.inputs > MOST_INPUTS || self.bytes > MOST_BYTES) {
            let Some((digest, (replay, inputs))) = self.games.pop_last() else { break };
            self.inputs -= inputs;
            self.bytes -= replay.len();
            self.ceiling = Some(digest);
        }
    }

    /// Plays the sample, on the threads of the pool that it is called in.
    pub fn play(self, catalog: &Games) -> Result<Play> {
        let games = self.games.len() as u64;
        let sums = (self.games.into_par_iter())
            .map(|(_, (replay, _))| Sums::of(catalog, &replay))
            .try_reduce(Sums::default, |some, more| Ok(some.and(more)))?;
        let mean = |sum: i128| sum as f64 / games as f64;
        let frequencies = |counts: Counts| {
            let frequency = |(sum, games)| Frequency { mean: mean(sum), share: mean(games) };
            counts.into_iter().map(|(name, count)| (name, frequency(count))).collect()
        };
        Ok(Play {
            games,
            choices: (sums.moves > 0).then(|| sums.choices as f64 / sums.moves as f64),
            seconds: (sums.millis > 0).then(|| mean(sums.millis) / 1000.0),
            events: frequencies(sums.events),
            tallies: frequencies(sums.tallies),
        })
    }
}

/// By name: the sum, and the games that add to it.
type Counts = BTreeMap<String, (i128, i128)>;

/// Whole numbers all, so that the order in which threads add them cannot show.
#[derive(Default)]
struct Sums {
    moves: usize,
    choices: usize,
    millis: i128,
    events: Counts,
    tallies: Counts,
}

impl Sums {
    fn of(catalog: &Games, replay: &[u8]) -> Result<Self> {
        let replay = Replay::from_bytes(replay).map_err(Error::unplayable)?;
        let mut session = catalog.resume(&replay).map_err(Error::unplayable)?;
        let mut sums = Self::default();
        for (name, figure) in session.tallies().iter() {
            sums.tallies.insert(name.into(), (figure.into(), (figure != 0).into()));
        }
        let inputs = session.inputs();
        session.seek(0);
        for input in inputs {
            let choices = session.legal(None).len();
            let played = session.apply(&input).map_err(Error::unplayable)?;
            if played.accepted {
                sums.moves += 1;
                sums.choices += choices;
            }
            sums.millis = played.time.into();
            for kind in played.events.iter().filter_map(|event| event["type"].as_str()) {
                sums.events.entry(kind.into()).or_insert((0, 1)).0 += 1;
            }
        }
        Ok(sums)
    }

    fn and(mut self, other: Self) -> Self {
        self.moves += other.moves;
        self.choices += other.choices;
        self.millis += other.millis;
        for (counts, more) in [(&mut self.events, other.events), (&mut self.tallies, other.tallies)]
        {
            for (name, (sum, games)) in more {
                let count = counts.entry(name).or_default();
                *count = (count.0 + sum, count.1 + games);
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::GameResult;

    #[test]
    fn a_sample_is_the_lowest_digests_that_fit_in_whatever_order_they_come() {
        let sample = |order: [u8; 5]| {
            let mut sample = Sample::default();
            for digest in order {
                let inputs = [30_000, 30_000, 60_000, 10, 10][usize::from(digest)];
                let outcome = GameResult { score: 0, won: None, turns: 0, inputs };
                let replay = vec![digest; 32];
                sample.add(&GameRecord { kind: 0, player: None, seed: [0; 16], outcome, replay });
            }
            sample.games.into_keys().map(|digest| digest[0]).collect::<Vec<_>>()
        };
        for order in [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0], [2, 0, 3, 1, 4]] {
            assert_eq!(sample(order), [0, 1]);
        }
    }
}
