//! Replays to work on, and short ways to say what became of them.

use playproof_engine::{Games, JsonReplay, Replay, Seed, Start};
use playproof_verifier::{Reason, Verdict, Verifier};
use std::sync::LazyLock;

pub static VERIFIER: LazyLock<Verifier> = LazyLock::new(|| playproof_stock::catalogs().verifier);
pub static GAMES: LazyLock<Games> = LazyLock::new(|| playproof_stock::catalogs().games);

/// A game of gems in which the first legal swap is made, up to `moves` times.
pub fn game(start: &Start, moves: usize, player: &str) -> Replay {
    let mut session = GAMES.start(start).unwrap();
    while session.cursor() < moves && !session.is_over() {
        session.apply(&session.legal(None)[0]).unwrap();
    }
    session.replay_by(player).unwrap()
}

/// A finished game of gems.
pub fn gems(seed: &str) -> Replay {
    game(&Start::new("gems", Seed::from_text(seed)), 20, "")
}

/// A game with every optional part.
pub fn with_everything() -> Replay {
    let mut start = Start::new("gems", Seed::from_text("s3"));
    start.position = Some("GBY/RGG/BYR".into());
    let mut session = GAMES.start(&start).unwrap();
    for number in 0..17 {
        session.apply(&format!("a1-b1@{}", number * number * 400)).unwrap();
    }
    session.apply("a1-a2").unwrap();
    session.replay_by("Zoë").unwrap()
}

pub fn json_form(replay: &Replay) -> JsonReplay {
    JsonReplay::of(replay, GAMES.resume(replay).unwrap().inputs())
}

pub fn json(replay: &Replay) -> String {
    serde_json::to_string(&json_form(replay)).unwrap()
}

pub fn pretty(replay: &Replay) -> String {
    serde_json::to_string_pretty(&json_form(replay)).unwrap()
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// A verdict without its words.
pub type Outcome = Result<Replay, Reason>;

pub const MALFORMED: Outcome = Err(Reason::Malformed);

pub fn outcome(verdict: Verdict) -> Outcome {
    verdict.map(|verified| verified.into_replay()).map_err(|invalid| invalid.reason)
}

pub fn one(bytes: impl AsRef<[u8]>) -> Outcome {
    outcome(VERIFIER.verify_bytes(bytes.as_ref()))
}

pub fn all(bytes: impl AsRef<[u8]>) -> Vec<Outcome> {
    VERIFIER.verify_stream(bytes.as_ref()).map(|verdict| outcome(verdict.unwrap())).collect()
}

/// The message of the one verdict, which must be invalid.
pub fn message(bytes: impl AsRef<[u8]>) -> String {
    VERIFIER.verify_bytes(bytes.as_ref()).unwrap_err().message
}
