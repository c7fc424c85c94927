//! Moments, to the millisecond.

use jiff::Timestamp;
use playproof_engine::text::quote;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use std::fmt;

/// A moment, in RFC 3339.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, utoipa::ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Time(pub i64);

impl Time {
    pub const DAY: i64 = 86_400_000;

    /// By this machine's clock. Whatever is decided for good takes its time from the store instead.
    pub fn now() -> Self {
        Self(Timestamp::now().as_millisecond())
    }

    pub fn plus(self, millis: i64) -> Self {
        Self(self.0 + millis)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX).fmt(f)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.parse().map(Timestamp::as_millisecond) {
            Ok(millis @ 0..) => Ok(Self(millis)),
            _ => Err(D::Error::custom(format!(
                "{} is no time from 1970 to 9998; write one as `2031-05-17T18:00:00Z`",
                quote(&text)
            ))),
        }
    }
}
