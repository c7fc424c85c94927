//! What is private leaves no trace for a stranger.

use crate::support::*;
use serde_json::{Value, json};

/// Each route of the OpenAPI document, as its method, its path and a body that it can read.
pub fn routes(site: &Site, replay: &str) -> Vec<(String, String, String)> {
    let document = site.anyone().get("/openapi.json").is(200);
    let mut routes = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        let Some(path) = path.strip_prefix("/api/v1") else { continue };
        for method in item.as_object().unwrap().keys() {
            let body = match (&**method, path.rsplit('/').next().unwrap()) {
                ("get" | "delete", _) => String::new(),
                (_, "submissions" | "verify" | "inspect" | "solve" | "review") => replay.to_owned(),
                (_, "hints" | "practice") => json!({"game": "gems", "position": SHORT}).to_string(),
                (_, "jobs") => json!({"kind": "solve", "replay": replay}).to_string(),
                (_, "entries") => json!({"code": "AAAA-AAAA-AAAA-AAAA"}).to_string(),
                (_, "inputs") => json!({"index": 0, "input": "a1-b1"}).to_string(),
                _ => "{}".to_owned(),
            };
            routes.push((
                method.to_uppercase(),
                path.replace("{result}", "1").replace("{code}", "A"),
                body,
            ));
        }
    }
    routes
}

/// Every route answers these ids as it does one that was never made, and no answer has a secret.
pub fn assert_no_trace(site: &Site, replay: &str, ids: &[&str], secrets: &[&str]) {
    let ((other, contest), entrant) =
        (site.contest("open", json!({"entrants": 1, "private": true})), site.player("Elsewhere"));
    entrant.enter(&other, &contest["codes"][0]).is(201);
    for stranger in [site.anyone(), site.client("stale"), entrant] {
        for (method, path, body) in routes(site, replay) {
            if (&*method, &*path) == ("DELETE", "/me") {
                continue;
            }
            let ask = |id: &str| {
                let queries: &[_] = match (&*method, path.rsplit('/').next().unwrap()) {
                    ("GET", "contests") => &["", "?after={id}", "?series={id}"],
                    ("GET", "series") => &["", "?after={id}"],
                    ("GET", "results") => &["", "?player=annika"],
                    ("GET", "leaderboard") => &["", "?around=annika"],
                    ("GET", "export") => &["", "?running=true"],
                    _ => &[""],
                };
                let paths: Vec<_> = queries
                    .iter()
                    .map(|query| format!("{path}{query}").replace("{id}", id))
                    .collect();
                let answers = paths.iter().map(|path| {
                    let answer = stranger.send(&method, path, &body);
                    let text =
                        if path.contains(id) { answer.text.replace(id, "ID") } else { answer.text };
                    format!("{} {text}", answer.status)
                });
                answers.collect::<String>()
            };
            // What is posted to a path without an id may draw a seed.
            let names_one = method == "GET" || path.contains("{id}");
            let missing = names_one.then(|| ask("never-made"));
            for id in &ids[..if names_one { ids.len() } else { 1 }] {
                let answer = ask(id);
                assert_eq!(&answer, missing.as_ref().unwrap_or(&answer), "{method} {path}");
                assert!(
                    !secrets.iter().chain(ids).any(|it| answer.contains(it)),
                    "{path}: {answer}"
                );
            }
        }
    }
}

#[test]
fn no_route_shows_a_stranger_a_private_contest() {
    let site = Site::serving(crate::jobs::IDLE);
    let options = |id| json!({"id": id, "name": "Class 7b", "position": SHORT, "private": true, "roster": ["Ann Lee"]});
    let (open, contest) = site.contest("open", options("hidden-open"));
    let (sealed, made) = site.contest("sealed", options("hidden-sealed"));
    let (ann, replay) = (site.player("Annika"), game(&contest, 0));
    ann.get(&open).is(404);
    ann.enter(&open, &contest["codes"][0]).is(201);
    ann.enter(&sealed, &made["codes"][0]).is(201);
    let receipt = ann.submit(&open, &*replay).is(201)["receipt"].clone();
    let attempt = text(&ann.attempt(&sealed).is(201)["id"]);
    site.organiser().close(&open);
    for insider in [&ann, &site.organiser()] {
        assert_eq!(list(&insider.get("/contests").is(200)).len(), 2);
        for route in ["", "/leaderboard", "/results", "/standings.csv"] {
            assert_eq!(insider.get(&format!("{open}{route}")).status, 200);
        }
        let export: Value = site.audit_as(insider, &open, &[&receipt]);
        assert_eq!(export["name"], "Class 7b");
    }

    let ids = ["hidden-open", "hidden-sealed", &attempt];
    assert_no_trace(&site, &replay.replay().to_code(), &ids, &["Class 7b", "Ann", &ann.id]);
}

#[test]
fn no_route_shows_a_stranger_a_private_series() {
    let site = Site::serving(crate::jobs::IDLE);
    let draft = json!({"id": "hidden", "name": "Class 7b", "private": true, "entrants": 1, "rounds": vec![round(); 2]});
    let ((path, series), ann) = (site.series(draft), site.player("Annika"));
    let rounds = site.rounds(&series);
    ann.enter(&rounds[1].0, &series["codes"][0]).is(201);
    let replay = game(&rounds[0].1, 0);
    ann.submit(&rounds[0].0, &*replay).is(201);
    site.organiser().close(&rounds[0].0);
    site.audit_as(&ann, &path, &[]);
    for (all, length) in [("/series", 1), ("/contests?series=hidden", 2)] {
        assert_eq!(list(&ann.get(all).is(200)).len(), length);
        assert_eq!(site.anyone().get(all).is(200), json!([]));
    }
    let ids = ["hidden", "hidden-1", "hidden-2"];
    assert_no_trace(&site, &replay.replay().to_code(), &ids, &["Class 7b", "Ann", &ann.id]);
}
