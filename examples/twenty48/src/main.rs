//! Every command of Playproof, for 2048.

use std::process::ExitCode;
use twenty48_rules::Twenty48;

fn main() -> ExitCode {
    let app = playproof_cli::App::new().game::<Twenty48>();
    app.page_module("2048", include_str!("page.js")).run()
}
