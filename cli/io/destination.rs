//! Writing a file whole or not at all.

use super::{Guard, Output, STANDARD};
use crate::error::{Error, Result};
use playproof_engine::text::printable;
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{self, Path, PathBuf},
};
use tempfile::NamedTempFile;

/// Where `-o` points. Open it before the work, so that a bad path costs no search and no game.
pub struct Destination {
    name: String,
    target: Target,
}

enum Target {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// An ordinary file, which need not exist. Links have been followed, so that they stay links.
    File(PathBuf, Guard),
}

impl Destination {
    /// Checks that `path` can be written and may be replaced, and changes nothing there.
    ///
    /// If it is standard output, whatever else is printed to `out` goes to standard error.
    pub fn open(path: &Path, guard: Guard, out: &mut Output) -> Result<Self> {
        if [STANDARD, "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
            .iter()
            .any(|name| path == *name)
        {
            if out.is_json() {
                return Err(Error::usage("`--json` needs standard output: name a file to write"));
            }
            std::mem::replace(out, Output::aside()).finish()?;
            return Ok(Self { name: "standard output".into(), target: Target::Stdout });
        }
        let name = printable(&path.to_string_lossy());
        let target = Target::at(path, guard).map_err(|error| Error::io("write", &name, &error))?;
        let destination = Self { name, target };
        destination.check()?;
        Ok(destination)
    }

    fn check(&self) -> Result {
        let (Target::File(path, guard), name) = (&self.target, &self.name) else { return Ok(()) };
        match guard.objection(path).map_err(|error| Error::io("read", name, &error))? {
            Some(objection) => Err(Error::usage(format!(
                "{name} {objection}: write to another file, or give `--force` to replace it"
            ))),
            None => Ok(()),
        }
    }

    /// Whether both are the same file, or both standard output.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.target, &other.target) {
            (Target::File(one, _), Target::File(other, _)) => {
                let folders = one.parent().zip(other.parent());
                one.file_name() == other.file_name()
                    && folders.is_some_and(|(a, b)| same_file::is_same_file(a, b).unwrap_or(false))
            }
            _ => self.is_stdout() && other.is_stdout(),
        }
    }

    /// Whether it is written bit by bit, as a pipe is, and not replaced whole.
    pub fn is_stream(&self) -> bool {
        !matches!(self.target, Target::File(..))
    }

    /// What a message calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    /// Writes all that the file is to hold. If this fails, a file that was there is as it was.
    pub fn write(&self, bytes: &[u8]) -> Result {
        self.write_from(bytes).map(drop)
    }

    /// The same, for more than is held in memory. False if a stream's reader has left.
    pub fn write_from(&self, mut contents: impl Read) -> Result<bool> {
        // Another command may have written the file while this one worked.
        self.check()?;
        let written = match &self.target {
            Target::Stdout => {
                io::copy(&mut contents, &mut io::stdout()).and_then(|_| io::stdout().flush())
            }
            Target::Stream(stream) => io::copy(&mut contents, &mut &*stream).map(drop),
            Target::File(path, _) => replace(path, &mut contents),
        };
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::io("write", &self.name, &error))
            }
            written => Ok(written.is_ok()),
        }
    }
}

impl Target {
    fn at(path: &Path, guard: Guard) -> io::Result<Self> {
        // A descriptor is its owner's to keep open, even if a file is behind it.
        let descriptor = path.starts_with("/dev/fd") || path == "/dev/stderr";
        match File::options().append(true).open(path) {
            Ok(file) if descriptor || !file.metadata()?.is_file() => return Ok(Self::Stream(file)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(path::is_separator) => {
                return Err(error);
            }
            _ => {}
        }
        let path = follow_links(path)?;
        // This trial file is gone at once, so a process that is killed leaves nothing behind.
        temporary_beside(&path)?;
        Ok(Self::File(path, guard))
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    // A loop of links was refused when the path was opened.
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made as any new file is, under the user's umask, and not private as a temporary one.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".playproof-").make_in(path.parent().unwrap_or(path), create)
}

fn replace(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    let mut file = temporary_beside(path)?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    io::copy(contents, file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
