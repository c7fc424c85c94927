//! Why a request is not granted.

use playproof_verifier::Invalid;
use std::fmt::Display;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
    Wrong,
    TooFast,
    /// The fault is the server's.
    Failed,
    Busy,
    /// The database cannot be used for now. Like a failure's, its cause is for the log.
    Away,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct Error {
    pub kind: Kind,
    pub detail: String,
    /// The verifier's word, where a replay is at fault.
    pub verdict: Option<Box<Invalid>>,
    /// The seconds after which it is worth trying again, where it is at all.
    pub wait: u32,
}

impl Error {
    pub fn new(kind: Kind, detail: impl Display) -> Self {
        // Every rate limit lets at least one request a second through.
        Self { kind, detail: detail.to_string(), verdict: None, wait: 1 }
    }

    pub fn wrong(detail: impl Display) -> Self {
        Self::new(Kind::Wrong, detail)
    }

    pub fn conflict(detail: impl Display) -> Self {
        Self::new(Kind::Conflict, detail)
    }

    pub fn forbidden(detail: impl Display) -> Self {
        Self::new(Kind::Forbidden, detail)
    }

    pub fn not_found(detail: impl Display) -> Self {
        Self::new(Kind::NotFound, detail)
    }

    /// A fault of the server's. Its cause may hold a secret, so it is for the log and no client.
    pub fn failed(cause: impl Display) -> Self {
        Self::new(Kind::Failed, cause)
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self { verdict: Some(Box::new(invalid.clone())), ..Self::wrong(invalid) }
    }
}
