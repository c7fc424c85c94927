//! A PostgreSQL that falls silent, loses a commit's answer, or takes no writes.

use crate::{postgres::Database, relay::Relay, support::*};
use serde_json::json;
use std::{
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    time::Instant,
};

fn behind_relay() -> (Site, Relay) {
    let database = Database::required();
    let relay = Relay::to(database.address());
    let url = database.url.replace(database.address(), &relay.address.to_string());
    let script = format!("playproof serve --no-daily --no-rate-limit --database {url}");
    (Site::on(Some(database), &script), relay)
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_commit_whose_answer_is_lost_is_not_said_to_have_done_nothing() {
    let (site, relay) = behind_relay();
    relay.lose_answer(&["Adelaide", "COMMIT"], 1);
    let register = || site.anyone().keyed("key").post("/players", json!({"name": "Adelaide"}));
    assert!(text(&register().is(500)["detail"]).contains("cannot tell whether"));
    site.organiser().get("/players?find=Adelaide").is(200);
    site.client(&text(&register().is(201)["token"])).get("/me").is(200);

    relay.lose_answer(&["Friday cup", "COMMIT"], 1);
    let made =
        site.run("contest create --name 'Friday cup' --game gems --kind open --entrants 1", 0);
    assert!(made.contains("codes") && relay.has_lost_them());
    assert_eq!(list(&site.anyone().get("/contests").is(200)).len(), 1);
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_node_whose_connections_fall_silent_under_load_serves_again_within_30_s() {
    let (site, relay) = behind_relay();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let (requests, silent) = (AtomicU32::new(0), AtomicBool::new(false));
    let began = at_once(13, |thread| {
        if thread == 0 {
            eventually(|| requests.load(Relaxed) > 100);
            relay.fall_silent();
            silent.store(true, Relaxed);
            return Instant::now();
        }
        let ask = || match (requests.fetch_add(1, Relaxed), thread) {
            (which, 1..3) => ada.submit(&path, &*game(&contest, which)).status,
            _ => ada.get(&format!("{path}/leaderboard")).status,
        };
        while !silent.load(Relaxed) {
            ask();
        }
        eventually(|| ask() < 300);
        Instant::now()
    })[0];
    let practice = game(&json!({"game": "gems", "seed": "practice"}), 0);
    ada.job_when(&ada.queue("solve", &*practice, 0.1).is(202), "done");
    assert_eq!(site.fetch("/healthz").0, 200);
    assert!(began.elapsed().as_secs() < 30, "{:?}", began.elapsed());
    site.organiser().close(&path);
    site.audit(&path, &[]);
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_node_that_cannot_write_fails_its_health_check_and_still_reads() {
    let database = Database::required();
    let site = Site::on(Some(database.clone()), "playproof serve --no-daily");
    database.alter("SET default_transaction_read_only = on");
    eventually(|| site.fetch("/healthz").0 == 503 && site.anyone().get("/contests").status == 200);
    site.anyone().post("/players", json!({"name": "Ada"})).is(503);
    assert_eq!(site.fetch("/healthz").0, 503);
    database.alter("RESET default_transaction_read_only");
    eventually(|| site.fetch("/healthz").0 == 200);
    site.player("Ada");
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_node_signs_nothing_for_a_database_that_has_taken_the_place_of_its_own() {
    let site = Site::on(Some(Database::required()), crate::jobs::IDLE);
    assert_eq!(site.fetch("/healthz").0, 200);
    site.sql("UPDATE settings SET value = 'another' WHERE name = 'public_key'");
    eventually(|| site.fetch("/healthz").0 == 503);
    site.anyone().post("/players", json!({"name": "Ada"})).is(503);
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_database_that_cannot_hold_every_name_is_refused() {
    let (site, latin) =
        (Site::new(), Database::with("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"));
    let refusal = site.run(&format!("serve --listen 127.0.0.1:0 --database {}", latin.url), 2);
    assert!(refusal.contains("LATIN1") && refusal.contains("UTF8"), "{refusal}");
}
