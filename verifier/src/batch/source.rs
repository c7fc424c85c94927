//! The places in which a batch looks for replays.

use super::{Finding, folder};
use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A file, a folder or a stream that holds any number of replays, in any forms.
pub struct Source<'a>(Location<'a>);

enum Location<'a> {
    Path(PathBuf),
    Stream(Arc<str>, Box<dyn Read + 'a>),
}

/// A stream and its name, or what was found in the place of one.
pub(super) type Opened<'a> = Result<(Arc<str>, Box<dyn Read + 'a>), Box<Finding>>;

impl<'a> Source<'a> {
    /// A file, or a folder with all the folders in it, in the order of their names.
    ///
    /// In a folder, files that are plainly no replays are
    /// [skipped](Finding::Skipped). A link is not followed to a folder that is searched anyway.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Location::Path(path.into()))
    }

    /// Any stream of bytes. It needs no buffer.
    pub fn stream(name: &str, reader: impl Read + 'a) -> Self {
        Self(Location::Stream(name.into(), Box::new(reader)))
    }

    /// About how many bytes there are to read, if that can be known. A folder is searched for this.
    pub fn size(&self) -> Option<u64> {
        let Location::Path(path) = &self.0 else { return None };
        let size = |path: &Path| path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        if path.is_dir() {
            return Some(folder::files(path).flatten().filter_map(|file| size(&file)).sum());
        }
        size(path)
    }

    pub(super) fn open(self) -> Box<dyn Iterator<Item = Opened<'a>> + 'a> {
        match self.0 {
            Location::Stream(name, reader) => Box::new(iter::once(Ok((name, reader)))),
            Location::Path(path) if path.is_dir() => Box::new(open_folder(path)),
            Location::Path(path) => {
                Box::new(iter::once(opened(&path, File::open(&path).map(Some))))
            }
        }
    }
}

fn open_folder<'a>(folder: PathBuf) -> impl Iterator<Item = Opened<'a>> {
    let mut files = folder::files(&folder);
    let mut found_nothing = true;
    iter::from_fn(move || {
        let (file, path) = match files.next() {
            Some(Ok(path)) => (folder::open(&path), path),
            Some(Err((path, error))) => (Err(error), path),
            // To call nothing "all valid" would hide a wrong path.
            None if found_nothing => (Err(io::Error::other("it holds no replay")), folder.clone()),
            None => return None,
        };
        found_nothing &= matches!(file, Ok(None));
        Some(opened(&path, file))
    })
}

/// The file is `None` if it was passed over.
fn opened<'a>(path: &Path, file: io::Result<Option<File>>) -> Opened<'a> {
    let name = path.to_string_lossy().into();
    match file {
        Ok(Some(file)) => Ok((name, Box::new(file))),
        Ok(None) => Err(Finding::Skipped(name).into()),
        Err(error) => Err(Finding::Unreadable(name, error).into()),
    }
}
