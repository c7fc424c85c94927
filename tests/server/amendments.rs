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
fn a_struck_result_shows_its_latest_reason_until_it_is_restored() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    let ada = site.player("Ada");
    ada.submit(&path, &*game(&contest, 0)).is(201);
    for (verb, reason, shown) in [
        ("strike", "A copy", json!("A copy")),
        ("restore", "It was not", Value::Null),
        ("strike", "A bot", json!("A bot")),
    ] {
        let address = format!("{path}/results/1/{verb}");
        assert_eq!(
            site.organiser().post(&address, json!({"reason": reason})).is(200)["reason"],
            shown
        );
        assert_eq!(ada.get(&format!("{path}/results")).is(200)[0]["reason"], shown);
    }
}

#[test]
fn the_organiser_lists_all_players_or_the_blocked_in_pages() {
    let site = Site::new();
    let mut ids = ["Ada", "Bob", "Cy"].map(|name| site.player(name).id);
    ids.sort();
    site.organiser().patch(&format!("/players/{}", ids[1]), json!({"blocked": true})).is(200);
    let listed = |query: &str| -> Vec<String> {
        let page = site.organiser().get(&format!("/players?{query}")).is(200);
        list(&page).iter().map(|player| text(&player["id"])).collect()
    };
    assert_eq!(listed("limit=2"), ids[..2]);
    assert_eq!(listed(&format!("after={}", ids[1])), ids[2..]);
    assert_eq!(listed("blocked=true"), ids[1..2]);
    site.player("Dee").get("/players").is(403);
}

#[test]
fn a_player_is_told_whether_they_have_entered() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"entrants": 1}));
    let (ada, bob) = (site.player("Ada"), site.player("Bob"));
    ada.post(&format!("{path}/entries"), json!({"code": contest["codes"][0]})).is(201);
    let entered = [&ada, &bob, &site.anyone()].map(|it| it.get(&path).is(200)["entered"].clone());
    assert_eq!(entered, [json!(true), json!(false), Value::Null]);
    assert_eq!(ada.get(&site.contest("open", json!({})).0).is(200)["entered"], Value::Null);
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

#[test]
fn all_of_a_players_results_are_struck_out_and_restored_in_one_revision() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let (ada, bob) = (site.player("Ada"), site.player("Bob"));
    (0..4).for_each(|n| {
        drop([&ada, &ada, &bob, &ada][n].submit(&path, &*game(&contest, n as u32)).is(201))
    });
    site.organiser().post(&format!("{path}/results/2/strike"), json!({"reason": "why"})).is(200);
    site.organiser().close(&path);
    let all = |verb, status| {
        site.run(
            &format!("contest {verb} {} --player ada --reason bot --json", contest["id"]),
            status,
        )
    };

    assert_eq!(all("strike", 0).matches(r#""struck":true,"reason":"bot""#).count(), 2);
    assert!(all("strike", 2).contains("no result to strike"));
    assert_eq!(site.board(&path).len(), 1);
    assert_eq!(log(&site.audit(&path, &[])), ["1 strike", "1 close", "2 strike", "2 strike"]);
    assert_eq!(all("restore", 0).lines().count(), 3);
    assert_eq!(
        (site.audit(&path, &[])["revision"].as_u64(), site.board(&path).len()),
        (Some(3), 2)
    );
}
