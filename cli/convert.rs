//! `convert`

use crate::{
    args::{Form, ReplayArgs, Save},
    error::Result,
    io::{Contents, ForceArg, Output},
};
use playproof_api::{Catalogs, Recording};
use std::path::{Path, PathBuf};

/// Change a replay's form. Only a valid replay is converted
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayArgs,

    /// The form to write
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Form,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    force: ForceArg,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let verified = self.replay.read(catalogs)?.verify(catalogs)?;
        match (self.output.as_deref(), self.to) {
            (None, Form::Json) => out.bytes(&Form::Json.encode(catalogs, &verified)?),
            (None, Form::Code) if out.is_json() => out.json(&Recording::from(verified)),
            (path, form) => {
                let guard = self.force.guard(Contents::Replays, [&*self.replay.replay]);
                Save::open(path.unwrap_or(Path::new("-")), form, guard, out)?
                    .write(catalogs, &verified)?;
                if out.is_json() {
                    out.json(&Recording::from(verified));
                }
            }
        }
        Ok(())
    }
}
