//! Searching without the GIL, so that other threads run and Ctrl-C is heard.

use crate::raise;
use playproof_solver::Watch;
use pyo3::prelude::*;
use std::{
    panic,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

/// How often Python's signal handlers are run.
const POLL: Duration = Duration::from_millis(50);

/// What the command's main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// Runs a search on a thread of its own, since only the caller's can run the handlers. If one of them
/// raises, the search is stopped and has ended before the exception goes on.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    search: impl FnOnce(&Watch<'_>) -> playproof_api::Result<T> + Send,
) -> PyResult<T> {
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the search returns or panics.
            let (running, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _running = running;
                    search(&Watch::default().stop(stop))
                })?;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map_err(raise)
        })
    })
}
