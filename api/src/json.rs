//! Reading a request's JSON, in one way for every front end.

use crate::{Error, Result};
use playproof_engine::text::{printable, quote};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, Visitor},
};
use serde_json::{Map, Value};
use std::fmt;

/// A message may quote a stranger's text, of any length.
const MESSAGE_CHARS: usize = 400;

/// serde names what it expected as Rust does.
const TYPES: [(&str, &str); 5] = [
    ("expected u16", "expected a whole number from 0 to 65535"),
    ("expected u32", "expected a whole number from 0 to 4294967295"),
    ("expected u64", "expected a whole number from 0"),
    ("expected a nonzero u64", "expected a whole number from 1"),
    ("expected a nonzero usize", "expected a whole number from 1"),
];

/// Reads a request, which is one JSON object. `3.0` is `3`, since some clients write every number so.
///
/// # Errors
/// [`Error::Syntax`] if it is not JSON, and else [`Error::Request`], which names the key at fault.
pub fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    from_keys(read_keys(bytes)?)
}

pub(crate) fn read_keys(bytes: &[u8]) -> Result<Map<String, Value>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let fault = |error: serde_json::Error| {
        let text = String::from_utf8_lossy(bytes);
        match text.trim() {
            "" => Error::Syntax("the request is empty".into()),
            text if !error.is_data() => {
                Error::Syntax(format!("{} is not JSON: {}", quote(text), explain(&error)))
            }
            text if !text.starts_with('{') => {
                Error::Request(format!("{} is no JSON object", quote(text)))
            }
            _ => Error::Request(explain(&error)),
        }
    };
    serde_json::from_slice(bytes).map(|Keys(keys)| keys).map_err(fault)
}

pub(crate) fn from_keys<T: DeserializeOwned>(keys: Map<String, Value>) -> Result<T> {
    naming_keys(Value::Object(keys)).map_err(|error| Error::Request(explain(&error)))
}

/// Deserializes so that an error begins with the key at fault.
pub(crate) fn naming_keys<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> std::result::Result<T, D::Error> {
    serde_path_to_error::deserialize(from).map_err(|error| match error.path().iter().next() {
        Some(_) => de::Error::custom(format_args!("`{}`: {}", error.path(), error.inner())),
        None => error.into_inner(),
    })
}

fn explain(error: &serde_json::Error) -> String {
    let message = error.to_string().replace(" at line 1 column ", " at column ");
    let message = TYPES.iter().fold(message, |message, (rust, plain)| message.replace(rust, plain));
    printable(&message.chars().take(MESSAGE_CHARS).collect::<String>())
}

/// An object with no key twice, and its whole floats as integers.
struct Keys(Map<String, Value>);

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        from.deserialize_map(Self(Map::new()))
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            if self.0.contains_key(&key) {
                return Err(de::Error::custom(format_args!("{} is given twice", quote(&key))));
            }
            self.0.insert(key, whole(&value).map_or(value, Value::from));
        }
        Ok(self)
    }
}

/// From 2^53 on, a float may be the rounding of another integer than the one that was meant.
fn whole(value: &Value) -> Option<i64> {
    let float = value.as_f64().filter(|_| value.is_f64())?;
    (float.fract() == 0.0 && float.abs() < (1_u64 << 53) as f64).then_some(float as i64)
}
