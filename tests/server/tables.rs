//! The table of a series, beside one that is worked out anew from its rounds' leaderboards.

use crate::support::*;
use playproof::{Chance, Seed, Stream};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const POINTS: [i64; 3] = [9, 5, 2];

fn entries(site: &Site, path: &str) -> Value {
    site.anyone().get(&format!("{path}/leaderboard?limit=1000")).is(200)["entries"].take()
}

#[track_caller]
pub fn assert_adds_up(site: &Site, path: &str, series: &Value) {
    let mut due = BTreeMap::<String, Vec<i64>>::new();
    for id in list(&series["rounds"]) {
        for entry in list(&entries(site, &format!("/contests/{}", text(id)))) {
            let points =
                POINTS.get(entry["rank"].as_u64().unwrap() as usize - 1).map_or(0, |it| *it);
            let share =
                if series["table"] == "points" { points } else { entry["score"].as_i64().unwrap() };
            due.entry(text(&entry["player"])).or_default().push(share);
        }
    }
    let figure = |shares: &Vec<i64>| match series["table"] == "best" {
        true => *shares.iter().max().unwrap(),
        false => shares.iter().sum(),
    };
    let table = entries(site, path);
    assert_eq!(list(&table).len(), due.len());
    for (place, entry) in list(&table).iter().enumerate() {
        let own = figure(&due[&text(&entry["player"])]);
        let ahead = due.values().filter(|shares| figure(shares) > own).count();
        let rank = if series["ties"] == "shared" { ahead } else { place } + 1;
        assert_eq!((&entry["score"], &entry["rank"]), (&json!(own), &json!(rank)), "{table}");
        assert!(place >= ahead, "{table}");
    }
}

/// The table that was kept as results came is the one that the audit works out, line for line.
#[track_caller]
pub fn assert_audited(site: &Site, path: &str) {
    let (export, table) = (site.audit_running(path, &[]), entries(site, path));
    for (exported, shown) in [("rank", "rank"), ("player", "player_id"), ("score", "score")] {
        assert_eq!(column(&export["standings"], exported), column(&table, shown));
    }
}

pub fn series_of(site: &Site, table: &str, ties: &str) -> (String, Value) {
    let points = (table == "points").then_some(POINTS);
    let round = json!({"game": "gems", "kind": "open", "seed": "cup"});
    site.series(json!({"table": table, "points": points, "ties": ties, "rounds": vec![round; 3]}))
}

#[test]
fn every_kind_of_table_follows_results_strikes_and_restorals() {
    let site = Site::serving(crate::jobs::IDLE);
    let (organiser, mut dice) =
        (site.organiser(), Stream::new("test", Seed::from_text("")).dice(0));
    let players: Vec<_> = (0..7).map(|n| site.player(&format!("p{n}"))).collect();
    for (table, ties) in
        [("best", "earlier"), ("sum", "shared"), ("points", "earlier"), ("points", "shared")]
    {
        let (path, series) = series_of(&site, table, ties);
        let rounds = site.rounds(&series);
        let (games, mut struck) = (rising::<3>(&rounds[0].1), BTreeMap::new());
        for _ in 0..50 {
            let round = &rounds[dice.below(3) as usize].0;
            let sent =
                players[dice.below(7) as usize].submit(round, &*games[dice.below(3) as usize]);
            if sent.status != 201 {
                let result = format!("{round}/results/{}", sent.is(200)["receipt"]["result"]);
                let is_struck: &mut bool = struck.entry(result.clone()).or_default();
                *is_struck ^= true;
                let verb = if *is_struck { "strike" } else { "restore" };
                organiser.post(&format!("{result}/{verb}"), json!({"reason": "why"})).is(200);
            }
            assert_adds_up(&site, &path, &series);
        }
        assert!(struck.len() > 3);
        assert_audited(&site, &path);
    }
}

