//! Which files of a folder are replays.
//!
//! A file whose name says that it is a replay gets a verdict, however damaged it is. Notes, move
//! lists and lists of verdicts that lie beside replays get none.

use crate::stream::opens_text_replay;
use playproof_engine::{Replay, text};
use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

/// The bytes by which a file is judged where its name does not tell.
const HEAD: usize = 16 << 10;

/// Opens a file of a folder, unless it is no replay.
pub fn open(path: &Path) -> io::Result<Option<Box<dyn Read>>> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if matches!(extension, "replay" | "replays" | "code" | "codes") {
        return Ok(Some(Box::new(File::open(path)?)));
    }
    if extension == "md" || name.starts_with("readme") {
        return Ok(None);
    }
    let (mut file, mut head) = (File::open(path)?, Vec::with_capacity(HEAD));
    file.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    Ok(is_replay(extension, &head).then(|| Box::new(Cursor::new(head).chain(file)) as _))
}

fn is_replay(extension: &str, head: &[u8]) -> bool {
    if head.starts_with(&Replay::MAGIC) {
        return true;
    }
    let text = text::decode(head).unwrap_or_else(|_| String::from_utf8_lossy(head));
    let text = text.trim_start().to_ascii_lowercase();
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let is_json_replay = has_key("game") && has_key("seed") && has_key("inputs");
    let has_code =
        || text.match_indices("pp:").any(|(at, _)| opens_text_replay(&text.as_bytes()[at..]));
    match extension {
        "json" | "jsonl" | "ndjson" => {
            // A replay may be cut before its inputs. Verdicts, too, have a game and a seed.
            let is_other_json = text.contains("\":") && (has_key("valid") || !has_key("game"));
            has_key("inputs") || has_code() || !is_other_json
        }
        _ if Replay::is_code(&text) => true,
        "txt" | "eml" => is_json_replay || has_code(),
        _ => is_json_replay && text.starts_with('{'),
    }
}
