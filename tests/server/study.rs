//! What the solver makes of a contest after its close.

use crate::{jobs::IDLE, postgres::Database, support::*};
use playproof::Replay;
use serde_json::{Value, json};

/// The leaderboard, once it is as wanted.
fn page_when(site: &Site, path: &str, wanted: impl Fn(&Value) -> bool) -> Value {
    let page = || site.anyone().get(&format!("{path}/leaderboard")).is(200);
    eventually(|| wanted(&page()));
    page()
}

fn share(entry: &Value) -> Value {
    json!(entry["score"].as_f64().unwrap() / entry["best_known"].as_f64().unwrap())
}

#[test]
fn each_score_becomes_a_share_of_the_best_known() {
    let site = Site::new();
    let options = json!({"seed": "cup", "position": SHORT});
    let ((path, contest), ada) = (site.contest("open", options.clone()), site.player("Ada"));
    ada.submit(&path, &*game(&contest, 0)).is(201);
    let page = page_when(&site, &path, |_| true);
    assert_eq!((&page["best_known"], &page["entries"][0]["share"]), (&Value::Null, &Value::Null));

    site.organiser().close(&path);
    let page = page_when(&site, &path, |page| !page["best_known"].is_null());
    site.write("level", SHORT);
    let solved = site.run("solve gems --seed cup --position-file level --json", 0);
    let solved: Value = serde_json::from_str(&solved).unwrap();
    assert_eq!((&page["best_known"], &solved["optimal"]), (&solved["score"], &json!(true)));
    assert_eq!(page["entries"][0]["best_known"], page["best_known"]);
    assert_eq!(page["entries"][0]["share"], share(&page["entries"][0]));
    assert!(site.run(&format!("contest standings {}", contest["id"]), 0).contains('%'));

    // What is known of a start is not told in a contest that still runs.
    let (again, _) = site.contest("open", options);
    assert!(page_when(&site, &again, |_| true)["best_known"].is_null());
}

#[test]
fn a_private_contest_shares_no_best_score() {
    let site = Site::new();
    let options = json!({"seed": "cup", "position": SHORT, "private": true, "entrants": 1});
    let ((hidden, contest), ada) = (site.contest("open", options), site.player("Ada"));
    ada.enter(&hidden, &contest["codes"][0]).is(201);
    ada.submit(&hidden, &*game(&contest, 0)).is(201);
    // As if she had beaten the solver.
    site.sql("UPDATE results SET score = 99999");
    site.organiser().close(&hidden);
    eventually(|| ada.get(&format!("{hidden}/leaderboard")).is(200)["best_known"] == 99_999);
    let (public, _) = site.contest("open", json!({"seed": "cup", "position": SHORT}));
    site.organiser().close(&public);
    assert_ne!(
        page_when(&site, &public, |page| !page["best_known"].is_null())["best_known"],
        99_999
    );
}

#[test]
fn private_seeds_are_solved_for_the_leaders_and_for_whoever_takes_their_place() {
    let site = Site::new();
    let (path, _) =
        site.contest("sealed", json!({"position": SHORT, "attempts": 2, "ranking": "sum"}));
    for number in 0..11 {
        let player = site.player(&format!("p{number}"));
        for _ in 0..if number < 10 { 2 } else { 1 } {
            player.finish(&player.attempt(&path).is(201));
        }
    }
    site.organiser().close(&path);
    let known =
        |page: &Value| list(&page["entries"]).iter().filter(|it| !it["share"].is_null()).count();
    let page = page_when(&site, &path, |page| known(page) == 10);
    assert!(page["entries"][10]["share"].is_null());
    let bests = list(&page["entries"]).iter().filter_map(|it| it["best_known"].as_i64());
    assert_eq!(page["best_known"], json!(bests.max()));

    let (leader, mut best) = (&page["entries"][0], 0);
    site.write("level", SHORT);
    for result in list(
        &site.anyone().get(&format!("{path}/results?player={}", text(&leader["player"]))).is(200),
    ) {
        let seed = Replay::from_code(&text(&result["replay"])).unwrap().seed();
        let solved = site.run(&format!("solve gems --seed {seed} --position-file level --json"), 0);
        best += serde_json::from_str::<Value>(&solved).unwrap()["score"].as_i64().unwrap();
        let strike = format!("{path}/results/{}/strike", result["result"]);
        site.organiser().post(&strike, json!({"reason": "A test"})).is(200);
    }
    assert_eq!((&leader["best_known"], &leader["share"]), (&json!(best), &share(leader)));
    page_when(&site, &path, |page| known(page) == 10 && page["entries"][9]["player"] == "p10");
}

