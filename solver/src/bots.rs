//! Bots, and many games of theirs at once.

use crate::{Budget, Watch, hint, kernel, solve, workers::Workers};
use playproof_engine::{
    Advice, Chance, Game, Replay, Seed, Session, StartError, Stream, TextError, text::quote,
};
use serde::{Serialize, Serializer};
use std::{cmp::Reverse, fmt, ops::ControlFlow, str::FromStr, sync::mpsc};

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Picks evenly among the listed inputs.
    Random,
    /// Takes the best score after one input, under one imagined generator.
    Greedy,
    /// Follows the fair hint.
    Fair,
    /// Plays the line of a search that sees the draws to come.
    Peek,
}

impl Bot {
    const ALL: [Self; 4] = [Self::Random, Self::Greedy, Self::Fair, Self::Peek];

    /// Its name in commands and replays.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Fair => "fair",
            Self::Peek => "peek",
        }
    }
}

impl FromStr for Bot {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Self, TextError> {
        let unknown = || {
            TextError::new(format!(
                "no bot {}; the bots are {}",
                quote(name),
                Self::ALL.map(Self::name).join(", ")
            ))
        };
        Self::ALL
            .into_iter()
            .find(|bot| bot.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(unknown)
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for Bot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Which games bots are to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// The game's id.
    pub game: String,
    /// The rules version; by default the highest.
    pub rules: Option<u16>,
    /// The mode; by default the first.
    pub mode: Option<String>,
    /// Game `i`, from 1, has the seed text `{seed}-{i}`, for every bot.
    pub seed: String,
    /// The bots.
    pub bots: Vec<Bot>,
    /// The games that each plays.
    pub games: u64,
}

impl Simulation {
    /// Games in the default mode and the highest rules version.
    pub fn new(
        game: impl Into<String>,
        seed: impl Into<String>,
        bots: Vec<Bot>,
        games: u64,
    ) -> Self {
        Self { game: game.into(), rules: None, mode: None, seed: seed.into(), bots, games }
    }
}

/// A game that a bot played to its end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotGame {
    /// Who played.
    pub bot: Bot,
    /// The seed.
    pub seed: Seed,
    /// The final score.
    pub score: i64,
    /// The inputs accepted.
    pub turns: u32,
    /// Whether it was won, if the game has a goal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<bool>,
    /// The game, under the bot's name.
    #[serde(skip)]
    pub replay: Replay,
}

pub(crate) fn play<G: Game, A: Advice<G>>(
    bot: Bot,
    mode: Option<&str>,
    seed: Seed,
    budget: &Budget,
) -> Result<BotGame, StartError> {
    let mut session = Session::<G>::deal(mode, seed)?;
    if bot == Bot::Peek {
        session = Session::resume(
            &solve::solve::<G, A>(&session.replay(), budget, &Watch::default())?.replay,
        )?;
    }
    let (game, workers) = (session.game(), Workers::new(1));
    // A bot's own dice differ from game to game, and tell nothing of the real ones.
    let mut own = Stream::imagined(&seed.bytes());
    while !session.is_over() {
        let (state, at) = (session.state(), session.default_time());
        let mut dice = own.dice_at_turn(game.turn(state));
        let choice = match bot {
            Bot::Random => {
                let legal = session.legal(None);
                legal.get(dice.below(legal.len() as u32) as usize).copied()
            }
            Bot::Greedy => session.legal(None).into_iter().min_by_key(|&input| {
                Reverse(
                    kernel::step(game, state, input, at, &dice)
                        .map(|(after, _)| game.score(&after)),
                )
            }),
            Bot::Fair | Bot::Peek => hint::rank::<G, A>(game, state, at, None, budget, &workers)
                .inputs
                .first()
                .map(|best| best.0),
        };
        let Some(input) = choice else { break };
        let number = session.cursor() + 1;
        session.apply(input, &mut ()).map_err(|cause| StartError::Input { number, cause })?;
    }
    let replay = session.replay_by(bot.name()).expect("a bot's name is short");
    Ok(BotGame {
        bot,
        seed,
        score: session.score(),
        turns: game.turn(session.state()),
        won: game.won(session.state()),
        replay,
    })
}

/// Games that a thread may be ahead of the one that is next in order.
const AHEAD: usize = 256;

pub(crate) fn simulate(
    simulation: &Simulation,
    threads: usize,
    play: &(dyn Fn(Bot, Seed) -> Result<BotGame, StartError> + Sync),
    mut each: impl FnMut(BotGame) -> ControlFlow<()>,
) -> Result<(), StartError> {
    let jobs = || {
        simulation
            .bots
            .iter()
            .flat_map(|&bot| (1..=simulation.games).map(move |number| (bot, number)))
    };
    let play = |(bot, number)| play(bot, Seed::from_text(&format!("{}-{number}", simulation.seed)));
    let mut hand_over = |games: &mut dyn Iterator<Item = Result<BotGame, StartError>>| {
        for game in games {
            if each(game?).is_break() {
                break;
            }
        }
        Ok(())
    };
    if threads == 1 {
        return hand_over(&mut jobs().map(play));
    }
    // Games are dealt to the threads in turn, and collected in the same turn.
    std::thread::scope(|scope| {
        let start = |thread| {
            let (sender, receiver) = mpsc::sync_channel(AHEAD);
            scope.spawn(move || {
                jobs().skip(thread).step_by(threads).map(play).all(|game| sender.send(game).is_ok())
            });
            receiver
        };
        let receivers: Vec<_> = (0..threads).map(start).collect();
        hand_over(&mut receivers.iter().cycle().map_while(|receiver| receiver.recv().ok()))
    })
}
