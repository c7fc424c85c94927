//! Whole numbers in JSON, which some languages can only write as `30.0`.

use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Number;

/// Beyond this, a number with a point may have been rounded.
const EXACT: f64 = (1u64 << 53) as f64;

struct Whole<T>(T);

impl<'de, T: TryFrom<i128>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Number::deserialize(deserializer)?;
        let float = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() < EXACT);
        let whole = number.as_i128().or(float.map(|float| float as i128));
        let fits = whole.and_then(|whole| T::try_from(whole).ok());
        fits.map(Self).ok_or_else(|| Error::custom(format!("{number} is no whole number in range")))
    }
}

pub fn number<'de, D: Deserializer<'de>, T: TryFrom<i128>>(from: D) -> Result<T, D::Error> {
    Whole::deserialize(from).map(|whole| whole.0)
}

pub fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec<u16>>, D::Error> {
    let list = Option::<Vec<Whole<u16>>>::deserialize(from)?;
    Ok(list.map(|list| list.into_iter().map(|whole| whole.0).collect()))
}
