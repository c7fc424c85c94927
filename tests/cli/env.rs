//! `env`

use crate::support::Sandbox;
use serde_json::{Value, json};
use std::collections::HashSet;

fn answers(requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let ran = Sandbox::new().pipe("env", lines);
    ran.expect(0);
    assert_eq!(ran.lines().len(), requests.len());
    ran.lines()
}

fn reset(game: &str, seed: &str) -> Value {
    json!({"op": "reset", "game": game, "seed": seed})
}

#[test]
fn every_game_can_be_played_and_gives_the_replay_that_record_makes() {
    let sandbox = Sandbox::new();
    for game in sandbox.run("games --json").lines() {
        let game = game["game"].as_str().unwrap();
        let input = answers(&[reset(game, "s")])[0]["legal"][0].take();
        let answers = answers(&[
            reset(game, "s"),
            json!({"op": "try", "input": input}),
            json!({"op": "try"}),
            json!({"op": "step", "input": input}),
            json!({"op": "replay", "player": "Ann"}),
        ]);
        let [dealt, tried, unmoved, stepped, replay] = &answers[..] else { unreachable!() };
        assert_eq!((&tried["turn"], &stepped["turn"]), (&json!(1), &json!(1)), "{game}");
        for key in ["position", "legal", "score", "over"] {
            assert!(!stepped[key].is_null() && !tried[key].is_null(), "{game} {key}");
            assert_eq!(unmoved[key], dealt[key], "{game} {key}");
        }

        let input = input.as_str().unwrap();
        let line = format!("record {game} --seed s --inputs {input} --player Ann -o made --json");
        assert_eq!(sandbox.run(&line).json()["code"], replay["code"], "{game}");
        let inspected = sandbox.pipe("inspect - --json", replay["replay"].to_string()).json();
        assert_eq!(inspected["digest"], replay["digest"], "{game}");
        assert_eq!(inspected["steps"][0]["position"], stepped["position"], "{game}");
        assert_eq!(inspected["steps"][0]["events"], stepped["events"], "{game}");
    }
}

#[test]
fn what_try_shows_does_not_depend_on_the_seed() {
    let dealt = answers(&[reset("gems", "deal")]).remove(0);
    let input = &dealt["legal"][0];
    let under = |seed: &str| {
        let mut answers = answers(&[
            json!({"op": "reset", "game": "gems", "seed": seed, "position": dealt["position"]}),
            json!({"op": "try", "input": input}),
            json!({"op": "try", "input": input}),
            json!({"op": "try", "input": input, "draws": 0}),
            json!({"op": "try", "input": input, "draws": 1}),
            json!({"op": "step", "input": input}),
        ]);
        answers.split_off(1)
    };
    let (first, second) = (under("one"), under("two"));
    assert_eq!(first[..4], second[..4]);
    let positions: HashSet<_> = first.iter().chain(&second).map(|it| &it["position"]).collect();
    assert_eq!(positions.len(), 6, "four imagined refills and two real ones");
}

#[test]
fn try_repeats_numbered_draws_and_needs_no_game_under_way() {
    let trial = json!({
        "op": "try", "game": "gems", "position": "GBY/RGG/BYR turn=19", "input": "A1-A2", "draws": 5
    });
    let answers = answers(&[trial.clone(), reset("molly", "other"), trial]);
    assert_eq!(answers[0], answers[2]);
    assert_eq!((&answers[0]["over"], &answers[0]["legal"]), (&json!(true), &json!([])));
    assert_eq!((&answers[0]["input"], &answers[0]["won"]), (&json!("a1-a2"), &json!(false)));
}

#[test]
fn reset_keeps_the_game_and_mode_and_tells_the_seed_that_it_draws() {
    let first = answers(&[
        json!({"op": "reset", "game": "gems", "mode": "special", "seed": 7}),
        json!({"op": "reset", "seed": "7"}),
        json!({"op": "reset"}),
    ]);
    assert_eq!((&first[0], &first[2]["mode"]), (&first[1], &json!("special")));
    assert_ne!(first[2]["position"], first[0]["position"]);
    let again = json!({"op": "reset", "game": "gems", "mode": "special", "seed": first[2]["seed"]});
    assert_eq!(answers(&[again])[0], first[2]);
}

#[test]
fn one_seed_makes_a_whole_run_repeat() {
    let next = json!({"op": "reset"});
    let run = |seed| answers(&[reset("gems", seed), next.clone(), next.clone()]);
    let (first, again, other) = (run("one"), run("one"), run("two"));
    assert_eq!(first, again);
    let seeds: HashSet<_> = first.iter().chain(&other).map(|it| &it["seed"]).collect();
    assert_eq!(seeds.len(), 6);
    let unseeded = || answers(&[json!({"op": "reset", "game": "gems"})]);
    assert_ne!(unseeded(), unseeded());
}

