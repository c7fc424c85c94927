//! The files below a folder, and which of them are replays.
//!
//! A file whose name says that it is a replay gets a verdict, however damaged it is. Notes, move
//! lists and lists of verdicts that lie beside replays get none.

use crate::stream::{Input, opens_text_replay};
use playproof_engine::Replay;
use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

/// The bytes by which a file is judged where its name does not tell.
const HEAD: usize = 16 << 10;

/// The files in the order of their names, or a path that could not be looked at, and why.
pub fn files(folder: &Path) -> impl Iterator<Item = Result<PathBuf, (PathBuf, io::Error)>> + use<> {
    let mut roots: BTreeSet<PathBuf> = folder.canonicalize().into_iter().collect();
    let is_searched = move |entry: &DirEntry| {
        let is_history = [".git", ".hg", ".svn"].iter().any(|name| entry.file_name() == *name);
        entry.depth() == 0
            || !entry.file_type().is_dir()
            || !is_history && (!entry.path_is_symlink() || is_new(entry.path(), &mut roots))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let top = folder.to_owned();
    walk.into_iter().filter_entry(is_searched).filter_map(move |entry| match entry {
        // A pipe or a device might never end.
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        // A link to a folder above it is the one error without a cause.
        Err(error) => Some(Err((error.path().unwrap_or(&top).to_owned(), error.into_io_error()?))),
    })
}

/// Whether a link leads to a folder that is neither within nor above one that is searched anyway.
fn is_new(link: &Path, roots: &mut BTreeSet<PathBuf>) -> bool {
    let Ok(target) = link.canonicalize() else { return true };
    let is_below = target.ancestors().any(|above| roots.contains(above));
    let is_above =
        roots.range(target.clone()..).next().is_some_and(|root| root.starts_with(&target));
    !is_below && !is_above && roots.insert(target)
}

/// Opens a file of a folder, unless it is no replay.
pub fn open(path: &Path) -> io::Result<Option<File>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // macOS keeps the attributes of `ann.replay` in `._ann.replay`.
    let extension = name.rsplit_once('.').filter(|_| !name.starts_with("._")).map_or("", |it| it.1);
    if matches!(extension, "replay" | "replays" | "code" | "codes") {
        return File::open(path).map(Some);
    }
    if extension == "md" || name.starts_with("readme") {
        return Ok(None);
    }
    let mut file = File::open(path)?;
    let counts = holds_replay(extension, Input::stream((&file).take(HEAD as u64)).ahead(HEAD));
    file.rewind()?;
    Ok(counts.then_some(file))
}

fn holds_replay(extension: &str, head: &[u8]) -> bool {
    // Without its zeros, a replay in an encoding that is refused still shows, and so gets its refusal.
    let text = String::from_utf8_lossy(head).replace('\0', "").to_ascii_lowercase();
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let is_json = has_key("game") && has_key("seed") && has_key("inputs");
    let has_code =
        text.match_indices("pp:").any(|(at, _)| opens_text_replay(&text.as_bytes()[at..]));
    match extension {
        _ if head.starts_with(&Replay::MAGIC) || Replay::is_code(&text) => true,
        "json" | "jsonl" | "ndjson" => {
            // A replay may be cut before its inputs. Verdicts, too, have a game and a seed.
            let is_other_json = text.contains("\":") && (has_key("valid") || !has_key("game"));
            let is_export = has_key("terms");
            has_key("inputs") || !is_export && (has_code || !is_other_json)
        }
        "txt" | "eml" => is_json || has_code,
        _ => is_json && text.trim_start().starts_with('{'),
    }
}
