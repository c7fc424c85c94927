//! Sorting more records than fit in memory, in temporary files that have no names, so that even a
//! process that is killed leaves none behind.
//!
//! The order is that of the records' encodings. It means nothing in itself, but it is always the
//! same, and records that agree in their first fields come out together.

use crate::error::{Error, Result};
use bincode::{Decode, Encode, config};
use std::{
    cmp::Reverse,
    collections::BinaryHeap,
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
    marker::PhantomData,
};

/// The memory for records that are not yet on disk.
const HELD_BYTES: usize = 16 << 20;

/// What a record takes in memory besides its bytes.
const OVERHEAD: usize = 48;

/// This many files of one generation are merged into one of the next.
const FAN_IN: usize = 32;

/// Encoded records, in order.
type Run = Box<dyn Iterator<Item = io::Result<Vec<u8>>> + Send>;

pub struct Sorter<T> {
    held: Vec<Vec<u8>>,
    weight: usize,
    most_weight: usize,
    /// Each with its generation, the oldest first.
    files: Vec<(u32, Run)>,
    record: PhantomData<T>,
}

impl<T> Default for Sorter<T> {
    fn default() -> Self {
        let (held, files) = (Vec::new(), Vec::new());
        Self { held, weight: 0, most_weight: HELD_BYTES, files, record: PhantomData }
    }
}

impl<T: Encode + Decode<()>> Sorter<T> {
    pub fn push(&mut self, record: &T) -> Result {
        let bytes = bincode::encode_to_vec(record, config::standard()).map_err(io::Error::other);
        let bytes = bytes.map_err(failure)?;
        self.weight += bytes.capacity() + OVERHEAD;
        self.held.push(bytes);
        if self.weight > self.most_weight { self.spill().map_err(failure) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Sorted<T>> {
        let held = self.take_held();
        let runs = self.files.into_iter().map(|(_, run)| run).chain([held]).collect();
        let mut sorted = Sorted { run: merge(runs).map_err(failure)?, next: None };
        sorted.next = sorted.read().map_err(failure)?;
        Ok(sorted)
    }

    fn take_held(&mut self) -> Run {
        self.weight = 0;
        self.held.sort_unstable();
        Box::new(std::mem::take(&mut self.held).into_iter().map(Ok))
    }

    fn spill(&mut self) -> io::Result<()> {
        let (mut generation, mut run) = (0, self.take_held());
        loop {
            self.files.push((generation, store(run)?));
            let first = self.files.partition_point(|(older, _)| *older > generation);
            if self.files.len() - first < FAN_IN {
                return Ok(());
            }
            run = merge(self.files.drain(first..).map(|(_, run)| run).collect())?;
            generation += 1;
        }
    }
}

/// Sorted records, with a look at the next one.
pub struct Sorted<T> {
    run: Run,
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
        let following = self.read().map_err(failure)?;
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn read(&mut self) -> io::Result<Option<T>> {
        let Some(bytes) = self.run.next().transpose()? else { return Ok(None) };
        let decoded = bincode::decode_from_slice(&bytes, config::standard());
        Ok(Some(decoded.map_err(io::Error::other)?.0))
    }
}

/// The same run, moved to disk.
fn store(run: Run) -> io::Result<Run> {
    let mut file = BufWriter::new(tempfile::tempfile()?);
    for record in run {
        let record = record?;
        file.write_all(&record.len().to_ne_bytes())?;
        file.write_all(&record)?;
    }
    let mut file = file.into_inner()?;
    file.rewind()?;
    let mut file = BufReader::new(file);
    Ok(Box::new(std::iter::from_fn(move || load(&mut file).transpose())))
}

fn load(file: &mut BufReader<File>) -> io::Result<Option<Vec<u8>>> {
    if file.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut length = [0; size_of::<usize>()];
    file.read_exact(&mut length)?;
    let mut record = vec![0; usize::from_ne_bytes(length)];
    file.read_exact(&mut record)?;
    Ok(Some(record))
}

fn merge(mut runs: Vec<Run>) -> io::Result<Run> {
    let mut heads = BinaryHeap::new();
    for (index, run) in runs.iter_mut().enumerate() {
        heads.extend(run.next().transpose()?.map(|head| Reverse((head, index))));
    }
    Ok(Box::new(std::iter::from_fn(move || {
        let Reverse((least, index)) = heads.pop()?;
        Some(runs[index].next().transpose().map(|head| {
            heads.extend(head.map(|head| Reverse((head, index))));
            least
        }))
    })))
}

fn failure(error: io::Error) -> Error {
    Error::io("use", &format!("a temporary file in {}", std::env::temp_dir().display()), &error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_out_in_order_through_two_generations_of_files() {
        let record = |number: u32| (number.wrapping_mul(2_654_435_761) % 3001).to_be_bytes();
        let mut sorter = Sorter { most_weight: 4 * OVERHEAD, ..Sorter::default() };
        for number in 0..5003 {
            sorter.push(&record(number)).unwrap();
            assert!(sorter.held.len() < 4 && sorter.files.len() < 3 * FAN_IN);
        }
        assert_eq!(sorter.files[0].0, 2);

        let mut sorted = sorter.finish().unwrap();
        let sorted: Vec<_> = std::iter::from_fn(|| sorted.next_if(|_| true).unwrap()).collect();
        let mut expected: Vec<_> = (0..5003).map(record).collect();
        expected.sort_unstable();
        assert_eq!(sorted, expected);
    }
}
