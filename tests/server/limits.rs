//! What keeps one player, one crowd or one stalled reader from stopping the server.
//! `scripts/bench-limits` has the large cases.

use crate::{jobs::IDLE, support::*};
use playproof::AnySession;
use serde_json::{Value, json};
use std::{
    io::{Read, Write},
    net::TcpStream,
};

const LEVEL: &str = "GBY/RGG/BYR turn=19";

fn padded(contest: &Value, bounces: usize) -> Box<dyn AnySession> {
    let mut game = start(contest);
    for input in std::iter::repeat_n("a1-b1", bounces).chain(["a1-a2"]) {
        game.apply(input).unwrap();
    }
    game
}

/// Copies the first result, so that there are `count`.
fn multiply(site: &Site, count: u32, replay: &str) {
    site.sql(&format!(
        "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < {count})
        INSERT INTO results (contest, number, player, attempt, score, finished, digest, accepted, chain, replay, struck)
        SELECT contest, i, player, 0, score, 1, 'copy' || i, accepted, chain, {replay}, 0 FROM results, n;
        UPDATE contests SET results = {count}"
    ));
}

#[test]
fn a_contest_takes_5000_bounces_a_game_and_1000_results_a_player() {
    let site = Site::new();
    let ((path, contest), ada) =
        (site.contest("open", json!({"position": LEVEL})), site.player("Ada"));
    assert!(
        text(&ada.submit(&path, &*padded(&contest, 5001)).is(422)["detail"])
            .contains("5001 bounces")
    );
    let first = ada.submit(&path, &*padded(&contest, 5000)).is(201);

    multiply(&site, 998, "''");
    let mut statuses = at_once(6, |bounces| ada.submit(&path, &*padded(&contest, bounces)).status);
    statuses.sort_unstable();
    assert_eq!(statuses, [201, 201, 409, 409, 409, 409]);
    assert_eq!(ada.submit(&path, &*padded(&contest, 5000)).is(200), first);
    site.player("Bob").submit(&path, &*padded(&contest, 0)).is(201);
}

#[test]
fn padded_results_that_are_already_stored_are_read_in_pages_of_a_megabyte() {
    let site = Site::serving(IDLE);
    let ((path, contest), ada) =
        (site.contest("open", json!({"position": LEVEL})), site.player("Ada"));
    ada.submit(&path, &*padded(&contest, 0)).is(201);
    multiply(&site, 40, &format!("'{}'", padded(&contest, 30_000).replay().to_code()));
    site.organiser().close(&path);

    let (mut next, mut numbers, mut pages) =
        (Some("results?limit=1000&player=Ada".to_owned()), Vec::new(), 0);
    while let Some(address) = next {
        let page = site.anyone().get(&format!("{path}/{address}"));
        assert!(page.text.len() < 1_200_000);
        numbers.extend(list(&page.is(200)).iter().map(|it| it["result"].as_u64().unwrap()));
        let link = page.headers.get("link").map(|link| link.to_str().unwrap());
        next = link.map(|link| link[1..].strip_suffix(r#">; rel="next""#).unwrap().to_owned());
        pages += 1;
    }
    assert!(numbers.into_iter().eq(1..=40) && pages > 1);
    assert!(site.run(&format!("contest reverify {}", contest["id"]), 0).contains("40 valid"));
    site.audit(&path, &[]);
}

#[test]
fn clients_past_the_limit_on_open_files_wait_and_those_within_it_are_served() {
    let site = Site::serving(&format!("ulimit -Sn 64; ulimit -Hn 160; {IDLE}"));
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", site.process.id())).unwrap();
    assert!(
        limits.lines().any(|line| line
            .split_whitespace()
            .eq(["Max", "open", "files", "160", "160", "files"]))
    );
    let page = site.contest("open", json!({})).0 + "/leaderboard";
    let early: Vec<_> = (0..12).map(|_| site.anyone()).collect();
    early.iter().for_each(|client| drop(client.get("/games").is(200)));

    let connect = |_| TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    let mut crowd: Vec<_> = (0..150).map(connect).collect();
    let mut last = crowd.pop().unwrap();
    last.write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n").unwrap();
    at_once(early.len(), |n| {
        early[n].get(&page).is(200);
        early[n].post("/players", json!({"name": format!("p{n}")})).is(201);
    });
    drop(crowd);
    let mut answer = String::new();
    last.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    assert!(!site.log().contains("could not accept"));
}

#[test]
fn polling_jobs_takes_nothing_from_play() {
    let site = Site::serving("playproof serve --no-daily");
    let ((path, _), ada) = (site.contest("sealed", json!({"position": SHORT})), site.player("Ada"));
    // Three times what other routes take at once.
    (0..900).for_each(|_| assert_eq!(ada.get("/jobs/none").status, 404));
    (0..20).for_each(|_| drop(ada.get(&path).is(200)));
    ada.finish(&ada.attempt(&path).is(201));
}

#[test]
fn a_reader_of_the_log_that_stalls_costs_lines_and_holds_up_nothing() {
    // The server holds the pipe open at both ends, and nobody reads it.
    let mut site = Site::serving(&format!("mkfifo pipe; {IDLE} --log debug 2<>pipe"));
    let anyone = site.anyone();
    (0..5000).for_each(|_| assert_eq!(anyone.get("/none").status, 404));
    site.player("Ada");
    assert_eq!(site.shell("timeout 60 grep -q 'has lost lines' pipe").0, 0);

    (0..1000).for_each(|_| assert_eq!(anyone.get("/none").status, 404));
    assert_eq!(site.shell(&format!("kill -TERM {}", site.process.id())).0, 0);
    assert_eq!(site.process.wait().unwrap().code(), Some(0));
}
