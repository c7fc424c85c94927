//! The command line, and which file runs each command.

use crate::{
    error::{Error, Result},
    io::Output,
};
use clap::{CommandFactory, Parser, Subcommand};
use playproof_api::Catalogs;

/// Plays, verifies and solves puzzle games in which a score is something that anyone can check
#[derive(Parser)]
#[command(name = "playproof", version, max_term_width = 100, after_help = STATUSES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,

    /// Print one JSON object a line, and nothing else
    #[arg(long, global = true, display_order = 900)]
    json: bool,
}

const STATUSES: &str = "\
Exit status:
  0  Done, and all valid
  1  A replay, input, position or export was judged and found wrong
  2  Wrong usage, or a file or server that could not be reached";

// Each command's help is the comment on its `Args`.
#[derive(Subcommand)]
enum Command {
    Games(crate::list_games::Args),
    Play(crate::play::Args),
    Record(crate::record::Args),
    Inspect(crate::inspect::Args),
    Convert(crate::convert::Args),
    Verify(crate::verify::Args),
    Solve(crate::solve::Args),
    Hint(crate::hint::Args),
    Review(crate::review::Args),
    Simulate(crate::simulate::Args),
    Levels(crate::levels::Args),
    Calibrate(crate::calibrate::Args),
    Env(crate::env::Args),
    Report(crate::report::Args),
    #[cfg(feature = "server")]
    #[command(flatten)]
    Server(crate::server::Command),
    Completions(crate::completions::Args),
}

impl Command {
    fn run(self, catalogs: &Catalogs, out: &mut Output) -> Result {
        match self {
            Self::Games(args) => args.run(catalogs, out),
            Self::Play(args) => args.run(catalogs, out),
            Self::Record(args) => args.run(catalogs, out),
            Self::Inspect(args) => args.run(catalogs, out),
            Self::Convert(args) => args.run(catalogs, out),
            Self::Verify(args) => args.run(catalogs, out),
            Self::Solve(args) => args.run(catalogs, out),
            Self::Hint(args) => args.run(catalogs, out),
            Self::Review(args) => args.run(catalogs, out),
            Self::Simulate(args) => args.run(catalogs, out),
            Self::Levels(args) => args.run(catalogs, out),
            Self::Calibrate(args) => args.run(catalogs, out),
            Self::Env(args) => args.run(catalogs, out),
            Self::Report(args) => args.run(catalogs, out),
            #[cfg(feature = "server")]
            Self::Server(command) => command.run(catalogs, out),
            Self::Completions(args) => args.run(catalogs, CommandLine::command(), out),
        }
    }
}

pub fn run(catalogs: &Catalogs) -> Result {
    let line = match CommandLine::try_parse() {
        Ok(line) => line,
        Err(error) if error.use_stderr() => return Err(Error::Arguments(error)),
        Err(help) => {
            // Help that nobody reads to its end is no failure.
            help.print().ok();
            return Ok(());
        }
    };
    let mut out = Output::new(line.json);
    let result = line.command.run(catalogs, &mut out);
    out.finish().and(result)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::CommandLine::command().debug_assert();
    }
}