#[test]
fn fresh_draws_differ_between_games_and_repeat_with_the_run() {
    let dealt = answers(&[reset("gems", "deal")]).remove(0);
    let trial = json!({"op": "try", "position": dealt["position"], "input": dealt["legal"][0]});
    let typed = json!({"op": "reset", "position": dealt["position"]});
    let starts = [reset("gems", "a"), reset("gems", "b"), typed.clone(), typed, reset("gems", "a")];
    let requests: Vec<_> = starts.into_iter().flat_map(|start| [start, trial.clone()]).collect();
    let tried: Vec<_> = answers(&requests).into_iter().skip(1).step_by(2).collect();
    assert_eq!(tried.iter().collect::<HashSet<_>>().len(), 4);
    assert_eq!(tried[0], tried[4]);
}

#[test]
fn a_game_can_be_played_in_numbers_by_its_hints() {
    let hint = json!({"op": "hint", "nodes": 2000, "top": 2});
    let [dealt, spec, seen, hints] =
        &answers(&[reset("gems", "s"), json!({"op": "spec"}), json!({"op": "observe"}), hint])[..]
    else {
        unreachable!()
    };
    let list = |value: &Value| value.as_array().unwrap().clone();
    let allowed = list(&spec["actions"]).into_iter().zip(list(&seen["action_mask"]));
    let legal: Vec<_> = allowed.filter(|(_, bit)| *bit == 1).map(|(input, _)| input).collect();
    assert_eq!(legal, list(&dealt["legal"]));
    assert_eq!(spec["observation"]["size"], list(&seen["observation"]).len());

    let command = Sandbox::new().run("hint gems --seed s --nodes 2000 --top 2 --json").json();
    assert_eq!(hints["hints"], command["hints"]);
    let step = |input| answers(&[reset("gems", "s"), json!({"op": "step", "input": input})]);
    assert_eq!(step(&hints["actions"][1]), step(&hints["hints"][1]["input"]));
}

#[test]
fn a_timed_game_tells_its_clock_and_takes_a_time() {
    let dealt = answers(&[reset("eighty-eight", "s")]).remove(0);
    let late = dealt["default_time"].as_u64().unwrap() + 700;
    assert!(
        dealt["earliest"].as_u64().unwrap() < late && late < dealt["deadline"].as_u64().unwrap()
    );
    let input = format!("{}@{late}", dealt["legal"][0].as_str().unwrap());
    let stepped = &answers(&[reset("eighty-eight", "s"), json!({"op": "step", "input": input})])[1];
    assert_eq!(stepped["input"], input);
    assert!(stepped["earliest"].as_u64().unwrap() >= late);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let (long, deep) = ("x".repeat(3 << 20), "[".repeat(9999));
    let begin = br#"{"op":"reset","game":"gems","seed":"s3","position":"GBY/RGG/BYR"}"#;
    let lines: &[&[u8]] = &[
        br#"{"op":"step","input":"a1-a2"}"#,
        br#"{"op":"try","input":"a1-a2"}"#,
        br#"{"op":"replay"}"#,
        br#"{"op":"reset"}"#,
        &[b"\xef\xbb\xbf", &begin[..], b"\r"].concat(),
        b"",
        b"a1-a2",
        b"\xff\x00\x1b[2J",
        b"[1]",
        b"{}",
        long.as_bytes(),
        deep.as_bytes(),
        br#"{"op":"jump"}"#,
        br#"{"op":"step"}"#,
        br#"{"op":"step","input":true}"#,
        br#"{"op":"step","input":14}"#,
        br#"{"op":"hint","nodes":5,"time":1}"#,
        br#"{"op":"hint","peek":true}"#,
        br#"{"op":"step","input":"a1-c1"}"#,
        br#"{"op":"step","input":"a1-a2","at":3}"#,
        br#"{"op":"reset","game":"gem"}"#,
        br#"{"op":"reset","mode":"hard"}"#,
        br#"{"op":"reset","rules":70000}"#,
        br#"{"op":"reset","seed":1.5}"#,
        br#"{"op":"reset","position":"GBY/RG"}"#,
        br#"{"op":"try","game":"molly"}"#,
        br#"{"op":"try","input":"a1-a2","seed":"s3"}"#,
        br#"{"op":"try","input":"a1-a2","draws":-1}"#,
        br#"{"op":"step","input":"a1-a2"}"#,
    ];
    let ran = Sandbox::new().pipe("env", lines.join(&b'\n'));
    ran.expect(0);
    let answers = ran.lines();
    assert_eq!((answers.len(), &answers[lines.len() - 1]["score"]), (lines.len(), &json!(30)));
    let errors: Vec<_> = answers.iter().map(|it| it["error"].as_str().unwrap_or("-")).collect();
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn each_answer_is_sent_before_the_next_request() {
    let mut running = Sandbox::new().spawn("env");
    running.type_line(&reset("gems", "s").to_string());
    running.wait_for("}\n");
    running.stop_reading();
    running.type_line("{}");
    running.finish().expect(0);
}
