//! `replays/` is frozen. If a test here fails, a release would break replays that exist.

use crate::support::{GAMES, VERIFIER, json_form, one};
use playproof_engine::{JsonReplay, Replay};
use playproof_verifier::{Finding, Source};
use serde_json::{Value, json};
use std::{collections::BTreeSet, fs, io, path::Path};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../replays/");

fn frozen() -> Vec<Value> {
    let text = fs::read_to_string(Path::new(FOLDER).join("verdicts.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sources() -> impl Iterator<Item = String> {
    frozen().into_iter().map(|verdict| FOLDER.to_owned() + verdict["source"].as_str().unwrap())
}

#[test]
fn every_file_has_its_frozen_verdict() {
    let mut verdicts = Vec::new();
    let keep = |finding| {
        let Finding::Replay(origin, verdict) = finding else { return None };
        let mut verdict = verdict.map_or_else(|invalid| json!(invalid), |valid| json!(valid));
        verdict["source"] = origin.source.strip_prefix(FOLDER).unwrap().replace('\\', "/").into();
        // The wording may improve.
        verdict.as_object_mut().unwrap().remove("message");
        Some(verdict)
    };
    VERIFIER
        .verify_all(
            [Source::path(FOLDER)],
            2,
            |_| (),
            |part| {
                verdicts.extend(part.findings.into_iter().filter_map(keep));
                io::Result::Ok(())
            },
        )
        .unwrap();
    let frozen = frozen();
    for (verdict, frozen) in verdicts.iter().zip(&frozen) {
        // A new key is no change.
        for (key, value) in frozen.as_object().unwrap() {
            assert_eq!(&verdict[key], value, "{key} of {frozen}");
        }
        let has_goal = matches!(verdict["game"].as_str(), Some("gems" | "carp"));
        assert_eq!(verdict["won"].is_boolean(), has_goal && verdict["over"] == true, "{verdict}");
    }
    assert_eq!(verdicts.len(), frozen.len());
}

#[test]
fn playing_a_game_again_writes_the_same_bytes_in_every_form() {
    let games = sources().filter(|path| path.ends_with(".replay") && !path.contains("/invalid/"));
    for path in games {
        let read = |extension| fs::read(Path::new(&path).with_extension(extension)).unwrap();
        let text = |extension| String::from_utf8(read(extension)).unwrap();
        let replay = Replay::from_bytes(&read("replay")).unwrap();
        let again = GAMES.resume(&replay).unwrap().replay_by(replay.player().unwrap_or(""));
        assert_eq!(again.unwrap().as_bytes(), read("replay"), "{path}");
        assert_eq!(replay.to_code() + "\n", text("code"), "{path}");
        assert_eq!(Ok(json_form(&replay)), JsonReplay::read(&text("json")), "{path}");
        assert_eq!(serde_json::to_string(&json_form(&replay)).unwrap() + "\n", text("json"));
        assert_eq!(one(read("json")), Ok(replay), "{path}");
    }
}

#[test]
fn every_mode_has_a_finished_game() {
    let frozen = frozen();
    for info in GAMES.iter() {
        for mode in &info.modes {
            let is_it = |verdict: &Value| {
                ["game", "rules", "mode", "over", "typed_start"].map(|key| verdict[key].clone())
                    == [json!(info.game), json!(info.rules), json!(mode), json!(true), json!(false)]
            };
            assert!(frozen.iter().any(is_it), "add a game of {} {mode} to replays/", info.game);
        }
    }
}

#[test]
fn every_reason_has_a_replay() {
    let frozen = frozen();
    let reasons: BTreeSet<_> = frozen.iter().filter_map(|it| it["reason"].as_str()).collect();
    assert_eq!(reasons.len(), 8, "{reasons:?}");
}

#[test]
fn the_example_of_the_format_page_is_in_the_corpus() {
    let page = fs::read_to_string(Path::new(FOLDER).join("../docs/replay-format.md")).unwrap();
    let dump = page.lines().skip_while(|line| !line.starts_with("89 50 50 52"));
    let bytes: Vec<u8> = dump
        .take_while(|&line| line != "```")
        .flat_map(|line| line.split("  ").next().unwrap().split(' '))
        .map(|byte| u8::from_str_radix(byte, 16).unwrap())
        .collect();
    assert_eq!(bytes, fs::read(Path::new(FOLDER).join("example.replay")).unwrap());
    assert!(page.contains(&Replay::from_bytes(&bytes).unwrap().to_code()));
}
