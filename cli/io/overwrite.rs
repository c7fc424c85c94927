//! Which files a command may replace without `--force`.

use super::STANDARD;
use playproof_engine::{Claim, Replay};
use playproof_verifier::Verifier;
use same_file::Handle;
use serde::de::IgnoredAny;
use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

/// The bytes by which a file's kind is known.
const HEAD: u64 = 4 << 10;

const BOM: &str = "\u{feff}";

const HAS_NOTES: &str = "has more in it than its table";

/// What a command writes. It may replace a file of the same kind.
pub enum Contents {
    Replays,
    /// A game that a person plays, which replaces only the one that it goes on from the end of.
    SavedGame(Option<Claim>),
    Graph,
    Report,
    Levels,
    #[cfg(feature = "server")]
    Export,
    #[cfg(feature = "server")]
    Standings,
    #[cfg(feature = "server")]
    Codes,
    /// It replaces only a receipt that has these keys and values.
    #[cfg(feature = "server")]
    Receipt(serde_json::Value),
}

#[derive(clap::Args)]
pub struct ForceArg {
    /// Replace a file that is there, even one that this command reads or that is of another kind
    #[arg(long)]
    force: bool,
}

impl ForceArg {
    /// The guard of a command that writes `contents`, and reads these files.
    pub fn guard<'a>(
        &self,
        contents: Contents,
        reads: impl IntoIterator<Item = &'a Path>,
    ) -> Guard {
        Guard {
            contents,
            reads: reads.into_iter().map(Path::to_owned).collect(),
            force: self.force,
        }
    }
}

pub struct Guard {
    contents: Contents,
    reads: Vec<PathBuf>,
    force: bool,
}

impl Guard {
    /// Why the ordinary file at `path` must stay as it is, if it must.
    pub fn objection(&self, path: &Path) -> io::Result<Option<&'static str>> {
        if self.force || !path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(None);
        }
        let mut file = Handle::from_path(path)?;
        let is_it = |read: &PathBuf| match read == Path::new(STANDARD) {
            true => Handle::stdin().is_ok_and(|read| read == file),
            // To open a pipe again might wait for ever.
            false => read.is_file() && Handle::from_path(read).is_ok_and(|read| read == file),
        };
        if self.reads.iter().any(is_it) {
            return Ok(Some("is read by this command"));
        }
        self.contents.objection(file.as_file_mut())
    }
}

impl Contents {
    fn objection(&self, file: &mut File) -> io::Result<Option<&'static str>> {
        let mut bytes = Vec::new();
        file.take(HEAD).read_to_end(&mut bytes)?;
        file.rewind()?;
        let text = String::from_utf8_lossy(&bytes);
        let head = text.trim_start_matches(BOM).trim_start();
        let has_replays = matches!(self, Self::Replays | Self::SavedGame(_))
            && (bytes.starts_with(&Replay::MAGIC) || holds_only_text_replays(head, file)?);
        let verifier = Verifier::new();
        let claims = |file| verifier.read_stream(file).map(|claim| claim.ok()?.ok());
        let (is_same_kind, objection) = match self {
            Self::Replays => {
                (has_replays && claims(file).all(|it| it.is_some()), "is not just replays")
            }
            Self::SavedGame(_) if !has_replays => (false, "is not just a saved game"),
            Self::SavedGame(resumed) => (
                resumed.is_some() && claims(file).take(2).eq([resumed.clone()]),
                "holds a game that would be lost (`--from`, without `--at`, goes on with it)",
            ),
            Self::Graph => (head.starts_with("digraph"), "is no graph"),
            Self::Report => (playproof_report::is_page(head), "is no report"),
            Self::Levels if !playproof_report::Pack::is_output(head) => {
                (false, "is no page or table of levels")
            }
            Self::Levels => (head.starts_with('<') || is_bare_table(file, 1), HAS_NOTES),
            #[cfg(feature = "server")]
            Self::Export => {
                let has_key = head.contains("\"revision\"") || head.contains("\"round_ids\"");
                (head.starts_with('{') && has_key, "is no export")
            }
            #[cfg(feature = "server")]
            Self::Standings => {
                let heads =
                    head.lines().next().and_then(|it| it.strip_prefix("rank,player,score,"));
                match heads {
                    Some("player_id,at" | "finished,player_id,result,at") => {
                        (is_bare_table(file, 0), HAS_NOTES)
                    }
                    _ => (false, "is no table of standings"),
                }
            }
            #[cfg(feature = "server")]
            Self::Codes => (head.contains("class=\"playproof-codes\""), "is no sheet of codes"),
            #[cfg(feature = "server")]
            Self::Receipt(keys) => {
                let old = serde_json::from_str::<serde_json::Value>(head).unwrap_or_default();
                let mut keys = keys.as_object().into_iter().flatten();
                let is_same = keys.all(|(key, value)| old.get(key) == Some(value));
                (is_same && old.get("signature").is_some(), "is not this result's receipt")
            }
        };
        Ok((!is_same_kind).then_some(objection))
    }
}

/// Whether a file that begins so is all JSON or all share codes. The verifier passes over notes around them,
/// which would be lost.
fn holds_only_text_replays(head: &str, file: &mut File) -> io::Result<bool> {
    let mut text = BufReader::new(&mut *file);
    if text.fill_buf()?.starts_with(BOM.as_bytes()) {
        text.consume(BOM.len());
    }
    let is_bare_code = |line: &str| Replay::is_code(line) && line.split_whitespace().count() == 1;
    let is_bare = if head.starts_with('{') {
        let mut values = serde_json::Deserializer::from_reader(text).into_iter::<IgnoredAny>();
        values.all(|value| value.is_ok())
    } else {
        let is_fit = |line: &str| line.is_empty() || is_bare_code(line);
        Replay::is_code(head) && text.lines().all(|line| line.is_ok_and(|it| is_fit(it.trim())))
    };
    file.rewind().map(|()| is_bare)
}

/// Whether each row of a CSV file is as long as its heads, and has a number in the column `numbered`.
/// A note beside or below the rows would be lost.
fn is_bare_table(file: &mut File, numbered: usize) -> bool {
    let is_ours = |row: csv::StringRecord| {
        row.get(numbered).is_some_and(|it| it.parse::<u64>().is_ok())
            || row.iter().all(str::is_empty)
    };
    csv::Reader::from_reader(file).into_records().all(|row| row.is_ok_and(is_ours))
}
