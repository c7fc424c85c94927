//! Each game's moves a second in replaying random games, and its ratio to the first game's.
//!
//! `cargo bench -p playproof-verifier --bench games [-- GAME...]`
//!
//! Replaying is the verifier's whole work on one thread: the deal, every input, the checkpoints and
//! the digest. Modes take turns, and each keeps its best round, so that other load tilts no ratio.

mod support;

use playproof_engine::{Game, Registry, Replay};
use playproof_verifier::Verifier;
use std::time::{Duration, Instant};

/// Too many for a branch predictor to learn, and few enough for a round to fit a time slice.
const MOVES: usize = 40_000;
const ROUNDS: usize = 30;

struct Mode {
    name: String,
    replays: Vec<Replay>,
    moves: usize,
    best: Duration,
}

struct Modes {
    wanted: Vec<String>,
    list: Vec<Mode>,
}

impl Registry for Modes {
    fn game<G: Game>(mut self) -> Self {
        let is_wanted = self.wanted.is_empty() || self.wanted.iter().any(|id| id == G::ID);
        for (mode, _) in G::MODES {
            if !is_wanted && !self.list.is_empty() {
                break;
            }
            let (mut games, mut replays, mut moves) = (support::random_games::<G>(mode), vec![], 0);
            while moves < MOVES {
                replays.extend(games.next().inspect(|replay| moves += replay.codes().len()));
            }
            self.list.push(Mode {
                name: format!("{} {mode}", G::ID),
                replays,
                moves,
                best: Duration::MAX,
            });
        }
        self
    }
}

impl Mode {
    fn time_a_round(&mut self, verifier: &Verifier) {
        let verify = |replay| verifier.verify(replay).expect("the game was played").into_replay();
        let start = Instant::now();
        self.replays = std::mem::take(&mut self.replays).into_iter().map(verify).collect();
        self.best = self.best.min(start.elapsed());
    }

    fn moves_a_second(&self) -> f64 {
        self.moves as f64 / self.best.as_secs_f64()
    }
}

fn main() {
    let verifier = playproof_stock::catalogs().verifier;
    let mut modes = playproof_games::all(Modes { wanted: support::arguments(), list: vec![] }).list;
    for _ in 0..ROUNDS {
        modes.iter_mut().for_each(|mode| mode.time_a_round(&verifier));
    }
    println!("{:24}{:>12}{:>16}{:>8}", "", "moves a game", "moves a second", "ratio");
    for mode in &modes {
        let (length, speed) = (mode.moves / mode.replays.len(), mode.moves_a_second());
        println!(
            "{:24}{length:>12}{speed:>16.0}{:>8.3}",
            mode.name,
            speed / modes[0].moves_a_second()
        );
    }
}
