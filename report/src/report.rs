//! From replays to figures.

use crate::{
    error::{Error, Result},
    ingest::{self, Ingest, Skipped},
    options::Options,
    section::{self, Section},
};
use playproof_engine::Games;
use playproof_verifier::{Source, Verifier};
use serde::Serialize;

/// All that is known of a pile of replays. It serializes as `docs/report.md` says.
#[derive(Serialize)]
pub struct Report {
    pub(crate) replays: u64,
    pub(crate) counted: u64,
    pub(crate) skipped: Skipped,
    pub(crate) sections: Vec<Section>,
}

impl Report {
    /// Verifies all that the sources hold, and works out the figures of the valid, finished games.
    /// `progress` is told the number of replays read so far.
    ///
    /// # Errors
    /// If a source cannot be read, the system lacks what the work needs, or no game counts.
    pub fn new<'a>(
        games: &Games,
        verifier: &Verifier,
        sources: impl IntoIterator<Item = Source<'a>>,
        options: &Options,
        mut progress: impl FnMut(u64),
    ) -> Result<Self> {
        let mut ingest = Ingest::default();
        verifier.verify_all(
            sources,
            options.threads,
            |findings| ingest::outcomes(games, findings),
            |part| ingest.add(part, options.index).map(|()| progress(ingest.replays)),
        )?;
        let Ingest { replays, mut skipped, kinds, rows } = ingest;
        if replays == 0
            && let Some(index) = options.index
        {
            return Err(Error::PastTheEnd(index));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build();
        let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;
        let sections = pool.install(|| section::all(games, &kinds, rows, options, &mut skipped))?;
        let counted = sections.iter().map(|section| section.games).sum();
        if counted == 0 {
            let first = skipped.examples.first().map(|first| format!("; {first}"));
            return Err(Error::NothingCounts(
                skipped.in_words().join(", ") + &first.unwrap_or_default(),
            ));
        }
        Ok(Self { replays, counted, skipped, sections })
    }

    /// The number of invalid replays, which were skipped.
    pub fn invalid(&self) -> u64 {
        self.skipped.invalid
    }
}
