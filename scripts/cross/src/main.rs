//! Verifies the corpus, and panics at a verdict that is not the frozen one.

use playproof_verifier::{Finding, Source, Verifier};
use serde_json::{Value, json};
use std::convert::Infallible;

/// Each frozen verdict, with the bytes of its file.
const CORPUS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// Enough times over to fill several parts of a batch, so that threads are asked for.
const ROUNDS: usize = 3;

fn main() {
    let verifier = playproof_games::all(Verifier::new());
    let cases = CORPUS.repeat(ROUNDS);
    let sources = cases.iter().map(|&(frozen, bytes)| Source::stream(frozen, bytes));
    let mut agreed = 0;
    let Ok(()) = verifier.verify_all(
        sources,
        2,
        |_| (),
        |part| {
            for finding in part.findings {
                let Finding::Replay(origin, verdict) = finding else { panic!("{finding:?}") };
                let frozen: Value = serde_json::from_str(&origin.source).unwrap();
                let mut verdict =
                    verdict.map_or_else(|invalid| json!(invalid), |valid| json!(valid));
                verdict.as_object_mut().unwrap().remove("message");
                verdict["source"] = frozen["source"].clone();
                assert_eq!(verdict, frozen);
                agreed += 1;
            }
            Ok::<(), Infallible>(())
        },
    );
    assert!(agreed > 0 && agreed == cases.len());
}
