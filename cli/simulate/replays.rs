//! `-o`: the finished games, verified and joined.

use crate::{
    args::Save,
    error::{Error, Result},
    view::count,
};
use playproof_api::Catalogs;
use playproof_engine::Replay;
use std::{
    io::{Seek, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};
use tempfile::SpooledTempFile;

/// Replays beyond this many bytes wait on disk until the last game is played.
const HELD_BYTES: usize = 16 << 20;

/// A stream gets each game at once. A file is written whole, by whichever thread ends the command.
pub struct Replays {
    save: Save,
    /// The games so far and their number, until they are written.
    held: Mutex<Option<(SpooledTempFile, usize)>>,
}

impl Replays {
    pub fn new(save: Save) -> Self {
        Self { save, held: Mutex::new(Some((SpooledTempFile::new(HELD_BYTES), 0))) }
    }

    fn held(&self) -> MutexGuard<'_, Option<(SpooledTempFile, usize)>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a game, and tells whether more are wanted.
    pub fn add(&self, catalogs: &Catalogs, replay: Replay) -> Result<bool> {
        let bytes = self.save.form.encode(catalogs, &catalogs.check(replay)?.verified)?;
        if self.save.destination.is_stream() {
            return self.save.destination.write_from(&bytes[..]);
        }
        if let Some((file, games)) = &mut *self.held() {
            file.write_all(&bytes).map_err(cannot_hold)?;
            *games += 1;
        }
        Ok(true)
    }

    /// Writes the file, if there is a game for it, and says so in words.
    pub fn finish(&self) -> Result<Option<String>> {
        // The lock is kept, so that the process does not end in the midst of the write.
        let mut held = self.held();
        let Some((mut file, games @ 1..)) = held.take() else { return Ok(None) };
        file.rewind().map_err(cannot_hold)?;
        self.save.destination.write_from(file)?;
        Ok(Some(format!(
            "Saved {} to {}",
            count(games, "finished game"),
            self.save.destination.name()
        )))
    }
}

fn cannot_hold(error: std::io::Error) -> Error {
    Error::io("write", "a temporary file", &error)
}
