//! Two nodes and two workers under load, while one of each is killed and PostgreSQL crashes.

use crate::{jobs::IDLE, postgres::Cluster, support::*};
use jiff::Timestamp;
use serde_json::{Value, json};
use std::{
    collections::BTreeSet,
    sync::{
        RwLock,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
    thread,
};

struct Load {
    open: (String, Value),
    sealed: String,
    /// A client of each node, dead or alive.
    nodes: RwLock<[Client; 2]>,
    requests: AtomicU32,
    games: AtomicU32,
    over: AtomicBool,
}

/// The receipts that one player was given.
#[derive(Default)]
struct Receipts {
    open: Vec<Value>,
    sealed: Vec<Value>,
}

impl Load {
    /// Sends a request to the nodes in turn, as behind a load balancer, until one grants it.
    fn insist(&self, token: &str, path: &str, body: &[u8]) -> Value {
        let (mut granted, key) = (None, self.requests.fetch_add(1, Relaxed));
        eventually(|| {
            let turn = self.requests.fetch_add(1, Relaxed) as usize;
            let mut client = self.nodes.read().unwrap()[turn % 2].keyed(key);
            client.token = token.into();
            granted = client.try_send("POST", path, body).filter(|answer| answer.status < 500);
            granted.is_some()
        });
        let answer = granted.unwrap();
        answer.is(if answer.status == 201 { 201 } else { 200 })
    }

    fn play(&self, token: &str) -> Receipts {
        let mut receipts = Receipts::default();
        while !self.over.load(Relaxed) {
            let replay = game(&self.open.1, self.games.fetch_add(1, Relaxed)).replay();
            let path = format!("{}/submissions", self.open.0);
            receipts.open.push(self.insist(token, &path, replay.as_bytes())["receipt"].clone());

            let mut scene = self.insist(token, &format!("{}/attempts", self.sealed), b"");
            let path = format!("/attempts/{}/inputs", text(&scene["id"]));
            for index in 0..2 {
                let input = json!({"index": index, "input": scene["legal"][0]}).to_string();
                scene = self.insist(token, &path, input.as_bytes());
            }
            receipts.sealed.push(scene["receipt"].clone());
        }
        receipts
    }

    /// Waits until more games have been played.
    fn goes_on(&self) {
        let enough = self.games.load(Relaxed) + 12;
        eventually(|| self.games.load(Relaxed) >= enough);
    }
}

/// Ends the load also if the test fails.
struct Ending<'a>(&'a Load);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.over.store(true, Relaxed);
    }
}

/// On SQLite, all but the crash of the database.
#[test]
fn nothing_acknowledged_is_lost_or_doubled_and_every_job_ends() {
    let cluster = Cluster::chosen();
    let site = Site::on(cluster.as_ref().map(Cluster::database), IDLE);
    let mut twin = site.twin();
    let load = Load {
        open: site.contest("open", json!({"seed": "cup"})),
        sealed: site.contest("sealed", json!({"position": SHORT, "attempts": 100_000})).0,
        nodes: RwLock::new([site.anyone(), twin.anyone()]),
        requests: AtomicU32::new(0),
        games: AtomicU32::new(0),
        over: AtomicBool::new(false),
    };
    let players = ["a", "b", "c", "d", "e", "f"].map(|name| site.player(name));
    let practice = game(&json!({"game": "gems", "seed": "practice"}), 0);
    let queue =
        |player: usize, kind, seconds| players[player].queue(kind, &*practice, seconds).is(202);

    let (receipts, _workers) = thread::scope(|scope| {
        let playing = players.each_ref().map(|player| scope.spawn(|| load.play(&player.token)));
        let ending = Ending(&load);

        // Its only worker is killed in mid-job.
        let (doomed, mut jobs) = (site.worker(), vec![queue(0, "solve", 4.0)]);
        site.anyone().job_when(&jobs[0], "running");
        drop(doomed);
        let (killed, workers) = (Timestamp::now(), [site.worker(), site.worker()]);

        twin.kill();
        load.goes_on();
        twin.restart();
        load.nodes.write().unwrap()[1] = twin.anyone();
        load.goes_on();

        let begun_again = format!(r#""job":{},"starts":2"#, jobs[0]["id"]);
        let line =
            || site.log().lines().find(|line| line.contains(&begun_again)).map(str::to_owned);
        eventually(|| line().is_some());
        let line: Value = serde_json::from_str(&line().unwrap()).unwrap();
        let taken_up: Timestamp = text(&line["timestamp"]).parse().unwrap();
        assert!(taken_up.duration_since(killed).as_secs() < 30, "{killed} to {taken_up}");

        jobs.extend((1..6).map(|player| queue(player, ["solve", "review"][player % 2], 0.5)));
        if let Some(cluster) = &cluster {
            cluster.stop();
            for node in [&site, &twin] {
                eventually(|| node.fetch("/healthz").0 == 503);
                assert!(node.metrics().contains("playproof_database_up 0"));
                assert!(node.anyone().get("/contests").headers.contains_key("retry-after"));
            }
            cluster.start();
            eventually(|| [&site, &twin].iter().all(|node| node.fetch("/healthz").0 == 200));
        }
        load.goes_on();
        for job in &jobs {
            twin.anyone().job_when(job, "done");
        }
        drop(ending);
        (playing.map(|thread| thread.join().unwrap()), workers)
    });

    let open: Vec<_> = receipts.iter().flat_map(|it| &it.open).collect();
    let sealed: Vec<_> = receipts.iter().flat_map(|it| &it.sealed).collect();
    for (path, receipts) in [(&load.open.0, open), (&load.sealed, sealed)] {
        twin.organiser().close(path);
        let export = site.audit(path, &receipts);
        // Every result has one receipt: no attempt was burnt by a lost answer.
        let numbers: BTreeSet<_> = receipts.iter().map(|it| it["result"].as_u64()).collect();
        assert_eq!(
            (list(&export["results"]).len(), numbers.len()),
            (receipts.len(), receipts.len())
        );
        assert_eq!(twin.board(path).len(), players.len());
    }
}
