//! Playproof's commands, for Roller.

use std::process::ExitCode;

fn main() -> ExitCode {
    playproof_cli::App::new().game::<roller::Roller>().run()
}
