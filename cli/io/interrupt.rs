//! Ctrl-C, for the commands that have something to save or to stop.

use crate::error::{Error, Result};
use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

/// A closing terminal, or a parent that signals its whole group, sends several signals at once.
const SAME_PRESS: Duration = Duration::from_secs(1);

/// The status that a shell gives a command killed by Ctrl-C.
pub const INTERRUPTED: i32 = 130;

/// Calls `wind_up`, which must not block, on Ctrl-C, `kill` or the loss of the terminal, unless
/// `nohup` has said to outlive that. A later Ctrl-C ends the process at once.
pub fn on_interrupt(wind_up: impl Fn() + Send + Sync + 'static) -> Result {
    let first = OnceLock::new();
    let handler = Arc::new(move || {
        if first.get_or_init(Instant::now).elapsed() > SAME_PRESS {
            std::process::exit(INTERRUPTED);
        }
        wind_up();
    });
    let caught = ctrlc::try_set_handler({
        let handler = Arc::clone(&handler);
        move || handler()
    });
    // That fails, and changes nothing, if any of the three signals is being ignored.
    #[cfg(unix)]
    let caught = caught.or_else(|_| {
        use signal_hook::{consts, iterator::Signals};
        let hangup = (ignores(consts::SIGHUP) == Some(false)).then_some(consts::SIGHUP);
        let mut signals =
            Signals::new([consts::SIGINT, consts::SIGTERM].into_iter().chain(hangup))?;
        std::thread::Builder::new()
            .spawn(move || signals.forever().for_each(|_| handler()))
            .map(drop)
    });
    caught.map_err(|error| Error::usage(format!("cannot catch Ctrl-C: {error}")))
}

/// Whether this process ignores a signal. Safe code can only ask Linux.
#[cfg(unix)]
fn ignores(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u64::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
