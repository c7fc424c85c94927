//! Checks that any game can be put through.

use playproof_engine::{AnySession, Chance, Game, Seed, Session, Stream, conformance};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::Value;
use std::fmt::Write;

pub fn session<G: Game>(mode: &str, seed: &str, position: Option<&str>) -> Box<dyn AnySession> {
    Session::<G>::new(Some(mode), Seed::from_text(seed), position).unwrap().erase()
}

/// Every case of the game's file in `tests/vectors/`, of which there must be `count`.
pub fn vectors<G: Game>(count: usize) {
    let path = format!("{}/../tests/vectors/{}.jsonl", env!("CARGO_MANIFEST_DIR"), G::ID);
    let cases: Vec<Value> = std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), count);
    for case in cases {
        let name = &case["name"];
        let mut session = session::<G>(
            case["mode"].as_str().unwrap(),
            case["seed"].as_str().unwrap(),
            case["position"].as_str(),
        );
        assert_eq!(session.position(), case["start"], "{name}: the start");
        for (index, input) in case["inputs"].as_array().unwrap().iter().enumerate() {
            let place = format!("{name}: input {}, {input}", index + 1);
            session
                .apply(input.as_str().unwrap())
                .unwrap_or_else(|cause| panic!("{place}: {cause}"));
            if let Some(position) = case["positions"][index].as_str() {
                assert_eq!(session.position(), position, "{place}");
            }
            assert_eq!(session.score(), case["scores"][index], "{place}");
        }
        for input in case["illegal"].as_array().into_iter().flatten() {
            assert!(session.apply(input.as_str().unwrap()).is_err(), "{name}: {input} is illegal");
        }
        assert_eq!(session.position(), case["end"], "{name}: the end");
        assert_eq!(session.is_over(), case["over"], "{name}: over");
    }
}

/// A snapshot of a random game in each mode, so that any change of behaviour shows as a diff.
pub fn playthroughs<G: Game>() {
    for (mode, _) in G::MODES {
        let mut session = session::<G>(mode, "playthrough", None);
        let mut dice = Stream::imagined(b"playthrough").dice(0);
        let mut text = format!("{}\n", session.position());
        while !session.is_over() {
            let legal = session.legal(None);
            let played = session.apply(&legal[dice.below(legal.len() as u32) as usize]).unwrap();
            // The first moves in full; the replay's checkpoints and digest pin the rest.
            if session.cursor() <= 8 {
                writeln!(text, "\n{} (of {})", played.input, legal.len()).unwrap();
                played.events.iter().for_each(|event| writeln!(text, "  {event}").unwrap());
                writeln!(text, "{}", session.position()).unwrap();
            }
        }
        let tallies = serde_json::to_string(&session.tallies()).unwrap();
        write!(
            text,
            "\nThe end:\n{}\n{tallies}\n{}",
            session.position(),
            session.replay().to_code()
        )
        .unwrap();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format!("{}-{mode}", G::ID), text);
        });
    }
}

/// Each position is refused, with a message that holds the given words.
pub fn refuses<G: Game>(mode: &str, cases: &[(&str, &str)]) {
    for (position, cause) in cases {
        let error = Session::<G>::new(Some(mode), Seed::from_text("any"), Some(position)).err();
        let message = error.unwrap_or_else(|| panic!("{position} was read")).to_string();
        assert!(message.contains(cause), "{position}: `{message}` does not say `{cause}`");
    }
}

/// The laws hold in play from those of the `positions` that can be read, which a good share must be.
pub fn survives<G: Game>(mode: &str, positions: impl Strategy<Value = String>) {
    let config = Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let picks = prop::collection::vec(any::<u16>(), 1..12);
    let result = TestRunner::new(config).run(
        &(positions, any::<[u8; 16]>(), picks),
        |(position, seed, picks)| {
            let session = Session::<G>::new(Some(mode), Seed::from_bytes(seed), Some(&position));
            let session = session.map_err(|error| TestCaseError::reject(error.to_string()))?;
            conformance::play(session, picks)
                .map_err(|broken| TestCaseError::fail(broken.to_string()))
        },
    );
    result.unwrap();
}
