//! REPLAY: a file in any of the three forms, `-` for standard input, or a share code itself.

use super::positive;
use crate::{
    error::{Error, Result},
    io,
    view::count,
};
use playproof_api::Catalogs;
use playproof_engine::{AnySession, Claim, Replay};
use playproof_verifier::{Invalid, Source, Verified};
use std::{
    io::Read,
    path::{Path, PathBuf},
};

pub const INDEX_HELP: &str = "Take the Nth replay, from 1, of a file that holds several";

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A replay's file, `-` for standard input, or a share code or link
    pub replay: PathBuf,

    #[arg(long, value_name = "N", value_parser = positive::<usize>, help = INDEX_HELP)]
    index: Option<usize>,
}

impl ReplayArgs {
    pub fn read(&self, catalogs: &Catalogs) -> Result<Unverified> {
        Unverified::read(catalogs, &self.replay, self.index)
    }
}

/// What a REPLAY argument holds, before anything in it is believed.
pub struct Unverified {
    /// What a message calls it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Unverified {
    pub fn read(catalogs: &Catalogs, argument: &Path, index: Option<usize>) -> Result<Self> {
        let code = share_code(argument);
        let name = code.map_or_else(|| io::name_of(argument), |_| "the share code".into());
        let Some(index) = index else {
            let bytes = code.map_or_else(|| io::read_bytes(argument), |code| Ok(code.into()))?;
            if catalogs.verifier.read_stream(&bytes[..]).flatten().flatten().nth(1).is_some() {
                return Err(Error::wrong(format!(
                    "{name} holds more than one replay: choose one with `--index N`"
                )));
            }
            return Ok(Self { name, bytes });
        };
        let cannot_read = |error| Error::io("read", &name, &error);
        let reader: Box<dyn Read> = match code {
            Some(code) => Box::new(code.as_bytes()),
            None => io::open(argument).map_err(cannot_read)?,
        };
        let mut passed = 0;
        for claim in catalogs.verifier.read_stream(reader) {
            let claim = claim.map_err(cannot_read)?;
            passed += 1;
            if passed == index {
                let name = format!("{name} #{index}");
                let bytes = match claim.map_err(|fault| Error::wrong(format!("{name}: {fault}")))? {
                    Claim::Binary(replay) => replay.as_bytes().to_vec(),
                    Claim::Json(replay) => serde_json::to_vec(&replay).map_err(Error::wrong)?,
                };
                return Ok(Self { name, bytes });
            }
        }
        let held = count(passed, "replay");
        Err(Error::usage(format!("`--index {index}` is past the end: {name} holds {held}")))
    }

    /// The only way to a replay, so that no command works on a false one.
    pub fn verify(&self, catalogs: &Catalogs) -> Result<Verified> {
        catalogs.verifier.verify_bytes(&self.bytes).map_err(|invalid| self.refusal(&invalid))
    }

    pub fn refusal(&self, invalid: &Invalid) -> Error {
        Error::wrong(format!("{}: {invalid}", self.name))
    }
}

/// Whether an argument is a share code, or a link or other text with one in it.
pub fn has_code(argument: &str) -> bool {
    let begins_code = |(at, _)| argument[at..].to_ascii_lowercase().starts_with("pp:rfifa");
    Replay::is_code(argument) || argument.match_indices(['p', 'P']).any(begins_code)
}

fn share_code(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| has_code(text) && !argument.exists())
}

/// What a REPLAY argument names, where a command takes any number of replays.
pub fn source(argument: &Path) -> Source<'_> {
    match share_code(argument) {
        Some(code) => Source::stream(code, code.as_bytes()),
        None if argument == "-" => Source::stream("-", std::io::stdin()),
        None => Source::path(argument),
    }
}

/// The game of a valid replay, after its last input.
pub fn resume(catalogs: &Catalogs, verified: &Verified) -> Result<Box<dyn AnySession>> {
    catalogs.games.resume(verified.replay()).map_err(Error::wrong)
}
