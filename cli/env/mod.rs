//! `env`, and the protocol that it shares with the outside agents of `simulate`.

mod arena;
mod line;
mod request;

pub use arena::Arena;
pub use line::{Line, read_line};
pub use request::{Place, Request};

use crate::{
    App,
    args::{draw_seed, resume},
    error::{Error, Result},
    io::Output,
    view::{Summary, merged},
};
use playproof_engine::{JsonReplay, Seed};
use serde_json::{Value, json};
use std::io;

/// Let a program in any language play, by JSON lines on standard input and output
///
/// Each line gets one line in answer. A fault is answered with {"error": "..."}, and changes nothing.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

const EXAMPLES: &str = r#"Requests:
  {"op": "reset", "game": "gems", "seed": "demo"}   Begin a game
  {"op": "step", "input": "a1-b1"}                  Make an input
  {"op": "try", "input": "a1-b1"}                   See what it might do, under imagined draws
  {"op": "replay"}                                  Get the game so far"#;

/// The answer to a request, or why it is refused.
pub type Answer = std::result::Result<Value, String>;

/// An answer as it is sent.
pub fn or_error(answer: Answer) -> Value {
    answer.unwrap_or_else(|message| json!({ "error": message }))
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let (mut arena, mut requests) = (Arena::new(app), io::stdin().lock());
        let cannot_read = |error| Error::io("read", "standard input", &error);
        while !out.is_closed() {
            let Some(line) = read_line(&mut requests).map_err(cannot_read)? else { break };
            let answer = Request::read(&line).and_then(|request| serve(app, &mut arena, request));
            out.json(&or_error(answer));
            out.flush();
            if line == Line::TooLong {
                io::BufRead::skip_until(&mut requests, b'\n').map_err(cannot_read)?;
            }
        }
        Ok(())
    }
}

fn serve(app: &App, arena: &mut Arena, request: Request) -> Answer {
    match request {
        Request::Reset { place, seed } => {
            let seed = seed.map_or_else(draw_seed, |text| Ok(Seed::from_text(&text)));
            let seed = seed.map_err(Error::into_message)?;
            Ok(merged(arena.reset(place, seed)?, json!({ "seed": seed })))
        }
        Request::Step { input } => arena.step(&input),
        Request::Try(trial) => arena.imagine(trial),
        Request::Replay { player } => {
            let replay = arena.session()?.replay_by(&player).map_err(|error| error.to_string())?;
            let summary = Summary::check(app, replay).map_err(Error::into_message)?;
            let inputs = resume(app, &summary.verified).map_err(Error::into_message)?.inputs();
            let replay = JsonReplay::of(summary.verified.replay(), inputs);
            Ok(merged(json!(summary), json!({ "replay": replay })))
        }
    }
}
