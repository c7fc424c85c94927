//! The command line, and which file runs each command.

use crate::{App, error::Result, io::Output};
use clap::{CommandFactory, Parser, Subcommand};

/// Plays, verifies and solves puzzle games in which a score is something that anyone can check
#[derive(Parser)]
#[command(name = "playproof", version, max_term_width = 100, after_help = STATUSES)]
struct Line {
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
    Env(crate::env::Args),
    Report(crate::report::Args),
    #[cfg(feature = "server")]
    #[command(flatten)]
    Server(crate::server::Command),
    Completions(crate::completions::Args),
}

impl Command {
    fn run(self, app: &App, out: &mut Output) -> Result {
        match self {
            Self::Games(args) => args.run(app, out),
            Self::Play(args) => args.run(app, out),
            Self::Record(args) => args.run(app, out),
            Self::Inspect(args) => args.run(app, out),
            Self::Convert(args) => args.run(app, out),
            Self::Verify(args) => args.run(app, out),
            Self::Solve(args) => args.run(app, out),
            Self::Hint(args) => args.run(app, out),
            Self::Review(args) => args.run(app, out),
            Self::Simulate(args) => args.run(app, out),
            Self::Env(args) => args.run(app, out),
            Self::Report(args) => args.run(app, out),
            #[cfg(feature = "server")]
            Self::Server(command) => command.run(app, out),
            Self::Completions(args) => args.run(app, Line::command(), out),
        }
    }
}

pub fn run(app: &App) -> Result {
    let line = match Line::try_parse() {
        Ok(line) => line,
        Err(error) if error.use_stderr() => return Err(error.into()),
        Err(help) => {
            // Help that nobody reads to its end is no failure.
            help.print().ok();
            return Ok(());
        }
    };
    let mut out = Output::new(line.json);
    let result = line.command.run(app, &mut out);
    out.finish().and(result)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::Line::command().debug_assert();
    }
}
