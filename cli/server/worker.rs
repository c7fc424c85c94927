//! `worker`

use super::node::{DataArgs, ProcessArgs};
use crate::{
    args::cores,
    error::{Error, Result},
    io::Output,
    view::count,
};
use playproof_api::Catalogs;
use playproof_server::Worker;
use serde_json::json;

/// Do a server's long searches
///
/// It needs the server's --database, or on the same machine its --data. On Ctrl-C it gives its
/// jobs back.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,

    /// How many jobs to run at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    #[command(flatten)]
    process: ProcessArgs,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let (_log, catalogs, mut options) = self.process.begin(catalogs, self.data);
        options.jobs = self.jobs.map_or_else(cores, usize::from);
        let announce = || {
            if out.is_json() {
                out.json(&json!({ "jobs": options.jobs }));
            } else {
                writeln!(out, "Playproof is working, on {} at a time", count(options.jobs, "job"));
            }
            out.flush();
        };
        let worker = Worker::start(catalogs, &options).map_err(Error::usage)?;
        worker.run_until_signal(announce).map_err(Error::usage)
    }
}
