//! `convert`

use crate::{
    App,
    args::{Claim, Form, REPLAY_HELP, Save},
    error::Result,
    io::Output,
    view::Summary,
};
use std::path::{Path, PathBuf};

/// Change a replay's form. Only a valid replay is converted
#[derive(clap::Args)]
pub struct Args {
    #[arg(help = REPLAY_HELP)]
    replay: PathBuf,

    /// The form to write
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Form,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, app: &App, out: &mut Output) -> Result {
        let verified = Claim::read(&self.replay)?.verify(app)?;
        match (self.output.as_deref(), self.to) {
            (None, Form::Json) => out.bytes(&Form::Json.encode(app, &verified)?),
            (None, Form::Code) if out.is_json() => out.json(&Summary::of(verified)),
            (path, form) => {
                Save::open(path.unwrap_or(Path::new("-")), form, out)?.write(app, &verified)?;
                if out.is_json() {
                    out.json(&Summary::of(verified));
                }
            }
        }
        Ok(())
    }
}
