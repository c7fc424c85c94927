//! Open contests.

use crate::support::*;
use serde_json::{Value, json};

#[test]
fn an_open_contest_runs_from_its_making_to_its_audit() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup", "mode": "special"}));
    let (ada, bob, [low, middle, high]) =
        (site.player("Ada"), site.player("Bob"), rising(&contest));
    let first = ada.submit(&path, &*middle).is(201);
    assert_eq!((&first["score"], &first["rank"]), (&json!(middle.score()), &json!(1)));
    assert_eq!(first["receipt"]["player"], ada.id);
    assert!(!first.to_string().contains("Ada"));
    assert_eq!(bob.submit(&path, &*high).is(201)["rank"], 1);
    let worse = ada.submit(&path, &*low).is(201);
    assert_eq!(worse["rank"], 2);
    assert_eq!(site.board(&path), [("Bob".into(), high.score()), ("Ada".into(), middle.score())]);

    site.anyone().get(&format!("{path}/export")).is(409);
    assert_eq!(site.organiser().close(&path)["state"], "closed");
    ada.submit(&path, &*high).is(409);
    let export = site.audit(&path, &[&first["receipt"], &worse["receipt"]]);
    assert_eq!(list(&export["results"]).len(), 3);
    assert_eq!(export["public_key"], contest["public_key"]);
}

#[test]
fn a_replay_sent_again_in_any_form_has_the_same_receipt_even_after_the_close() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let (ada, game) = (site.player("Ada"), game(&contest, 0));
    let mut answers = at_once(8, |_| ada.submit(&path, &*game));
    answers.sort_by_key(|answer| answer.status);
    let first = answers.pop().unwrap().is(201);
    answers.iter().for_each(|answer| assert_eq!(answer.is(200), first));

    site.organiser().close(&path);
    let shouted: Vec<_> = game.inputs().iter().map(|input| input.to_uppercase()).collect();
    let as_json = json!({"game": "gems", "seed": "cup", "inputs": shouted, "score": game.score()});
    for form in [as_json.to_string(), game.replay().to_code()] {
        assert_eq!(ada.send("POST", &format!("{path}/submissions"), form).is(200), first);
    }
    assert_eq!(site.anyone().get(&path).is(200)["results"], 1);
}

#[test]
fn only_a_valid_finished_game_from_the_contests_start_counts() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let ada = site.player("Ada");
    let typed = json!(start(&contest).position());
    for (key, value) in [("seed", json!("other")), ("mode", json!("special")), ("position", typed)]
    {
        let mut other = contest.clone();
        other[key] = value;
        assert!(text(&ada.submit(&path, &*game(&other, 0)).is(422)["detail"]).contains(key));
    }
    ada.submit(&path, &*game(&json!({"game": "halibut", "seed": "cup"}), 0)).is(422);
    let mut stopped = game(&contest, 0);
    let claim = json!({"game": "gems", "seed": "cup", "inputs": stopped.inputs(), "score": 99_999});
    assert_eq!(ada.post(&format!("{path}/submissions"), claim).is(422)["reason"], "score_mismatch");
    stopped.undo();
    assert!(text(&ada.submit(&path, &*stopped).is(422)["detail"]).contains("not finished"));
    ada.attempt(&path).is(409);
    assert_eq!(site.board(&path), []);
}

#[test]
fn a_made_level_is_the_only_start() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT.to_lowercase()}));
    let ada = site.player("Ada");
    for position in [Value::Null, json!(format!("{SHORT} score=9000"))] {
        let other = json!({"game": "gems", "seed": contest["seed"], "position": position});
        ada.submit(&path, &*game(&other, 0)).is(422);
    }
    let accepted = ada.submit(&path, &*game(&contest, 0)).is(201);
    site.organiser().close(&path);
    site.audit(&path, &[&accepted["receipt"]]);
}

#[test]
fn a_disguised_copy_is_ranked_and_flagged_for_the_organiser_alone() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let (ada, bob, original) = (site.player("Ada"), site.player("Bob"), game(&contest, 0));
    let mut copy = start(&contest);
    let legal = copy.legal(None);
    let bounce =
        ["a1-b1", "a2-b2", "a3-b3"].into_iter().find(|swap| !legal.contains(&swap.to_string()));
    assert!(!copy.apply(bounce.unwrap()).unwrap().accepted);
    for input in original.inputs() {
        copy.apply(&format!("{input}@77")).unwrap();
    }
    ada.submit(&path, &*original).is(201);
    assert_eq!(bob.submit(&path, &*copy).is(201)["rank"], 2);
    ada.submit(&path, &*copy).is(201);
    bob.submit(&path, &*game(&contest, 1)).is(201);

    let flagged = site.organiser().get(&format!("{path}/results?flagged=true")).is(200);
    assert_eq!(list(&flagged).len(), 1);
    assert_eq!(
        (&flagged[0]["result"], &flagged[0]["flags"]),
        (&json!(2), &json!([{"type": "copy", "of": 1}]))
    );
    bob.get(&format!("{path}/results?flagged=true")).is(403);
    assert!(!bob.get(&format!("{path}/results")).text.contains("flags"));
}

