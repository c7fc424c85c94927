//! The `playproof` command.

use playproof::App;
use std::process::ExitCode;

fn main() -> ExitCode {
    App::from(playproof_stock::catalogs()).run()
}
