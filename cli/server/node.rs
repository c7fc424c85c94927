//! The arguments that servers, workers and copies of their data have in common.

use super::{DATA, log::Log};
use crate::args::memory;
use playproof_server::{Catalogs, Options};
use std::path::PathBuf;
use tracing_subscriber::filter::LevelFilter;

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
    pub fn begin(self, catalogs: &Catalogs, data: DataArgs) -> (Log, Catalogs, Options) {
        let mut options = data.options();
        options.job_memory = self.job_memory.unwrap_or(options.job_memory);
        (Log::start(self.log), Catalogs::clone(catalogs), options)
    }
}
