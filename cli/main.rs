//! The `playproof` command.

use playproof::{App, games};
use std::process::ExitCode;

fn main() -> ExitCode {
    games::all(App::new()).run()
}
