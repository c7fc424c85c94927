//! Trains the weights of SameGame's advice on random boards. See `docs/samegame-advice.md`.
//!
//! Each round searches new boards with a narrow beam, gives every position in the beam the best of
//! its children's values, and fits the network to a sample of recent positions.

// The advice's own sources, so that training sees what the search sees and none of it is public.
#[allow(dead_code)]
#[path = "../../src/samegame"]
mod samegame {
    pub mod board;
    pub mod cells;
    pub mod features;
    pub mod network;
    pub mod policy;
    pub mod weights;
}

mod critic;
mod guide;
mod random;
mod search;
mod traits;

use critic::Critic;
use guide::Guide;
use random::Random;
use samegame::{
    board::{self, Board, COLOURS},
    cells, features, network, policy,
    weights::Weights,
};
use search::{Sample, Search};
use std::{cmp::Reverse, collections::VecDeque, error::Error, fs, path::Path, process::ExitCode};

const USAGE: &str = "usage: train_samegame OUT ROUNDS [FROM]
Trains for ROUNDS rounds, from scratch or from the weights in FROM, and writes the weights to OUT.";

/// A round makes about `BATCHES * BATCH` positions, and learns from as many.
const BATCHES: usize = 16;
const BATCH: usize = 1024;

/// How often each colour, by rank in number, is the one to save.
const SAVED_RANKS: [usize; 8] = [0, 0, 0, 0, 0, 0, 1, 2];

/// How one run of rounds searches and learns.
pub struct Stage {
    /// The positions that the beam keeps, and the children that it rates for each.
    width: usize,
    breadth: usize,
    /// How much of a child's backed-up value, as against its own rating, passes to its parent.
    lambda: f32,
    /// The scale, in points, on which a target above the rating counts for more than one below.
    hope: f32,
    /// The recent positions to learn from.
    memory: usize,
    rate: f32,
}

/// From scratch, many short searches teach more than a few long ones.
const FIRST: Stage =
    Stage { width: 2, breadth: 6, lambda: 0.85, hope: 150.0, memory: 60_000, rate: 0.001 };
const FIRST_ROUNDS: usize = 100;

const MAIN: Stage =
    Stage { width: 5, breadth: 6, lambda: 0.7, hope: 150.0, memory: 200_000, rate: 0.0007 };

struct Trainer {
    critic: Critic,
    guide: Guide,
    random: Random,
}

impl Trainer {
    fn train(&mut self, stage: &Stage, rounds: usize, out: &Path) -> std::io::Result<()> {
        let mut memory = VecDeque::new();
        let mut scores = Vec::new();
        for round in 1..=rounds {
            // Full speed at first, then down to almost nothing, which averages the noise away.
            let pace = (1.02 - round as f32 / rounds as f32).min(0.6) / 0.6;
            self.guide.set_pace(pace);
            memory.extend(self.search(stage, &mut scores));
            memory.drain(..memory.len().saturating_sub(stage.memory));
            for _ in 0..BATCHES {
                let batch: Vec<Sample> =
                    (0..BATCH).map(|_| memory[self.random.below(memory.len())]).collect();
                self.critic.learn(&batch, stage.hope, stage.rate * pace);
            }
            if round % 25 == 0 || round == rounds {
                let mean = scores.iter().sum::<i32>() / scores.len() as i32;
                eprintln!("round {round} of {rounds}: mean {mean} at width {}", stage.width);
                scores.clear();
                self.save(out)?;
            }
        }
        Ok(())
    }

    /// The positions of one round's searches.
    fn search(&mut self, stage: &Stage, scores: &mut Vec<i32>) -> Vec<Sample> {
        let Self { critic, guide, random } = self;
        let (network, mut samples) = (critic.network(), Vec::new());
        while samples.len() < BATCHES * BATCH {
            let board = deal(random);
            let mut colours = [0, 1, 2, 3, 4];
            colours.sort_by_key(|&colour| Reverse(board.by_colour()[colour].count()));
            let planned = colours[SAVED_RANKS[random.below(SAVED_RANKS.len())]];
            let search = Search { network: &network, guide, random, stage, planned };
            scores.push(search.run(board, &mut samples));
        }
        samples
    }

    /// Writes what [`Weights::read`] reads.
    fn save(&self, out: &Path) -> std::io::Result<()> {
        let network = self.critic.network();
        let head = network.head.iter().flatten().flat_map(|weight| weight.to_le_bytes());
        let embeddings = network.embeddings.iter().flat_map(|embedding| embedding.0);
        let cues = self.guide.policy.0.iter().flat_map(|cue| cue.0);
        let bytes: Vec<u8> =
            head.chain(embeddings.chain(cues).flat_map(i16::to_le_bytes)).collect();
        let partial = out.with_added_extension("partial");
        fs::write(&partial, bytes)?;
        fs::rename(partial, out)
    }
}

/// Two boards in three are dealt as in the game. The others have uneven colours, which makes them
/// easier, so that a narrow beam meets the endings that a wide one reaches on any board.
fn deal(random: &mut Random) -> Board {
    let uneven = random.below(3) == 0;
    let mut bag = Vec::new();
    for colour in 1..=COLOURS as u8 {
        let share = if uneven && colour > 2 { 1 + random.below(8) } else { 8 };
        bag.extend(std::iter::repeat_n(colour, share));
    }
    Board::filled(|| bag[random.below(bag.len())])
}

fn read(path: &str) -> Result<Weights, String> {
    let bytes = fs::read(path).map_err(|cause| format!("{path}: {cause}"))?;
    let bytes = bytes.as_slice().try_into();
    bytes.map(Weights::read).map_err(|_| format!("{path} holds no weights of this network"))
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (out, rounds, from) = match arguments.as_slice() {
        [out, rounds] => (Path::new(out), rounds, None),
        [out, rounds, from] => (Path::new(out), rounds, Some(read(from)?)),
        _ => return Err(USAGE.into()),
    };
    let rounds = rounds.parse().map_err(|_| USAGE)?;
    let unwritable = |cause| format!("{}: {cause}", out.display());

    // A run that continues another must see other boards.
    let seed = from.as_ref().map_or(0, |weights| weights.network.head[0][0].to_bits());
    let mut random = Random::new(seed.into());
    let mut trainer = Trainer {
        critic: Critic::new(from.as_ref().map(|weights| &weights.network), &mut random),
        guide: Guide::new(from.as_ref().map(|weights| &weights.policy), &mut random),
        random,
    };
    if from.is_none() {
        trainer.train(&FIRST, FIRST_ROUNDS, out).map_err(unwritable)?;
    }
    Ok(trainer.train(&MAIN, rounds, out).map_err(unwritable)?)
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
