//! Which files a command may replace without `--force`.

use super::STANDARD;
use playproof_engine::{Claim, Replay};
use playproof_verifier::Verifier;
use same_file::Handle;
use std::{
    fs::File,
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

/// The bytes by which a file's kind is known.
const HEAD: u64 = 4 << 10;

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
        let head = text.trim_start_matches('\u{feff}').trim_start();
        // Notes with a replay among them are no file of replays.
        let opens_replay =
            bytes.starts_with(&Replay::MAGIC) || Replay::is_code(head) || head.starts_with('{');
        let verifier = Verifier::new();
        let mut claims =
            || verifier.read_stream(&mut *file).take(2).collect::<io::Result<Vec<_>>>();
        let (is_same_kind, objection) = match self {
            Self::Replays => (opens_replay && claims()?.iter().all(Result::is_ok), "is no replay"),
            Self::SavedGame(_) if !opens_replay => (false, "is no saved game"),
            Self::SavedGame(resumed) => (
                matches!(&claims()?[..], [Ok(saved)] if Some(saved) == resumed.as_ref()),
                "holds a game that would be lost (`--from`, without `--at`, goes on with it)",
            ),
            Self::Graph => (head.starts_with("digraph"), "is no graph"),
            Self::Report => (playproof_report::is_page(head), "is no report"),
            Self::Levels => {
                (playproof_report::Pack::is_output(head), "is no page or table of levels")
            }
            #[cfg(feature = "server")]
            Self::Export => {
                let has_key = head.contains("\"revision\"") || head.contains("\"round_ids\"");
                (head.starts_with('{') && has_key, "is no export")
            }
            #[cfg(feature = "server")]
            Self::Standings => (head.starts_with("rank,player,"), "is no table of standings"),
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
