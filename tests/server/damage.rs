//! Files that are deleted or damaged, and what can be made again.

use crate::{jobs::IDLE, support::*};
use serde_json::json;

#[test]
fn no_receipt_is_given_while_a_file_of_the_database_is_gone() {
    let site = Site::on(None, IDLE);
    let ((path, contest), ada) = (site.contest("open", json!({"seed": "cup"})), site.player("Ada"));
    for (which, name) in (0..).zip(["playproof.sqlite", "playproof.sqlite-wal", "signing-key"]) {
        let (file, away) = (site.path("playproof-data").join(name), site.path("away"));
        std::fs::rename(&file, &away).unwrap();
        if which == 0 {
            std::fs::copy(&away, &file).unwrap();
        }
        ada.submit(&path, &*game(&contest, which)).is(503);
        eventually(|| site.fetch("/healthz").0 == 503);
        eventually(|| site.log().contains(&format!("{name} has been deleted or replaced")));

        std::fs::rename(&away, &file).unwrap();
        eventually(|| site.fetch("/healthz").0 == 200);
        ada.submit(&path, &*game(&contest, which)).is(201);
    }
    assert_eq!(site.shell("rm -r playproof-data").0, 0);
    ada.submit(&path, &*game(&contest, 9)).is(503);
    eventually(|| site.fetch("/healthz").0 == 503);
}

#[test]
fn a_folder_with_a_key_and_no_tables_is_refused_and_left_as_it_is() {
    let mut site = Site::on(None, IDLE);
    site.kill();
    // The first leaves the file as a copy without its log would be.
    for (folder, loss) in
        [("a", "rm *-wal *-shm"), ("b", ": > playproof.sqlite"), ("c", "rm playproof.sqlite")]
    {
        let files = format!("cksum {folder}/playproof.sqlite* {folder}/signing-key");
        let before =
            site.shell(&format!("cp -r playproof-data {folder}; (cd {folder}; {loss}); {files}"));
        let refusal = site.run(&format!("serve --listen 127.0.0.1:0 --data {folder}"), 2);
        assert!(refusal.contains("missing or empty") && refusal.contains("backup"), "{refusal}");
        assert_eq!(site.shell(&files), before);
    }
}

#[test]
fn a_damaged_queue_is_made_again_with_its_jobs() {
    let mut site = Site::on(None, IDLE);
    let (ada, practice) =
        (site.player("Ada"), game(&json!({"game": "gems", "seed": "practice"}), 0));
    let damage =
        "cd playproof-data; rm -f queue.sqlite-*; yes damage | head -c 9000 > queue.sqlite";
    let job = ada.queue("solve", &*practice, 0.1).is(202);
    site.kill();
    assert_eq!(site.shell(damage).0, 0);
    site.restart_as("playproof serve --no-daily --no-rate-limit");
    let ada = site.client(&ada.token);
    ada.job_when(&job, "done");

    assert_eq!(site.shell(damage).0, 0);
    ada.job_when(&ada.queue("solve", &*practice, 0.1).is(202), "done");
    eventually(|| site.log().contains("the queue is damaged"));
}

#[test]
fn a_damaged_tree_of_ranks_is_made_again_by_a_read_or_a_write() {
    let site = Site::serving(IDLE);
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let games = rising::<6>(&contest);
    let players: Vec<_> = (0..70).map(|number| site.player(&format!("p{number}"))).collect();
    players.iter().for_each(|player| drop(player.submit(&path, &*games[0]).is(201)));
    site.sql("CREATE TABLE stale AS SELECT * FROM ladders");
    let damages = [
        "DELETE FROM ladders",
        "UPDATE ladders SET body = 'AAAAA!' WHERE node = 0",
        "DELETE FROM ladders WHERE node = 1",
        "UPDATE ladders SET body = '//////8' WHERE node > 0",
    ];
    for (round, damage) in (1..).zip(damages) {
        let before = site.board(&path);
        site.sql(damage);
        assert_eq!(site.board(&path), before);
        site.sql(damage);
        assert_eq!(players[69].submit(&path, &*games[round]).is(201)["rank"], 1);
        site.sql(damage);
        assert_eq!(site.anyone().get(&format!("{path}/standings.csv")).text.lines().count(), 71);
    }
    site.sql("DELETE FROM ladders; INSERT INTO ladders SELECT * FROM stale");
    assert_eq!(players[69].submit(&path, &*games[5]).is(201)["rank"], 1);
    site.organiser().close(&path);
    site.sql("DELETE FROM ladders");
    site.audit(&path, &[]);
}
