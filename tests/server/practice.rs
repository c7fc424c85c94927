//! Games outside contests, and the page's files. `tests/page` has the page itself.

use crate::support::*;
use serde_json::{Value, json};
use std::{
    sync::mpsc::{self, TryRecvError},
    thread,
};

#[test]
fn a_practice_game_is_told_from_its_inputs() {
    let site = Site::new();
    let mut game =
        json!({"game": "samegame", "position": "11/22", "inputs": ["b1", "a2"], "known": 1});
    let told = site.anyone().post("/practice", game.clone()).is(200);
    assert_eq!((&told["score"], &told["over"]), (&json!(1000), &json!(true)));
    assert_eq!(told["tallies"]["blocks_removed"], 4);
    let [step] = list(&told["steps"]) else { panic!("{told}") };
    assert_eq!((&step["input"], &step["position"]), (&json!("a2"), &told["position"]));
    let verdict = site.anyone().send("POST", "/verify", text(&told["replay"])).is(200);
    assert_eq!((&verdict["score"], &verdict["seed"]), (&json!(1000), &told["seed"]));

    game["inputs"] = json!(["a1", "a1"]);
    let refusal = site.anyone().post("/practice", game.clone()).is(422);
    assert!(text(&refusal["detail"]).starts_with("input 2, `a1`, is illegal"), "{refusal}");
    game["inputs"] = json!(vec!["a1"; 5001]);
    assert!(text(&site.anyone().post("/practice", game).is(422)["detail"]).contains("5001 inputs"));
}

#[test]
fn inspect_keeps_a_valid_replay_whole_and_stops_at_a_fault() {
    let site = Site::new();
    let game = game(&json!({"game": "gems", "seed": "s"}), 0);
    let named = game.replay_by("Ada").unwrap();
    let seen = site.anyone().send("POST", "/inspect", named.as_bytes()).is(200);
    assert_eq!(seen["played"]["replay"], named.to_code());
    assert_eq!(list(&seen["played"]["steps"]).len(), game.cursor());

    let claim =
        json!({"game": "gems", "seed": "s", "inputs": [game.inputs()[0], "a1-h8"], "score": 0});
    let seen = site.anyone().post("/inspect", claim).is(200);
    assert_eq!((&seen["verdict"]["at"], list(&seen["played"]["steps"]).len()), (&json!(2), 1));
    assert!(site.anyone().send("POST", "/inspect", "hello").is(200)["played"].is_null());
}

#[test]
fn a_running_contests_seed_is_searched_from_no_position() {
    let site = Site::new();
    let (contest, made) = site.contest("open", json!({}));
    let mut played = game(&made, 0);
    let whole = played.replay().to_code();
    played.seek(1);
    let typed = json!({
        "game": "gems", "seed": made["seed"], "position": played.position(), "inputs": [], "score": played.score(),
    });
    for route in ["/solve", "/review"] {
        site.anyone().send("POST", route, &whole).is(409);
        site.anyone().post(route, typed.clone()).is(409);
    }

    site.organiser().close(&contest);
    let solved = site.anyone().send("POST", "/solve", &whole).is(200);
    let verdict = site.anyone().send("POST", "/verify", text(&solved["replay"])).is(200);
    assert_eq!((&verdict["score"], &verdict["seed"]), (&solved["score"], &made["seed"]));
    assert_eq!(list(&solved["inputs"]).len(), 20);
    assert_eq!(list(&site.anyone().send("POST", "/review", &whole).is(200)["moves"]).len(), 20);
}

#[test]
fn an_attempts_steps_are_its_players_alone_and_hold_no_seed() {
    let site = Site::new();
    let (contest, _) = site.contest("sealed", json!({"position": SHORT}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&contest).is(201);
    let outcomes = ada.finish(&attempt);
    let route = format!("/attempts/{}/steps", text(&attempt["id"]));
    let story = ada.get(&route).is(200);
    assert_eq!(story["start"], attempt["position"]);
    assert_eq!(story["steps"][1]["events"], outcomes[1]["events"]);
    assert!(story.get("seed").is_none() && story.get("replay").is_none());
    site.player("Bob").get(&route).is(403);
}

#[test]
fn the_page_is_served_under_its_policy_and_nothing_beside_it() {
    let site = Site::new();
    let head = |options: &str, path: &str| {
        site.shell(&format!(
            "curl -sS --noproxy '*' --path-as-is -D - -o /dev/null {options} {}{path}",
            site.url
        ))
        .1
    };
    let page = head("", "/");
    assert!(page.contains("content-security-policy: default-src 'none'"), "{page}");
    let tag = page.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(head(&format!("-H 'if-none-match: {tag}'"), "/").contains(" 304 "));
    assert!(head("", "/games/gems/index.js").contains("content-type: text/javascript"));
    for path in ["/lib/../../Cargo.toml", "/lib/%2e%2e/index.html", "/games/none/index.js"] {
        assert!(head("", path).contains(" 404 "), "{path}");
    }
}

#[test]
fn a_hint_and_a_review_are_the_same_under_heavy_load_by_command_and_by_http() {
    let site = Site::new();
    let mut played = game(&json!({"game": "samegame", "seed": "busy"}), 0);
    played.seek(1);
    let (code, position) = (played.replay().to_code(), played.position());
    site.write("position", &position);
    let answers = || {
        let printed = |command: &str| serde_json::from_str::<Value>(&site.run(command, 0)).unwrap();
        let hints = site.anyone().post("/hints", json!({"game": "samegame", "position": position}));
        let (hints, review) = (hints.is(200), site.anyone().send("POST", "/review", &code).is(200));
        assert_eq!(printed("hint samegame --position-file position --json"), hints);
        assert_eq!(printed(&format!("review {code} --json")), review);
        (hints, review)
    };
    let idle = answers();

    let busy = thread::scope(|scope| {
        // Each spinner stops when its sender is dropped, on a failure too.
        let spin = |_| {
            let (sender, receiver) = mpsc::channel::<()>();
            scope.spawn(move || while receiver.try_recv() == Err(TryRecvError::Empty) {});
            sender
        };
        let _spinners: Vec<_> =
            (0..2 * thread::available_parallelism().unwrap().get()).map(spin).collect();
        answers()
    });
    assert_eq!(busy, idle);
}

#[test]
fn a_game_that_is_too_long_for_a_short_review_is_not_graded() {
    let mut long = game(&json!({"game": "carp", "seed": "long"}), 0);
    long.seek(399);
    let site = Site::new();
    let ada = site.player("Ada");
    let job = ada.queue("review", &*long, 0.1).is(202);
    eventually(|| ada.job(&job)["state"] == "done");
    let review = &ada.job(&job)["result"];
    assert_eq!((&review["accuracy"], &review["moves"]), (&Value::Null, &json!([])));
    assert!(text(&review["note"]).contains("too little to judge"), "{review}");
}
