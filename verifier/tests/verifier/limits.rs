//! Past each limit the verdict is `too_large`, and at the limit it is not.

use crate::support::{MALFORMED, all, gems, one};
use playproof_engine::{Replay, limits};
use playproof_verifier::Reason::TooLarge;
use serde_json::{Value, json};

fn with(key: &str, value: Value) -> String {
    let mut replay =
        json!({"game": "gems", "seed": "s3", "position": "GBY/RGG/BYR", "inputs": [], "score": 0});
    replay[key] = value;
    replay.to_string()
}

/// The verdict is `too_large`, alone and in a stream, where it does not hide the next replay.
#[track_caller]
fn is_too_large(bytes: impl AsRef<[u8]>) {
    let next = gems("next");
    assert_eq!(one(&bytes), Err(TooLarge));
    assert_eq!(all([bytes.as_ref(), next.as_bytes()].concat()), [Err(TooLarge), Ok(next)]);
}

#[test]
fn the_longest_game_is_valid_in_every_form_and_one_more_input_is_too_many() {
    let bounces = |count: usize| (0..count).map(|n| format!("a1-b1@{}", n * 40_000)).collect();
    let replay = one(with("inputs", bounces(limits::INPUTS))).unwrap();
    assert_eq!(all(replay.as_bytes()), [Ok(replay.clone())]);
    assert_eq!(one(replay.to_code()), Ok(replay));
    is_too_large(with("inputs", bounces(limits::INPUTS + 1)));
}

#[test]
fn names_and_positions_have_limits() {
    assert!(one(with("player", "x".repeat(limits::NAME_BYTES).into())).is_ok());
    for key in ["player", "game", "mode"] {
        is_too_large(with(key, "x".repeat(limits::NAME_BYTES + 1).into()));
    }
    let board = |size: usize| "GBY/RGG/BYR".to_owned() + &" ".repeat(size - 11);
    assert!(one(with("position", board(limits::POSITION_BYTES).into())).is_ok());
    is_too_large(with("position", board(limits::POSITION_BYTES + 1).into()));
}

#[test]
fn json_may_only_be_nested_so_deep() {
    let nested = |depth| (1..depth).fold(json!(0), |inner, _| json!([inner]));
    assert!(one(with("notes", nested(limits::JSON_DEPTH))).is_ok());
    is_too_large(with("notes", nested(limits::JSON_DEPTH + 1)));
    is_too_large("[".repeat(100_000));
    is_too_large(r#"{"a":"#.repeat(100_000));
    assert!(one(with("player", "[".repeat(100).into())).is_ok());
}

#[test]
fn lists_of_tiny_items_are_refused_before_they_are_built() {
    for (key, item) in [("inputs", r#""","#), ("checkpoints", "0,")] {
        is_too_large(format!(r#"{{"game":"gems","{key}":[{}0]}}"#, item.repeat(200_000)));
    }
}

#[test]
fn text_has_a_limit() {
    is_too_large(with("notes", "x".repeat(limits::TEXT_BYTES).into()));
    is_too_large("pp:".to_owned() + &"a".repeat(limits::TEXT_BYTES));
    is_too_large("#".repeat(limits::TEXT_BYTES + 1));
}

#[test]
fn no_length_in_a_binary_replay_is_believed() {
    let head = [&Replay::MAGIC[..], b"\x01\x04gems\x01\x07classic0123456789abcdef"].concat();
    let before_lengths = [
        &head[..5],
        &head[..11],
        &[&head, &[1][..]].concat(),
        &[&head, &[0, 1][..]].concat(),
        &[&head, &[0, 0, 0, 7][..]].concat(),
    ];
    for before in before_lengths {
        for length in [1u64 << 32, 1 << 40, u64::MAX] {
            is_too_large([before, &[253], &length.to_le_bytes()].concat());
        }
        assert_eq!(one([before, &[200]].concat()), MALFORMED);
    }
}

#[test]
fn a_message_stays_short_whatever_it_quotes() {
    let long = "x".repeat(100_000);
    for replay in [with("score", long.clone().into()), with("inputs", json!([long]))] {
        assert!(crate::support::message(replay).len() < 300);
    }
}
