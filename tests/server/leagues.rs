//! Rosters, latecomers, shared ranks, and an opening that moves.

use crate::support::*;
use serde_json::json;

#[test]
fn a_roster_has_a_code_a_person_and_latecomers_pass_the_audit() {
    let site = Site::new();
    let organiser = site.organiser();
    let (path, contest) =
        site.contest("open", json!({"position": SHORT, "roster": ["Ann Lee", "Bo"]}));
    let more = organiser.post(&format!("{path}/codes"), json!({"roster": ["Ann Lee"]})).is(201);
    assert_eq!(
        (&more["entrants"], &organiser.get(&path).is(200)["entrants"]),
        (&json!(3), &json!(3))
    );

    // A label reserves no name.
    let (ann, late) = (site.player("Bo"), site.player("Late"));
    ann.enter(&path, &contest["codes"][0]).is(201);
    late.enter(&path, &more["codes"][0]).is(201);
    ann.get(&format!("{path}/entries")).is(403);
    let entries = organiser.get(&format!("{path}/entries")).is(200);
    assert_eq!(column(&entries, "label"), json!(["Ann Lee", "Bo", "Ann Lee"]));
    assert_eq!(column(&entries, "player"), json!(["Bo", null, "Late"]));
    assert_eq!(column(&entries, "code"), json!([null, contest["codes"][1], null]));

    let third = site.player("Third");
    third.enter(&path, &entries[1]["code"]).is(201);
    for player in [ann, late, third] {
        player.submit(&path, &*game(&contest, 0)).is(201);
    }
    organiser.close(&path);
    let export = site.audit(&path, &[]);
    assert_eq!((&export["format"], list(&export["standings"]).len()), (&json!(2), 3));
    assert!(!export.to_string().contains("Ann Lee"));
    organiser.post(&format!("{path}/codes"), json!({"count": 1})).is(409);
}

#[test]
fn wrong_options_for_entrants_are_named() {
    let site = Site::new();
    let path = site.contest("open", json!({"entrants": 1})).0 + "/codes";
    for (body, cause) in [
        (json!({}), "`count` or `roster`"),
        (json!({"count": 1, "roster": ["a"]}), "not both"),
        (json!({"count": 0}), "`count` is 0"),
        (json!({"count": 100_000}), "more than 100000"),
        (json!({"roster": []}), "no names"),
        (json!({"roster": ["a", " "]}), "name 2"),
    ] {
        assert!(text(&site.organiser().post(&path, body).is(422)["detail"]).contains(cause));
    }
    let draft = json!({"name": "L", "game": "gems", "kind": "open", "private": true});
    site.organiser().post("/contests", draft).is(422);
    site.organiser()
        .post(&(site.contest("open", json!({})).0 + "/codes"), json!({"count": 1}))
        .is(409);
}

#[test]
fn equal_scores_share_a_rank_everywhere() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup", "ties": "shared"}));
    let games = rising::<3>(&contest);
    for (name, game, rank) in [("a", 2, 1), ("b", 1, 2), ("c", 1, 2), ("d", 0, 4)] {
        assert_eq!(site.player(name).submit(&path, &*games[game]).is(201)["rank"], rank);
    }
    let page = |query: &str| site.anyone().get(&format!("{path}/leaderboard?{query}")).is(200);
    let second = page(&format!("after={}", text(&page("limit=2")["next"])));
    assert_eq!(column(&second["entries"], "rank"), json!([2, 4]));
    assert!(page("limit=3")["next"].is_string());
    assert!(site.anyone().get(&format!("{path}/standings.csv")).text.contains("\n2,c,"));
    site.organiser().close(&path);
    assert_eq!(column(&site.audit(&path, &[])["standings"], "rank"), json!([1, 2, 2, 4]));
    let audit: serde_json::Value = site.run("audit export.json --json", 0).parse().unwrap();
    assert_eq!(column(&audit["standings"], "rank"), json!([1, 2, 2, 4]));
}

#[test]
fn a_private_contest_takes_codes_before_it_opens_and_keeps_its_start_hidden() {
    let site = Site::new();
    let (path, contest) =
        site.contest("open", json!({"entrants": 2, "private": true, "opens": ahead(600_000)}));
    let ada = site.player("Ada");
    ada.enter(&path, &contest["codes"][0]).is(201);
    let seen = ada.get(&path).is(200);
    assert_eq!(
        json!([seen["state"], seen["entered"], seen["seed"]]),
        json!(["scheduled", true, null])
    );
    site.organiser().close(&path);
    site.player("Bo").enter(&path, &contest["codes"][1]).is(409);
}

#[test]
fn an_opening_moves_until_it_has_passed() {
    let site = Site::new();
    let (organiser, ada) = (site.organiser(), site.player("Ada"));
    let times = json!({"position": SHORT, "opens": ahead(600_000), "closes": ahead(900_000)});
    let (path, contest) = site.contest("open", times);
    organiser.patch(&path, json!({"opens": ahead(1_000_000)})).is(422);
    organiser.patch(&path, json!({"opens": ahead(1_000_000), "closes": ahead(2_000_000)})).is(200);
    ada.submit(&path, &*game(&contest, 0)).is(409);
    assert_eq!(organiser.patch(&path, json!({"opens": ahead(-5000)})).is(200)["state"], "running");
    let accepted = ada.submit(&path, &*game(&contest, 0)).is(201);
    organiser.patch(&path, json!({"opens": ahead(600_000)})).is(409);
    organiser.close(&path);
    assert_eq!(site.audit(&path, &[&accepted["receipt"]])["log"][0]["act"]["type"], "move_open");
}
