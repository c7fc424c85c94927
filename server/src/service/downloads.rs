//! Large answers, which are made once into a file that has no name, and sent from there.

use super::files::{Format, Subject};
use crate::{
    error::{Error, Result},
    pool::busy,
};
use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const MADE_AT_ONCE: usize = 4;

/// The files that are kept to be sent again, and all that may be open, with those that slow readers hold.
const KEPT: usize = 16;
const OPEN: usize = 48;

const CHUNK_BYTES: u64 = 64 << 10;

/// A contest's results, the time of the last or else of its making, its amendments, and whether it
/// is closed. Each only grows, and nothing in a file changes without one. The time tells a contest
/// from a deleted one of the same id. A series' are those of its rounds, taken together.
pub type Version = [i64; 4];

pub struct Download {
    file: Mutex<File>,
    pub bytes: u64,
    version: Version,
    _place: OwnedSemaphorePermit,
}

impl Download {
    /// The next bytes from an offset. It blocks.
    pub fn chunk_at(&self, offset: u64) -> io::Result<Vec<u8>> {
        let mut chunk = vec![0; CHUNK_BYTES.min(self.bytes - offset) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut chunk).map(|()| chunk)
    }
}

/// Locked while its file is made.
type Slot = Arc<tokio::sync::Mutex<Option<Arc<Download>>>>;

pub struct Downloads {
    folder: PathBuf,
    /// The least recently asked for come first.
    slots: Mutex<VecDeque<((Subject, Format), Slot)>>,
    makers: Semaphore,
    places: Arc<Semaphore>,
}

impl Downloads {
    pub fn new(folder: PathBuf) -> Self {
        let (makers, places) = (Semaphore::new(MADE_AT_ONCE), Arc::new(Semaphore::new(OPEN)));
        Self { folder, slots: Mutex::default(), makers, places }
    }

    pub fn new_file(&self) -> Result<File> {
        tempfile::tempfile_in(&self.folder).map_err(Error::failed)
    }

    /// Lets go of the files that are kept.
    pub fn clear(&self) {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    fn slot(&self, key: (Subject, Format)) -> Slot {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            slots.iter().position(|(other, _)| *other == key).and_then(|at| slots.remove(at));
        let slot = known.map(|(_, slot)| slot).unwrap_or_default();
        while slots.len() >= KEPT
            && let Some(unused) = slots.iter().position(|(_, slot)| Arc::strong_count(slot) == 1)
        {
            slots.remove(unused);
        }
        slots.push_back((key, slot.clone()));
        slot
    }

    /// A file of this version or a later one. If there is none, `fill` is run to make one.
    pub async fn get(
        &self,
        key: (Subject, Format),
        wanted: Version,
        fill: impl Future<Output = Result<(File, Version)>>,
    ) -> Result<Arc<Download>> {
        let mut slot = self.slot(key).lock_owned().await;
        if let Some(made) = slot.take().filter(|made| made.version >= wanted) {
            return Ok(slot.insert(made).clone());
        }
        let _maker = self.makers.acquire().await;
        let _place = self.places.clone().try_acquire_owned().map_err(|_| busy())?;
        let (file, version) = fill.await?;
        let bytes = file.metadata().map_err(Error::failed)?.len();
        Ok(slot
            .insert(Arc::new(Download { file: Mutex::new(file), bytes, version, _place }))
            .clone())
    }
}
