//! What a server and a worker have in common: threads, data, jobs, and how they stop.

use super::{Options, Result, cannot, open::Data};
use crate::{
    Catalogs,
    work::{Crew, Stop},
};
use std::{io, sync::Arc, time::Duration};
use tokio::{runtime::Runtime, sync::watch, task::JoinHandle, time::timeout};

/// More than the requests under way are given. Only a database that is away takes this long.
const STOPPING: Duration = Duration::from_secs(10);

pub struct Process {
    pub data: Data,
    stop: watch::Sender<bool>,
    tasks: Vec<JoinHandle<()>>,
    pub runtime: Runtime,
}

impl Process {
    pub fn open(runtime: Runtime, options: &Options) -> Result<Self> {
        let data = runtime.block_on(Data::open(options))?;
        Ok(Self { data, stop: watch::Sender::new(false), tasks: Vec::new(), runtime })
    }

    /// Starts a task that ends soon after it is told to stop.
    pub fn spawn<F: Future<Output = ()> + Send + 'static>(&mut self, task: impl FnOnce(Stop) -> F) {
        self.tasks.push(self.runtime.spawn(task(self.stop.subscribe())));
    }

    pub fn do_jobs(&mut self, catalogs: Arc<Catalogs>, options: &Options) {
        let parts = self.data.parts();
        self.spawn(|stop| Crew::new(parts, catalogs, options.job_memory, stop).work(options.jobs));
    }

    pub fn run_until_signal(self, ready: impl FnOnce()) -> Result {
        self.runtime.block_on(wait_for_signal(ready)).map_err(cannot("catch signals"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop.send_replace(true);
        self.runtime.block_on(async {
            timeout(STOPPING, futures_util::future::join_all(self.tasks.drain(..))).await.ok();
            self.data.close().await;
        });
        tracing::info!("stopped");
    }
}

#[cfg(unix)]
async fn wait_for_signal(ready: impl FnOnce()) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Once this is caught, a write past a limit on file size fails, and does not end the process.
    let _oversize = signal(SignalKind::from_raw(libc::SIGXFSZ))?;
    ready();
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
async fn wait_for_signal(ready: impl FnOnce()) -> io::Result<()> {
    ready();
    tokio::signal::ctrl_c().await
}
