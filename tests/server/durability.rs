//! What was acknowledged stays, whatever happens to the process or the disk.

use crate::support::*;
use serde_json::{Value, json};
use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
};

/// A player who submits games and plays attempts, and notes all that is acknowledged.
struct Witness {
    token: String,
    /// Which game, and its receipt.
    submitted: Vec<(u32, Value)>,
    /// The attempt, the index, and the answer.
    played: Vec<(Value, usize, Value)>,
    attempt: Option<Value>,
}

struct Load {
    open: (String, Value),
    sealed: String,
    games: AtomicU32,
}

impl Witness {
    /// Goes on until the server is gone, which is the only way in which it may fail.
    fn play(&mut self, client: &Client, load: &Load) -> Option<()> {
        let post = |path: &str, body: &[u8]| client.try_send("POST", path, body);
        let mut scene = match &self.attempt {
            Some(attempt) => {
                client.try_send("GET", &format!("/attempts/{}", text(&attempt["id"])), b"")?.is(200)
            }
            None => json!({"inputs": [], "legal": []}),
        };
        let mut index = list(&scene["inputs"]).len();
        loop {
            let which = load.games.fetch_add(1, Relaxed);
            let replay = game(&load.open.1, which).replay();
            let accepted =
                post(&format!("{}/submissions", load.open.0), replay.as_bytes())?.is(201);
            self.submitted.push((which, accepted["receipt"].clone()));

            if list(&scene["legal"]).is_empty() {
                let keyed =
                    client.keyed(self.attempt.as_ref().map_or(&Value::Null, |last| &last["id"]));
                (scene, index) =
                    (keyed.try_send("POST", &format!("{}/attempts", load.sealed), b"")?.is(201), 0);
                self.attempt = Some(scene.clone());
            }
            let attempt = self.attempt.clone()?;
            let input = json!({"index": index, "input": scene["legal"][0]}).to_string();
            scene = post(&format!("/attempts/{}/inputs", text(&attempt["id"])), input.as_bytes())?
                .is(200);
            self.played.push((attempt, index, scene.clone()));
            index += 1;
        }
    }
}

#[test]
fn twenty_kills_under_load_lose_nothing_that_was_acknowledged() {
    let mut site = Site::new();
    let load = Load {
        open: site.contest("open", json!({"seed": "cup"})),
        sealed: site.contest("sealed", json!({"position": SHORT, "attempts": 10_000})).0,
        games: AtomicU32::new(0),
    };
    let mut witnesses = ["a", "b", "c", "d", "e", "f"].map(|name| Witness {
        token: site.player(name).token,
        submitted: Vec::new(),
        played: Vec::new(),
        attempt: None,
    });
    for _ in 0..20 {
        thread::scope(|scope| {
            let enough = load.games.load(Relaxed) + 14;
            for witness in &mut witnesses {
                let (client, load) = (site.client(&witness.token), &load);
                scope.spawn(move || witness.play(&client, load));
            }
            eventually(|| load.games.load(Relaxed) >= enough);
            site.kill();
        });
        site.restart();
    }

    // Closed, the server can only repeat what it has: it cannot make good a loss when asked again.
    site.organiser().close(&load.open.0);
    site.organiser().close(&load.sealed);
    let (mut open, mut sealed) = (Vec::new(), Vec::new());
    for witness in &witnesses {
        let client = site.client(&witness.token);
        for (which, receipt) in &witness.submitted {
            assert_eq!(
                client.submit(&load.open.0, &*game(&load.open.1, *which)).is(200)["receipt"],
                *receipt
            );
        }
        for (attempt, index, answer) in &witness.played {
            assert_eq!(client.input(attempt, *index, &answer["input"]).is(200), *answer);
        }
        open.extend(witness.submitted.last().map(|(_, receipt)| receipt));
        sealed.extend(witness.played.iter().rev().find_map(|(.., answer)| answer.get("receipt")));
    }
    assert!(!open.is_empty() && !sealed.is_empty());
    site.audit(&load.sealed, &sealed);
    let export = site.audit(&load.open.0, &open);
    let mut replays: Vec<_> =
        list(&export["results"]).iter().map(|it| text(&it["replay"])).collect();
    replays.sort();
    assert!(replays.windows(2).all(|pair| pair[0] != pair[1]), "a result is there twice");
}

#[test]
fn a_failed_write_to_sqlite_gives_a_5xx_and_no_receipt_and_fails_the_health_check() {
    let mut site = Site::on(None, "playproof serve --no-daily");
    let ((path, contest), token) =
        (site.contest("open", json!({"seed": "cup"})), site.player("Ada").token);
    // No file may grow past 2000 blocks, as if the disk filled up.
    site.restart_as("ulimit -f 2000; playproof serve --no-daily --jobs 0");
    let ada = site.client(&token);
    let mut answers = (0..250).map(|which| (which, ada.submit(&path, &*game(&contest, which))));
    let (taken, failed) = answers.find(|(_, answer)| answer.status != 201).unwrap();
    assert!(failed.is(500).get("receipt").is_none());
    assert_eq!(site.anyone().get(&path).is(200)["results"], taken);
    assert_eq!(site.fetch("/healthz").0, 503);

    site.restart();
    assert_eq!(site.fetch("/healthz").0, 200);
    assert_eq!(site.anyone().get(&path).is(200)["results"], taken);
    let accepted = site.client(&token).submit(&path, &*game(&contest, taken)).is(201);
    site.organiser().close(&path);
    site.audit(&path, &[&accepted["receipt"]]);
}

#[test]
fn no_result_gets_a_receipt_and_misses_the_export() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    let games = AtomicU32::new(0);
    let receipts = at_once(7, |thread| {
        if thread == 0 {
            eventually(|| games.load(Relaxed) > 20);
            site.organiser().close(&path);
        }
        let answers = std::iter::repeat_with(|| {
            ada.submit(&path, &*game(&contest, games.fetch_add(1, Relaxed)))
        });
        let accepted = answers.take_while(|answer| answer.status != 409);
        accepted.map(|answer| answer.is(201)["receipt"].clone()).collect::<Vec<_>>()
    });
    let receipts: Vec<_> = receipts.iter().flatten().collect();
    assert_eq!(list(&site.audit(&path, &receipts)["results"]).len(), receipts.len());
}

#[test]
fn sigterm_stops_the_server_cleanly() {
    let mut site = Site::new();
    let token = site.player("Ada").token;
    assert_eq!(site.shell(&format!("kill -TERM {}", site.process.id())).0, 0);
    assert_eq!(site.process.wait().unwrap().code(), Some(0));
    for line in std::fs::read_to_string(site.path("log")).unwrap().lines() {
        assert_eq!(serde_json::from_str::<Value>(line).unwrap()["level"], "INFO");
    }
    site.restart();
    assert_eq!(site.client(&token).get("/me").is(200)["name"], "Ada");
}

#[test]
fn an_sqlite_database_refuses_to_go_on_without_its_key() {
    let mut site = Site::on(None, "playproof serve --no-daily");
    site.kill();
    std::fs::remove_file(site.path("playproof-data/signing-key")).unwrap();
    assert!(site.run("serve --listen 127.0.0.1:0", 2).contains("restore the file"));
}
