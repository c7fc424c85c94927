//! Values that are set once, by whichever node comes first.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{error::Result, random};

#[derive(Clone, Copy)]
pub enum Setting {
    /// That of every receipt so far.
    PublicKey,
    SigningKey,
    AdminToken,
    /// Set in a backup, until a server first starts on it.
    Restored,
    /// Set once the stored hashes of names and of lines of play are as this release makes them.
    Rehashed,
    /// Drawn anew at each erasure, and cleared once SQLite's files hold nothing that was erased.
    Unscrubbed,
}

impl Setting {
    /// Its table and its name.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::PublicKey => ("settings", "public_key"),
            Self::SigningKey => ("secrets", "signing_key"),
            Self::AdminToken => ("secrets", "admin_token"),
            Self::Restored => ("settings", "restored"),
            Self::Rehashed => ("settings", "rehashed_3"),
            Self::Unscrubbed => ("settings", "unscrubbed"),
        }
    }

    pub async fn get(self, db: &mut Db) -> Result<Option<String>> {
        let (table, name) = self.place();
        let select = format!("SELECT value FROM {table} WHERE name = $1");
        sql::first(db, &select, row![name]).await?.map(|row| row.col("value")).transpose()
    }

    /// Unsets it, and gives whether it was set.
    pub async fn clear(self, db: &mut Db) -> Result<bool> {
        let (table, name) = self.place();
        Ok(sql::run(db, &format!("DELETE FROM {table} WHERE name = $1"), row![name]).await? > 0)
    }

    pub async fn set(self, db: &mut Db, value: &str) -> Result {
        self.clear(db).await?;
        self.agree(db, value).await.map(drop)
    }

    /// Sets it unless it has been set, and gives what it is.
    pub async fn agree(self, db: &mut Db, proposal: &str) -> Result<String> {
        let (table, name) = self.place();
        let upsert = format!(
            "INSERT INTO {table} (name, value) VALUES ($1, $2)
            ON CONFLICT (name) DO UPDATE SET name = excluded.name RETURNING value"
        );
        sql::one(db, &upsert, row![name, proposal]).await?.col("value")
    }
}

/// Writes a row of about so many bytes, which cannot be compressed, and deletes it again.
pub async fn try_writing(db: &mut Db, bytes: usize) -> Result {
    let (name, value) =
        (random::id(), (0..bytes / 64).map(|_| random::token()).collect::<String>());
    sql::run(db, "INSERT INTO settings (name, value) VALUES ($1, $2)", row![&name, value]).await?;
    sql::run(db, "DELETE FROM settings WHERE name = $1", row![name]).await.map(drop)
}
