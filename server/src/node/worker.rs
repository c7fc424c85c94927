//! A process that does jobs, and answers no requests.

use super::{Options, Result, cannot, open, process::Process};
use crate::Catalogs;
use std::sync::Arc;

/// A running worker, on threads of its own. Dropping it stops it, and gives its jobs back.
///
/// It owns an asynchronous runtime, so it must not be started or dropped inside another.
pub struct Worker(Process);

impl Worker {
    /// Begins to take jobs from the servers of the same `database`, or else of the same `data`
    /// folder. It must have all of their games.
    ///
    /// # Errors
    /// If the data is not there, or cannot be used.
    pub fn start(catalogs: Catalogs, options: &Options) -> Result<Self> {
        if options.database.is_none() {
            open::existing(options)?;
        }
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        let mut process = Process::open(runtime.map_err(cannot("start threads"))?, options)?;
        process.data.store.address.pin();
        process.do_jobs(Arc::new(catalogs), options);
        let database = process.data.store.address.to_string();
        tracing::info!(database, jobs = options.jobs, "working");
        Ok(Self(process))
    }

    /// Works until the process gets Ctrl-C or `SIGTERM`. `ready` is called once those are caught.
    ///
    /// # Errors
    /// If they cannot be caught.
    pub fn run_until_signal(self, ready: impl FnOnce()) -> Result {
        self.0.run_until_signal(ready)
    }
}
