//! `report`. Its statistics are tested beside their code; here, that the right games reach them.

use crate::support::{SMALL_GAME, Sandbox};
use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};

/// A finished game of no inputs, whose score is that of its typed start.
fn ended(player: &str, seed: &str, score: i64) -> String {
    let position = format!("GBY/RGG/BYR turn=20 score={score}");
    let replay = json!({
        "game": "gems", "seed": seed, "position": position, "player": player, "inputs": [], "score": score
    });
    format!("{replay}\n")
}

/// JSON replays of a simulation, without the digests that would forbid another name.
fn simulated(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    let mut replays = sandbox.run(&format!("simulate {options} --to json -o -")).lines();
    replays.iter_mut().for_each(|replay| drop(replay.as_object_mut().unwrap().remove("digest")));
    replays
}

fn joined<'a>(replays: impl IntoIterator<Item = &'a Value>) -> String {
    replays.into_iter().map(|replay| format!("{replay}\n")).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn score(game: &Value) -> f64 {
    game["score"].as_f64().unwrap()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn the_turns_of_a_typed_start_are_nobodys_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("board", "GBY/RGG/BYR turn=19");
    let simulate = "simulate gems --position-file board --bot random --games 1 -o run --json";
    assert_eq!(sandbox.run(simulate).json()["turns"], 1);
    let report = sandbox.run("report run --json").json();
    assert_eq!(report["sections"][0]["players"][0]["turns"], 1.0);
}

#[test]
fn the_page_of_a_pack_counts_a_bad_level_and_names_the_seed_of_the_draws() {
    let sandbox = Sandbox::new();
    sandbox.write("pack", "GBY/RGG/BYR turn=19 score=1490\nGBW/RGG/BYR\nGBY/RGG/BYR turn=19");
    sandbox.run("levels gems pack --nodes 2000 --games 0 --seed spring -o page.html").expect(1);
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(page.contains("Level 3: impossible") && !page.contains("Level 2"), "{page}");
    assert!(page.contains("the draws of the seed `spring`"));
}

#[test]
fn the_terminal_gets_the_heart_of_the_report() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate gems --seed table --bot random,greedy --games 30 -o runs").ok();
    assert_cmd_snapshot!(sandbox.command("report runs --target 1500 -o report.html"));
}

#[test]
fn the_figures_are_those_of_the_games() {
    let sandbox = Sandbox::new();
    let line = "simulate gems --seed S --bot random,greedy --games 9 --to code -o runs --json";
    let games = sandbox.run(line).lines();
    let (random, greedy) = games.split_at(9);
    let report = sandbox.run("report runs --target 1234,-5 --json").json();
    let section = &report["sections"][0];
    assert_eq!([&section["games"], &section["seeds"], &section["names"]], [18, 9, 2]);

    let player = &section["players"][1];
    assert_eq!(player["player"], "random");
    let mut scores: Vec<_> = random.iter().map(score).collect();
    scores.sort_by(f64::total_cmp);
    assert_near(&player["mean"]["value"], mean(scores.clone()), 1e-9);
    for (key, expected) in [("lowest", scores[0]), ("median", scores[4]), ("highest", scores[8])] {
        assert_near(&player[key], expected, 0.0);
    }
    let share = |is: &dyn Fn(&Value) -> bool| mean(random.iter().map(|game| is(game).into()));
    assert_near(&player["won"]["value"], share(&|game| game["won"] == true), 1e-9);
    assert!(list(&player["reach"]).iter().any(|reach| reach["score"] == 1234));
    for reach in list(&player["reach"]) {
        assert_near(&reach["share"]["value"], share(&|game| score(game) >= score(reach)), 1e-9);
    }
    // Three games in nine are the fewest that make a quarter.
    assert_eq!(player["targets"][4], json!({"share": 0.25, "score": scores[6] as i64}));

    let leads = greedy.iter().zip(random).map(|(greedy, random)| score(greedy) - score(random));
    let (pair, lead) = (&section["pairs"][0], mean(leads.clone()));
    let error = (mean(leads.clone().map(|it| (it - lead).powi(2))) / 8.0).sqrt();
    assert_near(&pair["difference"]["interval"][1], lead + 2.306 * error, 0.01);
    assert_eq!(pair["ahead"], leads.filter(|lead| *lead > 0.0).count());

    let codes = String::from_utf8(sandbox.read("runs")).unwrap();
    let inspect = |code| sandbox.run(&format!("inspect {code} --json")).json();
    let shown: Vec<_> = codes.lines().take(9).map(inspect).collect();
    let steps = || shown.iter().flat_map(|game| list(&game["steps"]));
    let clears = steps().flat_map(|step| list(&step["events"])).filter(|it| it["type"] == "clear");
    assert_near(&player["play"]["events"]["clear"]["mean"], clears.count() as f64 / 9.0, 1e-9);
    let cleared = shown.iter().map(|game| game["tallies"]["gems_cleared"].as_f64().unwrap());
    assert_near(&player["play"]["tallies"]["gems_cleared"]["mean"], mean(cleared), 1e-9);

    // A finished game's position lists no inputs, so it adds none.
    let positions =
        shown.iter().map(|game| &game["start"]).chain(steps().map(|it| &it["position"]));
    let trials: Vec<_> =
        positions.map(|it| json!({"op": "try", "game": "gems", "position": it})).collect();
    let scenes = sandbox.pipe("env", joined(&trials)).lines();
    let choices: usize = scenes.iter().map(|scene| list(&scene["legal"]).len()).sum();
    assert_near(&player["play"]["choices"], choices as f64 / 180.0, 1e-9);
}

