//! Several nodes on one database, and what tells how a node is doing.

use crate::{jobs::IDLE, postgres::Database, support::*};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[test]
fn nodes_that_start_together_have_one_key_one_token_and_one_daily_contest() {
    let (database, shared) = (Database::chosen(), tempfile::tempdir().unwrap());
    let link = format!("ln -s '{}' playproof-data; ", shared.path().display());
    let script = format!("{}playproof serve", if database.is_none() { &link } else { "" });
    let nodes = at_once(4, |_| Site::on(database.clone(), &script));

    let contests = nodes[0].anyone().get("/contests?state=running").is(200);
    let games = nodes[0].anyone().get("/games").is(200);
    assert_eq!(list(&contests).len(), list(&games).len());
    for node in &nodes {
        assert_eq!(node.anyone().get("/contests?state=running").is(200), contests);
        assert_eq!(node.organiser().token, nodes[0].organiser().token);
        node.organiser().get("/players?find=nobody").is(404);
    }
    assert!(contests[0]["public_key"].is_string());
}

#[test]
fn of_different_inputs_for_one_index_at_two_nodes_exactly_one_is_taken() {
    let site = Site::serving(IDLE);
    let nodes = [&site, &site.twin()];
    let ((path, _), ada) = (site.contest("sealed", json!({})), site.player("Ada"));
    let clients = nodes.map(|node| node.client(&ada.token));
    let attempt = ada.attempt(&path).is(201);
    let (mut scene, mut taken) = (attempt.clone(), Vec::new());
    while let [_, ..] = list(&scene["legal"]) {
        let rivals = list(&scene["legal"]).len().min(6);
        let answers =
            at_once(rivals, |n| clients[n % 2].input(&attempt, taken.len(), &scene["legal"][n]));
        let (won, lost): (Vec<_>, Vec<_>) = answers.iter().partition(|it| it.status == 200);
        assert_eq!(won.len(), 1);
        lost.iter().for_each(|answer| drop(answer.is(409)));
        scene = won[0].is(200);
        taken.push(scene["input"].clone());
    }
    for client in &clients {
        assert_eq!(list(&client.resume(&attempt).is(200)["inputs"]), taken);
    }
    site.organiser().close(&path);
    nodes[1].audit(&path, &[&scene["receipt"]]);
}

#[test]
fn limits_on_attempts_names_and_codes_hold_in_a_race_between_nodes() {
    let site = Site::serving(IDLE);
    let nodes = [&site, &site.twin()];
    let granted = |answers: Vec<Answer>| {
        assert!(answers.iter().all(|answer| [201, 409].contains(&answer.status)));
        answers.iter().filter(|answer| answer.status == 201).count()
    };
    for round in 0..5 {
        let (path, contest) = site.contest("sealed", json!({"attempts": 3, "entrants": 1}));
        let name = json!({"name": format!("Ada {round}")});
        assert_eq!(
            granted(at_once(8, |n| nodes[n % 2].anyone().post("/players", name.clone()))),
            1
        );

        let tokens = [0, 1].map(|n| site.player(&format!("{round}-{n}")).token);
        let (entries, code) = (format!("{path}/entries"), json!({"code": contest["codes"][0]}));
        let entered = at_once(2, |n| nodes[n].client(&tokens[n]).post(&entries, code.clone()));
        let token = &tokens[usize::from(entered[0].status != 201)];
        assert_eq!(granted(entered), 1);
        assert_eq!(granted(at_once(12, |n| nodes[n % 2].client(token).attempt(&path))), 1);
    }
}

#[test]
fn a_contest_closes_on_time_at_both_nodes_and_every_receipt_is_in_its_export() {
    let site = Site::serving(IDLE);
    let nodes = [&site, &site.twin()];
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let receipts = at_once(6, |thread| {
        let client = nodes[thread % 2].client(&ada.token);
        let games = (thread as u32..).step_by(6).inspect(|&which| {
            // On a busy machine, the time may have passed before it is set.
            let close = || site.organiser().patch(&path, json!({"closes": ahead(500)})).status;
            if which == 12 {
                eventually(|| close() == 200);
            }
        });
        let answers = games.map(|which| client.submit(&path, &*game(&contest, which)));
        let accepted = answers.take_while(|answer| answer.status != 409);
        accepted.map(|answer| answer.is(201)["receipt"].clone()).collect::<Vec<_>>()
    });
    let receipts: Vec<&Value> = receipts.iter().flatten().collect();
    let export = site.audit(&path, &receipts);
    assert_eq!(list(&export["results"]).len(), receipts.len());
    assert_eq!(nodes[1].audit(&path, &[]), export);
}

