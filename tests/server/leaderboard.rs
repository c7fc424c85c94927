//! Pages of the standings.

use crate::support::*;
use serde_json::{Value, json};
use std::cmp::Reverse;

fn names(page: &Value) -> Vec<String> {
    list(&page["entries"]).iter().map(|entry| text(&entry["player"])).collect()
}

#[test]
fn pages_neither_skip_nor_repeat_while_results_arrive() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"seed": "cup"}));
    let games = rising::<3>(&contest);
    // Enough for the tree of standings to split, with long runs of equal scores.
    let mut expected: Vec<_> = (0..150).map(|number| (format!("p{number}"), number % 3)).collect();
    for (name, game) in &expected {
        site.player(name).submit(&path, &*games[*game]).is(201);
    }
    expected.sort_by_key(|&(_, game)| Reverse(game));

    let (mut seen, mut after) = (Vec::new(), String::new());
    for late in 0.. {
        let page = site.anyone().get(&format!("{path}/leaderboard?limit=17{after}")).is(200);
        seen.extend(names(&page).into_iter().filter(|name| name.starts_with('p')));
        let Some(next) = page["next"].as_str() else { break };
        after = format!("&after={next}");
        let rank =
            site.player(&format!("late{late}")).submit(&path, &*games[2]).is(201)["rank"].clone();
        assert_eq!(rank, 51 + late);
    }
    assert!(seen.iter().eq(expected.iter().map(|(name, _)| name)));
    site.organiser().close(&path);
    site.audit(&path, &[]);
}

#[test]
fn around_puts_a_player_in_the_middle_as_far_as_the_ends_allow() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    for name in ["a", "b", "c", "d", "e"] {
        site.player(name).submit(&path, &*game(&contest, 0)).is(201);
    }
    let page = |query: &str| site.anyone().get(&format!("{path}/leaderboard?{query}"));
    for (name, rank, near) in [("a", 1, "abc"), ("C", 2, "bcd"), ("e", 3, "cde")] {
        let page = page(&format!("limit=3&around={name}")).is(200);
        assert_eq!(
            (names(&page).concat(), &page["entries"][0]["rank"]),
            (near.into(), &json!(rank))
        );
    }
    page("around=nobody").is(404);
    for query in ["limit=0", "limit=1001", "after=x"] {
        page(query).is(400);
    }
}

#[test]
fn the_csv_has_a_byte_order_mark_and_no_name_becomes_a_formula() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    for name in ["=cmd|' /C calc'!A0", "a,\"b\""] {
        site.player(name).submit(&path, &*game(&contest, 0)).is(201);
    }
    let csv = site.run(&format!("contest export {} --csv", text(&contest["id"])), 0);
    let starts = ["\u{feff}rank,player,score,", "1,'=cmd|' /C calc'!A0,", "2,\"a,\"\"b\"\"\","];
    assert_eq!(csv.lines().count(), 3);
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
}

#[test]
fn a_proxy_may_keep_only_the_page_that_anyone_sees() {
    let site = Site::new();
    let page = site.contest("open", json!({})).0 + "/leaderboard";
    for (client, keeping) in [
        (site.anyone(), "public, max-age=0, s-maxage=1"),
        (site.player("Ada"), "private, no-store"),
        (site.organiser(), "private, no-store"),
    ] {
        let headers = client.with("origin", "https://maker.example").get(&page).headers;
        assert_eq!(headers["cache-control"], keeping);
        assert!(headers.get_all("vary").iter().eq(["Authorization"]), "{headers:?}");
    }
}

#[test]
fn a_file_is_made_once_for_each_state_of_its_contest() {
    let site = Site::serving(crate::jobs::IDLE);
    let ((path, contest), ada) =
        (site.contest("open", json!({"position": SHORT})), site.player("Ada"));
    let fetch = |file: &str| {
        let mut texts = at_once(5, |_| site.anyone().get(&format!("{path}/{file}")).text);
        texts.dedup();
        assert_eq!(texts.len(), 1);
        texts.remove(0)
    };
    assert!(!fetch("standings.csv").contains("Ada"));
    ada.submit(&path, &*game(&contest, 0)).is(201);
    assert!(fetch("standings.csv").contains("Ada"));
    site.run("player rename Ada Adele", 0);
    assert!(fetch("standings.csv").contains("Adele"));
    site.organiser().close(&path);
    assert_eq!(fetch("export"), fetch("export"));
    site.run("player rename Adele Della", 0);
    assert!(fetch("export").contains("Della"));
    eventually(|| site.log().matches("made a file").count() >= 5);
    assert_eq!(site.log().matches("made a file").count(), 5);
}

#[test]
fn an_export_of_many_stretches_has_every_player_whether_ranked_or_struck_out() {
    let site = Site::serving(crate::jobs::IDLE);
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    site.player("Ada").submit(&path, &*game(&contest, 0)).is(201);
    site.add_players(1100);
    site.sql(
        "INSERT INTO results (contest, number, player, attempt, score, finished, digest, accepted, chain, replay, struck)
        SELECT contest, 1 + CAST(substr(p.id, 2) AS BIGINT), p.id, 0, score, 1, digest, accepted, chain, replay, 0
        FROM results, players p WHERE p.name <> 'Ada';
        INSERT INTO standings SELECT contest, player, 1, score, number FROM results WHERE number > 1;
        UPDATE contests SET results = 1101; DELETE FROM ladders",
    );
    for player in ["Ada", "p1", "p500", "p999"] {
        site.run(&format!("contest strike {} --player {player} --reason why", contest["id"]), 0);
    }
    site.organiser().close(&path);
    let export = site.audit(&path, &[]);
    assert_eq!(export["players"].as_object().unwrap().len(), 1101);
    assert_eq!(list(&export["standings"]).len(), 1097);
    assert_eq!(site.anyone().get(&format!("{path}/standings.csv")).text.lines().count(), 1098);
}
