//! Running statements, with values of the two types that every database has.

use super::{Db, dialect::Dialect};
use crate::{
    error::{Error, Result},
    time::Time,
};
use sqlx::{
    Any, AssertSqlSafe, Executor, Row as _,
    any::{AnyArguments, AnyRow},
    query::Query,
};
use std::fmt::Write;

pub type Row = AnyRow;

pub enum Value {
    Int(Option<i64>),
    Text(Option<String>),
}

impl Value {
    /// A null of the same type.
    fn null(&self) -> Self {
        match self {
            Self::Int(_) => Self::Int(None),
            Self::Text(_) => Self::Text(None),
        }
    }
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
        // Nothing stored has a NUL in it, and PostgreSQL cannot even be asked about one.
        Value::Text(Some(text)) if text.contains('\0') => query.bind(text.replace('\0', "\u{1}")),
        Value::Text(value) => query.bind(value),
    })
}

/// Runs statements that have no values.
pub async fn script(db: &mut Db, sql: &'static str) -> Result {
    db.watchdog.wait(db.connection.execute(sql)).await.map(drop)
}

/// Gives the number of rows changed.
pub async fn run(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<u64> {
    Ok(db.watchdog.wait(query(sql, values).execute(&mut db.connection)).await?.rows_affected())
}

pub async fn all(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<Vec<Row>> {
    db.watchdog.wait(query(sql, values).fetch_all(&mut db.connection)).await
}

pub async fn first(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<Option<Row>> {
    db.watchdog.wait(query(sql, values).fetch_optional(&mut db.connection)).await
}

/// For a statement that always gives a row.
pub async fn one(db: &mut Db, sql: &str, values: Vec<Value>) -> Result<Row> {
    all(db, sql, values).await?.pop().ok_or_else(|| sqlx::Error::RowNotFound.into())
}

/// The numbers of rows that a statement takes. They are few, so that every shape stays prepared.
const SIZES: [usize; 6] = [1, 4, 16, 32, 48, 64];

/// Runs a statement for many rows at once. A query has them in place of `{rows}`, as a table `v`
/// of `column1`, `column2` and so on; an insert has them in place of `{values}`.
///
/// Rows of nulls fill up the size. They join with nothing, and are not inserted.
pub async fn for_rows(db: &mut Db, sql: &str, rows: Vec<Vec<Value>>) -> Result<Vec<Row>> {
    let nulls: Vec<_> = rows.first().into_iter().flatten().map(Value::null).collect();
    let sql = sql.replace("{values}", "SELECT * FROM {rows} WHERE v.column1 IS NOT NULL");
    let dialect = db.dialect;
    let sql = sql.replace("INSERT", dialect.insert_many);
    let (mut rows, mut found) = (rows.into_iter(), Vec::new());
    while rows.len() > 0 {
        let size = SIZES.into_iter().find(|&size| size >= rows.len()).unwrap_or(SIZES[5]);
        let values =
            rows.by_ref().take(size).flatten().chain(nulls.iter().map(Value::null).cycle());
        let sql = sql.replace("{rows}", &table(dialect, size, nulls.len()));
        let statement = query(&sql, values.take(size * nulls.len()));
        found.extend(db.watchdog.wait(statement.fetch_all(&mut db.connection)).await?);
    }
    Ok(found)
}

fn table(dialect: &Dialect, height: usize, width: usize) -> String {
    let mut table = String::from("(VALUES (");
    for index in 0..height * width {
        if index > 0 {
            table.push_str(if index % width == 0 { "),(" } else { "," });
        }
        match dialect.numbers_parameters {
            true => write!(table, "${}", index + 1).expect("a string takes any text"),
            false => table.push('?'),
        }
    }
    table + ")) AS v"
}
