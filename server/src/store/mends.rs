//! Each contest's log of the organiser's changes.

use super::{
    Db,
    sql::{self, Columns, row},
};
use crate::{
    error::{Error, Result},
    rules::Mend,
};

pub async fn append(db: &mut Db, contest: &str, mend: &Mend) -> Result {
    let insert = "INSERT INTO mends (contest, number, body)
        SELECT $1, COALESCE(MAX(number), 0) + 1, $2 FROM mends WHERE contest = $1";
    let body = serde_json::to_string(mend).map_err(Error::failed)?;
    sql::run(db, insert, row![contest, body]).await.map(drop)
}

pub async fn all(db: &mut Db, contest: &str) -> Result<Vec<Mend>> {
    let select = "SELECT body FROM mends WHERE contest = $1 ORDER BY number";
    (sql::all(db, select, row![contest]).await?.iter())
        .map(|row| serde_json::from_str(&row.col::<String>("body")?).map_err(Error::failed))
        .collect()
}
