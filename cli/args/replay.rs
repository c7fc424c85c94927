//! REPLAY: a file in any of the three forms, `-` for standard input, or a share code itself.

use crate::{
    App,
    error::{Error, Result},
    io,
};
use playproof_engine::{AnySession, Replay};
use playproof_verifier::{Invalid, Source, Verified};
use std::path::Path;

pub const REPLAY_HELP: &str = "A replay's file, `-` for standard input, or a share code";

/// What a REPLAY argument holds, before anything in it is believed.
pub struct Claim {
    /// What a message calls it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Claim {
    pub fn read(argument: &Path) -> Result<Self> {
        Ok(match argument.to_str().filter(|text| Replay::is_code(text) && !argument.exists()) {
            Some(code) => Self { name: "the share code".into(), bytes: code.into() },
            None => Self { name: io::name_of(argument), bytes: io::read_bytes(argument)? },
        })
    }

    /// The only way from a claim to a replay, so that no command works on a false one.
    pub fn verify(&self, app: &App) -> Result<Verified> {
        app.verifier.verify_bytes(&self.bytes).map_err(|invalid| self.refusal(&invalid))
    }

    pub fn refusal(&self, invalid: &Invalid) -> Error {
        Error::wrong(format!("{}: {invalid}", self.name))
    }
}

/// What a REPLAY argument names, where a command takes any number of replays.
pub fn source(argument: &Path) -> Source<'_> {
    match argument.to_str() {
        Some("-") => Source::stream("-", std::io::stdin()),
        Some(code) if Replay::is_code(code) && !argument.exists() => {
            Source::stream(code, code.as_bytes())
        }
        _ => Source::path(argument),
    }
}

/// The game of a valid replay, after its last input.
pub fn resume(app: &App, verified: &Verified) -> Result<Box<dyn AnySession>> {
    app.games.resume(verified.replay()).map_err(Error::wrong)
}
