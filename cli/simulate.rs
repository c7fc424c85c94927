//! `simulate`

use crate::{
    App,
    args::{BudgetArgs, Form, GameArgs, SaveArgs, draw_seed, positive},
    error::{Error, Result},
    io::Output,
    view::{self, Summary, Table},
};
use playproof_engine::text::printable;
use playproof_solver::{Bot, BotGame, Simulation};
use std::{
    io::{IsTerminal, Seek, Write},
    ops::ControlFlow,
};
use tempfile::SpooledTempFile;

/// Replays beyond this many bytes wait on disk until the last game is played.
const HELD_BYTES: usize = 16 << 20;

/// Let bots play many games
///
/// The budget is for a move of `fair`, or a game of `peek`. `-o` writes all the replays, joined.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,

    /// Game i, from 1, has the seed text S-i [default: one is drawn and shown]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,

    /// The bots, joined by commas: random, greedy, fair, peek
    #[arg(long = "bot", value_name = "B", required = true, value_delimiter = ',')]
    bots: Vec<Bot>,

    /// The games that each bot plays
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    games: u64,

    #[command(flatten)]
    budget: BudgetArgs,

    #[command(flatten)]
    save: SaveArgs,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let simulation = self.simulation(app)?;
        let save = self.save.open(out)?;
        let mut replays = save.as_ref().map(|save| Replays::new(save.form));
        let mut records: Vec<Record> = Vec::new();

        let bar = view::progress(Some(self.games.saturating_mul(simulation.bots.len() as u64)));
        if out.is_json() && std::io::stdout().is_terminal() {
            // The lines themselves show the progress.
            bar.finish_and_clear();
        }
        let mut kept = Ok(());
        let each = |game: BotGame| {
            bar.inc(1);
            if out.is_json() {
                out.json(&game);
                out.flush();
            } else {
                Record::add(&mut records, &game);
            }
            kept = replays.as_mut().map_or(Ok(()), |replays| replays.add(app, game));
            let is_wanted = kept.is_ok() && (save.is_some() || !out.is_closed());
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        app.solver.simulate(&simulation, &self.budget.budget(), each).map_err(Error::wrong)?;
        drop(bar);
        kept?;

        if !out.is_json() {
            print(out, &simulation, records);
        }
        let Some((save, Replays { mut held, .. })) = save.zip(replays) else { return Ok(()) };
        held.rewind().map_err(cannot_hold)?;
        save.destination.write_from(held)
    }

    fn simulation(&self, app: &App) -> Result<Simulation> {
        let (info, mode) = self.game.find(app)?;
        let seed =
            self.seed.clone().map_or_else(|| draw_seed().map(|seed| seed.to_string()), Ok)?;
        let mut simulation = Simulation::new(info.game, seed, Vec::new(), self.games);
        (simulation.rules, simulation.mode) = (Some(info.rules), Some(mode.into()));
        for bot in &self.bots {
            if !simulation.bots.contains(bot) {
                simulation.bots.push(*bot);
            }
        }
        Ok(simulation)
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

    fn add(&mut self, app: &App, game: BotGame) -> Result {
        let verified = Summary::check(app, game.replay)?.verified;
        self.held.write_all(&self.form.encode(app, &verified)?).map_err(cannot_hold)
    }
}

fn cannot_hold(error: std::io::Error) -> Error {
    Error::io("write", "a temporary file", &error)
}

/// How one bot has done.
struct Record {
    bot: Bot,
    scores: Vec<i64>,
    turns: u64,
    /// `None` in a game that has no goal.
    wins: Option<u64>,
}

impl Record {
    /// Games come in order, all of one bot's together.
    fn add(records: &mut Vec<Self>, game: &BotGame) {
        let mut record = (records.pop_if(|record| record.bot == game.bot)).unwrap_or(Self {
            bot: game.bot,
            scores: Vec::new(),
            turns: 0,
            wins: None,
        });
        record.scores.push(game.score);
        record.turns += u64::from(game.turns);
        if let Some(won) = game.won {
            *record.wins.get_or_insert(0) += u64::from(won);
        }
        records.push(record);
    }
}

fn print(out: &mut Output, simulation: &Simulation, records: Vec<Record>) {
    let Simulation { game, games, .. } = simulation;
    let mode = simulation.mode.as_deref().unwrap_or_default();
    let seed = printable(&simulation.seed);
    writeln!(out, "{game}, mode {mode}, seeds {seed}-1 to {seed}-{games}");

    let mut table =
        Table::new(["bot", ">games", ">mean", ">lowest", ">median", ">highest", ">turns", ">won"]);
    for Record { bot, mut scores, turns, wins } in records {
        scores.sort_unstable();
        let (games, last) = (scores.len() as f64, scores.len() - 1);
        let mean = scores.iter().map(|&score| score as f64).sum::<f64>() / games;
        let median = f64::midpoint(scores[last / 2] as f64, scores[last.div_ceil(2)] as f64);
        let won = wins.map_or("-".into(), |wins| format!("{:.0}%", 100.0 * wins as f64 / games));
        let (mean, turns) = (format!("{mean:.1}"), format!("{:.1}", turns as f64 / games));
        table.row([&bot, &games, &mean, &scores[0], &median, &scores[last], &turns, &won]);
    }
    table.print(out);
}
