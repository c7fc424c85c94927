//! `inspect`

use crate::{
    App,
    args::{Claim, REPLAY_HELP},
    error::Result,
    io::Output,
    view::{self, Table},
};
use playproof_engine::{
    AnySession, JsonReplay, Played, Replay, Seed, Start,
    text::{decode, printable},
};
use playproof_verifier::Verdict;
use serde::Serialize;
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
        let script = match &verdict {
            Ok(verified) => spell_out(app, verified.replay()),
            Err(_) => read_unverified(app, &claim.bytes),
        };
        let last = verdict.as_ref().err().and_then(|invalid| invalid.at).unwrap_or(usize::MAX);
        match script.and_then(|script| Walk::through(app, script, last)) {
            Some(walk) if out.is_json() => walk.print_json(&verdict, out),
            Some(walk) => walk.print(self.boards, out),
            None => {}
        }
        verdict.map(drop).map_err(|invalid| claim.refusal(&invalid))
    }
}

/// A binary replay with its inputs as text, up to the first code that is no input.
fn spell_out(app: &App, replay: &Replay) -> Option<JsonReplay> {
    let spell = app.notations.find(replay.game(), Some(replay.rules())).ok()?.value.spell;
    let inputs = replay.codes().map_while(|(code, at)| {
        spell(code).map(|input| at.map_or_else(|| input.clone(), |at| format!("{input}@{at}")))
    });
    Some(JsonReplay::of(replay, inputs.collect()))
}

fn read_unverified(app: &App, bytes: &[u8]) -> Option<JsonReplay> {
    if let Ok(replay) = Replay::from_bytes(bytes) {
        return spell_out(app, &replay);
    }
    let text = decode(bytes).ok()?;
    match text.find('{') {
        Some(start) => JsonReplay::read(text.get(start..=text.rfind('}')?)?).ok(),
        None => spell_out(app, &Replay::from_code(&text).ok()?),
    }
}

#[derive(Serialize)]
struct Step {
    #[serde(flatten)]
    played: Played,
    score: i64,
    position: String,
}

/// A game played again, with what each input did.
struct Walk {
    session: Box<dyn AnySession>,
    player: Option<String>,
    steps: Vec<Step>,
}

impl Walk {
    /// Plays up to input number `last`, or to the first that is illegal.
    fn through(app: &App, script: JsonReplay, last: usize) -> Option<Self> {
        let mut start = Start::new(script.game, Seed::from_text(&script.seed));
        (start.rules, start.mode) = (Some(script.rules), script.mode);
        start.position = script.position;
        let mut session = app.games.start(&start).ok()?;
        let steps = script.inputs.iter().take(last).map_while(|input| {
            let played = session.apply(input.trim()).ok()?;
            Some(Step { played, score: session.score(), position: session.position() })
        });
        Some(Self { steps: steps.collect(), session, player: script.player })
    }

    fn print_json(&self, verdict: &Verdict, out: &mut Output) {
        let session = &self.session;
        let game = json!({
            "game": session.info().game,
            "rules": session.info().rules,
            "mode": session.mode(),
            "seed": session.seed(),
            "score": session.score(),
            "over": session.is_over(),
            "tallies": session.tallies(),
            "start": session.start(),
            "steps": self.steps,
        });
        let verdict = verdict.as_ref().map_or_else(|invalid| json!(invalid), |valid| json!(valid));
        out.json(&view::merged(verdict, game));
    }

    fn print(mut self, boards: bool, out: &mut Output) {
        view::heading(out, &*self.session);
        if let Some(player) = &self.player {
            writeln!(out, "Played by {}", printable(player));
        }
        self.session.seek(0);
        self.draw(out);

        let mut table = Table::new([">#", "input", ">gain", ">score", "events"]);
        for (number, Step { played, score, .. }) in (1..).zip(&self.steps) {
            let gain = format!("{:+}", score - self.session.score());
            self.session.seek(number);
            if boards {
                writeln!(out, "{number}. {}: {gain}, score {score}", played.input);
                self.draw(out);
            } else {
                table.row([&number, &played.input, &gain, score, &view::events(played)]);
            }
        }
        if !boards && !self.steps.is_empty() {
            table.print(out);
            self.draw(out);
        }
        view::results(out, &*self.session);
    }

    fn draw(&self, out: &mut Output) {
        writeln!(out);
        view::board(out, &*self.session);
        writeln!(out);
    }
}
