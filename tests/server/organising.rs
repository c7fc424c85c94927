//! The commands for rosters, private contests, boards for levels and series.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;

fn lines(site: &Site, arguments: &str) -> Vec<Value> {
    let printed = site.run(&format!("{arguments} --json"), 0);
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Runs a command in a folder that does not hold the organiser's token.
fn elsewhere(site: &Site, token: &str, arguments: &str) -> (i32, String) {
    site.shell(&format!("mkdir -p away; cd away; PLAYPROOF_TOKEN={token} playproof {arguments}"))
}

#[test]
fn a_roster_gets_codes_and_a_sheet_of_those_that_are_unused() {
    let (site, class) = (Site::new(), "Class 7b\r\nName;Born\r\nAda;1815\r\n<b>Alan</b>;1912\r\n");
    site.write("class.csv", class);
    site.write("late.txt", "Grace");
    let made = site
        .run("contest create --id cup --name Cup --game gems --kind open --roster class.csv", 0);
    let code = made.lines().find(|line| line.ends_with("  Ada")).unwrap().split_whitespace().nth(1);
    let (code, ada) = (code.unwrap(), site.player("Countess"));
    site.run(&format!("player enter {code} --contest cup --player-token {}", ada.token), 0);
    let late = text(&lines(&site, "contest codes cup --roster late.txt")[0]["codes"][0]);
    let entries = lines(&site, "contest entries cup");
    let pairs: Vec<_> = entries.iter().map(|it| json!([it["label"], it["player"]])).collect();
    assert_eq!(json!(pairs), json!([["Ada", "Countess"], ["<b>Alan</b>", null], ["Grace", null]]));

    (0..2).for_each(|_| {
        drop(site.run("contest sheet cup -o codes.html --url https://school.example/", 0))
    });
    let sheet = fs::read_to_string(site.path("codes.html")).unwrap();
    for part in [late.as_str(), "Alan", "https://school.example/#/contest/cup"] {
        assert!(sheet.contains(part), "{part}: {sheet}");
    }
    assert!(!sheet.contains(code) && !sheet.contains("<b>Alan"), "{sheet}");
    assert!(
        site.run("contest sheet cup -o class.csv --url https://a.example", 2).contains("`--force`")
    );
    assert!(site.run("contest sheet cup -o codes.html", 2).contains("`--url`"));
    assert_eq!(fs::read_to_string(site.path("class.csv")).unwrap(), class);
}

#[test]
fn a_private_contest_is_read_with_a_token_and_a_public_one_despite_a_wrong_one() {
    let site = Site::new();
    let create = "contest create --game gems --kind open";
    let cup =
        lines(&site, &format!("{create} --id cup --name Hidden --entrants 1 --private")).remove(0);
    site.run(&format!("{create} --id fair --name Fair"), 0);
    assert!(site.run(&format!("{create} --name None --private"), 2).contains("--entrants"));
    let ada = site.player("Ada");
    ada.post("/contests/cup/entries", json!({"code": cup["codes"][0]})).is(201);
    ada.submit("/contests/cup", &*game(&cup, 0)).is(201);

    for action in ["list --game gems", "show cup", "standings cup", "export cup --csv"] {
        let action = format!("contest {action}");
        let shows = |printed: String| printed.contains("Hidden") || printed.contains("Ada");
        assert!(shows(site.run(&action, 0)), "{action}");
        assert!(shows(elsewhere(&site, &ada.token, &action).1), "{action}");
        assert!(!shows(elsewhere(&site, "", &action).1), "{action}");
    }
    assert!(site.run("contest show cup --data nowhere", 2).contains("admin-token"));
    assert!(site.run("contest list --token wrong", 0).contains("Fair"));
    assert!(site.run("contest show cup --token wrong", 2).contains("without the token"));
    assert!(elsewhere(&site, &ada.token, "player results").1.contains("Hidden"));
}

#[test]
fn a_levels_board_is_moved_ranked_audited_while_it_runs_and_deleted_only_when_empty() {
    let site = Site::new();
    let create = "contest create --name Level --game gems --kind open --seed one";
    let board = lines(
        &site,
        &format!("{create} --id one --hints --ties shared --opens 2999-01-01T00:00:00Z"),
    )
    .remove(0);
    assert_eq!((&board["hints"], &board["state"]), (&json!(true), &json!("scheduled")));
    site.run(&format!("contest edit one --opens {}", ahead(-1000)), 0);
    let players = ["Ada", "Bob", "Cy"].map(|name| site.player(name));
    let [low, high] = rising(&board);
    for (player, game) in players.iter().zip([&high, &high, &low]) {
        player.submit("/contests/one", &**game).is(201);
    }
    let ranks = |options: &str| {
        let entries = lines(&site, &format!("contest standings one {options}"));
        json!(entries.iter().map(|entry| &entry["rank"]).collect::<Vec<_>>())
    };
    assert_eq!(ranks(&format!("--players {},{}", players[1].id, players[2].id)), json!([1, 3]));
    assert_eq!(ranks("--around Cy --top 1"), json!([3]));
    assert_eq!(lines(&site, "player list").len(), 3);
    (0..2).for_each(|_| drop(site.run("contest export one -o one.json", 0)));
    site.run("audit one.json", 0);

    site.run("contest delete one", 2);
    assert_eq!(lines(&site, &format!("{create} --id two --goal win"))[0]["goal"], "win");
    site.run("contest delete two", 0);
    assert_eq!(lines(&site, "contest list").len(), 1);
}

#[test]
fn a_series_takes_its_rounds_from_a_file_or_a_schedule() {
    let site = Site::new();
    let create = "series create --name League --game gems --kind open";
    site.write("rounds.json", r#"[{"seed": "a"}, {"game": "carp", "kind": "sealed"}]"#);
    site.run(&format!("{create} --id spring --table sum --rounds rounds.json"), 0);
    let [first, second] =
        ["1", "2"].map(|it| lines(&site, &format!("contest show spring-{it}")).remove(0));
    assert_eq!(
        json!([first["game"], first["seed"], second["game"]]),
        json!(["gems", playproof::Seed::from_text("a").to_string(), "carp"])
    );
    let played = game(&first, 0);
    site.player("Ada").submit("/contests/spring-1", &*played).is(201);
    assert_eq!(lines(&site, "series standings spring")[0]["score"], played.score());
    site.run("series delete spring", 2);
    site.run("series close spring", 0);
    (0..2).for_each(|_| drop(site.run("series export spring -o spring.json", 0)));
    (0..2).for_each(|_| drop(site.run("series export spring --csv -o spring.csv", 0)));
    assert_eq!(lines(&site, "audit spring.json")[0]["rounds"], 2);

    site.run(&format!("{create} --id weekly --every week --zone Asia/Tokyo --grace 60 --hints"), 0);
    let weekly = lines(&site, "series list").remove(1);
    assert_eq!((&weekly["zone"], &weekly["grace"]), (&json!("Asia/Tokyo"), &json!(60)));
    let rounds = lines(&site, "contest list --series weekly --state running");
    assert_eq!((&rounds[0]["id"], &rounds[0]["hints"]), (&weekly["current"], &json!(true)));

    site.write("rounds.json", "[{},\n7]");
    assert!(site.run(&format!("{create} --rounds rounds.json"), 2).contains("line 2"));
    assert!(site.run(create, 2).contains("--rounds"));
}

#[test]
fn a_player_is_erased_by_the_organiser_or_by_themself() {
    let site = Site::new();
    let [ada, _, _] = ["Ada", "Bob", "Cy"].map(|name| site.player(name));
    assert_eq!(elsewhere(&site, &ada.token, "player erase Bob --yes").0, 2);
    assert!(site.run("player erase bob", 2).contains("erase Bob, whose id is"));
    assert_eq!(elsewhere(&site, &ada.token, "player erase-me").0, 2);
    assert_eq!(elsewhere(&site, &ada.token, "player erase-me --yes").0, 0);
    site.run("player erase Cy --yes", 0);
    let left = lines(&site, "player list");
    assert_eq!((left.len(), &left[0]["name"]), (1, &json!("Bob")));
}
