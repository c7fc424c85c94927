//! Why a command failed, and the exit status that says so.

use anstyle::AnsiColor;
use playproof_engine::{TextError, text::printable};
use std::{fmt::Display, io::Write, process::ExitCode};

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// Status 1: a replay, input, position or export was judged and found wrong.
    Wrong(String),
    /// Status 1, where the results have already said what is wrong.
    AlreadyShown,
    /// Status 2: wrong usage, or a file or server that could not be reached.
    Usage(String),
    /// Status 2: the command line cannot be read.
    Arguments(clap::Error),
}

impl Error {
    pub fn wrong(message: impl Display) -> Self {
        Self::Wrong(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// A fault in typed text: `moves.txt, line 3: ...`.
    pub fn in_text(source: &str, error: &TextError) -> Self {
        let joint = if error.line().is_some() { ',' } else { ':' };
        Self::Wrong(format!("{source}{joint} {error}"))
    }

    /// A file that could not be reached: `cannot read moves.txt: permission denied`.
    pub fn io(verb: &str, name: &str, error: &std::io::Error) -> Self {
        let cause = error.to_string().to_lowercase();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::Usage(format!("cannot {verb} {name}: {cause}"))
    }

    /// The error's words, for a command that answers with them and goes on.
    pub fn into_message(self) -> String {
        match self {
            Self::Wrong(message) | Self::Usage(message) => message,
            Self::Arguments(error) => error.to_string(),
            Self::AlreadyShown => String::new(),
        }
    }

    /// Prints the error, free of control codes whatever it quotes, and gives its exit status.
    pub fn report(&self) -> ExitCode {
        let red = AnsiColor::Red.on_default().bold();
        let text = match self {
            Self::Wrong(message) | Self::Usage(message) => {
                format!("{red}error:{red:#} {}\n", printable(message))
            }
            Self::Arguments(error) => {
                error.to_string().lines().map(|line| printable(line) + "\n").collect()
            }
            Self::AlreadyShown => String::new(),
        };
        // If standard error is closed too, the status is all that can be said.
        anstream::stderr().write_all(text.as_bytes()).ok();
        ExitCode::from(if matches!(self, Self::Wrong(_) | Self::AlreadyShown) { 1 } else { 2 })
    }
}

impl From<clap::Error> for Error {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
    }
}
