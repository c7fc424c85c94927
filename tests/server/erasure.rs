//! What is left of an erased player.

use crate::{
    issuer::{Key, in_seconds},
    privacy::routes,
    support::*,
    tables::{assert_adds_up, assert_audited, series_of},
};
use jsonwebtoken::Algorithm;
use serde_json::{Value, json};
use std::fs;

/// All that is stored, in lower case: SQLite's files as they are, or PostgreSQL's rows.
fn stored(site: &Site) -> String {
    if site.database.is_some() {
        let (status, dump) = site.shell("pg_dump \"$PLAYPROOF_DATABASE\"");
        assert_eq!(status, 0, "{dump}");
        return dump.to_lowercase();
    }
    let bytes: Vec<u8> = site.data_files().into_iter().flat_map(|(.., bytes)| bytes).collect();
    String::from_utf8_lossy(&bytes).to_lowercase()
}

#[test]
fn an_erased_name_is_in_no_answer_and_no_file_and_other_receipts_still_pass() {
    let site = Site::serving(crate::jobs::IDLE);
    let organiser = site.organiser();
    let register = || site.anyone().keyed("k").post("/players", json!({"name": "Zebedee"})).is(201);
    let made = register();
    let (zeb, id, bo) = (site.client(&text(&made["token"])), text(&made["id"]), site.player("Bo"));
    // Pages split, and leave copies of her rows behind.
    site.add_players(3000);

    let sealed =
        json!({"game": "gems", "kind": "sealed", "position": "GBY/RGG/BYR turn=19", "attempts": 2});
    let (league, series) = site.series(
        json!({"id": "s", "roster": ["Quillfeather", "Bo"], "rounds": [round(), sealed, round()]}),
    );
    let [(open, contest), (sealed, _), (missed, _)] =
        <[_; 3]>::try_from(site.rounds(&series)).unwrap();
    zeb.enter(&league, &series["codes"][0]).is(201);
    bo.enter(&league, &series["codes"][1]).is(201);
    site.write("plain.replay", game(&contest, 0).replay().to_code());
    let mut named: Value = site.run("convert plain.replay --to json", 0).parse().unwrap();
    named["player"] = json!("Zebedee");
    named.as_object_mut().unwrap().remove("digest");
    let own = zeb.post(&format!("{open}/submissions"), named).is(201);
    let code = text(&organiser.get(&format!("{open}/results")).is(200)[0]["replay"]);
    assert_ne!(code, game(&contest, 0).replay().to_code());
    zeb.submit(&open, &*game(&contest, 1)).is(201);
    zeb.finish(&zeb.attempt(&sealed).is(201));
    let attempt = text(&zeb.attempt(&sealed).is(201)["id"]);
    let others = [
        bo.submit(&open, &*game(&contest, 0)).is(201),
        bo.finish(&bo.attempt(&sealed).is(201)).pop().unwrap(),
    ];
    for (result, verb, reason) in
        [(2, "strike", "her second"), (3, "strike", "like ZEBEDEE's"), (3, "restore", "by chance")]
    {
        organiser
            .post(&format!("{open}/results/{result}/{verb}"), json!({"reason": reason}))
            .is(200);
    }
    organiser.close(&open);
    bo.submit(&missed, &*game(&contest, 0)).is(201);
    organiser.close(&missed);
    organiser
        .post(
            &format!("{missed}/results/1/strike"),
            json!({"reason": "Quillfeather played for him"}),
        )
        .is(200);
    let review =
        bo.post("/jobs", json!({"kind": "review", "replay": code, "seconds": 0.1})).is(202);
    let job = text(
        &zeb.queue("review", &*game(&json!({"game": "gems", "seed": "s"}), 0), 0.1).is(202)["id"],
    );
    let secrets = ["zebedee", "quillfeather", "her second", &code.to_lowercase()];
    assert!(secrets.iter().all(|secret| stored(&site).contains(secret)));
    for path in [&league, &missed] {
        assert!(site.audit_as(&bo, path, &[]).to_string().contains("Quillfeather"));
    }

    bo.delete(&format!("/players/{id}")).is(403);
    assert_eq!(zeb.delete("/me").status, 204);
    for job in [&job, &text(&review["id"])] {
        bo.get(&format!("/jobs/{job}")).is(404);
    }
    assert!(!bo.get(&format!("{league}/export")).text.contains("Zebedee"));
    organiser.get("/players?find=zebedee").is(404);
    for path in [&league, &open] {
        organiser.get(&format!("{path}/leaderboard?around=zebedee")).is(404);
    }
    zeb.get("/me").is(401);
    organiser.delete(&format!("/players/{id}")).is(404);
    organiser.post(&format!("{open}/results/1/strike"), json!({"reason": "why"})).is(404);
    site.player("Cy").enter(&league, &series["codes"][0]).is(409);
    organiser.close(&sealed);

    let mut seen = stored(&site) + &site.log();
    for (_, path, _) in routes(&site, "").iter().filter(|(method, ..)| method == "GET") {
        for id in ["s", "s-1", "s-2", "s-3", &id, &attempt, &job] {
            seen.extend([&organiser, &bo].map(|client| client.get(&path.replace("{id}", id)).text));
        }
    }
    seen += &organiser.get(&format!("{open}/results?flagged=true")).text;
    let seen = seen.to_lowercase();
    for secret in secrets {
        assert!(!seen.contains(secret), "{secret}");
    }
    for kept in ["by chance", "like [erased]'s", "[erased] played for him"] {
        assert!(seen.contains(kept), "{kept}");
    }
    for path in [&league, &open, &sealed] {
        assert_eq!(site.board(path).iter().map(|line| &line.0).collect::<Vec<_>>(), ["Bo"]);
    }
    assert_eq!(column(&bo.get(&format!("{open}/results?limit=1")).is(200), "result"), json!([3]));
    site.audit(&open, &[&others[0]]);
    site.audit(&league, &[&others[0], &others[1], &own]);
    assert!(site.run("audit export.json", 0).contains("3 results of 1 player erased"));
    assert_ne!(register()["id"], made["id"]);
}

