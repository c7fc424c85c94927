//! `record`

use crate::{
    args::{SaveArgs, StartArgs},
    error::{Error, Result},
    io::{self, Contents, Output},
    view,
};
use clap::ArgGroup;
use playproof_api::Catalogs;
use playproof_engine::{AnySession, TextError};
use std::path::PathBuf;

/// Make a replay of a list of inputs
#[derive(clap::Args)]
#[command(group = ArgGroup::new("list").required(true))]
#[command(mut_arg("output", |output| output.required(true)))]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,

    /// The inputs, such as 'a1-b1 c2-c3'; '' is a game of none
    #[arg(long, value_name = "TEXT", group = "list")]
    inputs: Option<String>,

    /// A file of inputs, or standard input for `-`
    #[arg(long, value_name = "FILE", group = "list")]
    inputs_file: Option<PathBuf>,

    /// The player's name, which becomes part of the replay
    #[arg(long, value_name = "NAME")]
    player: Option<String>,

    #[command(flatten)]
    save: SaveArgs,
}

impl Args {
    pub fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        let files = [self.start.position.file(), self.inputs_file.as_deref()];
        if files.iter().all(|file| file.is_some_and(|path| path == "-")) {
            return Err(Error::usage(
                "standard input can hold the position or the inputs, not both",
            ));
        }
        let save = self.save.open(Contents::Replays, files.into_iter().flatten(), out)?;
        let mut session = self.start.start(catalogs)?;
        self.make_inputs(catalogs, &mut *session)?;

        let recording = catalogs.record(&*session, &self.player.unwrap_or_default())?;
        if out.is_json() {
            out.json(&recording);
        } else {
            view::heading(out, &*session);
            view::results(out, &*session);
        }
        view::deliver(catalogs, &recording, save.as_ref(), out)
    }

    fn make_inputs(&self, catalogs: &Catalogs, session: &mut dyn AnySession) -> Result {
        let list = match &self.inputs_file {
            Some(path) => io::read_text(path)?,
            None => self.inputs.clone().unwrap_or_default(),
        };
        let blame = |error: TextError| match &self.inputs_file {
            Some(path) => Error::in_text(&io::name_of(path), &error),
            None if list.contains(['\n', '\r']) => Error::in_text("--inputs", &error),
            None => Error::wrong(error.message()),
        };
        for input in catalogs.reader.inputs(&session.info(), &list).map_err(blame)? {
            session.apply(&input.text).map_err(|cause| blame(input.illegal(cause)))?;
        }
        Ok(())
    }
}
