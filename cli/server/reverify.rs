//! `contest reverify`

use super::remote::text;
use crate::{
    error::{Error, Result},
    io::Output,
};
use playproof_api::Catalogs;
use serde_json::{Value, json};

/// Plays every result's replay again with this program's verifier, and names those that fail.
pub fn run(catalogs: &Catalogs, results: &[Value], out: &mut Output) -> Result {
    let mut wrong = 0;
    for result in results {
        let code = result["replay"].as_str().ok_or_else(|| {
            Error::usage("a sealed contest's replays hold its seeds: verify them after the close")
        })?;
        let fault = match catalogs.verifier.verify_bytes(code.as_bytes()) {
            Err(invalid) => Some(invalid.message),
            Ok(game) if result["score"] != game.score() => Some(format!(
                "it is ranked at {}, but its replay makes {}",
                text(&result["score"]),
                game.score()
            )),
            Ok(game) if result["finished"] != game.is_over() => {
                Some("the server and the replay disagree on whether the game was finished".into())
            }
            Ok(_) => None,
        };
        wrong += usize::from(fault.is_some());
        if out.is_json() {
            out.json(
                &json!({"result": result["result"], "valid": fault.is_none(), "message": fault}),
            );
        } else if let Some(fault) = fault {
            writeln!(
                out,
                "result {}, by {}: {fault}",
                text(&result["result"]),
                text(&result["player"])
            );
        }
    }
    if !out.is_json() {
        writeln!(out, "Results played again: {} valid, {wrong} invalid.", results.len() - wrong);
    }
    if wrong == 0 { Ok(()) } else { Err(Error::AlreadyShown) }
}