#[test]
fn a_former_name_is_erased_too_and_so_is_a_reason_that_was_logged_in_other_contests() {
    let site = Site::serving(crate::jobs::IDLE);
    let (organiser, zeb, bo) = (site.organiser(), site.player("Zebedee"), site.player("Bo"));
    let [(both, contest), (his, _)] =
        [(); 2].map(|()| site.contest("open", json!({"position": SHORT, "seed": "s"})));
    zeb.submit(&both, &*game(&contest, 0)).is(201);
    let receipts = [&both, &his].map(|path| bo.submit(path, &*game(&contest, 1)).is(201));
    site.run("player block Bo --reason 'Copied from Zebedee'", 0);
    site.run("player rename Zebedee Pixel", 0);
    organiser.patch(&his, json!({"name": "Art", "reason": "The Pixel cup"})).is(200);
    organiser.close(&both);
    organiser.close(&his);

    site.run("player erase Pixel --yes", 0);
    assert!(!stored(&site).contains("zebedee"));
    for (path, receipt) in [&both, &his].into_iter().zip(&receipts) {
        assert!(site.audit(path, &[receipt]).to_string().contains("Copied from [erased]"));
    }
    assert!(site.audit(&his, &[]).to_string().contains("The Pixel cup"));
}

#[test]
fn a_roster_is_erased_with_its_contest_or_series() {
    let site = Site::serving(crate::jobs::IDLE);
    let boards = [
        ("xenophon", site.contest("open", json!({"roster": ["Xenophon"]})).0),
        ("yvonne", site.series(json!({"roster": ["Yvonne"], "rounds": [round()]})).0),
    ];
    for (label, path) in boards {
        assert!(stored(&site).contains(label));
        assert_eq!(site.organiser().delete(&path).status, 204);
        assert!(!stored(&site).contains(label), "{label}");
    }
}

#[test]
fn erasures_during_play_leave_every_table_whole() {
    let site = Site::serving(crate::jobs::IDLE);
    let twin = site.twin();
    for (table, ties) in [("best", "earlier"), ("points", "shared")] {
        let (path, series) = series_of(&site, table, ties);
        let rounds = site.rounds(&series);
        let players: Vec<_> = (0..6).map(|n| site.player(&format!("{table}{n}"))).collect();
        at_once(9, |n| {
            if n >= 6 {
                let player = &players[n - 6];
                eventually(|| list(&player.get("/me/results").is(200)).len() > 1);
                return assert_eq!(
                    twin.organiser().delete(&format!("/players/{}", player.id)).status,
                    204
                );
            }
            for turn in n..n + 15 {
                let (path, round) = &rounds[turn % 3];
                let status = players[n].submit(path, &*game(round, turn as u32)).status;
                assert!(status < 300 || n < 3 && status == 401, "{status}");
            }
        });
        assert_eq!(
            list(&site.anyone().get(&format!("{path}/leaderboard")).is(200)["entries"]).len(),
            3
        );
        assert_adds_up(&site, &path, &series);
        assert_audited(&site, &path);
    }
}

