//! A connection that knows whether it can still be trusted.

use super::{away, dialect::Dialect};
use crate::error::{ErrorKind, Result};
use sqlx::{AnyConnection, Connection};
use std::time::Duration;
use tokio::time::timeout;

const PINGING: Duration = Duration::from_secs(2);
const CLOSING: Duration = Duration::from_secs(5);

/// A connection, in a transaction or not. Dropping it undoes whatever was begun.
pub struct Db {
    pub(super) connection: AnyConnection,
    pub(super) dialect: &'static Dialect,
    pub(super) watchdog: Watchdog,
    pub(super) in_transaction: bool,
}

/// A network can lose a connection without a word, and nothing may wait on that for ever.
pub(super) struct Watchdog {
    pub patience: Option<Duration>,
    /// Set from a statement's sending to its answer, and so for good if none came.
    pub lost: bool,
}

impl Watchdog {
    pub async fn wait<T>(&mut self, answer: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        if std::mem::replace(&mut self.lost, true) {
            return Err(away("the connection was lost"));
        }
        let answer = match self.patience {
            Some(patience) => timeout(patience, answer).await.map_err(|_| silent())?,
            None => answer.await,
        };
        let answer: Result<T> = answer.map_err(Into::into);
        self.lost = answer.as_ref().is_err_and(|error| error.kind == ErrorKind::Unavailable);
        answer
    }
}

pub(super) fn silent() -> crate::error::Error {
    away("it does not answer")
}

impl Db {
    pub(super) async fn answers(&mut self) -> bool {
        matches!(timeout(PINGING, self.connection.ping()).await, Ok(Ok(())))
    }

    pub async fn close(self) {
        timeout(CLOSING, self.connection.close()).await.ok();
    }
}
