//! `env`

mod line;

pub use line::{RequestLine, read_line};

use crate::{
    args::draw_seed,
    error::{Error, Result},
    io::Output,
};
use playproof_api::{
    Catalogs,
    env::{Answer, Env},
};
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
  {"op": "hint", "top": 1}                          Rank the next inputs
  {"op": "spec"}                                    Get the actions' numbers, and an observation's layout
  {"op": "observe"}                                 Get the position in numbers
  {"op": "replay"}                                  Get the game so far"#;

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (mut env, mut requests) = (Env::new(catalogs), io::stdin().lock());
        let cannot_read = |error| Error::io("read", "standard input", &error);
        while !out.is_closed() {
            let Some(line) = read_line(&mut requests).map_err(cannot_read)? else { break };
            let answer = line.request(&env).and_then(|request| env.answer(request, draw_seed));
            out.json(&answer.unwrap_or_else(Answer::from));
            out.flush();
            if line == RequestLine::TooLong {
                io::BufRead::skip_until(&mut requests, b'\n').map_err(cannot_read)?;
            }
        }
        Ok(())
    }
}
