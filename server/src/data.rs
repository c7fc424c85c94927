//! The data folder, whose files only their owner can read.

use crate::random;
use std::{
    fs::{self, DirBuilder, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

pub const DATABASE: &str = "playproof.sqlite";
pub const SIGNING_KEY: &str = "signing-key";
pub const ADMIN_TOKEN: &str = "admin-token";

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

    /// The database's file. It holds sealed contests' secrets; SQLite's other files take its mode.
    pub fn database(&self) -> io::Result<PathBuf> {
        self.create(DATABASE, "")
    }

    /// The 32 bytes, in hex, that a file holds. They are drawn if it is not there.
    pub fn secret(&self, name: &str) -> io::Result<String> {
        Ok(fs::read_to_string(self.create(name, &(random::token() + "\n"))?)?.trim().to_owned())
    }

    /// Makes a file whole or not at all, unless it is there.
    fn create(&self, name: &str, content: &str) -> io::Result<PathBuf> {
        let path = self.path(name);
        if path.try_exists()? {
            return Ok(path);
        }
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(content.as_bytes())?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(&path) {
            Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => return Err(lost.error),
            _ if cfg!(unix) => File::open(&self.0)?.sync_all()?,
            _ => {}
        }
        Ok(path)
    }
}
