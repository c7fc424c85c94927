//! `-o` and `--to`: where a replay goes, and in which form.

use crate::{
    error::{Error, Result},
    io::{Contents, Destination, ForceArg, Guard, Output, push_json_line},
};
use playproof_api::Catalogs;
use playproof_verifier::Verified;
use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    Binary,
    Json,
    Code,
}

impl Form {
    /// The bytes of a replay. Those of several can be joined, in any one form.
    pub fn encode(self, catalogs: &Catalogs, verified: &Verified) -> Result<Vec<u8>> {
        let replay = verified.replay();
        Ok(match self {
            Self::Binary => replay.as_bytes().to_vec(),
            Self::Code => (replay.to_code() + "\n").into_bytes(),
            Self::Json => {
                let mut line = Vec::new();
                push_json_line(&mut line, &catalogs.to_json(verified)?);
                line
            }
        })
    }
}

#[derive(clap::Args)]
pub struct SaveArgs {
    /// Write the replay to this file, or to standard output for `-`
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The form in which to write it
    #[arg(long, value_name = "FORM", default_value = "binary", ignore_case = true)]
    #[arg(requires = "output")]
    to: Form,

    #[command(flatten)]
    pub force: ForceArg,
}

impl SaveArgs {
    /// The place that `-o` names, for a command that reads these files.
    pub fn open<'a>(
        &self,
        contents: Contents,
        reads: impl IntoIterator<Item = &'a Path>,
        out: &mut Output,
    ) -> Result<Option<Save>> {
        let guard = self.force.guard(contents, reads);
        self.output.as_deref().map(|path| Save::open(path, self.to, guard, out)).transpose()
    }
}

/// A place for replays that is known to be writable.
pub struct Save {
    pub destination: Destination,
    pub form: Form,
}

impl Save {
    pub fn open(path: &Path, form: Form, guard: Guard, out: &mut Output) -> Result<Self> {
        let destination = Destination::open(path, guard, out)?;
        if form == Form::Binary && destination.is_stdout() && io::stdout().is_terminal() {
            return Err(Error::usage(
                "a binary replay would garble the terminal: give `-o FILE`, or `--to code`",
            ));
        }
        Ok(Self { destination, form })
    }

    pub fn write(&self, catalogs: &Catalogs, verified: &Verified) -> Result {
        self.destination.write(&self.form.encode(catalogs, verified)?)
    }
}