#[test]
fn an_erased_account_comes_back_only_afresh_with_no_new_attempts_and_stays_blocked() {
    let key = Key::new(Algorithm::EdDSA, "k");
    let site = key.site("");
    let client = |iat: Option<i64>| {
        site.client(&key.token(json!({"name": "Zebedee", "iat": iat.map(in_seconds)})))
    };
    let (sealed, _) = site.contest("sealed", json!({"position": SHORT}));
    let (open, contest) = site.contest("open", json!({"position": SHORT}));
    // The issuer's clock is ahead.
    let old = client(Some(20));
    let id = text(&old.get("/me").is(200)["id"]);
    old.finish(&old.attempt(&sealed).is(201));
    old.submit(&open, &*game(&contest, 0)).is(201);
    site.run("player rename Zebedee Mild", 0);
    site.organiser().patch(&open, json!({"name": "Cup", "reason": "Zebedee asked"})).is(200);
    assert_eq!(old.delete("/me").status, 204);
    for stale in [&old, &client(None)] {
        assert!(text(&stale.get(&open).is(401)["detail"]).contains("`iat` after"));
    }
    assert!(!stored(&site).contains("zebedee"));

    let new = client(Some(25));
    let again = text(&new.get("/me").is(200)["id"]);
    assert_ne!(again, id);
    old.get("/me").is(401);
    assert!(text(&new.attempt(&sealed).is(403)["detail"]).contains("erased"));
    new.submit(&open, &*game(&contest, 0)).is(201);
    assert_eq!(site.organiser().get(&format!("{open}/results?flagged=true")).is(200), json!([]));
    // As if the contest had opened since.
    site.sql("UPDATE erased_accounts SET erased = 1");
    new.attempt(&sealed).is(201);

    site.organiser().patch(&format!("/players/{again}"), json!({"blocked": true})).is(200);
    assert_eq!(new.delete("/me").status, 204);
    client(Some(30)).get("/me").is(403);
}

#[test]
fn an_unused_code_is_revoked_with_its_name() {
    let site = Site::serving(crate::jobs::IDLE);
    let (organiser, bo, roster) = (site.organiser(), site.player("Bo"), ["Bo", "Quillfeather"]);
    let boards = [
        site.contest("open", json!({"roster": roster})),
        site.series(json!({"roster": roster, "rounds": [round()]})),
    ];
    for (noun, (path, made)) in ["contest", "series"].iter().zip(boards) {
        let [used, unused] = [0, 1].map(|n| text(&made["codes"][n]));
        bo.enter(&path, &json!(used)).is(201);
        bo.delete(&format!("{path}/entries/{unused}")).is(403);
        organiser.delete(&format!("{path}/entries/{used}")).is(409);
        assert!(stored(&site).contains("quillfeather"));
        site.run(&format!("{noun} revoke {} {unused}", made["id"]), 0);
        organiser.delete(&format!("{path}/entries/{unused}")).is(404);
        site.player(noun).enter(&path, &json!(unused)).is(403);
        assert_eq!(
            column(&organiser.get(&format!("{path}/entries")).is(200), "label"),
            json!(["Bo"])
        );
    }
    assert!(!stored(&site).contains("quillfeather"));
}

#[test]
fn a_large_sqlite_file_is_written_anew_at_the_next_start() {
    let mut site = Site::on(None, crate::jobs::IDLE);
    let zeb = site.player("Zebedee");
    site.sql(
        "PRAGMA secure_delete = OFF; PRAGMA synchronous = OFF;
        CREATE TABLE ballast AS SELECT zeroblob(270000000); DROP TABLE ballast",
    );
    assert_eq!(zeb.delete("/me").status, 204);
    eventually(|| site.log().contains("restart the server"));
    site.restart();
    assert!(fs::metadata(site.path("playproof-data/playproof.sqlite")).unwrap().len() < 1 << 20);
    assert!(!stored(&site).contains("zebedee"));
}
