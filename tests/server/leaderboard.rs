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
fn no_name_becomes_a_formula_in_the_csv() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    for name in ["=cmd|' /C calc'!A0", "a,\"b\""] {
        site.player(name).submit(&path, &*game(&contest, 0)).is(201);
    }
    let csv = site.run(&format!("contest export {} --csv", text(&contest["id"])), 0);
    let starts = ["rank,player,score,", "1,'=cmd|' /C calc'!A0,", "2,\"a,\"\"b\"\"\","];
    assert_eq!(csv.lines().count(), 3);
    assert!(csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{csv}");
}
