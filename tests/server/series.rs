//! Series: their options, their schedules, and the audit of their exports.

use crate::support::*;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

#[test]
fn the_command_gives_no_seed_to_every_round() {
    let site = Site::new();
    let create = "series create --name n --every week --game gems --kind open --seed spring";
    assert!(site.run(create, 2).contains("every round the same game"));
    assert_eq!(site.organiser().get("/series").is(200), json!([]));
}

#[test]
fn rounds_that_open_together_are_listed_by_their_numbers() {
    let site = Site::new();
    site.series(json!({"id": "s", "rounds": vec![round(); 12]}));
    let page =
        |query: &str| column(&site.anyone().get(&format!("/contests?{query}")).is(200), "id");
    assert_eq!(page("series=s&limit=4"), json!(["s-12", "s-11", "s-10", "s-9"]));
    assert_eq!(page("limit=3&after=s-11"), json!(["s-10", "s-9", "s-8"]));
    assert_eq!(page("after=s-2"), json!(["s-1"]));
}

#[test]
fn wrong_options_are_named_and_make_nothing() {
    let site = Site::new();
    let with = |key: &str, value: Value| {
        let mut options = round();
        options[key] = value;
        options
    };
    for (mut draft, cause) in [
        (json!({}), "either `rounds`"),
        (json!({"rounds": []}), "1 to 1000"),
        (json!({"rounds": [round()], "grace": 5}), "either `rounds`"),
        (json!({"rounds": [round(), with("game", json!("gem"))]}), "round 2"),
        (json!({"rounds": [with("sed", json!(1))]}), "sed"),
        (json!({"rounds": [with("entrants", json!(1))]}), "`entrants`"),
        (json!({"rounds": [round()], "private": true}), "`private`"),
        (json!({"rounds": [round()], "points": [1]}), "`points`"),
        (json!({"rounds": [round()], "table": "points", "points": [1, 2]}), "highest first"),
        (json!({"every": "day", "round": with("closes", json!(ahead(9000)))}), "`closes`"),
        (json!({"every": "day", "round": round(), "zone": "Mars/Olympus"}), "`zone`"),
    ] {
        draft["name"] = json!("S");
        let detail = text(&site.organiser().post("/series", draft).is(422)["detail"]);
        assert!(detail.contains(cause), "{detail}");
    }
    let twice = json!({"name": "S", "rounds": vec![with("id", json!("a")); 2]});
    site.organiser().post("/series", twice).is(409);
    site.organiser()
        .post("/series", json!({"id": "daily-gems", "name": "S", "rounds": [round()]}))
        .is(409);

    // The second has the first's id, and none of its files.
    for _ in 0..2 {
        let draft =
            json!({"id": "s", "name": "n".repeat(200), "rounds": [with("name", json!(null))]});
        let (path, series) = site.series(draft);
        assert!(text(&site.rounds(&series)[0].1["name"]).ends_with("n, round 1"));
        site.organiser().delete("/contests/s-1").is(409);
        site.organiser().get("/series/s/export").is(409);
        site.organiser().close(&path);
        site.audit(&path, &[]);
        assert_eq!(site.organiser().delete(&path).status, 204);
    }
    for all in ["/series", "/contests"] {
        assert_eq!(site.organiser().get(all).is(200), json!([]));
    }
}

#[test]
fn a_round_is_made_once_whatever_the_nodes_and_restarts() {
    let mut site = Site::new();
    let weekly =
        json!({"id": "w", "every": "week", "zone": "Asia/Tokyo", "grace": 60, "round": round()});
    let (path, series) = site.series(weekly);
    let (first, made) = site.rounds(&series).remove(0);
    let [opens, closes] =
        ["opens", "closes"].map(|key| text(&made[key]).parse::<Timestamp>().unwrap());
    assert_eq!(opens.strftime("%a %R").to_string(), "Sun 15:00");
    assert_eq!(closes, opens + 168.hours() + 60.seconds());
    assert_eq!(series["current"], format!("w-{}", (opens + 9.hours()).strftime("%F")));

    // As if that had been last week's round, still in its grace.
    let twin = site.twin();
    site.sql("UPDATE contests SET id = 'w-last'; UPDATE series SET due = 1");
    let seen = at_once(6, |n| [&site, &twin][n % 2].anyone().get(&path).is(200));
    site.restart();
    for seen in seen.iter().chain([&site.anyone().get(&path).is(200)]) {
        assert_eq!(seen["rounds"], json!(["w-last", series["current"]]));
        assert_eq!(seen["current"], series["current"]);
    }
    let ada = site.player("Ada");
    for round in ["/contests/w-last", &first] {
        ada.submit(round, &*game(&made, 0)).is(201);
    }
    site.organiser().delete(&path).is(409);
    assert_eq!(site.organiser().close(&path)["state"], "closed");
    ada.submit(&first, &*game(&made, 1)).is(409);
}

