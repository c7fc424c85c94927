//! Backups, the move to PostgreSQL, and the databases of earlier releases.

use crate::{issuer::Key, jobs::IDLE, postgres::Database, support::*};
use serde_json::{Value, json};
use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
};

/// A server that starts from a copy of a data folder: in place on SQLite, else after `import`.
fn restore(folder: &Path) -> Site {
    let (database, folder) = (Database::chosen(), folder.display());
    let script = match database {
        Some(_) => format!("cp -r '{folder}' old; playproof import --data old >&2; rm -r old"),
        None => format!("cp -r '{folder}' playproof-data"),
    };
    Site::on(database, &format!("{script}; playproof serve --no-daily --no-rate-limit"))
}

#[test]
fn a_backup_taken_under_load_restores_all_that_came_before_it() {
    let site = Site::serving(IDLE);
    let ((open, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let (sealed, made) = site.contest("sealed", json!({"entrants": 2}));
    ada.post(&format!("{sealed}/entries"), json!({"code": made["codes"][0]})).is(201);
    let attempt = ada.attempt(&sealed).is(201);
    ada.input(&attempt, 0, &attempt["legal"][0]).is(200);
    let job = ada.queue("review", &*game(&json!({"game": "gems", "seed": "s"}), 0), 0.1).is(202);
    let (league, series) = site.series(
        json!({"id": "s", "table": "points", "roster": ["Ada B", "Bo P"], "rounds": [round()]}),
    );
    ada.enter(&league, &series["codes"][0]).is(201);
    let of_round = ada.submit("/contests/s-1", &*game(&round(), 0)).is(201);
    let before: Vec<_> = (0..70)
        .map(|n| ada.submit(&open, &*game(&contest, n)).is(201)["receipt"].clone())
        .collect();

    let (games, done) = (AtomicU32::new(70), AtomicBool::new(false));
    at_once(3, |thread| {
        if thread == 0 {
            let ended = site.shell("playproof backup copy");
            done.store(true, Relaxed);
            assert_eq!(ended.0, 0, "{}", ended.1);
        }
        while !done.load(Relaxed) {
            ada.submit(&open, &*game(&contest, games.fetch_add(1, Relaxed))).is(201);
        }
    });
    assert!(site.run("backup copy", 2).contains("there already"));

    let restored = restore(&site.path("copy"));
    let (organiser, again) =
        (restored.client(&site.organiser().token), restored.client(&ada.token));
    assert_eq!(again.submit(&open, &*game(&contest, 0)).is(200)["receipt"], before[0]);
    let last = again.submit(&open, &*game(&contest, u32::MAX)).is(201);
    let resumed = again.resume(&attempt).is(200);
    restored.run(&format!("contest resume {}", made["id"]), 0);
    assert_eq!(resumed["position"], ada.resume(&attempt).is(200)["position"]);
    let receipt = again.finish(&resumed).pop().unwrap()["receipt"].clone();
    for (code, status) in [(0, 409), (1, 201)] {
        let entry = json!({"code": made["codes"][code]});
        restored
            .player(&format!("Bob {code}"))
            .post(&format!("{sealed}/entries"), entry)
            .is(status);
    }
    again.job_when(&job, "done");
    organiser.close(&open);
    organiser.close(&sealed);
    restored.audit(&open, &before.iter().chain([&last["receipt"]]).collect::<Vec<_>>());
    restored.audit(&sealed, &[&receipt]);
    for part in ["", "/entries", "/leaderboard"] {
        let path = format!("{league}{part}");
        assert_eq!(organiser.get(&path).is(200), site.organiser().get(&path).is(200));
    }
    restored.audit_running(&league, &[&of_round]);
}

#[test]
fn a_backup_keeps_accounts_and_their_erasures() {
    let key = Key::new(jsonwebtoken::Algorithm::EdDSA, "k");
    let site = key.site("");
    let [kept, gone] = ["u1", "u2"].map(|sub| key.player(&site, sub, "Sam"));
    assert_eq!(gone.delete("/me").status, 204);
    site.run("backup copy", 0);
    let mut restored = restore(&site.path("copy"));
    restored.restart_as(&site.script);
    assert_eq!(restored.client(&kept.token).get("/me").is(200)["id"], kept.id);
    restored.client(&gone.token).get("/me").is(401);
}

#[test]
fn a_restored_backup_holds_its_sealed_contests_until_they_are_resumed_or_closed() {
    let site = Site::serving(IDLE);
    let [(resumed, _), (closed, _)] = [(); 2].map(|()| site.contest("sealed", json!({})));
    let ((open, contest), ada) = (site.contest("open", json!({})), site.player("Ada"));
    let attempt = ada.attempt(&resumed).is(201);
    site.run("backup copy", 0);
    ada.attempt(&closed).is(201);

    let mut restored = restore(&site.path("copy"));
    restored.restart_as(IDLE);
    let (ada, organiser) = (restored.client(&ada.token), restored.organiser());
    assert_eq!(ada.get(&closed).is(200)["held"], true);
    assert!(text(&ada.attempt(&closed).is(409)["detail"]).contains("restored from a backup"));
    ada.input(&attempt, 0, &attempt["legal"][0]).is(409);
    ada.submit(&open, &*game(&contest, 0)).is(201);
    assert!(organiser.close(&closed)["held"].is_null());
    for (contest, status) in [(&resumed, 200), (&resumed, 409), (&closed, 409), (&open, 409)] {
        organiser.post(&format!("{contest}/resume"), json!({})).is(status);
    }
    restored.restart_as(IDLE);
    restored.client(&ada.token).input(&attempt, 0, &attempt["legal"][0]).is(200);
}

#[test]
fn a_backup_on_read_only_storage_can_be_copied_and_imported() {
    let site = Site::on(None, IDLE);
    let token = site.player("Ada").token;
    site.run("backup copy", 0);
    // Earlier releases left a backup in this mode. Root is bound by a file's mode only without its override.
    let read_only = "python3 -c \"import sqlite3; sqlite3.connect('copy/playproof.sqlite').execute('PRAGMA journal_mode = WAL')\"
        chmod -R a-w copy; trap 'chmod -R u+w copy' EXIT; bound=
        [ $(id -u) != 0 ] || bound='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'
        if $bound touch copy/new; then exit 9; fi";
    let database = Database::chosen();
    let command = match &database {
        Some(database) => format!("import --data copy --database {}", database.url),
        None => "backup again --data copy".into(),
    };
    let (status, printed) = site.shell(&format!("{read_only}; $bound playproof {command}"));
    assert_eq!(status, 0, "{printed}");
    let restored =
        if database.is_some() { Site::on(database, IDLE) } else { restore(&site.path("again")) };
    restored.client(&token).get("/me").is(200);
}

#[test]
fn an_interrupted_backup_leaves_nothing() {
    let site = Site::serving(IDLE);
    site.add_players(60_000);
    for signal in ["TERM", "KILL"] {
        // The signal comes once it fills its file.
        let (status, printed) = site.shell(&format!(
            "mkdir {signal}; playproof backup {signal}/copy &
            until ls -l /proc/$!/fd | grep -q '/{signal}/.*deleted'; do test -e /proc/$!/fd/0; done
            kill -{signal} $!; wait $!"
        ));
        assert!([2, 137].contains(&status), "{printed}");
        assert_eq!(fs::read_dir(site.path(signal)).unwrap().count(), 0);
    }
}

#[test]
fn names_and_lines_of_play_from_an_earlier_release_are_hashed_again() {
    let mut site = Site::serving(IDLE);
    let ((path, contest), ann) = (site.contest("open", json!({"seed": "cup"})), site.player("Ann"));
    ann.submit(&path, &*game(&contest, 0)).is(201);
    site.kill();
    site.sql(
        "INSERT INTO players VALUES ('twin', 'Ann\u{2800}', 'ann\u{2800}', 'a', 0), ('bob', 'Bob\u{fff9}', 'bob\u{fff9}', 'b', 0);
        UPDATE originals SET likeness = 'old'; DELETE FROM settings WHERE name = 'rehashed_3'",
    );
    site.restart();
    site.anyone().post("/players", json!({"name": "Bob"})).is(409);
    assert!(site.run("player block 'Ann\u{2800}'", 0).contains("twin"));
    site.client(&ann.token).get("/me").is(200);
    site.player("Cy").submit(&path, &*game(&contest, 0)).is(201);
    assert_eq!(
        site.organiser().get(&format!("{path}/results?flagged=true")).is(200)[0]["player"],
        "Cy"
    );
}

#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn import_leaves_nothing_behind_and_overwrites_nothing() {
    let database = Database::required();
    let mut site = Site::on(None, IDLE);
    let import = format!("import --database {}", database.url);
    let token = site.player("Ada").token;
    assert!(site.run(&import, 2).contains("a server is using it"));
    site.kill();
    for command in ["serve --listen 127.0.0.1:0", "worker"] {
        assert!(
            site.run(&format!("{command} --database {}", database.url), 2)
                .contains("`playproof import` first")
        );
    }

    fs::rename(site.path("playproof-data/signing-key"), site.path("key")).unwrap();
    assert!(site.run(&import, 2).contains("restore the file"));
    fs::rename(site.path("key"), site.path("playproof-data/signing-key")).unwrap();
    assert!(site.run(&import, 0).contains("Copied"));
    assert!(site.run(&import, 2).contains("holds data already"));
    assert_eq!(Site::on(Some(database), IDLE).client(&token).get("/me").is(200)["name"], "Ada");
}

#[test]
fn the_held_rounds_of_a_series_are_listed_and_resumed_together() {
    let site = Site::serving(IDLE);
    let round = json!({"game": "gems", "kind": "sealed"});
    site.series(json!({"id": "s", "rounds": vec![round; 3]}));
    site.contest("sealed", json!({"id": "other"}));
    site.run("backup copy", 0);

    let restored = restore(&site.path("copy"));
    let held = || restored.run("contest list", 0).matches("running, held").count();
    assert_eq!(held(), 4);
    restored.run("contest close s-1", 0);
    assert_eq!(restored.run("series resume s --json", 0).lines().count(), 2);
    assert_eq!(held(), 1);
    restored.player("Ada").attempt("/contests/s-3").is(201);
    assert!(restored.run("series resume s", 2).contains("no round"));
}

/// `fixtures/README.md` says what each folder holds.
#[test]
fn the_databases_of_every_earlier_schema_open_and_go_on() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let schemas = fs::read_dir(root.join("server/migrations")).unwrap().count();
    for schema in 1..=schemas {
        let fixture = root.join(format!("tests/server/fixtures/{schema}"));
        let read = |name: &str| fs::read_to_string(fixture.join(name)).unwrap();
        let kept: Value = serde_json::from_str(&read("kept.json")).unwrap();
        let site = restore(&fixture);
        let (ada, path) = (site.client(&text(&kept["token"])), |key: &str| {
            format!("/contests/{}", text(&kept[key]))
        });

        assert_eq!(site.organiser().token, read("admin-token").trim());
        site.audit(&path("closed"), &[&kept["receipt"]]);
        assert_eq!(
            ada.get(&format!("{}/export", path("closed"))).text,
            format!("{}\n", kept["export"])
        );
        let attempt = ada.resume(&kept["attempt"]).is(200);
        assert_eq!(list(&attempt["inputs"]).len(), 1);
        let receipt = ada.finish(&attempt).pop().unwrap()["receipt"].clone();
        site.organiser().close(&path("running"));
        site.audit(&path("running"), &[&receipt]);
        if let Some(series) = kept.get("series") {
            assert_eq!(site.organiser().get("/series/league/entries").is(200), series["entries"]);
            assert_eq!(site.board("/series/league"), [("Ada".into(), 100)]);
            site.audit_running("/series/league", &[&series["receipt"]]);
        }
        if !kept["job"].is_null() {
            ada.job_when(&kept["job"], "done");
            let page = ada.get(&format!("{}/leaderboard", path("closed"))).is(200);
            assert!(page["entries"][0]["share"].is_f64());
        }
    }
}
