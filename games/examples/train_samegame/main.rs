//! Trains the weights of SameGame's advice on random boards. See `docs/samegame-advice.md`.
//!
//! Each round searches new boards with a narrow beam, gives every position in the beam the best of
//! its children's forecasts, and fits the network to a sample of recent positions.

// The advice's own sources, so that training sees what the search sees and none of it is public.
#[allow(dead_code)]
#[path = "../../src/samegame"]
mod samegame {
    pub mod board;
    pub mod cells;
    pub mod features;
    pub mod memo;
    pub mod network;
}

mod critic;
mod forecast;
mod random;
mod search;

use critic::Critic;
use random::Random;
use samegame::{
    board::{self, Board, COLOURS},
    cells, features,
    memo::{self, Memo},
    network,
};
use search::{Sample, Search};
use std::{
    cmp::Reverse, collections::VecDeque, error::Error, fs, num::NonZeroU16, path::Path,
    process::ExitCode,
};

const USAGE: &str = "usage: train_samegame OUT [PERCENT]
Writes weights to OUT. PERCENT, 100 by default, makes the training shorter or longer.";

/// A round makes about `BATCHES * BATCH` positions, and learns from as many.
const BATCHES: usize = 16;
const BATCH: usize = 512;

/// How often each colour, by rank in number, is the one to save.
const SAVED_RANKS: [usize; 8] = [0, 0, 0, 0, 0, 0, 1, 2];

/// How one run of rounds searches and learns.
pub struct Stage {
    rounds: usize,
    /// The positions that the beam keeps.
    width: usize,
    /// Ratings are blurred by up to this many points, for variety.
    noise: f32,
    /// How much of a child's backed-up forecast, as against the network's, passes to its parent.
    lambda: f32,
    /// The recent positions to learn from.
    memory: usize,
    rate: f32,
}

/// Many short searches teach most. The wider ones then show the positions that a beam prefers.
const STAGES: [Stage; 3] = [
    Stage { rounds: 400, width: 1, noise: 10.0, lambda: 0.7, memory: 100_000, rate: 0.005 },
    Stage { rounds: 900, width: 1, noise: 10.0, lambda: 0.7, memory: 300_000, rate: 0.005 },
    Stage { rounds: 500, width: 6, noise: 40.0, lambda: 0.85, memory: 400_000, rate: 0.003 },
];

struct Trainer {
    critic: Critic,
    random: Random,
}

impl Trainer {
    fn train(&mut self, stage: &Stage, rounds: usize, out: &Path) -> std::io::Result<()> {
        let mut memory = VecDeque::new();
        let mut scores = Vec::new();
        for round in 1..=rounds {
            // Full speed at first, then down to almost nothing, which averages the noise away.
            let pace = (1.02 - round as f32 / rounds as f32).min(0.6) / 0.6;
            memory.extend(self.search(stage, &mut scores));
            memory.drain(..memory.len().saturating_sub(stage.memory));
            for _ in 0..BATCHES {
                let batch: Vec<Sample> =
                    (0..BATCH).map(|_| memory[self.random.below(memory.len())]).collect();
                self.critic.learn(&batch, stage.rate * pace);
            }
            if round % 100 == 0 || round == rounds {
                let mean = scores.iter().sum::<f32>() / scores.len() as f32;
                eprintln!("round {round} of {rounds}: mean {mean:.0} at width {}", stage.width);
                scores.clear();
                self.save(out)?;
            }
        }
        Ok(())
    }

    /// The positions of one round's searches.
    fn search(&mut self, stage: &Stage, scores: &mut Vec<f32>) -> Vec<Sample> {
        let Self { critic, random } = self;
        let (network, mut samples) = (&critic.network, Vec::new());
        let mut memo = Memo::new();
        while samples.len() < BATCHES * BATCH {
            let board = deal(random);
            let mut colours = [0, 1, 2, 3, 4];
            colours.sort_by_key(|&colour| Reverse(board.by_colour()[colour].count()));
            let planned = colours[SAVED_RANKS[random.below(SAVED_RANKS.len())]];
            let search = Search { network, memo: &mut memo, random, stage, planned };
            scores.push(search.run(board, &mut samples));
        }
        samples
    }

    /// Writes what `weights::read` reads.
    fn save(&self, out: &Path) -> std::io::Result<()> {
        let network = &self.critic.network;
        let head = network.head.iter().flatten().flat_map(|weight| weight.to_le_bytes());
        let embeddings = network.embeddings.iter().flat_map(|embedding| embedding.0);
        let bytes: Vec<u8> = head.chain(embeddings.flat_map(i16::to_le_bytes)).collect();
        let partial = out.with_added_extension("partial");
        fs::write(&partial, bytes)?;
        fs::rename(partial, out)
    }
}

/// Five boards in six are dealt as in the game. The others have uneven colours, which makes them
/// easier, so that a narrow beam meets the endings that a wide one reaches on any board.
fn deal(random: &mut Random) -> Board {
    let uneven = random.below(6) == 0;
    let mut bag = Vec::new();
    for colour in 1..=COLOURS as u8 {
        let share = if uneven && colour > 2 { 1 + random.below(8) } else { 8 };
        bag.extend(std::iter::repeat_n(colour, share));
    }
    Board::filled(|| bag[random.below(bag.len())])
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (out, percent) = match arguments.as_slice() {
        [out] if !out.starts_with('-') => (Path::new(out), NonZeroU16::new(100)),
        [out, percent] => (Path::new(out), percent.parse().ok()),
        _ => return Err(USAGE.into()),
    };
    let percent = usize::from(percent.ok_or(USAGE)?.get());
    let mut random = Random::new(0);
    let mut trainer = Trainer { critic: Critic::new(&mut random), random };
    for stage in &STAGES {
        let done = trainer.train(stage, stage.rounds * percent / 100, out);
        done.map_err(|cause| format!("{}: {cause}", out.display()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