#[test]
fn rounds_that_are_played_at_once_on_two_nodes_make_one_table() {
    let site = Site::serving(crate::jobs::IDLE);
    let (twin, (path, series)) = (site.twin(), series_of(&site, "points", "shared"));
    let rounds = site.rounds(&series);
    at_once(8, |n| {
        let player = [&site, &twin][n % 2].player(&format!("p{n}"));
        for turn in n..n + 9 {
            let (path, round) = &rounds[turn % 3];
            assert!(player.submit(path, &*game(round, turn as u32)).status < 300);
        }
        site.organiser()
            .patch(&format!("/players/{}", player.id), json!({"name": format!("q{n}")}))
            .is(200);
    });
    assert_adds_up(&site, &path, &series);
    for file in ["leaderboard", "standings.csv", "export?running=true"] {
        site.sql("DELETE FROM ladders");
        assert_eq!(site.organiser().get(&format!("{path}/{file}")).status, 200);
    }
    assert_audited(&site, &path);
}

#[test]
fn a_table_of_several_nodes_follows_a_large_tie_and_pages_both_ways() {
    let site = Site::serving(crate::jobs::IDLE);
    let (path, series) = series_of(&site, "points", "shared");
    let rounds = site.rounds(&series);
    let games = rising::<3>(&rounds[0].1).map(|game| game.replay());
    let submit = |player: &Client, round: usize, game: usize| {
        player
            .send("POST", &format!("{}/submissions", rounds[round].0), games[game].as_bytes())
            .is(201);
    };
    at_once(6, |thread| {
        for n in (thread..150).step_by(6) {
            submit(&site.player(&format!("p{n}")), usize::from(n % 10 == 0), 0);
        }
    });
    // Each passes the whole tie.
    for game in [1, 2] {
        submit(&site.player(&format!("q{game}")), 0, game);
        assert_adds_up(&site, &path, &series);
    }
    assert_audited(&site, &path);

    let page =
        |query: &str| site.anyone().get(&format!("{path}/leaderboard?limit=40{query}")).is(200);
    let mut pages = vec![page("")];
    while let Some(next) = pages.last().unwrap()["next"].as_str() {
        pages.push(page(&format!("&after={next}")));
    }
    let walked: Value = pages.iter().flat_map(|page| list(&page["entries"])).cloned().collect();
    assert_eq!((list(&walked).len(), &walked), (152, &entries(&site, &path)));
    for pair in pages.windows(2) {
        assert_eq!(page(&format!("&before={}", text(&pair[1]["previous"]))), pair[0]);
    }
    let around = page(&format!("&around={}", text(&walked[100]["player_id"])));
    assert_eq!(list(&around["entries"]), &list(&walked)[80..120]);
}

#[test]
fn a_sealed_round_counts_its_sum_of_attempts_and_no_abandoned_one() {
    let site = Site::serving(crate::jobs::IDLE);
    let round = json!({"game": "gems", "kind": "sealed", "position": SHORT, "attempts": 2, "ranking": "sum"});
    let (path, _) = site.series(json!({"id": "s", "table": "sum", "rounds": vec![round; 2]}));
    let (ada, bo) = (site.player("Ada"), site.player("Bo"));
    let play = |player: &Client, round| {
        player.finish(&player.attempt(round).is(201)).pop().unwrap()["score"].as_i64().unwrap()
    };
    let first = play(&ada, "/contests/s-1");
    for player in [&ada, &bo] {
        player.attempt("/contests/s-1").is(201);
    }
    let sum = play(&ada, "/contests/s-2") + play(&ada, "/contests/s-2");
    site.organiser().close(&path);
    assert_eq!(site.board("/contests/s-1").len(), 2);
    assert_eq!(site.board(&path), [("Ada".into(), first + sum)]);
    for (verb, score) in [("strike", sum), ("restore", first + sum)] {
        site.organiser()
            .post(&format!("/contests/s-1/results/1/{verb}"), json!({"reason": "why"}))
            .is(200);
        assert_eq!(site.board(&path), [("Ada".into(), score)]);
        assert_audited(&site, &path);
    }
}
