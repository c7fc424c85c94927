//! Backups, the move to PostgreSQL, and the databases of earlier releases.

use crate::{jobs::IDLE, postgres::Database, support::*};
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
}

#[test]
fn import_leaves_nothing_behind_and_overwrites_nothing() {
    let Some(database) = Database::chosen() else { return };
    let mut site = Site::on(None, IDLE);
    let import = format!("import --database {}", database.url);
    let token = site.player("Ada").token;
    assert!(site.run(&import, 2).contains("a server is using it"));
    site.kill();

    fs::rename(site.path("playproof-data/signing-key"), site.path("key")).unwrap();
    assert!(site.run(&import, 2).contains("restore the file"));
    fs::rename(site.path("key"), site.path("playproof-data/signing-key")).unwrap();
    assert!(site.run(&import, 0).contains("Copied"));
    assert!(site.run(&import, 2).contains("holds data already"));
    assert_eq!(Site::on(Some(database), IDLE).client(&token).get("/me").is(200)["name"], "Ada");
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
        assert_eq!(site.audit(&path("closed"), &[&kept["receipt"]]), kept["export"]);
        let attempt = ada.resume(&kept["attempt"]).is(200);
        assert_eq!(list(&attempt["inputs"]).len(), 1);
        let receipt = ada.finish(&attempt).pop().unwrap()["receipt"].clone();
        site.organiser().close(&path("running"));
        site.audit(&path("running"), &[&receipt]);
        if !kept["job"].is_null() {
            ada.job_when(&kept["job"], "done");
            let page = ada.get(&format!("{}/leaderboard", path("closed"))).is(200);
            assert!(page["entries"][0]["share"].is_f64());
        }
    }
}