#[test]
fn a_copy_with_two_moves_exchanged_is_flagged() {
    let site = Site::new();
    let (ada, bob) = (site.player("Ada"), site.player("Bob"));
    let samegame = |position| json!({"game": "samegame", "position": position});
    // In the second, the columns slide, so the exchanged moves have other names.
    for (options, lines) in [
        (samegame("12/12/34/34"), None),
        (
            samegame("..34/.234/1234/1234"),
            Some([["a4", "a4", "a4", "a4"], ["b4", "a4", "a4", "a4"]]),
        ),
        (json!({"seed": "cup"}), None),
    ] {
        let (path, contest) = site.contest("open", options);
        let play = |inputs: &[String]| {
            let mut session = start(&contest);
            let accepted =
                inputs.iter().all(|input| session.apply(input).is_ok_and(|it| it.accepted));
            (accepted && session.is_over()).then_some(session)
        };
        let exchanged = |which| {
            let original = game(&contest, which).inputs();
            let copy =
                (1..original.len()).filter(|&at| original[at - 1] != original[at]).find_map(|at| {
                    let mut inputs = original.clone();
                    inputs.swap(at - 1, at);
                    play(&inputs)
                });
            Some([play(&original)?, copy?])
        };
        let [original, copy] = match lines {
            Some(lines) => lines.map(|line| play(&line.map(String::from)).unwrap()),
            None => (0..100).find_map(exchanged).unwrap(),
        };
        ada.submit(&path, &*original).is(201);
        bob.submit(&path, &*copy).is(201);
        let flagged = site.organiser().get(&format!("{path}/results?flagged=true")).is(200);
        assert_eq!(flagged[0]["flags"], json!([{"type": "copy", "of": 1}]), "{contest}");
    }
}

#[test]
fn strangers_who_play_at_random_are_not_taken_for_copies() {
    let site = Site::new();
    let players = ["Ada", "Bob"].map(|name| site.player(name));
    for info in playproof_stock::catalogs().games.iter().filter(|info| !info.timed) {
        let (path, contest) = site.contest("open", json!({"game": info.game, "seed": "cup"}));
        (0..6).for_each(|n| drop(players[n % 2].submit(&path, &*game(&contest, n as u32)).is(201)));
        assert_eq!(
            site.organiser().get(&format!("{path}/results?flagged=true")).is(200),
            json!([])
        );
    }
}

#[test]
fn others_replays_are_hidden_and_hints_refused_until_the_close() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({}));
    let (ada, bob, game) = (site.player("Ada"), site.player("Bob"), game(&contest, 0));
    ada.submit(&path, &*game).is(201);
    let results = format!("{path}/results");
    site.anyone().get(&results).is(409);
    bob.get(&format!("{results}?player=Ada")).is(409);
    assert_eq!(bob.get(&results).is(200), json!([]));
    assert_eq!(ada.get(&results).is(200)[0]["replay"], game.replay().to_code());
    let disguised = game.start().to_lowercase().replace("score=0", "score=10");
    let question = json!({"game": "gems", "position": disguised, "top": 2});
    bob.post("/hints", question.clone()).is(409);

    site.organiser().close(&path);
    assert_eq!(site.anyone().get(&results).is(200)[0]["replay"], game.replay().to_code());
    assert_eq!(list(&bob.post("/hints", question).is(200)["hints"]).len(), 2);
}

#[test]
fn an_entry_code_works_once() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"entrants": 2}));
    let (entries, game) = (format!("{path}/entries"), game(&contest, 0));
    let players = ["Ada", "Bob", "Cy", "Di"].map(|name| site.player(name));
    assert!(!site.organiser().get(&path).text.contains(&text(&contest["codes"][0])));
    players[0].post(&entries, json!({"code": "AAAA-AAAA-AAAA-AAAA"})).is(403);

    let code = json!({"code": text(&contest["codes"][0]).to_lowercase()});
    let statuses = at_once(4, |index| players[index].post(&entries, code.clone()).status);
    assert_eq!(statuses.iter().filter(|&&status| status == 409).count(), 3);
    for (player, status) in players.iter().zip(statuses) {
        player.submit(&path, &*game).is(if status == 201 { 201 } else { 403 });
    }
}

#[test]
fn nothing_of_the_start_shows_before_the_opening() {
    let site = Site::new();
    let (path, contest) =
        site.contest("open", json!({"opens": ahead(3_600_000), "position": SHORT}));
    for shown in [site.anyone().get(&path).text, site.anyone().get("/contests").text] {
        assert!(shown.contains("scheduled"));
        assert!(
            !shown.contains(&text(&contest["seed"])) && !shown.contains(&SHORT[..8]),
            "{shown}"
        );
    }
    site.player("Ada").submit(&path, &*game(&contest, 0)).is(409);
}

#[test]
fn a_contest_opens_and_closes_by_itself_across_a_restart() {
    let mut site = Site::new();
    let (path, contest) = site.contest("open", json!({"opens": ahead(300)}));
    site.restart();
    eventually(|| site.anyone().get(&path).is(200)["seed"] == contest["seed"]);
    let accepted = site.player("Ada").submit(&path, &*game(&contest, 0)).is(201);
    eventually(|| site.organiser().patch(&path, json!({"closes": ahead(500)})).status == 200);
    site.restart();
    eventually(|| site.anyone().get(&format!("{path}/export")).status == 200);
    site.audit(&path, &[&accepted["receipt"]]);
}

#[test]
fn wrong_options_are_refused_by_name() {
    let site = Site::new();
    for (kind, key, value) in [
        ("open", "attempts", json!(2)),
        ("sealed", "seed", json!("x")),
        ("sealed", "attempts", json!(0)),
        ("open", "entrants", json!(0)),
        ("open", "closes", json!("2001-01-01T00:00:00Z")),
        ("open", "opens", json!("tomorrow")),
        ("open", "mode", json!("easy")),
        ("open", "entrant", json!(3)),
    ] {
        let draft = json!({"name": "Test", "game": "gems", "kind": kind, key: value});
        let detail = text(&site.organiser().post("/contests", draft).is(422)["detail"]);
        assert!(detail.contains(key), "{detail}");
    }
}
