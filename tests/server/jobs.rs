//! Long searches, and the workers that do them.

use crate::support::*;
use serde_json::{Value, json};

/// A server that leaves its jobs to workers.
pub const IDLE: &str = "playproof serve --no-daily --no-rate-limit --jobs 0";

fn practice() -> Box<dyn playproof::AnySession> {
    game(&json!({"game": "gems", "seed": "practice"}), 0)
}

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_job_gives_what_the_command_prints_and_its_progress_moves() {
    let site = Site::new();
    let (ada, game) = (site.player("Ada"), practice());
    let printed =
        |command: String| -> Value { serde_json::from_str(&site.run(&command, 0)).unwrap() };
    // A review of few moves is over before its progress is first written.
    let long = crate::support::game(&json!({"game": "molly", "seed": "practice"}), 0);
    for (kind, game) in [("solve", &game), ("review", &long)] {
        let queued = ada.queue(kind, &**game, 3.0).is(202);
        let (mut job, mut steps) = (queued.clone(), Vec::new());
        assert_eq!(
            job,
            json!({"id": job["id"], "kind": kind, "state": "queued", "progress": 0.0, "result": null, "error": null})
        );
        eventually(|| {
            job = ada.job(&queued);
            steps.push(job["progress"].as_f64().unwrap());
            job["state"] == "done" || job["state"] == "failed"
        });
        steps.dedup();
        assert!(steps.is_sorted() && steps.len() > 2 && steps.ends_with(&[1.0]), "{steps:?} {job}");

        let result = &job["result"];
        if kind == "review" {
            let review = printed(format!("review {} --nodes 99 --json", game.replay().to_code()));
            assert_eq!(keys(result), keys(&review));
            assert_eq!(keys(&result["moves"][19]), keys(&review["moves"][19]));
        } else {
            let solution = printed("solve gems --seed practice --width 1 --json".into());
            assert_eq!(keys(result), keys(&solution));
            let verdict = ada.send("POST", "/verify", text(&result["replay"])).is(200);
            assert_eq!(
                (&verdict["score"], &verdict["seed"]),
                (&result["score"], &solution["seed"])
            );
            assert!(result["score"].as_i64().unwrap() > game.score());
        }
    }
}

#[test]
fn a_job_is_refused_if_it_is_wrong_or_over_the_quota() {
    let site = Site::serving(IDLE);
    let (ada, game) = (site.player("Ada"), practice());
    for seconds in [0.0, -1.0, 61.0, 1e300] {
        ada.queue("solve", &*game, seconds).is(422);
    }
    ada.queue("hint", &*game, 1.0).is(422);
    let broken = ada.post("/jobs", json!({"kind": "solve", "replay": "hello"})).is(422);
    assert_eq!(broken["reason"], "malformed");
    ada.get("/jobs/none").is(404);

    let twin = site.twin();
    let mut statuses = at_once(10, |index| {
        [&site, &twin][index % 2].client(&ada.token).queue("solve", &*practice(), 1.0).status
    });
    statuses.sort();
    assert_eq!(statuses, [202, 202, 202, 202, 429, 429, 429, 429, 429, 429]);
    site.player("Bob").queue("solve", &*game, 1.0).is(202);
    assert!(site.metrics().contains("playproof_queue_depth{state=\"queued\"} 5\n"));
}

#[test]
fn no_job_solves_a_running_contests_seed() {
    let site = Site::serving(IDLE);
    let (ada, game) = (site.player("Ada"), practice());
    let early = ada.queue("solve", &*game, 0.1).is(202);
    let (path, _) = site.contest("open", json!({"seed": "practice", "mode": "special"}));
    ada.queue("solve", &*game, 0.1).is(409);
    ada.queue("review", &*game, 0.1).is(409);

    let _worker = site.worker();
    let failed = ada.job_when(&early, "failed");
    assert!(text(&failed["error"]).contains("contest") && failed["result"].is_null());
    site.organiser().close(&path);
    ada.queue("solve", &*game, 0.1).is(202);
}

