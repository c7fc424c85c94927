//! Values that are set once, by whichever node comes first.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::error::Result;

#[derive(Clone, Copy)]
pub enum Setting {
    /// That of every receipt so far.
    PublicKey,
    SigningKey,
    AdminToken,
}

impl Setting {
    /// Its table and its name.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::PublicKey => ("settings", "public_key"),
            Self::SigningKey => ("secrets", "signing_key"),
            Self::AdminToken => ("secrets", "admin_token"),
        }
    }

    pub async fn get(self, db: &mut Db) -> Result<Option<String>> {
        let (table, name) = self.place();
        let select = format!("SELECT value FROM {table} WHERE name = $1");
        sql::first(db, &select, row![name]).await?.map(|row| row.col("value")).transpose()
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
