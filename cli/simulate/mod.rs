//! `simulate`

mod entrant;
mod outside;
mod process;
mod records;
mod replays;

use crate::{
    args::{GameArgs, PositionArgs, SaveArgs, SearchArgs, draw_seed, positive, time},
    error::Result,
    io::{Contents, INTERRUPTED, Output, on_interrupt, say},
    view,
};
use entrant::{Entrant, Entrants};
use outside::Match;
use playproof_api::{Catalogs, seed_text};
use playproof_engine::{Replay, Seed};
use playproof_solver::{BotGame, Simulation};
use process::Process;
use records::Records;
use replays::Replays;
use serde::Serialize;
use std::{io::IsTerminal, ops::ControlFlow, sync::Arc, time::Duration};

/// Let bots play many games, ours or your own
///
/// The budget is for a move of `fair`, or a game of `peek`. `-o` writes all the replays, joined:
/// after Ctrl-C or a program's fault, those that were finished.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Game i, from 1, has the seed text S-i [default: one is drawn and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,

    #[command(flatten)]
    position: PositionArgs,

    /// The bots, joined by commas: random, greedy, fair, peek, and last exec:COMMAND or
    /// NAME=exec:COMMAND, a program that plays by JSON lines. May be given again
    #[arg(long = "bot", value_name = "B", required = true, value_parser = Entrants::read)]
    bots: Vec<Entrants>,

    /// The games that each bot plays
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    games: u64,

    /// The time that a program has for each move
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = time)]
    move_time: Duration,

    /// The copies of each program that play side by side
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    processes: u16,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    save: SaveArgs,
}

/// A game that a bot has played to its end.
#[derive(Serialize)]
struct Finished {
    bot: String,
    seed: Seed,
    score: i64,
    turns: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    won: Option<bool>,
    #[serde(skip)]
    replay: Replay,
}

impl From<BotGame> for Finished {
    fn from(BotGame { bot, seed, score, turns, won, replay, .. }: BotGame) -> Self {
        Self { bot: bot.name().into(), seed, score, turns, won, replay }
    }
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (simulation, entrants) = (self.simulation(catalogs)?, Entrant::all(&self.bots)?);
        let replays = self
            .save
            .open(Contents::Replays, self.position.file(), out)?
            .map(Replays::new)
            .map(Arc::new);
        end_on_interrupt(replays.clone())?;
        let mut records = Records::default();

        let bar = view::progress(Some(self.games.saturating_mul(entrants.len() as u64)));
        if out.is_json() && std::io::stdout().is_terminal() {
            // The lines themselves show the progress.
            bar.finish_and_clear();
        }
        let mut is_wanted = Ok(true);
        let played = self.play(catalogs, &simulation, &entrants, |game| {
            bar.inc(1);
            if out.is_json() {
                out.json(&game);
                out.flush();
            } else {
                records.add(&game);
            }
            is_wanted =
                replays.as_ref().map_or(Ok(!out.is_closed()), |it| it.add(catalogs, game.replay));
            if matches!(is_wanted, Ok(true)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        drop(bar);

        if is_wanted? && !out.is_json() {
            records.print(&simulation, out);
        }
        let kept = replays.map_or(Ok(None), |replays| replays.finish())?;
        if let (Err(_), Some(kept)) = (&played, kept) {
            say(kept);
        }
        played
    }

    /// The games, with nobody to play them yet.
    fn simulation(&self, catalogs: &Catalogs) -> Result<Simulation> {
        let (info, mode) = self.game.find(catalogs)?;
        let seed =
            self.seed.as_deref().map_or_else(|| draw_seed().to_string(), |it| seed_text(it).into());
        let mut simulation = Simulation::new(info.game, seed, Vec::new(), self.games);
        (simulation.rules, simulation.mode) = (Some(info.rules), Some(mode.into()));
        simulation.position = self.position.read(catalogs, info, Some(mode))?;
        Ok(simulation)
    }

    /// Hands over the games in order: all of the first entrant's, then the next one's.
    fn play(
        &self,
        catalogs: &Catalogs,
        simulation: &Simulation,
        entrants: &[Entrant],
        mut each: impl FnMut(Finished) -> ControlFlow<()>,
    ) -> Result {
        // All start at once, so that a mistyped command costs nobody else's games.
        let processes: Vec<_> = entrants.iter().map(|it| self.start(it)).collect::<Result<_>>()?;
        for (entrant, processes) in entrants.iter().zip(processes) {
            let mut flow = ControlFlow::Continue(());
            let mut each = |game| {
                flow = each(game);
                flow
            };
            if let Entrant::Ours(bot) = entrant {
                let mut simulation = simulation.clone();
                simulation.bots = vec![*bot];
                (catalogs
                    .solver
                    .simulate(&simulation, &self.search.budget(), |game| each(game.into())))
                .map_err(playproof_api::Error::from)?;
            } else {
                let (name, move_time) = (entrant.name(), self.move_time);
                Match { catalogs, simulation, name, move_time }.play(processes, each)?;
            }
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn start(&self, entrant: &Entrant) -> Result<Vec<Process>> {
        let Entrant::Outside(agent) = entrant else { return Ok(Vec::new()) };
        (0..self.games.min(self.processes.into())).map(|_| Process::start(agent)).collect()
    }
}

/// Ctrl-C stops the agents, and keeps the games that were finished.
fn end_on_interrupt(replays: Option<Arc<Replays>>) -> Result {
    on_interrupt(move || {
        let _stopped = process::kill_all();
        match replays.as_ref().map_or(Ok(None), |replays| replays.finish()) {
            Ok(kept) => kept.into_iter().for_each(say),
            Err(error) => drop(error.report()),
        }
        std::process::exit(INTERRUPTED);
    })
}
