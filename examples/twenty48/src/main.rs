//! Every command of Playproof, for 2048.

use std::process::ExitCode;
use twenty48::Twenty48;

fn main() -> ExitCode {
    playproof::App::new().game::<Twenty48>().run()
}
