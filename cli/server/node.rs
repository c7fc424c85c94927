//! The arguments that servers, workers and copies of their data have in common.

use super::DATA;
use crate::{App, args::memory};
use playproof_server::{Catalogs, Options};
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    layer::SubscriberExt,
    util::SubscriberInitExt,
};

#[derive(clap::Args)]
pub struct DataArgs {
    /// The folder of the SQLite database, the signing key and the organiser's token
    #[arg(long, value_name = "DIR", default_value = DATA)]
    data: PathBuf,

    /// A PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, value_name = "URL", env = "PLAYPROOF_DATABASE", hide_env_values = true)]
    database: Option<String>,
}

impl DataArgs {
    pub fn options(self) -> Options {
        let mut options = Options::new(self.data);
        options.database = self.database.filter(|url| !url.is_empty());
        options
    }
}

#[derive(clap::Args)]
pub struct ProcessArgs {
    /// The most memory for one job's search [default: 256MiB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    job_memory: Option<u64>,

    /// What to log: off, error, warn, info, or debug for a line a request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
}

impl ProcessArgs {
    /// Starts the log, and gives what a server or a worker starts from.
    pub fn begin(self, app: &App, data: DataArgs) -> (Catalogs, Options) {
        // Whatever goes wrong in the libraries beneath, the server says in its own words.
        let ours = Targets::new().with_target("playproof", self.log);
        let log = tracing_subscriber::fmt().with_max_level(self.log).with_writer(io::stderr);
        let log = log.with_target(false).log_internal_errors(false);
        // A program that has set up its own log keeps it.
        if io::stderr().is_terminal() {
            log.finish().with(ours).try_init().ok();
        } else {
            log.json().flatten_event(true).finish().with(ours).try_init().ok();
        }

        let mut options = data.options();
        options.job_memory = self.job_memory.unwrap_or(options.job_memory);
        (Catalogs::from_parts(app.games.clone(), app.verifier.clone(), app.solver.clone()), options)
    }
}
