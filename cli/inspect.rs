//! `inspect`

use crate::{
    args::ReplayArgs,
    error::Result,
    io::Output,
    view::{self, Table},
};
use playproof_api::{Catalogs, Inspection, Judgement};
use playproof_engine::{AnySession, Played, text::printable};
use serde_json::json;

/// Show a replay, input by input. An invalid one is shown as far as its fault
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,

    /// Draw the board after every input
    #[arg(long)]
    boards: bool,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let claim = self.replay.read(catalogs)?;
        let Inspection { verdict, played, session, player, .. } =
            catalogs.inspect(&claim.bytes, usize::MAX);
        match played.zip(session) {
            Some((played, _)) if out.is_json() => {
                out.json(&view::merged(json!(verdict), json!(played)))
            }
            Some((played, mut session)) => {
                view::heading(out, &*session);
                if let Some(player) = &player {
                    writeln!(out, "Played by {}", printable(player));
                }
                print_steps(&mut *session, &played.transcript.steps, self.boards, out);
            }
            None => {}
        }
        match verdict {
            Judgement::Valid(_) => Ok(()),
            Judgement::Invalid(invalid) => Err(claim.refusal(&invalid)),
        }
    }
}

fn print_steps(session: &mut dyn AnySession, steps: &[Played], boards: bool, out: &mut Output) {
    session.seek(0);
    draw(session, out);
    let mut table = Table::new([">#", "input", ">gain", ">score", "events"]);
    for (number, played) in (1..).zip(steps) {
        let score = played.score;
        let gain = format!("{:+}", score - session.score());
        session.seek(number);
        if boards {
            writeln!(out, "{number}. {}: {gain}, score {score}", played.input);
            draw(session, out);
        } else {
            table.row([&number, &played.input, &gain, &score, &view::events(played)]);
        }
    }
    if !boards && !steps.is_empty() {
        table.print(out);
        draw(session, out);
    }
    view::results(out, session);
}

fn draw(session: &dyn AnySession, out: &mut Output) {
    writeln!(out);
    view::board(out, session);
    writeln!(out);
}