/// Each bot plays a sealed attempt on a seed that the test has learned by the back door.
#[test]
fn the_fair_bot_is_flagged_for_the_organiser_and_lesser_ones_are_not() {
    let site = Site::new();
    let (path, contest) = site.contest("sealed", json!({"seeds": "shared"}));
    let secret = [7; 32];
    site.sql(&format!("UPDATE contests SET secret = '{}'", "07".repeat(32)));
    let seed = &blake3::keyed_hash(&secret, b"shared").to_hex()[..32];

    let catalog = playproof_stock::catalogs().games;
    for bot in ["fair", "greedy", "random"] {
        let (player, mut session) =
            (site.player(bot), start(&json!({"game": "gems", "seed": seed})));
        let attempt = player.attempt(&path).is(201);
        while !session.is_over() {
            let legal = session.legal(None);
            let input = match bot {
                "fair" => {
                    site.write("position", session.position());
                    let hints =
                        site.run("hint gems --position-file position --nodes 100000 --json", 0);
                    text(&serde_json::from_str::<Value>(&hints).unwrap()["hints"][0]["input"])
                }
                "greedy" => {
                    let gain = |input: &&String| {
                        let mut trial = catalog.resume(&session.replay()).unwrap();
                        trial.apply(input).unwrap();
                        trial.score()
                    };
                    legal.iter().max_by_key(gain).unwrap().clone()
                }
                _ => legal[session.cursor() * 7 % legal.len()].clone(),
            };
            player.input(&attempt, session.cursor(), &json!(input)).is(200);
            session.apply(&input).unwrap();
        }
    }
    site.organiser().close(&path);
    page_when(&site, &path, |page| list(&page["entries"]).iter().all(|it| it["accuracy"].is_f64()));

    let flagged = site.organiser().get(&format!("{path}/results?flagged=true")).is(200);
    assert_eq!(list(&flagged).len(), 1, "{flagged}");
    assert_eq!(
        (&flagged[0]["player"], &flagged[0]["flags"][0]["type"]),
        (&json!("fair"), &json!("solver"))
    );
    let listed = site.run(&format!("contest results {} --flagged", contest["id"]), 0);
    assert!(listed.contains("follows the solver"), "{listed}");
    for route in ["results", "leaderboard"] {
        assert!(!site.anyone().get(&format!("{path}/{route}")).text.contains("flags"));
    }
}

/// A worker that ends a job holds the job's row, and then wants the contest's.
#[test]
#[ignore = "it needs PostgreSQL: see scripts/with-postgres"]
fn a_strike_does_not_wait_for_a_worker_that_waits_for_it() {
    let database = Database::required();
    let site = Site::on(Some(database.clone()), IDLE);
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    for name in ["Ada", "Bob"] {
        site.player(name).submit(&path, &*game(&contest, 0)).is(201);
    }
    site.organiser().close(&path);

    let until = |query: &str| {
        format!(
            "SET statement_timeout = '50s';
            DO $$ BEGIN WHILE NOT EXISTS ({query}) LOOP PERFORM pg_sleep(0.05); END LOOP; END $$"
        )
    };
    let struck = until("SELECT FROM contests WHERE revision = 2");
    let worker = format!("UPDATE jobs SET permille = 1; SELECT pg_advisory_xact_lock(7); {struck}");
    std::thread::scope(|scope| {
        scope.spawn(|| database.sql(&worker));
        database.sql(&until("SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = 7"));
        let strike = format!("{path}/results/1/strike");
        site.organiser().post(&strike, json!({"reason": "A test"})).is(200);
    });
}

#[test]
fn bounces_do_not_count_as_following_the_solver() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({"position": "GBY/RGG/BYR turn=19"}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    for (index, input) in [&["a1-b1"; 10][..], &["a1-a2"]].concat().into_iter().enumerate() {
        assert_eq!(ada.input(&attempt, index, &json!(input)).is(200)["accepted"], index == 10);
    }
    site.organiser().close(&path);
    page_when(&site, &path, |page| page["entries"][0]["accuracy"] == 100.0);
    assert_eq!(site.organiser().get(&format!("{path}/results?flagged=true")).is(200), json!([]));
}

#[test]
fn a_private_seed_that_was_not_solved_gives_no_share() {
    let site = Site::new();
    let [(path, _), _running] =
        [(); 2].map(|()| site.contest("sealed", json!({"position": SHORT})));
    let ada = site.player("Ada");
    ada.finish(&ada.attempt(&path).is(201));
    site.organiser().close(&path);
    let page = page_when(&site, &path, |page| page["entries"][0]["accuracy"].is_f64());
    assert_eq!((&page["best_known"], &page["entries"][0]["share"]), (&Value::Null, &Value::Null));
}

#[test]
fn a_leader_who_pastes_the_solvers_line_is_flagged() {
    let site = Site::new();
    let board = "12312312/23123121/11223312/32132131/21321123/13213232";
    let (path, contest) = site.contest("sealed", json!({"game": "samegame", "position": board}));
    let solved = site.run(&format!("solve samegame --position {board} --nodes 300000 --json"), 0);
    let (solved, cheat) = (serde_json::from_str::<Value>(&solved).unwrap(), site.player("Cheat"));
    let attempt = cheat.attempt(&path).is(201);
    for (index, input) in list(&solved["inputs"]).iter().enumerate() {
        cheat.input(&attempt, index, input).is(200);
    }
    let ada = site.player("Ada");
    ada.finish(&ada.attempt(&path).is(201));
    site.organiser().close(&path);
    page_when(&site, &path, |page| list(&page["entries"]).iter().all(|it| it["accuracy"].is_f64()));

    let flagged = site.organiser().get(&format!("{path}/results?flagged=true")).is(200);
    let [flagged] = list(&flagged) else { panic!("{flagged}") };
    assert_eq!(flagged["player"], "Cheat");
    assert!(flagged["flags"][0]["matched"].as_i64().unwrap() <= solved["score"].as_i64().unwrap());
    let listed = site.run(&format!("contest results {} --flagged", contest["id"]), 0);
    assert!(listed.contains("matches the solver"), "{listed}");
}
