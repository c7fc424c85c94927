//! The table of how each bot has done.

use super::Finished;
use crate::{io::Output, view::Table};
use playproof_engine::text::printable;
use playproof_solver::Simulation;

#[derive(Default)]
pub struct Records(Vec<Record>);

#[derive(Default)]
struct Record {
    bot: String,
    scores: Vec<i64>,
    turns: u64,
    /// `None` in a game that has no goal.
    wins: Option<u64>,
}

impl Records {
    /// Games come in order, all of one bot's together.
    pub fn add(&mut self, game: &Finished) {
        let mut record = (self.0.pop_if(|record| record.bot == game.bot))
            .unwrap_or_else(|| Record { bot: game.bot.clone(), ..Record::default() });
        record.scores.push(game.score);
        record.turns += u64::from(game.turns);
        if let Some(won) = game.won {
            *record.wins.get_or_insert(0) += u64::from(won);
        }
        self.0.push(record);
    }

    pub fn print(self, simulation: &Simulation, out: &mut Output) {
        if self.0.is_empty() {
            return;
        }
        let Simulation { game, games, .. } = simulation;
        let mode = simulation.mode.as_deref().unwrap_or_default();
        let seed = printable(&simulation.seed);
        writeln!(out, "{game}, mode {mode}, seeds {seed}-1 to {seed}-{games}");

        let heads = ["bot", ">games", ">mean", ">lowest", ">median", ">highest", ">turns", ">won"];
        let mut table = Table::new(heads);
        for Record { bot, mut scores, turns, wins } in self.0 {
            scores.sort_unstable();
            let (games, last) = (scores.len() as f64, scores.len() - 1);
            let mean = scores.iter().map(|&score| score as f64).sum::<f64>() / games;
            let median = f64::midpoint(scores[last / 2] as f64, scores[last.div_ceil(2)] as f64);
            let won = wins.map(|wins| format!("{:.0}%", 100.0 * wins as f64 / games));
            let (mean, turns) = (format!("{mean:.1}"), format!("{:.1}", turns as f64 / games));
            let (bot, won) = (printable(&bot), won.unwrap_or("-".into()));
            table.row([&bot, &games, &mean, &scores[0], &median, &scores[last], &turns, &won]);
        }
        table.print(out);
    }
}
