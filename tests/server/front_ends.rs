//! The command, `env`, HTTP, jobs and the npm package are one set of operations, so they give the same answers.

use crate::support::*;
use serde_json::{Value, json};

const HEX: &str = "000102030405060708090a0b0c0d0e0f";

/// So small that a search ends with the truth under any budget.
const SMALL: &str = "112/233/122";

fn command(site: &Site, arguments: &str) -> Value {
    serde_json::from_str(&site.run(&format!("{arguments} --json"), 0)).unwrap()
}

fn env(site: &Site, requests: &[Value]) -> Vec<Value> {
    site.write("requests", requests.iter().map(|it| format!("{it}\n")).collect::<String>());
    site.run("env <requests", 0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// With a game's `engine`, the expression gives this. It is tried only if `PLAYPROOF_JS` names the
/// npm package's folder, as in `.ci/js`: `cargo test` alone needs no Node.
#[track_caller]
fn package_gives(game: &str, expression: &str, expected: &Value) {
    let Ok(folder) = std::env::var("PLAYPROOF_JS") else { return };
    let source = format!(
        "import assert from 'node:assert/strict';
        const engine = await (await import('./index.js')).load('{game}');
        assert.deepEqual(await ({expression}), {expected});"
    );
    let mut node = std::process::Command::new("node");
    node.args(["--input-type=module", "-e", &source]).current_dir(folder);
    let output = node.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn with(mut object: Value, key: &str, value: impl Into<Value>) -> Value {
    object[key] = value.into();
    object
}

/// What an expression gives with the package `playproof`, if `PLAYPROOF_PYTHON` names an interpreter that
/// has it. `.ci/python` sets it.
fn python(expression: &str) -> Option<Value> {
    let mut python = std::process::Command::new(std::env::var("PLAYPROOF_PYTHON").ok()?);
    let source = format!(
        "import json; from playproof import *; print(json.dumps({expression}, default=Answer.to_dict))"
    );
    let output = python.args(["-c", &source]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(serde_json::from_slice(&output.stdout).unwrap())
}

/// Every answer has these keys, with the same values.
#[track_caller]
fn agree(keys: &str, answers: &[&Value]) {
    for key in keys.split(' ') {
        let first = answers[0].get(key).unwrap_or_else(|| panic!("no `{key}` in {}", answers[0]));
        answers.iter().for_each(|answer| assert_eq!(answer.get(key), Some(first), "`{key}`"));
    }
}

#[test]
fn the_same_requests_get_the_same_answers_from_every_front_end() {
    const VERDICT: &str = "valid game rules mode seed typed_start score over digest";
    let site = Site::new();
    let (http, ada) = (site.anyone(), site.player("Ada"));

    for game in list(&http.get("/games").is(200)) {
        let id = text(&game["game"]);
        let start = json!({"game": id, "seed": "parity"});
        let reset = with(start.clone(), "op", "reset");
        let dealt = http.post("/practice", start.clone()).is(200);
        let input = text(&dealt["legal"][0]);
        let step = json!({"op": "step", "input": input});
        let [begun, stepped, replay] = &env(&site, &[reset, step, json!({"op": "replay"})])[..]
        else {
            panic!("three requests get three answers")
        };
        let practised = http.post("/practice", with(start, "inputs", [&*input])).is(200);
        let recorded =
            command(&site, &format!("record {id} --seed parity --inputs {input} -o {id}"));
        let inspected = command(&site, &format!("inspect {id}"));
        let told = http.send("POST", "/inspect", text(&recorded["code"])).is(200);
        let verdict = http.send("POST", "/verify", text(&recorded["code"])).is(200);

        agree("game rules mode seed position legal score over turn", &[begun, &dealt]);
        agree("position legal score over turn", &[stepped, &practised, &inspected]);
        if game["timed"] == true {
            agree("earliest default_time deadline closing", &[stepped, &practised, &inspected]);
        }
        agree("input time accepted events score position", &[stepped, &practised["steps"][0]]);
        agree("start steps tallies won replay", &[&practised, &inspected]);
        assert_eq!(told["played"], practised);
        let play = format!("(game := start('{id}', seed='parity')).step('{input}')");
        if let Some(ours) = python(&format!("[{play}, game.code, verify(game)]")) {
            assert_eq!(ours, json!([stepped, recorded["code"], verdict]));
        }
        agree(VERDICT, &[&recorded, replay, &inspected, &verdict, &told["verdict"]]);
        assert_eq!([&replay["code"], &practised["replay"]], [&recorded["code"]; 2]);

        let play = format!("game => [game.step('{input}'), game.code, engine.verify(game)]");
        let played = format!("({play})(engine.start({{ seed: 'parity' }}))");
        package_gives(&id, &played, &json!([stepped, recorded["code"], verdict]));
    }

    let start = format!("samegame --seed parity --position {SMALL}");
    let hints = http.post("/hints", json!({"game": "samegame", "position": SMALL, "top": 2}));
    let hints = hints.is(200);
    assert_eq!(hints, command(&site, &format!("hint {start} --top 2")));

    let solved = command(&site, &format!("solve {start} -o solved"));
    let code = text(&solved["code"]);
    let route = |kind: &str| http.send("POST", &format!("/{kind}"), &code).is(200);
    let job = |kind: &str| {
        let queued = ada.post("/jobs", json!({"kind": kind, "replay": code, "seconds": 1}));
        ada.job_when(&queued.is(202), "done")["result"].take()
    };
    let timeless = |answer: Value| {
        assert!(answer["nodes"].is_u64() && answer["seconds"].is_f64(), "{answer}");
        with(with(answer, "nodes", 0), "seconds", 0)
    };
    let solutions = [solved, route("solve"), job("solve")].map(timeless);
    agree(&format!("{VERDICT} inputs optimal estimate code replay"), &solutions.each_ref());
    assert_eq!([&solutions[1], &solutions[2]], [&solutions[0]; 2]);
    let review = command(&site, "review solved");
    assert_eq!([route("review"), job("review")].each_ref(), [&review; 2]);

    let searches = format!(
        "Promise.all([engine.hint({{ position: '{SMALL}', top: 2 }}), engine.review('{code}'),
            engine.solve({{ seed: 'parity', position: '{SMALL}' }})
                .then(solved => ({{ ...solved, nodes: 0, seconds: 0 }}))])"
    );
    package_gives("samegame", &searches, &json!([hints, review, solutions[0]]));

    let game = format!("start('samegame', seed='parity', position='{SMALL}')");
    if let Some(mut ours) =
        python(&format!("[hint({game}, top=2), review('{code}'), solve({game})]"))
    {
        ours[2] = timeless(ours[2].take());
        assert_eq!(ours, json!([hints, review, solutions[0]]));
    }
}

#[test]
fn every_front_end_reads_a_seed_alike() {
    let site = Site::new();
    let padded = [format!("{HEX}\r"), format!(" {HEX} "), format!("\u{feff}{HEX}\r\n")];
    let numbers = [json!(42), json!(42.0), json!("42")].map(|seed| ("42", seed));
    for (index, (plain, seed)) in
        numbers.into_iter().chain(padded.map(|it| (HEX, json!(it)))).enumerate()
    {
        let start = json!({"game": "gems", "seed": seed, "rules": 1.0});
        let typed = seed.as_str().unwrap_or(plain);
        let answers = [
            &json!({"seed": playproof::Seed::from_text(plain)}),
            &command(&site, &format!("record gems --seed '{typed}' --inputs '' -o {index}")),
            &env(&site, &[with(start.clone(), "op", "reset")])[0],
            &site.anyone().post("/practice", start.clone()).is(200),
            &site.contest("open", start).1,
        ];
        agree("seed", &answers);
        let started = format!("engine.start({{ seed: {seed} }}).seed");
        package_gives("gems", &started, &answers[0]["seed"]);
        let simulated =
            |seed| command(&site, &format!("simulate gems --seed '{seed}' --bot random --games 1"));
        assert_eq!(simulated(typed), simulated(plain));
        if let Some(ours) = python(&format!("start('gems', seed={}).seed", json!(typed))) {
            assert_eq!(ours, answers[0]["seed"]);
        }
    }

    // In a stored replay such text has always been hashed, and must keep its meaning.
    let stored = json!({"game": "gems", "seed": format!("{HEX} "), "inputs": [], "score": 0});
    let hashed = blake3::hash(format!("{HEX} ").as_bytes()).to_hex();
    assert_eq!(site.anyone().post("/verify", stored).is(200)["seed"], hashed[..32]);
}

#[test]
fn a_whole_float_is_an_integer_and_any_other_is_refused_by_its_key() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({"attempts": 2.0}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    let inputs = format!("/attempts/{}/inputs", text(&attempt["id"]));
    let send =
        |index: f64| ada.post(&inputs, json!({"index": index, "input": attempt["legal"][0]}));
    assert!(text(&send(0.5).is(422)["detail"]).starts_with("`index`: "));
    assert_eq!(send(0.0).is(200)["turn"], 1);

    let refusal = |body: &str| text(&ada.send("POST", "/practice", body).is(422)["detail"]);
    assert!(refusal(r#"{"game": "gems", "seed": 1.5}"#).starts_with("`seed`: "));
    assert!(refusal(r#"{"game": "gems", "seed": 1e17}"#).starts_with("`seed`: "));
    assert!(refusal(r#"{"game": "gems", "seed": 1, "seed": 2}"#).contains("`seed` is given twice"));
}

#[test]
fn every_search_takes_a_goal() {
    let site = Site::new();
    let ada = site.player("Ada");
    let of = |game: &str| start(&json!({"game": game, "seed": "goal"}));
    let games = playproof_stock::catalogs().games;
    let has_goal = |id: &str| {
        site.shell(&format!("playproof hint {id} --seed goal --goal win --nodes 1")).0 == 0
    };
    let (with, without): (Vec<_>, Vec<_>) =
        games.iter().map(|info| info.game).partition(|id| has_goal(id));
    for (id, granted) in [(with[0], true), (without[0], false)] {
        let (code, status) = (of(id).replay().to_code(), |ok| if granted { ok } else { 422 });
        let hints =
            ada.post("/hints", json!({"game": id, "seed": "goal", "goal": "win"})).is(status(200));
        let solved = ada.send("POST", "/solve?goal=win", &code).is(status(200));
        ada.send("POST", "/review?goal=win", &code).is(status(200));
        let order = json!({"kind": "solve", "replay": code, "seconds": 0.1, "goal": "win"});
        let job = ada.post("/jobs", order).is(status(202));
        if granted {
            assert!(hints["hints"][0]["wins"].is_boolean() && solved["outcome"].is_string());
            assert!(ada.job_when(&job, "done")["result"]["outcome"].is_string());
        }
    }
}
