//! The places in which a batch looks for replays.

use super::{Finding, folder::Files, wanted};
use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A file, a folder or a stream that holds any number of replays, in any forms.
pub struct Source<'a>(Kind<'a>);

enum Kind<'a> {
    Path(PathBuf),
    Stream(Arc<str>, Box<dyn Read + 'a>),
}

pub(super) enum Opened<'a> {
    Stream(Arc<str>, Box<dyn Read + 'a>),
    Other(Finding),
}

impl<'a> Source<'a> {
    /// A file, or a folder with all the folders in it, in the order of their names.
    ///
    /// In a folder, hidden entries are left out, and files that are plainly no replays are
    /// [skipped](Finding::Skipped). A link is not followed to a folder that is searched anyway.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Kind::Path(path.into()))
    }

    /// Any stream of bytes. It needs no buffer.
    pub fn stream(name: &str, reader: impl Read + 'a) -> Self {
        Self(Kind::Stream(name.into(), Box::new(reader)))
    }

    /// About how many bytes there are to read, if that can be known. A folder is searched for this.
    pub fn size(&self) -> Option<u64> {
        let Kind::Path(path) = &self.0 else { return None };
        let size = |path: &Path| path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        if path.is_dir() {
            return Some(Files::new(path).flatten().filter_map(|file| size(&file)).sum());
        }
        size(path)
    }

    pub(super) fn open(self) -> Box<dyn Iterator<Item = Opened<'a>> + 'a> {
        match self.0 {
            Kind::Stream(name, reader) => Box::new(iter::once(Opened::Stream(name, reader))),
            Kind::Path(path) if path.is_dir() => Box::new(open_folder(path)),
            Kind::Path(path) => Box::new(iter::once(match File::open(&path) {
                Ok(file) => Opened::Stream(name_of(&path), Box::new(file)),
                Err(error) => unreadable(&path, error),
            })),
        }
    }
}

fn open_folder<'a>(folder: PathBuf) -> impl Iterator<Item = Opened<'a>> {
    let mut files = Files::new(&folder);
    let mut found_nothing = true;
    iter::from_fn(move || {
        let opened = match files.next() {
            Some(Ok(path)) => match wanted::open(&path) {
                Ok(Some(reader)) => Opened::Stream(name_of(&path), reader),
                Ok(None) => return Some(Opened::Other(Finding::Skipped(name_of(&path)))),
                Err(error) => unreadable(&path, error),
            },
            Some(Err((path, error))) => unreadable(&path, error),
            // To call nothing "all valid" would hide a wrong path.
            None if found_nothing => unreadable(&folder, io::Error::other("it holds no replay")),
            None => return None,
        };
        found_nothing = false;
        Some(opened)
    })
}

fn name_of(path: &Path) -> Arc<str> {
    path.to_string_lossy().into()
}

fn unreadable<'a>(path: &Path, error: io::Error) -> Opened<'a> {
    Opened::Other(Finding::Unreadable(name_of(path), error))
}
