//! The log of a server or a worker. A reader that stalls costs lines, and holds up nothing.

use std::{
    io::{self, IsTerminal, Write},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

const MOST_WAITING: usize = 4096;

/// How long the last lines may take.
const DRAINING: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Counts {
    waiting: AtomicUsize,
    dropped: AtomicUsize,
}

/// Takes each line in one `write`.
#[derive(Clone)]
struct Lines(SyncSender<Vec<u8>>, Arc<Counts>);

impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let Self(sender, counts) = self;
        counts.waiting.fetch_add(1, Relaxed);
        if sender.try_send(line.to_vec()).is_err() {
            counts.waiting.fetch_sub(1, Relaxed);
            counts.dropped.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Dropping it waits a moment for the last lines.
pub struct Log(Arc<Counts>);

impl Log {
    /// A program that has set up its own log keeps it.
    pub fn start(level: LevelFilter) -> Self {
        let (sender, lines) = mpsc::sync_channel::<Vec<u8>>(MOST_WAITING);
        let writer = Lines(sender, Arc::default());
        let (guard, counts) = (Self(writer.1.clone()), writer.1.clone());
        thread::spawn(move || {
            for line in lines {
                io::stderr().write_all(&line).ok();
                if counts.waiting.fetch_sub(1, Relaxed) == 1
                    && let lines @ 1.. = counts.dropped.swap(0, Relaxed)
                {
                    tracing::warn!(lines, "the log was not read in time, and has lost lines");
                }
            }
        });

        // Whatever goes wrong in the libraries beneath, the server says in its own words.
        let ours = Targets::new().with_target("playproof", level);
        let log =
            tracing_subscriber::fmt().with_max_level(level).with_writer(move || writer.clone());
        let log = log.with_target(false).log_internal_errors(false);
        if io::stderr().is_terminal() {
            log.finish().with(ours).try_init().ok();
        } else {
            log.json().flatten_event(true).finish().with(ours).try_init().ok();
        }
        guard
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let began = Instant::now();
        while self.0.waiting.load(Relaxed) > 0 && began.elapsed() < DRAINING {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
