//! Whether SQLite's files are still where a restart will look for them. It goes on writing to a file
//! that has been deleted or replaced, and what it writes there does not last.

use super::{Address, address::Engine, away};
use crate::{data, error::Result};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) struct Pinned {
    path: PathBuf,
    /// `None` if another file may take its place.
    identity: Option<(u64, u64)>,
}

/// A database's write-ahead log.
pub(super) fn log_of(database: &Path) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

/// The file is never opened for this: closing it again would drop SQLite's locks on it.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Elsewhere a file that is open cannot be replaced.
#[cfg(not(unix))]
fn identity(path: &Path) -> Option<(u64, u64)> {
    path.exists().then_some((0, 0))
}

impl Address {
    /// From now on the database is used only while its files, and the signing key, stay in place.
    pub fn pin(&self) {
        let Engine::Sqlite(database) = &self.engine else { return };
        let open = [database.clone(), log_of(database)];
        let open = open.map(|path| Pinned { identity: identity(&path), path });
        let key = Pinned { path: database.with_file_name(data::SIGNING_KEY), identity: None };
        self.pinned
            .get_or_init(|| open.into_iter().chain([key]).filter(|it| it.path.exists()).collect());
    }

    pub fn check_in_place(&self) -> Result {
        for Pinned { path, identity: pinned } in self.pinned.get().into_iter().flatten() {
            if !identity(path).is_some_and(|found| pinned.is_none_or(|pinned| pinned == found)) {
                let file = path.display();
                return Err(away(format!(
                    "{file} has been deleted or replaced; put it back, or restore a backup and restart"
                )));
            }
        }
        Ok(())
    }
}
