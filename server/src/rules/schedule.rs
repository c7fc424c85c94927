//! A round for each day or week of a time zone.

use crate::{
    error::{Error, Result},
    time::Time,
};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use playproof_engine::text::quote;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A contest's options, as JSON.
pub type RoundOptions = Map<String, Value>;

/// How long a round's period is. It begins at midnight, and a week on Monday.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Every {
    Day,
    Week,
}

/// It is stored as JSON, so no key may change its meaning.
#[derive(Clone, Serialize, Deserialize)]
pub struct Schedule {
    pub every: Every,
    /// An IANA name.
    pub zone: String,
    /// The seconds for which a round outlasts its period.
    pub grace: u32,
    pub round: RoundOptions,
}

pub struct Period {
    /// Its first day, in the zone.
    pub date: Date,
    pub begins: Time,
    pub ends: Time,
}

impl Schedule {
    /// The period that a moment is in. It is counted in the zone's days, which need not have 24 hours.
    pub fn period(&self, now: Time) -> Result<Period> {
        let zone =
            TimeZone::get(&self.zone).ok().filter(|zone| !zone.is_unknown()).ok_or_else(|| {
                let zone = quote(&self.zone);
                Error::invalid(format!(
                    "`zone` is {zone}, which is no IANA name, such as `Europe/Paris`"
                ))
            })?;
        let period = || {
            let today = Timestamp::from_millisecond(now.0)?.to_zoned_datetime(zone.clone()).date();
            let (passed, length) = match self.every {
                Every::Day => (0, 1_i8),
                Every::Week => (today.weekday().to_monday_zero_offset(), 7),
            };
            let start = |date: Date| {
                let start = date.to_zoned_datetime(zone.clone())?.start_of_day()?;
                Ok::<_, jiff::Error>(Time(start.timestamp().as_millisecond()))
            };
            let date = today.checked_sub(passed.days())?;
            Ok(Period {
                date,
                begins: start(date)?,
                ends: start(date.checked_add(length.days())?)?,
            })
        };
        period().map_err(|error: jiff::Error| Error::failed(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn periods_follow_the_zones_clock_across_daylight_saving() {
        for (every, zone, now, date, begins, hours) in [
            (Every::Day, "UTC", "2031-05-17T00:00:00Z", "2031-05-17", "2031-05-17T00:00:00Z", 24),
            (
                Every::Day,
                "Europe/Paris",
                "2031-03-30T12:00:00Z",
                "2031-03-30",
                "2031-03-29T23:00:00Z",
                23,
            ),
            (
                Every::Day,
                "Europe/Paris",
                "2031-10-26T22:59:59Z",
                "2031-10-26",
                "2031-10-25T22:00:00Z",
                25,
            ),
            (
                Every::Week,
                "America/New_York",
                "2031-03-10T03:59:00Z",
                "2031-03-03",
                "2031-03-03T05:00:00Z",
                167,
            ),
            // That day had no midnight.
            (
                Every::Day,
                "America/Sao_Paulo",
                "2018-11-04T12:00:00Z",
                "2018-11-04",
                "2018-11-04T03:00:00Z",
                23,
            ),
        ] {
            let schedule = Schedule { every, zone: zone.into(), grace: 0, round: Map::new() };
            let period = schedule.period(serde_json::from_value(now.into()).unwrap()).unwrap();
            assert_eq!([period.date.to_string(), period.begins.to_string()], [date, begins]);
            assert_eq!(period.ends, period.begins.plus(hours * 3_600_000), "{zone}");
            assert_eq!(schedule.period(period.ends).unwrap().begins, period.ends);
        }
    }
}
