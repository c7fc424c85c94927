//! Running statements, with values of the two types that every database has.

use super::{Db, sqlite};
use crate::{
    error::{Error, Result},
    time::Time,
};
use sqlx::{
    Any, AssertSqlSafe, Row as _,
    any::{AnyArguments, AnyRow},
    query::Query,
};

pub type Row = AnyRow;

pub enum Value {
    Int(Option<i64>),
    Text(Option<String>),
}

/// A statement's values, or one row of them.
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::sql::Value::from($value)),*] };
}
pub(super) use row;

/// A type that a column can be read as.
pub trait Column: Sized {
    fn read(row: &Row, name: &str) -> Result<Option<Self>>;
}

impl Column for String {
    fn read(row: &Row, name: &str) -> Result<Option<Self>> {
        Ok(row.try_get(name)?)
    }
}

macro_rules! integers {
    ($($type:ty: $to:expr, $from:expr;)*) => {$(
        impl From<Option<$type>> for Value {
            fn from(value: Option<$type>) -> Self {
                Self::Int(value.map($to))
            }
        }

        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Some(value).into()
            }
        }

        impl Column for $type {
            fn read(row: &Row, name: &str) -> Result<Option<Self>> {
                Ok(row.try_get::<Option<i64>, _>(name)?.map($from))
            }
        }
    )*};
}

integers! {
    i64: |n| n, |n| n;
    u32: i64::from, |n| n as u32;
    u64: |n| i64::try_from(n).unwrap_or(i64::MAX), |n| n as u64;
    bool: i64::from, |n| n != 0;
    Time: |time| time.0, Time;
}

impl From<Option<String>> for Value {
    fn from(text: Option<String>) -> Self {
        Self::Text(text)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Some(text).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

pub trait Columns {
    /// A column that may be null.
    fn maybe<T: Column>(&self, name: &str) -> Result<Option<T>>;

    fn col<T: Column>(&self, name: &str) -> Result<T> {
        self.maybe(name)?.ok_or_else(|| Error::failed(format!("the column `{name}` is null")))
    }
}

impl Columns for Row {
    fn maybe<T: Column>(&self, name: &str) -> Result<Option<T>> {
        T::read(self, name)
    }
}

/// Statements are put together from constants alone; all that a stranger typed is in `values`.
fn query(sql: &str, values: impl IntoIterator<Item = Value>) -> Query<'static, Any, AnyArguments> {
    values.into_iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, value| match value {
        Value::Int(value) => query.bind(value),
        Value::Text(value) => query.bind(value),
    })
}

/// Gives the number of rows changed.
pub async fn run(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<u64> {
    Ok(query(sql, values).execute(db).await?.rows_affected())
}

pub async fn all(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<Vec<Row>> {
    Ok(query(sql, values).fetch_all(db).await?)
}

pub async fn first(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<Option<Row>> {
    Ok(query(sql, values).fetch_optional(db).await?)
}

/// Runs a statement for many rows at once, which take the place of `{rows}` after a `VALUES`.
///
/// They go in runs of a power of two, so that a statement has few shapes and all stay prepared.
pub async fn for_rows(db: &mut Db, sql: &str, rows: Vec<Vec<Value>>) -> Result<Vec<Row>> {
    let width = rows.first().map_or(0, Vec::len);
    let (mut rows, mut found) = (rows.into_iter(), Vec::new());
    while let Some(power) = rows.len().min(64).checked_ilog2() {
        let run = 1 << power;
        let mut list = String::from("(");
        for index in 0..run * width {
            if index > 0 {
                list.push_str(if index % width == 0 { "),(" } else { "," });
            }
            list.push_str(sqlite::parameter(index + 1));
        }
        let statement =
            query(&sql.replace("{rows}", &(list + ")")), rows.by_ref().take(run).flatten());
        found.extend(statement.fetch_all(&mut *db).await?);
    }
    Ok(found)
}
