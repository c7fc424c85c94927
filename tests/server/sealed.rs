//! Sealed contests.

use crate::support::*;
use playproof::Replay;
use serde_json::{Value, json};

fn seeds(export: &Value) -> Vec<String> {
    let seed =
        |result: &Value| Replay::from_code(&text(&result["replay"])).unwrap().seed().to_string();
    list(&export["results"]).iter().map(seed).collect()
}

#[test]
fn a_sealed_contest_runs_to_its_audit_and_leaks_no_seed() {
    let site = Site::new();
    let (path, contest) = site.contest("sealed", json!({}));
    let (ada, bob, organiser) = (site.player("Ada"), site.player("Bob"), site.organiser());
    let attempts = [&ada, &bob].map(|player| player.attempt(&path).is(201));
    assert_ne!(attempts[0]["position"], attempts[1]["position"]);
    let (answers, others) = (ada.finish(&attempts[0]), bob.finish(&attempts[1]));
    assert_eq!(answers.iter().position(|answer| answer.get("receipt").is_some()), Some(19));
    ada.attempt(&path).is(409);
    bob.resume(&attempts[0]).is(403);
    ada.input(&attempts[0], 20, &json!("a1-b1")).is(422);

    let mut shown =
        json!([contest, attempts, answers, ada.resume(&attempts[0]).is(200)]).to_string();
    for route in ["", "/leaderboard", "/results", "/attempts", "/standings.csv", "/export"] {
        shown.extend([&ada, &organiser].map(|client| client.get(&format!("{path}{route}")).text));
    }
    shown += &site.anyone().get("/contests").text;
    shown += &std::fs::read_to_string(site.path("log")).unwrap();

    let secret = text(&organiser.close(&path)["secret"]);
    let bytes = blake3::Hash::from_hex(&secret).unwrap();
    assert_eq!(contest["commitment"], blake3::hash(bytes.as_bytes()).to_string());
    let export = site.audit(&path, &[&answers[19]["receipt"], &others[19]["receipt"]]);
    for hidden in seeds(&export).into_iter().chain([secret, "pp:".into()]) {
        assert!(!shown.contains(&hidden), "{hidden}");
    }
}

#[test]
fn an_attempt_resumes_and_an_input_sent_again_has_the_same_answer() {
    let mut site = Site::new();
    let (path, _) = site.contest("sealed", json!({"position": SHORT}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    let input = text(&attempt["legal"][0]);
    ada.input(&attempt, 0, &json!("a1-h8")).is(422);
    ada.input(&attempt, 1, &json!(input)).is(409);
    let first = ada.input(&attempt, 0, &json!(input)).is(200);

    site.restart();
    let ada = site.client(&ada.token);
    let resumed = ada.resume(&ada.get(&format!("{path}/attempts")).is(200)[0]).is(200);
    assert_eq!((&resumed["inputs"], &resumed["position"]), (&json!([input]), &first["position"]));
    let last = ada.finish(&resumed).remove(0);
    site.organiser().close(&path);
    let backwards = format!("{}-{}@900", &input[3..], &input[..2]);
    assert_eq!(ada.input(&attempt, 0, &json!(backwards)).is(200), first);
    assert_eq!(ada.input(&attempt, 1, &last["input"]).is(200), last);
    ada.input(&attempt, 0, &json!("g8-h8")).is(409);
}

#[test]
fn of_inputs_that_race_for_an_index_exactly_one_wins() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    let mut won = Vec::new();
    for index in 0..5 {
        let mut answers =
            at_once(8, |row| ada.input(&attempt, index, &json!(format!("a{0}-b{0}", row + 1))));
        answers.sort_by_key(|answer| answer.status);
        won.push(answers[0].is(200)["input"].clone());
        assert!(answers[1..].iter().all(|answer| answer.status == 409));
    }
    assert_eq!(ada.resume(&attempt).is(200)["inputs"], json!(won));
}

#[test]
fn a_player_has_one_live_attempt_at_a_time_and_no_more_than_the_limit() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({"attempts": 2, "position": SHORT}));
    let ada = site.player("Ada");
    for ordinal in 1..=2 {
        let mut answers = at_once(6, |_| ada.attempt(&path));
        answers.sort_by_key(|answer| answer.status);
        let attempt = answers.remove(0).is(201);
        assert_eq!(attempt["attempt"], ordinal);
        for refusal in answers {
            assert!(text(&refusal.is(409)["detail"]).contains(&text(&attempt["id"])));
        }
        ada.finish(&attempt);
    }
    assert!(ada.attempt(&path).text.contains("no attempts left"));
}

