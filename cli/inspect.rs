//! `inspect`

use crate::{
    App,
    args::{Claim, REPLAY_HELP},
    error::Result,
    io::Output,
    view::{self, Table},
};
use playproof_engine::{Retraced, text::printable};
use playproof_verifier::Verdict;
use serde_json::json;
use std::path::PathBuf;

/// Show a replay, input by input. An invalid one is shown as far as its fault
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = REPLAY_HELP)]
    replay: PathBuf,

    /// Draw the board after every input
    #[arg(long)]
    boards: bool,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let claim = Claim::read(&self.replay)?;
        let verdict = app.verifier.verify_bytes(&claim.bytes);
        let replay = verdict.as_ref().map_or(&claim.bytes[..], |valid| valid.replay().as_bytes());
        let last = verdict.as_ref().err().and_then(|invalid| invalid.at).unwrap_or(usize::MAX);
        match app.games.retrace(replay, last).map(Walk) {
            Some(walk) if out.is_json() => walk.print_json(&verdict, out),
            Some(walk) => walk.print(self.boards, out),
            None => {}
        }
        verdict.map(drop).map_err(|invalid| claim.refusal(&invalid))
    }
}

struct Walk(Retraced);

impl Walk {
    fn print_json(&self, verdict: &Verdict, out: &mut Output) {
        let session = &self.0.session;
        let game = json!({
            "game": session.info().game,
            "rules": session.info().rules,
            "mode": session.mode(),
            "seed": session.seed(),
            "score": session.score(),
            "over": session.is_over(),
            "tallies": session.tallies(),
            "start": session.start(),
            "steps": self.0.steps,
        });
        let verdict = verdict.as_ref().map_or_else(|invalid| json!(invalid), |valid| json!(valid));
        out.json(&view::merged(verdict, game));
    }

    fn print(mut self, boards: bool, out: &mut Output) {
        view::heading(out, &*self.0.session);
        if let Some(player) = &self.0.player {
            writeln!(out, "Played by {}", printable(player));
        }
        self.0.session.seek(0);
        self.draw(out);

        let mut table = Table::new([">#", "input", ">gain", ">score", "events"]);
        for (number, played) in (1..).zip(&self.0.steps) {
            let score = played.score;
            let gain = format!("{:+}", score - self.0.session.score());
            self.0.session.seek(number);
            if boards {
                writeln!(out, "{number}. {}: {gain}, score {score}", played.input);
                self.draw(out);
            } else {
                table.row([&number, &played.input, &gain, &score, &view::events(played)]);
            }
        }
        if !boards && !self.0.steps.is_empty() {
            table.print(out);
            self.draw(out);
        }
        view::results(out, &*self.0.session);
    }

    fn draw(&self, out: &mut Output) {
        writeln!(out);
        view::board(out, &*self.0.session);
        writeln!(out);
    }
}
