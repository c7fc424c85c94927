//! Why there is no report.

use std::io;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source of this name could not be read.
    #[error("cannot read {0}: {1}")]
    Unreadable(String, io::Error),
    /// The temporary files in which games are sorted could not be used.
    #[error("cannot use a temporary file: {0}")]
    Sorting(io::Error),
    /// The threads could not be started.
    #[error("cannot start threads: {0}")]
    Threads(String),
    /// No source has a replay at the place that was asked for.
    #[error("no file holds {0} replays")]
    PastTheEnd(u64),
    /// No replay is valid and finished. The text says what was skipped.
    #[error("no game can be counted: {0}")]
    NothingCounts(String),
    /// The verifier and the games disagree on a replay, as when they were not given the same games.
    #[error("a valid replay cannot be played: {0}")]
    Unplayable(String),
}

impl Error {
    pub(crate) fn unplayable(cause: impl ToString) -> Self {
        Self::Unplayable(cause.to_string())
    }
}