#[test]
fn a_job_outlives_its_server_but_is_not_started_for_ever() {
    let mut site = Site::serving(IDLE);
    let ada = site.player("Ada");
    let [lucky, cursed] = [(); 2].map(|()| ada.queue("solve", &*practice(), 0.1).is(202));
    site.kill();
    for (job, starts) in [(&lucky, 3), (&cursed, 4)] {
        let id = text(&job["id"]);
        site.sql(&format!("UPDATE jobs SET starts = {starts}, runner = 'lost' WHERE id = '{id}'"));
    }
    // The queue is made again from the jobs.
    match site.database {
        Some(_) => site.sql("DELETE FROM apalis.jobs"),
        None => assert_eq!(site.shell("rm playproof-data/queue.sqlite*").0, 0),
    }
    site.restart_as("playproof serve --no-daily --no-rate-limit");
    site.anyone().job_when(&lucky, "done");
    assert!(text(&site.anyone().job_when(&cursed, "failed")["error"]).contains("started 4 times"));
}

#[test]
fn a_worker_that_is_told_to_stop_gives_its_job_back() {
    let site = Site::serving(IDLE);
    let (ada, mut worker) = (site.player("Ada"), site.worker());
    let job = ada.queue("solve", &*practice(), 60.0).is(202);
    ada.job_when(&job, "running");
    assert_eq!(site.shell(&format!("kill -TERM {}", worker.0.id())).0, 0);
    assert_eq!(worker.0.wait().unwrap().code(), Some(0));
    assert_eq!(ada.job(&job)["state"], "queued");
    let _next = site.worker();
    ada.job_when(&job, "running");
}

#[test]
fn jobs_go_by_turns_among_players_and_can_be_cancelled() {
    let site = Site::new();
    let (ada, bob) = (site.player("Ada"), site.player("Bob"));
    let cancel = |client: &Client, job: &Value| {
        client.send("DELETE", &format!("/jobs/{}", text(&job["id"])), "")
    };
    let long = [(); 4].map(|()| ada.queue("solve", &*practice(), 60.0).is(202));
    ada.job_when(&long[0], "running");
    ada.queue("solve", &*practice(), 0.1).is(429);
    let short = bob.queue("solve", &*practice(), 0.1).is(202);

    cancel(&site.anyone(), &long[0]).is(401);
    cancel(&bob, &long[0]).is(403);
    for (client, job) in [(&ada, &long[1]), (&site.organiser(), &long[0]), (&ada, &long[0])] {
        assert_eq!(cancel(client, job).status, 204);
        assert_eq!(ada.job(job)["state"], "cancelled");
    }
    ada.job_when(&long[2], "running");
    assert_eq!(bob.job(&short)["state"], "done");
    assert!(ada.job(&long[0])["result"].is_null() && ada.job(&long[3])["state"] == "queued");
    cancel(&bob, &short).is(409);
    ada.queue("solve", &*practice(), 0.1).is(202);
}

#[test]
fn a_job_that_the_queue_has_lost_is_offered_again() {
    let site = Site::serving("playproof serve --no-daily");
    let ada = site.player("Ada");
    let job = ada.job_when(&ada.queue("solve", &*practice(), 0.1).is(202), "done");
    site.sql(
        "INSERT INTO jobs (id, player, task, seconds, queued, starts, permille, turn, offered)
        SELECT 'lost', player, task, 1, queued - 60000, 0, 0, turn, queued - 60000 FROM jobs",
    );
    assert_eq!(ada.job_when(&json!({"id": "lost"}), "done")["kind"], job["kind"]);
}

#[test]
fn a_worker_says_when_there_is_nothing_to_work_for() {
    let site = Site::on(None, IDLE);
    assert!(site.run("worker --data elsewhere", 2).contains("no such database"));
    assert!(!site.path("elsewhere").exists());
    let refusal = site.run("worker --database mysql://ada:sesame@127.0.0.1/x", 2);
    assert!(refusal.contains("postgres://") && !refusal.contains("sesame"), "{refusal}");
}
