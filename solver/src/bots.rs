//! Bots, and many games of theirs at once.

use crate::{
    Budget, Searches, Watch, beam::input_of, goal, hint::Analysis, kernel, workers::Workers,
};
use playproof_engine::{
    Advice, Chance, Game, Replay, Seed, Session, StartError, Stream, TextError, text::quote,
};
use serde::{Serialize, Serializer};
use std::{cmp::Reverse, fmt, str::FromStr};

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bot {
    /// Picks evenly among the listed inputs.
    Random,
    /// Takes the best score after one input, under one imagined generator.
    Greedy,
    /// Follows the fair hint. It repeats its last input only where it knows no other that is as good.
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
    /// Position text from which every game starts; by default each is dealt.
    pub position: Option<String>,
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
        Self {
            game: game.into(),
            rules: None,
            mode: None,
            position: None,
            seed: seed.into(),
            bots,
            games,
        }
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
    searches: &Searches,
    bot: Bot,
    simulation: &Simulation,
    seed: Seed,
    budget: &Budget,
) -> Result<BotGame, StartError> {
    let mut session =
        Session::<G>::new(simulation.mode.as_deref(), seed, simulation.position.as_deref())?;
    let first_turn = session.game().turn(session.state());
    let budget = &match (bot, budget.goal) {
        (Bot::Random | Bot::Greedy, None) => budget.clone(),
        _ => goal::settled(budget, session.game(), session.state())?,
    };
    if bot == Bot::Peek {
        session = Session::resume(&searches.best_game(&session.replay(), budget)?)?;
    }
    let (game, workers) = (session.game(), Workers::new(1));
    // A bot's own dice differ from game to game, and tell nothing of the real ones.
    let mut own = Stream::imagined(&seed.bytes());
    let mut line = Vec::new();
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
            Bot::Fair | Bot::Peek => {
                let analysis =
                    Analysis::<G, A>::new(game, state, None, budget, &workers, &Watch::default());
                line = fair_line(analysis, &line);
                line.first().copied().map(input_of)
            }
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
        turns: game.turn(session.state()).saturating_sub(first_turn),
        won: game.won(session.state()),
        replay,
    })
}

/// The line to follow, after the first input of `last_line` was made.
///
/// A hint has no memory, so two positions can each advise the move that leads to the other.
/// The rest of the last line is then usually better than going back.
fn fair_line<G: Game, A: Advice<G>>(
    mut analysis: Analysis<'_, G, A>,
    last_line: &[u16],
) -> Vec<u16> {
    let Some(best) = analysis.best().cloned() else { return Vec::new() };
    // Nor does it always find again the win, or the whole game, that it saw a move ago.
    if (!G::DRAWS_IN_PLAY || !best.wins)
        && let Some(rest) = last_line.get(1..).and_then(|rest| analysis.appraise(rest))
        && (!G::DRAWS_IN_PLAY || rest.wins)
        && rest.worth() > best.worth()
    {
        return rest.codes;
    }
    let Some((made, rest)) = last_line.split_first().filter(|(made, _)| best.first() == **made)
    else {
        return best.codes;
    };
    let mut others = analysis.appraise(rest).into_iter().chain(analysis.top(2));
    others
        .find(|other| other.first() != *made && other.worth() >= best.worth())
        .unwrap_or(best)
        .codes
}
