//! Ctrl-C, for the commands that have something to save or to stop.

use crate::error::{Error, Result};
use std::time::{Duration, Instant};

/// A closing terminal, or a parent that signals its whole group, sends several signals at once.
const SAME_PRESS: Duration = Duration::from_secs(1);

/// The status that a shell gives a command killed by Ctrl-C.
pub const INTERRUPTED: i32 = 130;

/// Calls `wind_up`, which must not block, on Ctrl-C, `kill` or the loss of the terminal. A later
/// Ctrl-C ends the process at once.
pub fn on_interrupt(wind_up: impl Fn() + Send + 'static) -> Result {
    let mut first = None;
    let handler = move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_PRESS {
            std::process::exit(INTERRUPTED);
        }
        wind_up();
    };
    ctrlc::set_handler(handler)
        .map_err(|error| Error::usage(format!("cannot catch Ctrl-C: {error}")))
}
