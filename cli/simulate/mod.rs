//! `simulate`

mod entrant;
mod outside;
mod process;
mod records;

use crate::{
    App,
    args::{BudgetArgs, Form, GameArgs, SaveArgs, draw_seed, positive, time},
    error::{Error, Result},
    io::Output,
    view::{self, Summary},
};
use entrant::{Entrant, Entrants};
use outside::Match;
use playproof_engine::{Replay, Seed};
use playproof_solver::{BotGame, Simulation};
use process::Process;
use records::Records;
use serde::Serialize;
use std::{
    io::{IsTerminal, Seek, Write},
    ops::ControlFlow,
    time::Duration,
};
use tempfile::SpooledTempFile;

/// Replays beyond this many bytes wait on disk until the last game is played.
const HELD_BYTES: usize = 16 << 20;

/// Let bots play many games, ours or your own
///
/// The budget is for a move of `fair`, or a game of `peek`. `-o` writes all the replays, joined.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Game i, from 1, has the seed text S-i [default: one is drawn and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,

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
    budget: BudgetArgs,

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
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let (simulation, entrants) = (self.simulation(app)?, Entrant::all(&self.bots)?);
        let save = self.save.open(out)?;
        let mut replays = save.as_ref().map(|save| Replays::new(save.form));
        let mut records = Records::default();

        let bar = view::progress(Some(self.games.saturating_mul(entrants.len() as u64)));
        if out.is_json() && std::io::stdout().is_terminal() {
            // The lines themselves show the progress.
            bar.finish_and_clear();
        }
        let mut kept = Ok(());
        self.play(app, &simulation, &entrants, |game| {
            bar.inc(1);
            if out.is_json() {
                out.json(&game);
                out.flush();
            } else {
                records.add(&game);
            }
            kept = replays.as_mut().map_or(Ok(()), |replays| replays.add(app, game.replay));
            let is_wanted = kept.is_ok() && (save.is_some() || !out.is_closed());
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        drop(bar);
        kept?;

        if !out.is_json() {
            records.print(&simulation, out);
        }
        let Some((save, Replays { mut held, .. })) = save.zip(replays) else { return Ok(()) };
        held.rewind().map_err(cannot_hold)?;
        save.destination.write_from(held)
    }

    /// The games, with nobody to play them yet.
    fn simulation(&self, app: &App) -> Result<Simulation> {
        let (info, mode) = self.game.find(app)?;
        let seed =
            self.seed.clone().map_or_else(|| draw_seed().map(|seed| seed.to_string()), Ok)?;
        let mut simulation = Simulation::new(info.game, seed, Vec::new(), self.games);
        (simulation.rules, simulation.mode) = (Some(info.rules), Some(mode.into()));
        Ok(simulation)
    }

    /// Hands over the games in order: all of the first entrant's, then the next one's.
    fn play(
        &self,
        app: &App,
        simulation: &Simulation,
        entrants: &[Entrant],
        mut each: impl FnMut(Finished) -> ControlFlow<()>,
    ) -> Result {
        if entrants.iter().any(|entrant| matches!(entrant, Entrant::Outside(_))) {
            process::end_on_interrupt()?;
        }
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
                (app.solver.simulate(&simulation, &self.budget.budget(), |game| each(game.into())))
                    .map_err(Error::wrong)?;
            } else {
                let (name, move_time) = (entrant.name(), self.move_time);
                Match { app, simulation, name, move_time }.play(processes, each)?;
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

/// The games so far, verified and joined.
struct Replays {
    form: Form,
    held: SpooledTempFile,
}

impl Replays {
    fn new(form: Form) -> Self {
        Self { form, held: SpooledTempFile::new(HELD_BYTES) }
    }

    fn add(&mut self, app: &App, replay: Replay) -> Result {
        let verified = Summary::check(app, replay)?.verified;
        self.held.write_all(&self.form.encode(app, &verified)?).map_err(cannot_hold)
    }
}

fn cannot_hold(error: std::io::Error) -> Error {
    Error::io("write", "a temporary file", &error)
}