#[test]
fn an_abandoned_attempt_gets_its_result_at_the_close_and_ranks_last() {
    let site = Site::new();
    let level = "GBY/RGG/BYR turn=18 score=0";
    let (path, _) = site.contest("sealed", json!({"position": level, "seeds": "shared"}));
    let (ada, bob) = (site.player("Ada"), site.player("Bob"));
    let left = ada.attempt(&path).is(201);
    ada.input(&left, 0, &left["legal"][0]).is(200);
    bob.finish(&bob.attempt(&path).is(201));
    site.player("Cy").attempt(&path).is(201);
    assert_eq!(site.board(&path).len(), 1);

    site.organiser().close(&path);
    ada.input(&left, 1, &json!("a1-b1")).is(409);
    let left = ada.resume(&left).is(200);
    assert_eq!((&left["abandoned"], &left["receipt"]["finished"]), (&json!(true), &json!(false)));
    assert!(site.board(&path).iter().map(|line| &line.0).eq(["Bob", "Ada", "Cy"]));
    let seeds = seeds(&site.audit(&path, &[&left["receipt"]]));
    assert!(seeds.len() == 3 && seeds.iter().all(|seed| *seed == seeds[0]));
}

#[test]
fn attempts_are_added_or_the_best_counts() {
    let site = Site::new();
    let ada = site.player("Ada");
    for ranking in ["sum", "best"] {
        let (path, _) =
            site.contest("sealed", json!({"position": SHORT, "attempts": 4, "ranking": ranking}));
        let scores =
            [(); 3].map(|()| ada.finish(&ada.attempt(&path).is(201))[1]["score"].as_i64().unwrap());
        ada.attempt(&path).is(201);
        site.organiser().close(&path);
        let score =
            if ranking == "sum" { scores.iter().sum() } else { *scores.iter().max().unwrap() };
        assert_eq!(site.board(&path), [("Ada".into(), score)]);
        site.audit(&path, &[]);
    }
}

#[test]
fn the_server_ends_a_timed_game_that_is_left_alone() {
    let site = Site::new();
    let dealt = start(&json!({"game": "eighty-eight", "seed": "s"})).position();
    let level = dealt.replace("clock=300000", "clock=200");
    let (path, _) =
        site.contest("sealed", json!({"game": "eighty-eight", "position": level, "lag": 0}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    eventually(|| site.board(&path).len() == 1);
    let late = ada.input(&attempt, 0, &json!(format!("{}@1", text(&attempt["legal"][0])))).is(200);
    assert_eq!((&late["input"], &late["over"]), (&json!("end@200"), &json!(true)));
    site.organiser().close(&path);
    site.audit(&path, &[&late["receipt"]]);
}

#[test]
fn hints_are_refused_where_a_live_attempt_stands() {
    let site = Site::new();
    let ((path, _), ada) = (site.contest("sealed", json!({})), site.player("Ada"));
    let attempt = ada.attempt(&path).is(201);
    let hints = |at: &Value| {
        site.anyone().post("/hints", json!({"game": "gems", "position": at["position"]}))
    };
    hints(&attempt).is(409);
    let next = ada.input(&attempt, 0, &attempt["legal"][0]).is(200);
    hints(&next).is(409);
    site.organiser().close(&path);
    assert!(list(&next["legal"]).contains(&hints(&next).is(200)["hints"][0]["input"]));
}

#[test]
fn a_contest_says_what_it_cannot_keep_out() {
    let site = Site::new();
    assert!(
        text(&site.contest("sealed", json!({"seeds": "shared"})).1["warnings"][0])
            .contains("scout")
    );
    for game in playproof_stock::catalogs().games.iter() {
        let (_, contest) = site.contest("sealed", json!({"game": game.game}));
        assert_eq!(contest["warnings"].to_string().contains("solver"), !game.draws_in_play);
    }
}

#[test]
fn a_new_server_has_a_daily_contest_of_each_game_to_play_at_full_speed() {
    let mut site = Site::serving("playproof serve");
    site.restart();
    let contests = site.anyone().get("/contests?state=running").is(200);
    let mut games: Vec<_> = list(&contests).iter().map(|contest| text(&contest["game"])).collect();
    let mut known: Vec<_> = playproof_stock::catalogs().games.iter().map(|it| it.game).collect();
    games.sort();
    known.sort_unstable();
    assert_eq!(games, known);
    for contest in list(&contests) {
        let has_one_board = contest["game"] == "samegame";
        assert_eq!(contest["seeds"], if has_one_board { "shared" } else { "private" });
    }

    // A timed game has the most inputs, and at this speed each is raised to its earliest time.
    let ada = site.player("Ada");
    let timed = list(&contests).iter().find(|contest| contest["game"] == "eighty-eight").unwrap();
    let answers = ada.finish(&ada.attempt(&format!("/contests/{}", text(&timed["id"]))).is(201));
    assert_eq!(answers.last().unwrap()["receipt"]["finished"], true);
}

/// A sealed contest of `eighty-eight`, from a deal whose clock is set otherwise.
fn timed_level(site: &Site, clock: &str, lag: u32) -> String {
    let dealt = start(&site.contest("open", json!({"game": "eighty-eight"})).1).position();
    let position = dealt.replace("time=0 wait=0 clock=300000", clock);
    site.contest("sealed", json!({"game": "eighty-eight", "position": position, "lag": lag})).0
}

#[test]
fn a_level_from_mid_game_starts_its_clock_at_once() {
    let site = Site::new();
    let (path, ada) = (timed_level(&site, "time=600000 wait=0 clock=100", 0), site.player("Ada"));
    let attempt = ada.attempt(&path).is(201);
    eventually(|| ada.resume(&attempt).is(200)["inputs"] == json!(["end@600100"]));
}

#[test]
fn a_game_past_its_deadline_at_the_close_is_finished_whatever_the_lag() {
    let site = Site::new();
    let (path, ada) = (timed_level(&site, "time=0 wait=0 clock=1", 600_000), site.player("Ada"));
    ada.attempt(&path).is(201);
    std::thread::sleep(std::time::Duration::from_millis(5));
    site.organiser().close(&path);
    assert_eq!(site.audit(&path, &[])["results"][0]["finished"], true);
}

#[test]
fn of_equal_abandoned_attempts_the_earlier_is_ahead() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({}));
    let names = ["Fay", "Ada", "Eve", "Bob", "Dan", "Cy"];
    for name in names {
        site.player(name).attempt(&path).is(201);
        std::thread::sleep(std::time::Duration::from_millis(3));
    }
    site.organiser().close(&path);
    assert_eq!(site.board(&path), names.map(|name| (name.to_owned(), 0)));
}

