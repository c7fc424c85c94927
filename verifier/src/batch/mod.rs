//! Verifying any number of files, folders and streams, on many threads and in bounded memory.

mod crew;
mod folder;
mod source;
mod wanted;

pub use source::Source;

use crate::{
    Verdict, Verifier,
    stream::{Claim, Claims},
};
use crew::Crew;
use source::Opened;
use std::{io, sync::Arc};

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

/// A part before its replays are played.
#[derive(Default)]
struct Work {
    entries: Vec<Entry>,
    weight: usize,
    bytes_read: u64,
}

enum Entry {
    Claimed(Origin, Claim),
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
        let perform = |work: Work| {
            let finding = |entry| match entry {
                Entry::Claimed(origin, claim) => Finding::Replay(origin, self.judge(claim)),
                Entry::Found(finding) => finding,
            };
            let findings: Vec<_> = work.entries.into_iter().map(finding).collect();
            Part { prepared: prepare(&findings), findings, bytes_read: work.bytes_read }
        };
        Crew::run(threads, perform, deliver, |submit| {
            let mut feed = Feed { work: Work::default(), submit };
            for opened in sources.into_iter().flat_map(Source::open) {
                match opened {
                    Opened::Stream(name, reader) => {
                        feed.stream(&name, Claims::new(self, reader))?
                    }
                    Opened::Other(finding) => feed.add(Entry::Found(finding))?,
                }
            }
            Ok(feed.work)
        })
    }
}

/// Gathers entries into parts.
struct Feed<'a, E> {
    work: Work,
    submit: &'a mut dyn FnMut(Work, usize) -> Result<(), E>,
}

impl<E> Feed<'_, E> {
    fn stream(&mut self, name: &Arc<str>, mut claims: Claims<'_, impl io::Read>) -> Result<(), E> {
        let before = self.work.bytes_read;
        let mut next = claims.next();
        let mut index = 0;
        while let Some(claim) = next {
            let line = claims.line();
            next = claims.next();
            index += 1;
            self.work.bytes_read = before + claims.offset();
            let (source, alone) = (Arc::clone(name), index == 1 && next.is_none());
            self.add(match claim {
                Ok(claim) => Entry::Claimed(Origin { source, index, line, alone }, claim),
                Err(error) => Entry::Found(Finding::Unreadable(source, error)),
            })?;
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, entry: Entry) -> Result<(), E> {
        self.work.weight += entry.weight();
        self.work.entries.push(entry);
        if self.work.weight < PART_WEIGHT {
            return Ok(());
        }
        let entries = Vec::with_capacity(PART_WEIGHT / FINDING_WEIGHT);
        let fresh = Work { entries, weight: 0, bytes_read: self.work.bytes_read };
        let weight = self.work.weight;
        (self.submit)(std::mem::replace(&mut self.work, fresh), weight)
    }
}

impl Entry {
    /// The most memory that it takes on its way.
    #[inline]
    fn weight(&self) -> usize {
        let (name, content) = match self {
            Self::Claimed(origin, claim) => (&origin.source, claim.weight()),
            Self::Found(Finding::Replay(origin, _)) => (&origin.source, 0),
            Self::Found(Finding::Skipped(name) | Finding::Unreadable(name, _)) => (name, 0),
        };
        FINDING_WEIGHT + 2 * name.len() + content
    }
}

impl Claim {
    #[inline]
    fn weight(&self) -> usize {
        match self {
            Self::Binary(replay) => replay.as_bytes().len(),
            // Four bytes, `"a",`, become a string on the heap and a step of a session.
            Self::Json(text) => 24 * text.len(),
            Self::Judged(Ok(verified)) => verified.replay().as_bytes().len(),
            Self::Judged(Err(invalid)) => invalid.message.len(),
        }
    }
}