/// The rules' own model found these over 100,000 games. Each margin is four standard errors.
#[test]
fn random_play_of_gems_agrees_with_the_model_of_its_rules_and_a_large_pile_is_sampled() {
    let sandbox = Sandbox::new();
    sandbox.run("simulate gems --seed balance --bot random --games 6000 -o runs").ok();
    let report = sandbox.run("report runs --json -o page").json();
    let player = &report["sections"][0]["players"][0];
    assert_near(&player["mean"]["value"], 1383.0, 25.0);
    assert_near(&player["won"]["value"], 0.34, 0.03);
    assert_near(&player["play"]["choices"], 10.5, 0.6);
    assert_near(&player["play"]["events"]["reshuffle"]["share"], 0.01, 0.006);
    assert_eq!([&player["games"], &player["play"]["games"]], [6000, 5000]);
    assert!(String::from_utf8(sandbox.read("page")).unwrap().contains("≈20.0"));
}

#[test]
fn every_game_has_its_section_whatever_the_order_and_the_threads() {
    let sandbox = Sandbox::new();
    let mut replays = simulated(&sandbox, "gems --mode special --bot random --games 2");
    for game in sandbox.run("games --json").lines() {
        let game = game["game"].as_str().unwrap();
        replays.extend(simulated(&sandbox, &format!("{game} --seed S --bot random --games 2")));
    }
    let report = sandbox.pipe("report - --json -o one --threads 1", joined(&replays)).json();
    let again = sandbox.pipe("report - --json -o two", joined(replays.iter().rev())).json();
    assert!(report == again && sandbox.read("one") == sandbox.read("two"));
    assert_eq!(list(&report["sections"]).len(), replays.len() / 2);
    for section in list(&report["sections"]) {
        let play = &section["players"][0]["play"];
        assert!(
            play["choices"].as_f64().unwrap() > 1.0 && play["events"] != json!({}),
            "{section}"
        );
        assert_eq!(play["seconds"].is_number(), section["game"] == "eighty-eight");
    }
}

