//! How this node is doing.

use super::Desk;
use crate::{
    error::Result,
    store::{self, jobs},
};

impl Desk {
    /// Fails while the database cannot be used.
    pub async fn check(&self) -> Result {
        self.store.check().await
    }

    /// The metrics. They are wanted most when the database is away, so they do without it.
    pub async fn figures(&self) -> Result<String> {
        let jobs = async {
            self.check().await?;
            let mut db = self.store.read().await?;
            Result::Ok((jobs::depth(&mut db).await?, store::now(&mut db).await?))
        };
        self.metrics.render(self.writer.waiting(), jobs.await.ok())
    }
}
