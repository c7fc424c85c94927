//! Who gets an entry code.

use super::{draft::within, names};
use crate::error::{Error, Result};

/// The most entry codes of a contest or a series.
const MOST_CODES: u32 = 100_000;

/// The organiser's label for each code that is to be made.
pub type Labels = Vec<Option<String>>;

/// From a number of codes, given as the option `count_key`, or a roster. Empty with neither.
pub fn labels(count_key: &str, count: Option<u32>, roster: Option<&[String]>) -> Result<Labels> {
    match (count, roster) {
        (None, None) => Ok(Vec::new()),
        (Some(_), Some(_)) => {
            Err(Error::invalid(format!("give `{count_key}` or `roster`, not both")))
        }
        (Some(count), None) => Ok(vec![None; within(count_key, count, 1..=MOST_CODES)? as usize]),
        (None, Some([])) => Err(Error::invalid("`roster` has no names")),
        (None, Some(roster)) => (1..)
            .zip(roster)
            .map(|(number, name)| {
                let fault = |error| Error::invalid(format!("`roster`, name {number}: {error}"));
                names::player(name).map(Some).map_err(fault)
            })
            .collect(),
    }
}

/// How many codes a new contest or series has, unless anyone may play.
pub fn count(labels: &Labels, private: bool) -> Result<Option<u32>> {
    match labels.len() {
        0 if private => Err(Error::invalid(
            "`private` needs `entrants` or `roster`: without an entry code, nobody could play",
        )),
        0 => Ok(None),
        _ => total(0, labels).map(Some),
    }
}

/// How many codes there are once these have been added.
pub fn total(before: u32, added: &Labels) -> Result<u32> {
    let total = u32::try_from(before as usize + added.len()).ok();
    total.filter(|&total| total <= MOST_CODES).ok_or_else(|| {
        Error::invalid(format!("that would make more than {MOST_CODES} entry codes"))
    })
}
