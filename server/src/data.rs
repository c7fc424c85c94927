//! The data folder, whose files only their owner can read.

use crate::random;
use std::{
    fs::{self, DirBuilder, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

pub const DATABASE: &str = "playproof.sqlite";
pub const SIGNING_KEY: &str = "signing-key";
pub const ADMIN_TOKEN: &str = "admin-token";

/// Empty files, whose locks are held while a process opens the database, and for as long as it runs.
pub const STARTING: &str = "start.lock";
pub const IN_USE: &str = "run.lock";

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        fs::canonicalize(path).map(Self)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn lock_file(&self, name: &str) -> io::Result<File> {
        File::options().read(true).write(true).open(self.create(name, "")?)
    }

    /// The 32 bytes, in hex, that a file holds. They are drawn if it is not there.
    pub fn secret(&self, name: &str) -> io::Result<String> {
        Ok(fs::read_to_string(self.create(name, &(random::token() + "\n"))?)?.trim().to_owned())
    }

    /// Makes a file whole or not at all, unless it is there. SQLite's other files take the mode of
    /// the one that is made for it.
    pub fn create(&self, name: &str, content: &str) -> io::Result<PathBuf> {
        let path = self.path(name);
        if path.try_exists()? {
            return Ok(path);
        }
        match self.draft(content)?.persist_noclobber(&path) {
            Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => Err(lost.error),
            _ => sync(&self.0).map(|()| path),
        }
    }

    pub fn replace(&self, name: &str, content: &str) -> io::Result<()> {
        self.draft(content)?.persist(self.path(name))?;
        sync(&self.0)
    }

    fn draft(&self, content: &str) -> io::Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(&self.0)?;
        file.write_all(content.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    /// Gives the whole folder another name, for good.
    pub fn move_to(self, path: &Path) -> io::Result<()> {
        fs::rename(&self.0, path)?;
        sync(&path.join(".."))
    }
}

/// Makes a folder's list of names outlive a power cut.
fn sync(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
