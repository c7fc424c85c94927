//! Why an operation has no answer.

use playproof_engine::{ObserveError, StartError};
use playproof_verifier::Invalid;

/// An answer, or why there is none.
pub type Result<T> = std::result::Result<T, Error>;

/// Why an operation has no answer. Its message is fit to show a user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is not JSON.
    #[error("{0}")]
    Syntax(String),
    /// The request is wrong, or one of its inputs is illegal.
    #[error("{0}")]
    Request(String),
    /// The game cannot be started.
    #[error(transparent)]
    Start(#[from] StartError),
    /// A game that was played here does not verify: its rules are not deterministic.
    #[error("the game's own replay is invalid, which is a bug: {0}")]
    Unrepeatable(Invalid),
}

impl From<ObserveError> for Error {
    fn from(error: ObserveError) -> Self {
        Self::request(error)
    }
}

impl Error {
    pub(crate) fn request(message: impl ToString) -> Self {
        Self::Request(message.to_string())
    }
}
