//! Reading an export without holding its lists. Its keys may be in any order, so the file is read
//! once for all but the lists, and then again for those.

use super::{
    Export, ExportedStanding, SeriesExport,
    checks::{AuditError, ensure},
};
use crate::rules::Exported;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;
use std::{
    fmt,
    io::{BufReader, Read, Seek},
    marker::PhantomData,
};

/// What an export's lists hold. They come list by list, in this order.
pub enum Item {
    /// An id and a name.
    Player(String, String),
    EndOfPlayers,
    Result(Exported),
    EndOfResults,
    Standing(ExportedStanding),
}

const LISTS: [&str; 3] = ["players", "results", "standings"];

/// An export without its long lists.
pub enum Frame {
    Contest(Box<Export>),
    Series(Box<SeriesExport>),
}

pub fn frame(file: &mut (impl Read + Seek)) -> Result<Frame, AuditError> {
    #[derive(Deserialize)]
    struct Kind {
        format: u32,
        round_ids: Option<IgnoredAny>,
    }
    let export = pass(file, PhantomData::<Export>);
    let Kind { format, round_ids } = match &export {
        Ok(export) => Kind { format: export.format, round_ids: None },
        Err(_) => pass(file, PhantomData::<Kind>)?,
    };
    ensure((1..=Export::LATEST_FORMAT).contains(&format), || {
        let latest = Export::LATEST_FORMAT;
        format!("the export is in format {format}, and this release reads 1 to {latest}")
    })?;
    if round_ids.is_some() {
        return pass(file, PhantomData::<Box<SeriesExport>>).map(Frame::Series);
    }
    let export = export?;
    ensure(format >= export.earliest_format(), || {
        format!("the export has something that format {format} cannot hold")
    })?;
    Ok(Frame::Contest(Box::new(export)))
}

/// Gives `check` the text of each round of a series, until one fails.
pub fn rounds(
    file: &mut (impl Read + Seek),
    mut check: impl FnMut(&str) -> Result<(), AuditError>,
) -> Result<(), AuditError> {
    let mut checked = Ok(());
    let mut take = |round: Box<RawValue>| {
        if checked.is_ok() {
            checked = check(round.get());
        }
    };
    pass(file, Rounds(&mut take))?;
    checked
}

pub fn lists(file: &mut (impl Read + Seek), mut take: impl FnMut(Item)) -> Result<(), AuditError> {
    let mut done = 0;
    while let Some(wanted) = LISTS.get(done) {
        let reached = pass(file, Lists { done, take: &mut take })?;
        ensure(reached > done, || format!("this is no export of a contest: it has no `{wanted}`"))?;
        done = reached;
    }
    Ok(())
}

fn pass<T, S>(file: &mut (impl Read + Seek), seed: S) -> Result<T, AuditError>
where
    S: for<'de> DeserializeSeed<'de, Value = T>,
{
    let read = || {
        file.rewind().map_err(serde_json::Error::io)?;
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut json = serde_json::Deserializer::from_reader(BufReader::new(text));
        let value = seed.deserialize(&mut json)?;
        json.end().map(|()| value)
    };
    read().map_err(|error| AuditError(format!("this is no export of a contest: {error}")))
}

/// Reads each list that comes in its turn, and gives how many are then done.
struct Lists<'a> {
    done: usize,
    take: &'a mut dyn FnMut(Item),
}

/// The names, by id.
struct Players<'a>(&'a mut dyn FnMut(Item));

/// An array, and what takes each element.
struct Each<'a, T>(&'a mut dyn FnMut(T));

/// A series, and what takes each round.
struct Rounds<'a>(&'a mut dyn FnMut(Box<RawValue>));

impl<'de> DeserializeSeed<'de> for Rounds<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Rounds<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if key == "rounds" {
                map.next_value_seed(Each(self.0))?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Lists<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Lists<'_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<usize, A::Error> {
        let Self { mut done, take } = self;
        while let Some(key) = map.next_key::<String>()? {
            match LISTS.get(done).filter(|&&wanted| wanted == key) {
                None => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
                Some(&"players") => {
                    map.next_value_seed(Players(take))?;
                    take(Item::EndOfPlayers);
                }
                Some(&"results") => {
                    map.next_value_seed(Each(&mut |it| take(Item::Result(it))))?;
                    take(Item::EndOfResults);
                }
                Some(_) => map.next_value_seed(Each(&mut |it| take(Item::Standing(it))))?,
            }
            done += 1;
        }
        Ok(done)
    }
}

impl<'de> DeserializeSeed<'de> for Players<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Players<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("names by id")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((id, name)) = map.next_entry()? {
            self.0(Item::Player(id, name));
        }
        Ok(())
    }
}

impl<'de, T: DeserializeOwned> DeserializeSeed<'de> for Each<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for Each<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(element) = list.next_element()? {
            self.0(element);
        }
        Ok(())
    }
}
