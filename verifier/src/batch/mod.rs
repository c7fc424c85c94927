//! Verifying any number of files, folders and streams, on many threads and in bounded memory.

mod folder;
mod pipeline;
mod source;

pub use source::Source;

use crate::{
    Verdict, Verifier,
    stream::{Input, Item, Items},
};
use source::Opened;
use std::{io, iter, sync::Arc};

/// The memory that a part's claims, verdicts and report are meant to take.
const PART_WEIGHT: usize = 384 << 10;

/// What one finding takes, apart from its replay and its source's name.
const FINDING_WEIGHT: usize = 640;

/// Where a replay was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The file's path, or the stream's name. It is a stranger's text: see
    /// [`printable`](playproof_engine::text::printable).
    pub source: Arc<str>,
    /// Its place among the verdicts of that source, from 1.
    pub index: u64,
    /// The line on which it begins, if it is text.
    pub line: Option<u64>,
    /// Whether the source has no other verdict.
    pub alone: bool,
}

/// One thing that a batch came upon.
#[derive(Debug)]
#[non_exhaustive]
pub enum Finding {
    /// A replay, or what stood in the place of one.
    Replay(Origin, Verdict),
    /// A file in a folder that was passed over, since it is no replay.
    Skipped(Arc<str>),
    /// A source that could not be read to its end, or a folder without any replay.
    Unreadable(Arc<str>, io::Error),
}

/// Some findings in a row.
#[derive(Debug)]
#[non_exhaustive]
pub struct Part<T> {
    /// The findings, in the order of the input.
    pub findings: Vec<Finding>,
    /// What was made of them on the thread that verified them.
    pub prepared: T,
    /// The bytes of input that this part and all before it stand for.
    pub bytes_read: u64,
}

/// A finding before its replay is played.
enum Entry {
    Claimed(Origin, Item),
    Found(Finding),
}

impl Verifier {
    /// Verifies all that the sources hold, on up to `threads` threads besides the caller's, which reads.
    /// With 1, or where there are no threads, the caller's does everything.
    ///
    /// Findings come in parts. `prepare` sees a part on the thread that verified it, and is the place
    /// for formatting. `deliver` gets the parts on the caller's thread, in the order of the input.
    /// The findings do not depend on the number of threads, nor the memory on the size of the input.
    ///
    /// ```
    /// use playproof_verifier::{Finding, Source, Verifier};
    ///
    /// let verifier = playproof_games::all(Verifier::new());
    /// let file = r#"{"game": "gems", "seed": "a", "inputs": [], "score": 0}
    ///               {"game": "gems", "seed": "b", "inputs": [], "score": 9}"#;
    /// let is_valid = |finding: &&Finding| matches!(finding, Finding::Replay(_, Ok(_)));
    /// let mut valid = 0;
    /// verifier.verify_all(
    ///     [Source::stream("claims", file.as_bytes())],
    ///     4,
    ///     |findings| findings.iter().filter(is_valid).count(),
    ///     |part| Ok::<(), std::io::Error>(valid += part.prepared),
    /// )?;
    /// assert_eq!(valid, 1);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first that `deliver` gives, which ends the batch.
    pub fn verify_all<'a, T: Send, E>(
        &self,
        sources: impl IntoIterator<Item = Source<'a>>,
        threads: usize,
        prepare: impl Fn(&[Finding]) -> T + Sync,
        deliver: impl FnMut(Part<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let perform = |(entries, bytes_read): (Vec<Entry>, u64)| {
            let finding = |entry| match entry {
                Entry::Claimed(origin, item) => {
                    Finding::Replay(origin, item.parse().and_then(|claim| self.verify_claim(claim)))
                }
                Entry::Found(finding) => finding,
            };
            let findings: Vec<_> = entries.into_iter().map(finding).collect();
            Part { prepared: prepare(&findings), findings, bytes_read }
        };
        let mut entries =
            sources.into_iter().flat_map(Source::open).flat_map(|it| self.entries(it));
        let mut bytes_read = 0;
        let parts = iter::from_fn(|| {
            let (mut part, mut weight) = (Vec::with_capacity(PART_WEIGHT / FINDING_WEIGHT), 0);
            while weight < PART_WEIGHT
                && let Some((entry, bytes)) = entries.next()
            {
                (weight, bytes_read) = (weight + entry.weight(), bytes_read + bytes);
                part.push(entry);
            }
            (weight > 0).then_some(((part, bytes_read), weight))
        });
        pipeline::run(parts, threads, perform, deliver)
    }

    /// The entries of one source, each with the bytes that were read for it.
    fn entries(&self, opened: Opened<'_>) -> impl Iterator<Item = (Entry, u64)> {
        let (mut other, mut stream) = match opened {
            Err(finding) => (Some((Entry::Found(*finding), 0)), None),
            Ok((name, reader)) => {
                let mut items = Items::new(self, Input::stream(reader));
                (None, Some((name, items.next(), items)))
            }
        };
        let (mut index, mut offset) = (0, 0);
        iter::from_fn(move || {
            let Some((name, next, items)) = &mut stream else { return other.take() };
            let (item, line) = (next.take()?, items.line);
            (*next, index) = (items.next(), index + 1);
            let (source, alone) = (Arc::clone(name), index == 1 && next.is_none());
            let entry = match item {
                Ok(item) => Entry::Claimed(Origin { source, index, line, alone }, item),
                Err(error) => Entry::Found(Finding::Unreadable(source, error)),
            };
            let before = std::mem::replace(&mut offset, items.input.offset());
            Some((entry, offset - before))
        })
    }
}

impl Entry {
    /// The most memory that it takes on its way.
    #[inline]
    fn weight(&self) -> usize {
        let (name, content) = match self {
            Self::Claimed(origin, item) => (&origin.source, item.weight()),
            Self::Found(Finding::Replay(origin, _)) => (&origin.source, 0),
            Self::Found(Finding::Skipped(name) | Finding::Unreadable(name, _)) => (name, 0),
        };
        FINDING_WEIGHT + 2 * name.len() + content
    }
}

impl Item {
    #[inline]
    fn weight(&self) -> usize {
        match self {
            Self::Binary(replay) => replay.as_bytes().len(),
            // Four bytes, `"a",`, become a string on the heap and a step of a session.
            Self::Json(text) => 24 * text.len(),
            Self::Fault(invalid) => invalid.message.len(),
        }
    }
}