#[test]
fn metrics_count_requests_by_route_and_verdicts_by_reason() {
    let site = Site::serving(IDLE);
    let replay = game(&json!({"game": "gems", "seed": "s"}), 0).replay();
    for body in [replay.as_bytes(), b"hello", b"hello"] {
        site.anyone().send("POST", "/verify", body).is(200);
    }
    site.anyone().get("/contests/mystery").is(404);
    site.anyone().get("/mystery").is(404);
    let figures = site.metrics();
    for line in [
        r#"playproof_requests_total{method="POST",route="/api/v1/verify",status="200"} 3"#,
        r#"playproof_requests_total{method="GET",route="/api/v1/contests/{id}",status="404"} 1"#,
        r#"playproof_request_duration_seconds_count{method="POST",route="/api/v1/verify"} 3"#,
        r#"playproof_verdicts_total{reason="valid"} 1"#,
        r#"playproof_verdicts_total{reason="malformed"} 2"#,
        r#"playproof_queue_depth{state="queued"} 0"#,
        "playproof_database_up 1",
    ] {
        assert!(figures.lines().any(|it| it == line), "{line}: {figures}");
    }
    assert!(!figures.contains("mystery"));
}

#[test]
fn metrics_need_the_organisers_token_or_a_listener_of_their_own() {
    let port = free_port();
    let mut site = Site::serving(&format!("{IDLE} --metrics-listen 127.0.0.1:{port}"));
    assert_eq!(site.fetch("/metrics").0, 401);
    site.url = format!("http://127.0.0.1:{port}");
    assert!(site.fetch("/metrics").1.contains("playproof_database_up 1"));
    assert_eq!(site.fetch("/api/v1/games").0, 404);
}

#[test]
fn an_older_release_refuses_a_newer_database() {
    let site = Site::serving(IDLE);
    assert_eq!(site.fetch("/healthz").0, 200);
    site.sql(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        SELECT 999, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1",
    );
    eventually(|| site.fetch("/healthz").0 == 503);
    site.anyone().post("/players", json!({"name": "Ada"})).is(503);
    for command in ["serve --listen 127.0.0.1:0", "worker", "backup copy"] {
        assert!(
            site.run(command, 2)
                .contains("a newer release has brought the database to version 999")
        );
    }
    assert!(!site.path("copy").exists());
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_node_that_hangs_with_a_contests_lock_loses_it() {
    let database = Database::required();
    let site = Site::on(Some(database.clone()), IDLE);
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let twin = site.twin();
    let (pid, frozen) = (twin.process.id(), twin.client(&ada.token));
    // Each result now takes a second to store, so that the node can be caught at it.
    site.sql(
        "CREATE FUNCTION dawdle() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1); RETURN NEW; END' LANGUAGE plpgsql;
        CREATE TRIGGER dawdle BEFORE INSERT ON results FOR EACH ROW EXECUTE FUNCTION dawdle()",
    );
    let dawdling = "SELECT 'caught' FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
    let catch = format!(
        "until psql $PLAYPROOF_DATABASE -c \"{dawdling}\" | grep -q caught; do :; done; kill -STOP {pid}"
    );
    let (caught, mut receipts) = (AtomicBool::new(false), Vec::new());
    let answers = at_once(2, |thread| {
        if thread == 0 {
            let games = (1..).take_while(|_| !caught.load(Relaxed));
            return games.map(|which| frozen.submit(&path, &*game(&contest, which))).collect();
        }
        site.shell(&catch);
        caught.store(true, Relaxed);
        let answer = ada.submit(&path, &*game(&contest, 0));
        site.shell(&format!("kill -CONT {pid}"));
        assert_eq!(answer.status, 201);
        vec![answer]
    });
    for answer in answers.iter().flatten().filter(|answer| answer.status < 500) {
        receipts.push(answer.is(201)["receipt"].clone());
    }
    site.organiser().close(&path);
    let export = twin.audit(&path, &receipts.iter().collect::<Vec<_>>());
    assert_eq!(list(&export["results"]).len(), receipts.len());
}
