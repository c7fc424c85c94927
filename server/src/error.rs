//! Why a request is not granted.

use playproof_verifier::Invalid;
use std::fmt::Display;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The request cannot be read.
    Malformed,
    /// It has no token, or one that nobody holds.
    Unidentified,
    Forbidden,
    NotFound,
    NotAllowed,
    TooSlow,
    /// It does not fit the state that things are in.
    Conflict,
    TooLarge,
    /// It was read, judged and found wrong.
    Invalid,
    TooFast,
    /// The fault is the server's.
    Failed,
    Busy,
    /// The database cannot be used for now. Like a failure's, its cause is for the log.
    Unavailable,
    /// A commit got no answer, or failed in a way that may have kept it.
    InDoubt,
    /// A contest's tree of ranks must be made again before it can be read.
    DamagedIndex,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub kind: ErrorKind,
    pub detail: String,
    /// The verifier's word, where a replay is at fault.
    pub verdict: Option<Box<Invalid>>,
    /// The seconds after which it is worth trying again, where it is at all.
    pub wait: u32,
}

impl Error {
    pub fn new(kind: ErrorKind, detail: impl Display) -> Self {
        // Every rate limit lets at least one request a second through.
        Self { kind, detail: detail.to_string(), verdict: None, wait: 1 }
    }

    pub fn invalid(detail: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, detail)
    }

    pub fn conflict(detail: impl Display) -> Self {
        Self::new(ErrorKind::Conflict, detail)
    }

    pub fn forbidden(detail: impl Display) -> Self {
        Self::new(ErrorKind::Forbidden, detail)
    }

    pub fn not_found(detail: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, detail)
    }

    /// A fault of the server's. Its cause may hold a secret, so it is for the log and no client.
    pub fn failed(cause: impl Display) -> Self {
        Self::new(ErrorKind::Failed, cause)
    }

    /// The same fault, where it came too late to say that nothing was done.
    pub fn in_doubt(self) -> Self {
        Self { kind: ErrorKind::InDoubt, ..self }
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self { verdict: Some(Box::new(invalid.clone())), ..Self::invalid(invalid) }
    }
}

impl From<playproof_api::Error> for Error {
    fn from(error: playproof_api::Error) -> Self {
        match error {
            playproof_api::Error::Syntax(_) => Self::new(ErrorKind::Malformed, error),
            playproof_api::Error::Unrepeatable(_) => Self::failed(error),
            _ => Self::invalid(error),
        }
    }
}
