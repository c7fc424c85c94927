//! The routes for anyone, and what keeps anyone from too much.

use crate::support::*;
use serde_json::json;
use std::{
    io::{Read, Write},
    net::TcpStream,
    os::unix::fs::PermissionsExt,
};

/// Sends text, and gives all that comes back before the server hangs up.
fn exchange(site: &Site, request: &str) -> String {
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn verify_gives_a_verdict_on_anything() {
    let site = Site::new();
    let game = game(&json!({"game": "gems", "seed": "s"}), 0);
    let verdict = site.anyone().send("POST", "/verify", game.replay().as_bytes()).is(200);
    assert_eq!((&verdict["valid"], &verdict["score"]), (&json!(true), &json!(game.score())));
    assert_eq!(site.anyone().send("POST", "/verify", "hello").is(200)["reason"], "malformed");
}

#[test]
fn names_that_differ_only_in_case_or_form_are_one() {
    let site = Site::new();
    site.player("Zoë");
    site.anyone().post("/players", json!({"name": "ZOE\u{308} "})).is(409);
    site.anyone().post("/players", json!({"name": "a\u{1b}[2J"})).is(422);
    for blank in ['\u{2800}', '\u{fff9}', '\u{1d159}'] {
        site.anyone().post("/players", json!({"name": blank})).is(422);
        site.anyone().post("/players", json!({"name": format!("Zoë{blank}")})).is(409);
    }
}

#[test]
fn only_the_owner_reads_the_data_and_no_token_is_in_it() {
    let site = Site::on(None, "playproof serve --no-daily");
    let token = site.player("Ada").token;
    let files = site.data_files();
    assert!(files.len() >= 3);
    for (path, metadata, bytes) in files {
        assert_eq!(metadata.permissions().mode() & 0o077, 0, "{path:?}");
        assert!(!String::from_utf8_lossy(&bytes).contains(&token));
    }
}

#[test]
fn the_organisers_token_can_come_from_the_environment() {
    let site =
        Site::serving("export PLAYPROOF_ADMIN_TOKEN=sesame; playproof serve --data '50% ?#'");
    site.client("sesame").get("/players?find=nobody").is(404);
    assert_eq!(site.path("50% ?#/playproof.sqlite").exists(), site.database.is_none());
    assert!(!site.path("50% ?#/admin-token").exists());
}

#[test]
fn every_route_that_needs_a_token_refuses_everyone_else() {
    let site = Site::new();
    let (ada, document) = (site.player("Ada"), site.anyone().get("/openapi.json").is(200));
    let mut organisers = 0;
    for (path, item) in
        document["paths"].as_object().unwrap().iter().filter(|it| it.0.starts_with("/api"))
    {
        let path = path.replace("/api/v1", "").replace("{result}", "1").replace("{id}", &ada.id);
        for (method, operation) in item.as_object().unwrap() {
            let send = |client: &Client| client.send(&method.to_uppercase(), &path, "");
            if operation["security"] == json!([{"organiser": []}]) {
                organisers += 1;
                send(&site.client("guess")).is(401);
                send(&ada).is(403);
            }
            if operation["security"].as_array().is_some_and(|ways| ways.len() == 1) {
                assert_eq!(send(&site.anyone()).is(401)["title"], "Unauthorized");
            }
        }
    }
    assert_eq!(organisers, 23);
}

#[test]
fn every_error_is_a_problem() {
    let site = Site::new();
    let anyone = site.anyone();
    anyone.get("/nothing").is(404);
    anyone.get("/contests/%ff").is(404);
    anyone.get("/contests/a%00").is(404);
    anyone.get("/contests?after=a%00").is(404);
    anyone.get("/verify").is(405);
    anyone.send("POST", "/players", "{").is(400);
    anyone.post("/players", json!({"name": 1})).is(422);
    anyone.post("/hints", json!({"game": "gem", "position": ""})).is(422);
    anyone.send("POST", "/verify", vec![b' '; (4 << 20) + 1]).is(413);
    anyone.send("POST", "/players", vec![b' '; 1 << 20]).is(413);
}

#[test]
fn a_slow_request_is_cut_off() {
    let site = Site::new();
    let requests = [
        "GET /healthz HT",
        "POST /api/v1/verify HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{",
    ];
    let answers = at_once(2, |index| exchange(&site, requests[index]));
    assert_eq!(answers[0], "");
    assert!(answers[1].starts_with("HTTP/1.1 408"), "{}", answers[1]);
}

#[test]
fn a_refusal_waits_for_the_body_and_leaves_the_connection_whole() {
    let body = " ".repeat(1 << 20);
    let answers = exchange(
        &Site::new(),
        &format!(
            "POST /api/v1/contests HTTP/1.1\r\nHost: a\r\nContent-Length: {}\r\n\r\n{body}\
             GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n",
            body.len()
        ),
    );
    assert!(answers.starts_with("HTTP/1.1 401") && answers.ends_with("ok\n"), "{answers}");
}

#[test]
fn too_many_requests_are_told_to_wait() {
    let site = Site::serving("playproof serve --no-daily");
    let anyone = site.anyone();
    let mut answers = (0..1000).map(|_| anyone.post("/players", json!({}))).enumerate();
    let (allowed, refused) = answers.find(|(_, answer)| answer.status != 422).unwrap();
    refused.is(429);
    assert!(allowed >= 100 && refused.headers.contains_key("retry-after"));
    assert!(refused.headers.contains_key("access-control-allow-origin"));
    anyone.get("/games").is(200);
}

#[test]
fn a_flood_of_hints_is_turned_away_while_other_routes_answer() {
    let site = Site::new();
    let question = json!({"game": "gems", "position": start(&json!({"game": "gems", "seed": "s"})).position()});
    let flood = 64 + 16 * std::thread::available_parallelism().unwrap().get();
    let answers = at_once(flood.min(400), |_| {
        let answer = site.anyone().post("/hints", question.clone());
        site.anyone().send("POST", "/verify", "").is(200);
        answer
    });
    let busy = answers.iter().find(|answer| answer.status != 200).expect("the pool has a bound");
    busy.is(503);
    assert_eq!(busy.headers["retry-after"], "1");
}

#[test]
fn another_sites_page_may_call() {
    let answer = exchange(
        &Site::new(),
        "OPTIONS /api/v1/contests/x/submissions HTTP/1.1\r\nHost: a\r\nOrigin: https://maker.example\r\n\
         Access-Control-Request-Method: POST\r\nConnection: close\r\n\r\n",
    );
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert!(answer.contains("allow-origin: *") && answer.contains("allow-headers: authorization"));
    assert!(answer.contains("idempotency-key") && answer.contains("DELETE"), "{answer}");
}
