//! Finding and reading the levels of a pack.

use crate::{
    error::{Error, Result},
    io::{self, STANDARD},
};
use playproof_api::Catalogs;
use playproof_engine::{GameInfo, Start, StartError, TextError};
use playproof_report::Pack;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// Where a level comes from.
pub struct Origin {
    pub source: String,
    pub index: usize,
    /// In the whole pack, where a file that cannot be read counts as one level.
    pub place: usize,
    pub line: Option<usize>,
}

/// The files that were named, and those of the folders: `2.txt` comes before `10.txt`. Hidden files hold no levels,
/// nor does a page or a table that was written into the folder. Also gives why each other path cannot be read.
pub fn files(packs: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        let is_our_table = || {
            name.ends_with(".csv")
                && entry.file_type().is_file()
                && io::read_text(entry.path()).is_ok_and(|text| Pack::is_output(&text))
        };
        let is_page = name.ends_with(".html") || name.ends_with(".htm");
        entry.depth() == 0 || !(name.starts_with('.') || is_page || is_our_table())
    };
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for pack in packs {
        if pack == STANDARD {
            files.push(pack.clone());
            continue;
        }
        let before = files.len() + faults.len();
        let walk = WalkDir::new(pack).follow_links(true).sort_by(|one, other| {
            alphanumeric_sort::compare_os_str(one.file_name(), other.file_name())
        });
        for entry in walk.into_iter().filter_entry(is_wanted) {
            match entry {
                // A pipe is read only if it was named.
                Ok(entry)
                    if entry.file_type().is_file()
                        || entry.depth() == 0 && !entry.file_type().is_dir() =>
                {
                    files.push(entry.into_path());
                }
                Ok(_) => {}
                Err(error) => {
                    let name = io::name_of(error.path().unwrap_or(pack));
                    let cause = error.into_io_error();
                    let cause =
                        cause.unwrap_or_else(|| std::io::Error::other("it links to itself"));
                    faults.push(Error::io("read", &name, &cause));
                }
            }
        }
        if files.len() + faults.len() == before {
            return Err(Error::usage(format!("{} holds no file", io::name_of(pack))));
        }
    }
    if files.is_empty() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }
    Ok((files, faults.iter().map(Error::to_string).collect()))
}

/// The start of each level, and why each bad one or bad file cannot be read.
pub fn read(
    catalogs: &Catalogs,
    game: &GameInfo,
    start: &Start,
    files: &[PathBuf],
) -> (Vec<(Origin, Start)>, Vec<String>) {
    let (mut levels, mut faults) = (Vec::new(), Vec::new());
    for file in files {
        let source = io::name_of(file);
        let blame = |error: TextError| Error::in_text(&source, &error);
        let boards = io::read_text(file).and_then(|text| {
            catalogs.reader.boards(game, start.mode.as_deref(), &text).map_err(
                |error| match error {
                    StartError::Position(error) => blame(error),
                    unknown => Error::usage(unknown),
                },
            )
        });
        let Ok(boards) = boards.map_err(|error| faults.push(error.to_string())) else { continue };
        for (index, board) in (1..).zip(boards) {
            match board.position {
                Ok(position) => {
                    let mut start = start.clone();
                    start.position = Some(position);
                    let place = levels.len() + faults.len() + 1;
                    levels.push((
                        Origin { source: source.clone(), index, place, line: Some(board.line) },
                        start,
                    ));
                }
                Err(error) => {
                    let line = error.line().unwrap_or(board.line);
                    faults.push(
                        blame(TextError::new(error.message()).on_line(Some(line))).to_string(),
                    );
                }
            }
        }
    }
    (levels, faults)
}
