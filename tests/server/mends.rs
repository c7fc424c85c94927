//! What the organiser can put right.

use crate::support::*;
use serde_json::{Value, json};

fn log(export: &Value) -> Vec<String> {
    list(&export["log"])
        .iter()
        .map(|mend| format!("{} {}", mend["revision"], text(&mend["act"]["type"])))
        .collect()
}

#[test]
fn a_strike_falls_back_to_the_next_best_and_after_the_close_makes_a_revision() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let (ada, bob, [low, middle, high]) =
        (site.player("Ada"), site.player("Bob"), rising(&contest));
    let best = ada.submit(&path, &*high).is(201);
    ada.submit(&path, &*low).is(201);
    bob.submit(&path, &*middle).is(201);
    let mend = |what: &str| {
        site.organiser().post(&format!("{path}/results/{what}"), json!({"reason": "why"}))
    };
    let before = site.board(&path);

    mend("1/strike").is(200);
    mend("1/strike").is(409);
    mend("4/strike").is(404);
    site.organiser().post(&format!("{path}/results/2/strike"), json!({"reason": " "})).is(422);
    assert_eq!(ada.submit(&path, &*high).is(200)["receipt"], best["receipt"]);
    assert_eq!(site.board(&path), [("Bob".into(), middle.score()), ("Ada".into(), low.score())]);
    site.organiser().close(&path);
    assert_eq!(site.audit(&path, &[&best["receipt"]])["revision"], 1);
    assert!(site.run("audit export.json --receipt 0.json", 0).contains("struck it out: why"));

    mend("2/strike").is(200);
    assert_eq!(site.board(&path).len(), 1);
    mend("1/restore").is(200);
    assert_eq!(site.board(&path), before);
    let export = site.audit(&path, &[&best["receipt"]]);
    assert_eq!(export["revision"], 3);
    assert_eq!(log(&export), ["1 strike", "1 close", "2 strike", "3 restore"]);
}

#[test]
fn a_player_is_renamed_blocked_and_given_a_new_token_and_the_export_logs_each() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    let (rude, organiser, game) = (site.player("Rude"), site.organiser(), game(&contest, 0));
    let (accepted, player) = (rude.submit(&path, &*game).is(201), format!("/players/{}", rude.id));
    site.player("Ada");

    organiser.patch(&player, json!({"blocked": true})).is(200);
    rude.submit(&path, &*game).is(403);
    organiser.patch(&player, json!({"blocked": false})).is(200);
    let reset = organiser.post(&format!("{player}/token"), json!({})).is(200);
    rude.submit(&path, &*game).is(401);
    site.client(&text(&reset["token"])).submit(&path, &*game).is(200);

    organiser.close(&path);
    site.audit(&path, &[]);
    organiser.patch(&player, json!({"name": "ADA", "blocked": true})).is(409);
    organiser.patch(&player, json!({"name": "Polite"})).is(200);
    assert_eq!(site.board(&path)[0].0, "Polite");
    let export = site.audit(&path, &[&accepted["receipt"]]);
    assert_eq!(log(&export), ["1 block", "1 unblock", "1 reset_token", "1 close", "2 rename"]);
    assert!(!export.to_string().contains("Rude"));
}

#[test]
fn a_closing_time_moves_but_not_into_the_past_or_after_the_close() {
    let site = Site::new();
    let ((path, _), organiser) = (site.contest("sealed", json!({})), site.organiser());
    let closes = |time: Value| organiser.patch(&path, json!({"closes": time}));
    assert_eq!(
        closes(json!("2999-01-01T02:00:00+02:00")).is(200)["closes"],
        "2999-01-01T00:00:00Z"
    );
    assert_eq!(closes(Value::Null).is(200)["closes"], Value::Null);
    closes(json!(ahead(-1))).is(422);
    organiser.close(&path);
    closes(json!(ahead(3_600_000))).is(409);
    assert_eq!(log(&site.audit(&path, &[])), ["1 move_close", "1 move_close", "1 close"]);
}
