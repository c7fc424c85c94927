//! A shipped game and a school league, each from its first request to its audit.

use crate::{
    issuer::{Jwks, Key},
    support::*,
};
use jsonwebtoken::Algorithm;
use serde_json::json;

#[test]
fn a_maker_has_accounts_a_weekly_board_and_a_board_for_a_level() {
    let (jwks, key) = (Jwks::new(), Key::new(Algorithm::ES256, "1"));
    jwks.publish(&[&key]);
    let site = jwks.site();
    let round = json!({"game": "gems", "kind": "open"});
    let (weekly, series) = site
        .series(json!({"every": "week", "zone": "Europe/Paris", "grace": 3600, "round": round}));
    let (level, board) =
        site.contest("open", json!({"id": "level-1", "position": SHORT, "hints": true}));
    let (this_week, round) = site.rounds(&series).remove(0);

    let players = ["a", "b", "c"].map(|sub| key.player(&site, sub, "Sam"));
    let mut receipts = Vec::new();
    for (player, best) in players.iter().zip(rising::<3>(&round)) {
        receipts.push([
            player.submit(&this_week, &*best).is(201),
            player.submit(&level, &*game(&board, 0)).is(201),
        ]);
    }
    let friends = players[0]
        .get(&format!("{weekly}/leaderboard?players={},{}", players[0].id, players[2].id));
    assert_eq!(column(&friends.is(200)["entries"], "rank"), json!([1, 3]));
    assert_eq!(
        column(&players[1].get("/me/results").is(200), "series"),
        json!([null, series["id"]])
    );

    for (which, path) in [weekly, level].iter().enumerate() {
        let receipts: Vec<_> = receipts.iter().map(|both| &both[which]).collect();
        assert_eq!(list(&site.audit_running(path, &receipts)["standings"]).len(), 3);
    }
}

#[test]
fn a_school_has_a_private_league_with_a_latecomer() {
    let site = Site::serving(crate::jobs::IDLE);
    let organiser = site.organiser();
    let week = json!({"game": "gems", "kind": "sealed", "position": SHORT, "seeds": "shared", "opens": ahead(600_000)});
    let (league, series) = site.series(json!({
        "table": "points", "ties": "shared", "private": true, "roster": ["Ann Lee", "Bo Park"], "rounds": vec![week; 4],
    }));
    assert_eq!((&series["state"], &series["current"]), (&json!("scheduled"), &json!(null)));
    let enter = |name, code| {
        let pupil = site.player(name);
        pupil.enter(&league, code).is(201);
        pupil
    };
    let mut pupils = vec![enter("Ann", &series["codes"][0]), enter("Bo", &series["codes"][1])];

    let (mut receipts, rounds) = (Vec::new(), site.rounds(&series));
    let mut play = |round: &str, pupils: &[Client]| {
        organiser.patch(round, json!({"opens": ahead(-1000)})).is(200);
        for pupil in pupils {
            receipts.extend(pupil.finish(&pupil.attempt(round).is(201)).pop());
        }
        organiser.close(round);
    };
    play(&rounds[0].0, &pupils);
    let late = organiser.post(&format!("{league}/codes"), json!({"roster": ["Cy Ito"]})).is(201);
    pupils.push(enter("Cy", &late["codes"][0]));
    rounds[1..].iter().for_each(|(round, _)| play(round, &pupils));

    // All played alike, and so shared each first place.
    let table = pupils[2].get(&format!("{league}/leaderboard")).is(200)["entries"].take();
    assert_eq!(
        json!([column(&table, "rank"), column(&table, "score")]),
        json!([[1, 1, 3], [400, 400, 300]])
    );
    assert!(organiser.get(&format!("{league}/standings.csv")).text.contains("\n3,Cy,300,"));
    assert_eq!(
        column(&organiser.get(&format!("{league}/entries")).is(200), "player"),
        json!(["Ann", "Bo", "Cy"])
    );
    assert_eq!(pupils[0].get(&league).is(200)["state"], "closed");
    site.audit_as(&pupils[0], &league, &Vec::from_iter(&receipts));
}
