//! Sorting more records than fit in memory, in temporary files that have no names, so that even a
//! process that is killed leaves none behind.
//!
//! The order is that of the keys' encodings. It means nothing in itself, but it is always the
//! same, and records whose keys agree in their first fields come out together.

use crate::error::{Error, Result};
use bincode::{Decode, Encode, config};
use grenad::{ChunkCreator, MergeFunction, MergerIter, SorterBuilder};
use std::{borrow::Cow, convert::Infallible, io, marker::PhantomData};
use tempfile::SpooledTempFile;

/// The memory for records that are not yet on disk.
const HELD_BYTES: usize = 16 << 20;

/// A smaller pile needs no file.
const SPOOLED_BYTES: usize = 1 << 20;

/// With this many files, all are merged into one.
const MOST_FILES: usize = 100;

struct Files;

impl ChunkCreator for Files {
    type Chunk = SpooledTempFile;
    type Error = io::Error;

    fn create(&self) -> io::Result<SpooledTempFile> {
        Ok(SpooledTempFile::new(SPOOLED_BYTES))
    }
}

/// Each key ends in its record's number, so there is nothing to merge.
struct Distinct;

impl MergeFunction for Distinct {
    type Error = Infallible;

    fn merge<'a>(
        &self,
        _: &[u8],
        values: &[Cow<'a, [u8]>],
    ) -> std::result::Result<Cow<'a, [u8]>, Infallible> {
        Ok(values[0].clone())
    }
}

pub struct Sorter<T> {
    sorter: grenad::Sorter<Distinct, Files>,
    count: u64,
    record: PhantomData<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        let mut builder = SorterBuilder::new(Distinct);
        builder
            .dump_threshold(HELD_BYTES)
            .allow_realloc(false)
            .max_nb_chunks(MOST_FILES)
            .index_levels(2);
        Self { sorter: builder.chunk_creator(Files).build(), count: 0, record: PhantomData }
    }
}

impl<T: Encode + Decode<()>> Sorter<T> {
    pub fn push(&mut self, key: impl Encode, record: &T) -> Result {
        self.count += 1;
        self.sorter.insert(encode(&(key, self.count)), encode(record)).map_err(failure)
    }

    pub fn finish(self) -> Result<Sorted<T>> {
        let mut sorted =
            Sorted { merger: self.sorter.into_stream_merger_iter().map_err(failure)?, next: None };
        sorted.next = sorted.read()?;
        Ok(sorted)
    }
}

/// Sorted records, with a look at the next one.
pub struct Sorted<T> {
    merger: MergerIter<SpooledTempFile, Distinct>,
    next: Option<T>,
}

impl<T: Decode<()>> Sorted<T> {
    pub fn peek(&self) -> Option<&T> {
        self.next.as_ref()
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Result<Option<T>> {
        if !self.peek().is_some_and(is_wanted) {
            return Ok(None);
        }
        let following = self.read()?;
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn read(&mut self) -> Result<Option<T>> {
        let Some((_, bytes)) = self.merger.next().map_err(failure)? else { return Ok(None) };
        let decoded = bincode::decode_from_slice(bytes, config::standard());
        Ok(Some(decoded.map_err(|error| Error::Sorting(io::Error::other(error)))?.0))
    }
}

fn encode(value: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(value, config::standard()).expect("a vector takes every write")
}

fn failure(error: grenad::Error) -> Error {
    Error::Sorting(match error {
        grenad::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_records_than_memory_holds_come_out_in_order_with_their_repeats() {
        let keys =
            || (0..5003u32).map(|number| (number.wrapping_mul(2_654_435_761) % 3001).to_be_bytes());
        let mut sorter = Sorter::default();
        for key in keys() {
            sorter.push(key, &(key, "x".repeat(HELD_BYTES / 2000))).unwrap();
        }
        let mut sorted = sorter.finish().unwrap();
        let sorted =
            std::iter::from_fn(|| sorted.next_if(|_| true).unwrap()).map(|record| record.0);
        let mut expected: Vec<_> = keys().collect();
        expected.sort_unstable();
        assert_eq!(sorted.collect::<Vec<_>>(), expected);
    }
}
