//! Why a command failed, and the exit status that says so.

use anstyle::AnsiColor;
use playproof_engine::{StartError, TextError, text::printable};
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

    /// Prints the error, free of control codes whatever it quotes, and gives its exit status.
    pub fn report(&self) -> ExitCode {
        let red = AnsiColor::Red.on_default().bold();
        let text = match self {
            Self::Wrong(_) | Self::Usage(_) => format!("{red}error:{red:#} {self}\n"),
            Self::Arguments(_) | Self::AlreadyShown => self.to_string(),
        };
        // If standard error is closed too, the status is all that can be said.
        anstream::stderr().write_all(text.as_bytes()).ok();
        ExitCode::from(if matches!(self, Self::Wrong(_) | Self::AlreadyShown) { 1 } else { 2 })
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Wrong(message) | Self::Usage(message) => f.write_str(&printable(message)),
            Self::Arguments(error) => {
                error.to_string().lines().try_for_each(|line| writeln!(f, "{}", printable(line)))
            }
            Self::AlreadyShown => Ok(()),
        }
    }
}

impl From<playproof_api::Error> for Error {
    fn from(error: playproof_api::Error) -> Self {
        match error {
            playproof_api::Error::Request(message) => Self::Usage(message),
            playproof_api::Error::Start(StartError::NoGoal(_)) => Self::usage(error),
            _ => Self::wrong(error),
        }
    }
}
