//! Copying a whole database, at the version that it has, while it is in use.
//!
//! One of the two is always SQLite, and is asked which tables and columns there are. So a
//! migration needs no line here.

use super::{
    Address, Db, Step, schema,
    settings::Setting,
    sql::{self, Columns, Row, Value, row},
    step,
};
use crate::error::{Error, Result};
use futures_util::TryStreamExt;
use playproof_engine::text::quote;
use sqlx::{AssertSqlSafe, Connection};

/// Rows held at a time.
const STRETCH: usize = 1024;

/// What SQLite keeps in files beside it, and PostgreSQL in itself.
pub struct Secrets {
    pub signing_key: Option<String>,
    pub admin_token: Option<String>,
}

struct Table {
    name: String,
    /// Each name, and whether it holds text.
    columns: Vec<(String, bool)>,
}

/// A database as it was at one moment.
pub struct Source {
    db: Db,
    version: i64,
    /// Its name for `ATTACH`, if it is SQLite.
    uri: Option<String>,
}

/// An empty SQLite file for a backup. It has no journal, so it needs no name once it is open, and
/// is of no use if the copy breaks off.
pub struct Scratch(Db);

impl Scratch {
    pub async fn open(address: &Address) -> Result<Self> {
        let mut db = address.connect_plainly().await?;
        let settings =
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;
            PRAGMA busy_timeout = 30000";
        sql::script(&mut db, settings).await.map(|()| Self(db))
    }
}

impl Source {
    pub async fn open(address: &Address) -> Result<Self> {
        let mut db = address.connect_plainly().await?;
        step(&mut db, Step::BeginRead).await?;
        Ok(Self { version: schema::version(&mut db).await?, db, uri: address.sqlite_uri() })
    }

    pub async fn setting(&mut self, setting: Setting) -> Result<Option<String>> {
        setting.get(&mut self.db).await
    }

    /// Fills a backup, marks it as one, and gives the number of rows.
    pub async fn back_up(mut self, Scratch(mut to): Scratch) -> Result<u64> {
        schema::migrate(&mut to, self.version).await?;
        let tables = tables(&mut to).await?;
        if let Some(uri) = &self.uri {
            sql::run(&mut to, "ATTACH $1 AS source", row![uri]).await?;
        }
        // Not `IMMEDIATE`, which would lock the source too.
        sql::script(&mut to, "BEGIN").await?;
        let mut rows = 0;
        for table in tables.iter().filter(|table| table.name != "secrets") {
            rows += match self.uri {
                // In this very form, SQLite copies each index in its order, and sorts nothing.
                Some(_) => {
                    let copy = format!("INSERT INTO main.{0} SELECT * FROM source.{0}", table.name);
                    sql::run(&mut to, &copy, row![]).await?
                }
                None => table.copy(&mut self.db, &mut to).await?,
            };
        }
        Setting::Restored.agree(&mut to, "").await?;
        step(&mut to, Step::Commit).await?;
        to.close().await;
        self.db.close().await;
        Ok(rows)
    }

    /// Fills an empty PostgreSQL database from SQLite, wholly or not at all, and gives the number of
    /// rows. `secrets` are stored in the same transaction, so that no node can start in between and
    /// make its own.
    pub async fn import(mut self, address: &Address, secrets: Secrets) -> Result<u64> {
        let mut to = address.connect_plainly().await?;
        schema::migrate(&mut to, self.version).await?;
        // sqlx begins it, so that the migrations below nest in it. It ends by the `COMMIT` below, or
        // with the connection.
        std::mem::forget(to.connection.begin_with(to.dialect.begin_anywhere).await?);
        let mut rows = 0;
        for table in tables(&mut self.db).await? {
            let any = format!("SELECT {} FROM {} LIMIT 1", table.columns[0].0, table.name);
            if sql::first(&mut to, &any, row![]).await?.is_some() {
                return Err(Error::failed(
                    "it holds data already; make a new database, and start no server on it first",
                ));
            }
            if table.name != "secrets" {
                rows += table.copy(&mut self.db, &mut to).await?;
            }
        }
        schema::migrate(&mut to, schema::LATEST).await?;
        let Secrets { signing_key, admin_token } = secrets;
        let values = [(Setting::SigningKey, signing_key), (Setting::AdminToken, admin_token)];
        for (setting, value) in values.into_iter().filter_map(|(it, value)| Some((it, value?))) {
            setting.agree(&mut to, &value).await?;
        }
        step(&mut to, Step::Commit).await?;
        sql::script(&mut to, "ANALYZE").await.ok();
        to.close().await;
        self.db.close().await;
        Ok(rows)
    }
}

async fn tables(sqlite: &mut Db) -> Result<Vec<Table>> {
    let select = r"SELECT t.name AS owner, c.name, c.type
        FROM sqlite_schema t CROSS JOIN pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.name NOT LIKE '\_%' ESCAPE '\' AND t.name NOT LIKE 'sqlite%'
        ORDER BY t.name, c.cid";
    let mut tables = Vec::<Table>::new();
    for row in sql::all(sqlite, select, row![]).await? {
        let name = row.col::<String>("owner")?;
        let column = (row.col::<String>("name")?, row.col::<String>("type")? == "TEXT");
        // They go into statements, and the file may be anyone's.
        if !name.chars().chain(column.0.chars()).all(|it| it.is_ascii_lowercase() || it == '_') {
            return Err(Error::failed(format!("the table {} is not Playproof's", quote(&name))));
        }
        match tables.last_mut().filter(|last| last.name == name) {
            Some(last) => last.columns.push(column),
            None => tables.push(Table { name, columns: vec![column] }),
        }
    }
    Ok(tables)
}

impl Table {
    async fn copy(&self, from: &mut Db, to: &mut Db) -> Result<u64> {
        let names = self.columns.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ");
        let insert = format!("INSERT INTO {} ({names}) {{values}}", self.name);
        let select = AssertSqlSafe(format!("SELECT {names} FROM {}", self.name));
        let (mut stretches, mut count) =
            (sqlx::query(select).fetch(&mut from.connection).try_chunks(STRETCH), 0);
        while let Some(rows) = stretches.try_next().await.map_err(|failed| failed.1)? {
            count += rows.len() as u64;
            let rows = rows.iter().map(|row| self.values(row)).collect::<Result<_>>()?;
            sql::for_rows(to, &insert, rows).await?;
        }
        Ok(count)
    }

    fn values(&self, row: &Row) -> Result<Vec<Value>> {
        let value = |(name, is_text): &(String, bool)| match is_text {
            true => row.maybe(name).map(Value::Text),
            false => row.maybe(name).map(Value::Int),
        };
        self.columns.iter().map(value).collect()
    }
}