#[test]
fn results_can_be_played_again_once_their_seeds_are_no_secret() {
    let site = Site::new();
    let ((path, contest), ada) = (site.contest("sealed", json!({})), site.player("Ada"));
    ada.finish(&ada.attempt(&path).is(201));
    let reverify = format!("contest reverify {}", text(&contest["id"]));
    assert!(site.run(&reverify, 2).contains("after the close"));
    site.organiser().close(&path);
    assert!(site.run(&reverify, 0).contains("1 valid, 0 invalid"));
}

#[test]
fn an_export_that_names_a_player_twice_fails_its_audit() {
    let site = Site::new();
    let (path, _) = site.contest("sealed", json!({}));
    site.player("Ada").attempt(&path).is(201);
    site.organiser().close(&path);
    let export = site.audit(&path, &[]);
    let second = format!(r#""players":{{{}:"Mallory","#, export["results"][0]["player"]);
    site.write("twice.json", export.to_string().replace(r#""players":{"#, &second));
    assert!(site.run("audit twice.json", 1).contains("named twice"));
}

#[test]
fn an_attempt_that_has_had_its_bounces_takes_only_moves_and_can_always_be_told() {
    let (site, level) = (Site::new(), "GBY/RGG/BYR turn=19");
    let ((path, _), ada) = (site.contest("sealed", json!({"position": level})), site.player("Ada"));
    let attempt = ada.attempt(&path).is(201);
    let mut padded = start(&json!({"game": "gems", "seed": "s", "position": level}));
    (0..4999).for_each(|_| drop(padded.apply("a1-b1").unwrap()));
    let code = padded.replay().to_code();
    site.sql(&format!("UPDATE attempts SET inputs = 4999, replay = '{code}'"));

    let steps = format!("/attempts/{}/steps", text(&attempt["id"]));
    ada.input(&attempt, 4999, &json!("a1-b1")).is(200);
    assert!(
        text(&ada.input(&attempt, 5000, &json!("a1-b1")).is(422)["detail"])
            .contains("5000 bounces")
    );
    assert_eq!(ada.input(&attempt, 5000, &json!("a1-a2")).is(200)["over"], true);
    assert_eq!(list(&ada.get(&steps).is(200)["steps"]).len(), 5001);
}

#[test]
fn a_close_ends_attempts_in_batches_and_shows_the_secret_only_after_the_last() {
    let site = Site::serving(crate::jobs::IDLE);
    let (path, _) = site.contest("sealed", json!({"seeds": "shared"}));
    let ada = site.player("Ada");
    let attempt = ada.attempt(&path).is(201);
    site.add_players(600);
    // The row in the way of result 400 makes the second batch fail.
    site.sql(
        "INSERT INTO attempts SELECT p.id, contest, p.id, 1, replay, 0, board, 0, heard, due, 0, result
        FROM attempts, players p WHERE p.name <> 'Ada';
        INSERT INTO results (contest, number, player, attempt, score, finished, digest, accepted, chain, replay, struck)
        SELECT id, 400, 'nobody', 0, 0, 0, '', 0, '', '', 0 FROM contests",
    );
    site.organiser().send("POST", &format!("{path}/close"), "").is(500);
    assert!(!site.anyone().get(&path).text.contains("secret"));
    ada.input(&attempt, 0, &attempt["legal"][0]).is(409);
    site.player("Bob");

    site.sql(
        "DELETE FROM results WHERE player = 'nobody' AND (SELECT results FROM contests) = 256",
    );
    assert!(site.anyone().get(&path).is(200)["secret"].is_string());
    assert_eq!(list(&site.audit(&path, &[])["results"]).len(), 601);
}