#[test]
fn what_is_skipped_is_said_and_an_invalid_replay_gives_status_1() {
    let sandbox = Sandbox::new();
    let starts: String = (0..26).map(|score| ended("Ann", "s", score)).collect();
    let false_claim = SMALL_GAME.replace("30", "31");
    sandbox.write("pile.json", [&starts, &ended("Ann", "s", 0), SMALL_GAME, &false_claim].concat());
    sandbox.write("photo.png", b"\x89PNG\r\n\x1a\n");
    let ran = sandbox.run("report . --json -o page.html");
    ran.expect(1);
    let mut report = ran.lines().remove(0);
    assert_eq!([&report["replays"], &report["counted"]], [29, 24]);
    assert!(report["skipped"]["examples"].take()[0].as_str().unwrap().contains("pile.json #29: "));
    let skipped = json!({
        "invalid": 1, "unfinished": 1, "repeated": 1, "other_starts": 2, "other_files": 1,
        "reasons": {"score_mismatch": 1}, "examples": null
    });
    assert_eq!(report["skipped"], skipped);
    let page = String::from_utf8(sandbox.read("page.html")).unwrap();
    assert!(page.contains("Skipped: 1 invalid replay, 1 unfinished game, 1 repeat of"));
    assert_eq!(sandbox.run("report . --json").lines()[0]["skipped"]["other_files"], 2);
}

#[test]
fn no_page_is_written_of_nothing_or_over_the_replays() {
    let sandbox = Sandbox::new();
    sandbox.write("unfinished", SMALL_GAME);
    sandbox.write("game", ended("Ann", "s", 5));
    let error = sandbox.run("report unfinished -o page").expect(1);
    assert_eq!(error, "error: no game can be counted: 1 unfinished game\n");
    assert!(sandbox.run("report game missing -o page").expect(2).contains("cannot read missing"));
    assert!(!sandbox.path("page").exists());
    assert!(sandbox.run("report game -o ./game").expect(2).contains("is read by this command"));
    assert!(sandbox.run("report game -o -").ok().starts_with("<!doctype html>"));
}

#[test]
fn of_many_players_those_with_most_games_are_listed_and_everyone_is_counted() {
    let sandbox = Sandbox::new();
    let mut replays = simulated(&sandbox, "gems --seed S --bot random --games 40");
    for (index, replay) in replays.iter_mut().enumerate() {
        replay["player"] = if index < 5 { "keen".into() } else { format!("once {index}").into() };
    }
    let line = "report - --top 2 --player 'once 33' --json";
    let section = sandbox.pipe(line, joined(&replays)).json()["sections"][0].take();
    let mut listed: Vec<_> =
        list(&section["players"]).iter().map(|it| it["player"].as_str()).collect();
    listed.sort_unstable();
    assert_eq!(listed, [Some("keen"), Some("once 33")]);
    assert_eq!([&section["names"], &section["everyone"]["games"]], [36, 40]);
    assert_near(&section["everyone"]["mean"]["value"], mean(replays.iter().map(score)), 1e-9);
    assert_eq!((&section["pairs"], &section["variance"]["seed"]), (&json!([]), &Value::Null));
}

#[test]
fn a_seed_that_a_player_has_played_twice_is_compared_by_their_mean() {
    let sandbox = Sandbox::new();
    let mut replays = simulated(&sandbox, "gems --seed S --bot random,greedy --games 1");
    replays.push(replays[0].clone());
    replays[2]["player"] = "greedy".into();
    let section = sandbox.pipe("report - --json", joined(&replays)).json()["sections"][0].take();
    let half = (score(&replays[1]) - score(&replays[0])).abs() / 2.0;
    assert!(half > 0.0 && section["pairs"][0]["seeds"] == 1);
    assert_eq!(section["pairs"][0]["difference"], json!({"value": half, "interval": null}));
}

#[test]
fn names_stay_text_and_the_page_needs_nothing_else() {
    let sandbox = Sandbox::new();
    let name = "</td><script>alert(\"&\")</script>\u{1b}[2J\u{202e}";
    let pile = [ended(name, "a", 5), ended(name, "b", 5), ended("", "a", 5)].concat();
    let printed = sandbox.pipe("report - -o page", &pile).ok();
    let page = String::from_utf8(sandbox.read("page")).unwrap();
    for text in [&printed, &page] {
        assert!(text.contains(r"\u{1b}[2J\u{202e}") && text.contains("(no name)"));
        assert!(!text.contains(['\u{1b}', '\u{202e}']));
    }
    assert!(page.contains("&#60;script&#62;") && page.contains("<svg"));
    for trace in ["alert(\"", "<script", "<link", "src=", "url(", "@import", "NaN"] {
        assert!(!page.contains(trace), "{trace}");
    }
}
