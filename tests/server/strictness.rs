//! Nothing that a request says is ignored.

use crate::support::*;
use serde_json::json;

#[test]
fn every_route_refuses_an_unknown_key_by_name() {
    let site = Site::new();
    let (ada, document) = (site.player("Ada"), site.anyone().get("/openapi.json").is(200));
    let mut bodies = 0;
    for (path, item) in document["paths"].as_object().unwrap() {
        let Some(path) = path.strip_prefix("/api/v1") else { continue };
        let path = path.replace("{result}", "1").replace("{id}", "none");
        for (method, operation) in item.as_object().unwrap() {
            let is_organisers = operation["security"] == json!([{"organiser": []}]);
            let (client, method) =
                (if is_organisers { &site.organiser() } else { &ada }, method.to_uppercase());
            let refusal = client.send(&method, &format!("{path}?sed=1"), "").is(400);
            assert!(text(&refusal["detail"]).contains("`sed`"), "{path}: {refusal}");

            let takes_replay =
                operation["requestBody"]["content"].get("application/octet-stream").is_some();
            if ["POST", "PATCH"].contains(&&*method) && !takes_replay {
                let refusal = client.send(&method, &path, "\u{feff}{\"sed\": 1}").is(422);
                assert!(text(&refusal["detail"]).contains("`sed`"), "{path}: {refusal}");
                bodies += 1;
            }
        }
    }
    assert_eq!(bodies, 22);
}

#[test]
fn a_refusal_lists_the_keys_that_there_are() {
    let site = Site::new();
    let draft = json!({"name": "Cup", "game": "gems", "kind": "open", "entrant": 3});
    let detail = text(&site.organiser().post("/contests", draft).is(422)["detail"]);
    for key in ["entrant", "entrants", "game", "seed", "position", "closes", "lag"] {
        assert!(detail.contains(&format!("`{key}`")), "{detail}");
    }
    let (path, _) = site.contest("open", json!({}));
    assert!(site.organiser().get(&format!("{path}/results?players=a")).text.contains("`player`"));
    site.organiser().get("/players?find=Ada&blocked=true").is(400);
}

#[test]
fn a_json_replay_may_have_other_keys_and_a_monitor_any_query() {
    let site = Site::new();
    let replay = json!({"game": "gems", "seed": "s", "inputs": [], "score": 0, "client": "mine"});
    assert_eq!(site.anyone().post("/verify", replay).is(200)["valid"], true);
    assert_eq!(site.fetch("/healthz?from=balancer").0, 200);
    assert_eq!(site.fetch("/?utm_source=mail").0, 200);
}

#[test]
fn a_token_that_is_nobodys_is_refused_even_where_none_is_needed() {
    let site = Site::new();
    let (path, _) = site.contest("open", json!({}));
    for route in ["", "/results", "/leaderboard"] {
        site.client("stale").get(&format!("{path}{route}")).is(401);
    }
}