#[test]
fn the_dailies_of_an_earlier_release_become_rounds_and_export_as_before() {
    let mut site = Site::serving(crate::jobs::IDLE);
    let (ada, today) = (site.player("Ada"), Timestamp::now().strftime("%F").to_string());
    let ids = ["2020-01-01", "2020-01-02", &today].map(|date| format!("daily-gems-{date}"));
    let play = |id: &String| {
        let (path, _) = site.contest("sealed", json!({"id": id, "position": SHORT}));
        let score =
            ada.finish(&ada.attempt(&path).is(201)).pop().unwrap()["score"].as_i64().unwrap();
        site.organiser().close(&path);
        (score, site.anyone().get(&format!("{path}/export")).text)
    };
    let played = ids.each_ref().map(play);
    site.sql("UPDATE contests SET daily = 1");
    site.restart_as("playproof serve --jobs 0");

    let series = site.anyone().get("/series/daily-gems").is(200);
    assert_eq!(list(&series["rounds"])[..3], ids.each_ref().map(|id| json!(id)));
    assert!(
        list(&series["rounds"]).len() == 3 || Timestamp::now().strftime("%F").to_string() != today
    );
    for (id, (_, export)) in ids.iter().zip(&played) {
        assert_eq!(site.anyone().get(&format!("/contests/{id}/export")).text, *export);
    }
    let best = played.iter().map(|it| it.0).max().unwrap();
    assert_eq!(site.board("/series/daily-gems"), [("Ada".into(), best)]);
    site.audit("/series/daily-gems", &[]);
    assert_eq!(list(&site.anyone().get("/series").is(200)).len(), 6);
    site.organiser().post("/series/daily-gems/close", json!({})).is(409);
}

#[test]
fn a_changed_dropped_or_reordered_round_fails_the_audit() {
    let site = Site::serving(crate::jobs::IDLE);
    let (path, series) = site.series(json!({"table": "sum", "rounds": vec![round(); 4]}));
    let (ada, rounds) = (site.player("Ada"), site.rounds(&series));
    let receipts: Vec<_> =
        rounds.iter().map(|(path, round)| ada.submit(path, &*game(round, 0)).is(201)).collect();
    for (path, _) in &rounds[..3] {
        site.organiser().close(path);
    }
    assert_eq!(list(&site.audit_running(&path, &[&receipts[3]])["rounds"]).len(), 4);
    let honest = site.audit(&path, &[&receipts[0], &receipts[2]]);
    let printed = site.run("audit export.json", 0);
    assert!(printed.contains("of 3 rounds; 1 more") && printed.contains("table sum; ties earlier"));

    // The organiser's is the same file, and a result of the running round makes no other.
    let made = || site.log().matches("made a file").count();
    let before = made();
    ada.submit(&rounds[3].0, &*game(&rounds[3].1, 1)).is(201);
    assert_eq!(site.organiser().get(&format!("{path}/export")).is(200), honest);
    assert_eq!(made(), before);
    ada.get(&format!("{path}/export?running=true")).is(403);
    site.write("late.json", &receipts[3]);
    assert!(
        site.run("audit export.json --receipt late.json", 1).contains("lacks the receipt's round")
    );
    site.write("pretty.json", format!("{honest:#}"));
    site.run("audit pretty.json", 0);

    // A round's later revision is truly signed, and still not the one that the series has.
    site.organiser().patch(&rounds[0].0, json!({"name": "Renamed"})).is(200);
    let revised = site.audit(&rounds[0].0, &[]);
    let forgeries: [&dyn Fn(&mut Value); 7] = [
        &|it| it["rounds"][1]["results"][0]["score"] = json!(99_999),
        &|it| it["rounds"][1]["players"][&ada.id] = json!("Eve"),
        &|it| it["rounds"][0] = revised.clone(),
        &|it| drop(it["rounds"].as_array_mut().unwrap().remove(1)),
        &|it| it["rounds"].as_array_mut().unwrap().swap(0, 1),
        &|it| it["standings"][0]["score"] = json!(1),
        &|it| it["terms"]["table"] = json!("best"),
    ];
    for forge in forgeries {
        let mut export = honest.clone();
        forge(&mut export);
        site.write("forged.json", export);
        assert!(site.run("audit forged.json", 1).contains("signature does not fit"));
    }
}
