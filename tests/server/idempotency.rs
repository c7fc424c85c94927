//! Requests that create something, and are sent again.

use crate::{jobs::IDLE, relay::Relay, support::*};
use serde_json::{Value, json};

#[test]
fn the_same_key_and_body_give_the_first_answer_at_any_node_and_create_nothing() {
    let site = Site::serving(IDLE);
    let nodes = [&site, &site.twin()];
    // Four at once, and one afterwards.
    let once = |token: &str, path: &str, body: &str, status| -> Value {
        let send =
            |node: usize| nodes[node % 2].client(token).keyed("the key").send("POST", path, body);
        let answers = at_once(4, send);
        let again = send(1);
        // Of two submissions in one transaction, the second is answered as a replay sent again.
        assert!(
            answers.iter().all(|it| it.text == again.text && it.status / 100 == 2),
            "{}",
            again.text
        );
        again.is(status)
    };
    let (organiser, ada) =
        (site.organiser().token, once("", "/players", r#"{"name": "Ada"}"#, 201));
    let token = text(&ada["token"]);

    let draft =
        json!({"name": "Cup", "game": "gems", "kind": "sealed", "attempts": 9, "entrants": 2});
    let sealed = once(&organiser, "/contests", &draft.to_string(), 201);
    assert_eq!(list(&site.anyone().get("/contests").is(200)).len(), 1);
    let path = format!("/contests/{}", text(&sealed["id"]));
    once(&token, &format!("{path}/entries"), &json!({"code": sealed["codes"][0]}).to_string(), 201);
    let attempt = once(&token, &format!("{path}/attempts"), "", 201);
    site.client(&token).finish(&attempt);
    assert_eq!(once(&token, &format!("{path}/attempts"), "", 201), attempt);
    assert_eq!(site.client(&token).keyed("another").attempt(&path).is(201)["attempt"], 2);

    let (open, contest) = site.contest("open", json!({"seed": "cup"}));
    let ([low, high], submissions) = (rising(&contest), format!("{open}/submissions"));
    let first = once(&token, &submissions, &low.replay().to_code(), 201);
    site.player("Bob").keyed("the key").submit(&open, &*high).is(201);
    assert_eq!(once(&token, &submissions, &low.replay().to_code(), 201), first);
    site.client(&token).keyed("the key").submit(&open, &*high).is(422);

    let replay = game(&json!({"game": "gems", "seed": "practice"}), 0).replay().to_code();
    once(&token, "/jobs", &json!({"kind": "solve", "replay": replay}).to_string(), 202);
    assert!(site.metrics().contains("playproof_queue_depth{state=\"queued\"} 1\n"));
    let reset = once(&organiser, &format!("/players/{}/token", text(&ada["id"])), "", 200);
    site.client(&text(&reset["token"])).get("/me").is(200);

    site.run("backup copy", 0);
    let stored = std::fs::read(site.path("copy/playproof.sqlite")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    for secret in [token, text(&reset["token"]), text(&sealed["codes"][1]), "the key".into()] {
        assert!(!stored.contains(&secret), "{secret}");
    }
}

#[test]
fn a_key_is_refused_with_another_body_but_is_not_used_up_by_a_refusal() {
    let site = Site::new();
    site.player("Ada");
    let register =
        |key: &str, name| site.anyone().keyed(key).post("/players", json!({"name": name}));
    register("k", "Ada").is(409);
    register("k", "Bob").is(201);
    assert!(text(&register("k", "Cy").is(422)["detail"]).contains("another body"));
    register("other", "Bob").is(409);
    register(&"k".repeat(256), "Cy").is(400);
}

#[test]
fn the_command_sends_again_what_got_no_answer_and_says_when_it_cannot_tell() {
    let site = Site::new();
    let relay = Relay::to(site.url.trim_start_matches("http://"));
    let create = format!(
        "contest create --name Cup --game gems --kind open --entrants 1 --server http://{}",
        relay.address
    );
    let contests = || list(&site.anyone().get("/contests").is(200)).len();
    relay.lose_answer(&["POST"], 1);
    assert!(site.run(&create, 0).contains("codes") && relay.has_lost_them());
    assert_eq!(contests(), 1);

    relay.lose_answer(&["POST"], 6);
    let said = site.run(&create, 2);
    assert!(said.contains("may have been carried out"), "{said}");
    assert!(
        site.run(&format!("{create} {}", said.split('`').nth(1).unwrap()), 0).contains("codes")
    );
    assert_eq!(contests(), 2);
}
