//! `completions`

use crate::{
    error::{Error, Result},
    io::Output,
};
use clap::{Arg, Command, builder::PossibleValuesParser};
use clap_complete::Shell;
use playproof_api::Catalogs;
use std::collections::BTreeSet;

/// Print a script that completes commands, options, games and modes in a shell
#[derive(clap::Args)]
pub struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    /// `line` describes the whole command line.
    pub fn run(self, catalogs: &Catalogs, line: Command, out: &mut Output) -> Result {
        if out.is_json() {
            return Err(Error::usage("a completion script is no JSON: leave out `--json`"));
        }
        let name = program_name().unwrap_or_else(|| line.get_name().to_owned());
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut with_games(catalogs, line), name, &mut script);
        out.bytes(&script);
        Ok(())
    }
}

/// A maker's program has a name of its own.
fn program_name() -> Option<String> {
    let path = std::path::PathBuf::from(std::env::args_os().next()?);
    let name = path.file_stem()?.to_str()?;
    let is_one_word = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_one_word.then(|| name.to_owned())
}

/// The parser takes any game and mode, so that the catalog can explain a wrong one. A shell needs the lists.
fn with_games(catalogs: &Catalogs, command: Command) -> Command {
    let listed = |arg: Arg| {
        let names: BTreeSet<&str> = match arg.get_id().as_str() {
            "game" => catalogs.games.iter().map(|info| info.game).collect(),
            "mode" => catalogs.games.iter().flat_map(|info| &info.modes).copied().collect(),
            _ => return arg,
        };
        arg.value_parser(PossibleValuesParser::new(names))
    };
    command.mut_args(listed).mut_subcommands(|command| with_games(catalogs, command))
}
