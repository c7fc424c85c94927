//! Boards for a game's levels, and what its own screens ask for.

use crate::support::*;
use serde_json::json;

#[test]
fn a_chosen_id_is_checked_and_is_free_again_once_its_contest_is_deleted() {
    let site = Site::serving(crate::jobs::IDLE);
    let organiser = site.organiser();
    let create = |id: &str| {
        organiser.post("/contests", json!({"id": id, "name": "L", "game": "gems", "kind": "open"}))
    };
    for id in ["", "Level-1", "a/b", "é", &"a".repeat(65)] {
        create(id).is(422);
    }
    let first = create("level-1").is(201);
    create("level-1").is(409);
    organiser.close("/contests/level-1");
    assert_eq!(site.audit("/contests/level-1", &[])["terms"]["play"]["seed"], first["seed"]);
    assert_eq!(organiser.delete("/contests/level-1").status, 204);
    organiser.get("/contests/level-1").is(404);

    let second = create("level-1").is(201);
    organiser.close("/contests/level-1");
    let export = site.audit("/contests/level-1", &[]);
    assert_eq!(
        (&export["terms"]["play"]["seed"], list(&export["log"]).len()),
        (&second["seed"], 1)
    );
}

#[test]
fn a_contest_with_a_result_or_an_attempt_is_not_deleted() {
    let site = Site::new();
    let ((open, contest), ada) =
        (site.contest("open", json!({"position": SHORT})), site.player("Ada"));
    let (sealed, _) = site.contest("sealed", json!({}));
    ada.submit(&open, &*game(&contest, 0)).is(201);
    ada.attempt(&sealed).is(201);
    for path in [open, sealed] {
        ada.delete(&path).is(403);
        site.organiser().delete(&path).is(409);
    }
}

#[test]
fn only_wins_compete_where_that_is_the_goal() {
    let site = Site::new();
    let level = json!({"seed": "cup", "goal": "win"});
    let ((path, contest), ada) = (site.contest("open", level), site.player("Ada"));
    let ending =
        |won| (0..500).map(|n| game(&contest, n)).find(|it| it.won() == Some(won)).unwrap();
    assert!(text(&ada.submit(&path, &*ending(false)).is(422)["detail"]).contains("not won"));
    let accepted = ada.submit(&path, &*ending(true)).is(201);
    site.organiser().close(&path);
    let export = site.audit(&path, &[&accepted["receipt"]]);
    assert_eq!((&export["format"], &export["terms"]["goal"]), (&json!(2), &json!("win")));

    for (game, kind) in [("samegame", "open"), ("gems", "sealed")] {
        let draft = json!({"name": "L", "game": game, "kind": kind, "goal": "win"});
        assert!(
            text(&site.organiser().post("/contests", draft).is(422)["detail"]).contains("`goal`")
        );
    }
}

#[test]
fn a_board_with_hints_leaves_its_start_to_be_searched() {
    let site = Site::new();
    for (hints, status) in [(true, 200), (false, 409)] {
        let (_, contest) = site.contest("open", json!({"position": SHORT, "hints": hints}));
        site.anyone().post("/hints", json!({"game": "gems", "position": SHORT})).is(status);
        site.anyone().send("POST", "/review", game(&contest, 0).replay().as_bytes()).is(status);
    }
}

#[test]
fn the_organiser_alone_exports_an_open_board_that_is_running() {
    let site = Site::serving(crate::jobs::IDLE);
    let ((path, contest), ada) =
        (site.contest("open", json!({"position": SHORT})), site.player("Ada"));
    let receipt = &ada.submit(&path, &*game(&contest, 0)).is(201)["receipt"];
    let export = site.audit_as(&site.organiser(), &path, &[receipt]);
    assert_eq!((&export["format"], export.get("closed")), (&json!(2), None));
    assert!(site.run("audit export.json", 0).contains("still running"));
    ada.get(&format!("{path}/export")).is(409);
    site.organiser().get(&format!("{}/export", site.contest("sealed", json!({})).0)).is(409);

    // One that will close is exported early only if that is asked for.
    site.organiser().patch(&path, json!({"closes": ahead(600_000)})).is(200);
    assert!(site.run(&format!("contest export {}", contest["id"]), 2).contains("`--running`"));
    site.run(&format!("contest export {} --running", contest["id"]), 0);
    ada.get(&format!("{path}/export?running=true")).is(403);

    // A close at its time logs nothing, and still makes another file.
    eventually(|| site.organiser().patch(&path, json!({"closes": ahead(1000)})).status == 200);
    site.audit_running(&path, &[receipt]);
    eventually(|| ada.get(&path).is(200)["state"] == "closed");
    assert_eq!(site.audit(&path, &[receipt])["format"], 1);
}

#[test]
fn friends_have_their_overall_ranks_and_pages_go_upward() {
    let site = Site::new();
    let (path, contest) = site.contest("open", json!({"position": SHORT}));
    let players = ["a", "b", "c", "d", "e"].map(|name| site.player(name));
    for player in &players {
        player.submit(&path, &*game(&contest, 0)).is(201);
    }
    let page = |query: &str| site.anyone().get(&format!("{path}/leaderboard?{query}"));
    let friends =
        page(&format!("players={0},nobody,{1},{0}", players[3].id, players[1].id)).is(200);
    assert_eq!(column(&friends["entries"], "rank"), json!([2, 4]));
    assert_eq!((&friends["total"], &friends["next"]), (&json!(5), &json!(null)));

    let mut answer = page(&format!("limit=2&around={}", players[4].id)).is(200);
    let mut seen = vec![column(&answer["entries"], "player")];
    while let Some(previous) = answer["previous"].as_str() {
        answer = page(&format!("limit=2&before={previous}")).is(200);
        seen.push(column(&answer["entries"], "player"));
    }
    assert_eq!(json!(seen), json!([["d", "e"], ["b", "c"], ["a"]]));
    for query in ["before=x", "players=a&around=a"] {
        page(query).is(400);
    }

    // A page whose rows have all left still leads back to the others.
    let middle = page(&format!("limit=3&around={}", players[2].id)).is(200);
    for result in [1, 5] {
        site.organiser()
            .post(&format!("{path}/results/{result}/strike"), json!({"reason": "why"}))
            .is(200);
    }
    let ways = [("after", "next"), ("before", "previous")];
    for [(out, onward), (back, backward)] in [ways, [ways[1], ways[0]]] {
        let empty = page(&format!("{out}={}", text(&middle[onward]))).is(200);
        assert_eq!(empty["entries"], json!([]));
        let again = page(&format!("{back}={}", text(&empty[backward]))).is(200);
        assert_eq!(column(&again["entries"], "player"), json!(["b", "c", "d"]));
    }
}

#[test]
fn a_player_has_a_history_and_a_game_its_contests() {
    let site = Site::new();
    let (ada, mut receipts) = (site.player("Ada"), Vec::new());
    for id in ["a", "b", "c"] {
        let (path, contest) = site.contest("open", json!({"id": id, "position": SHORT}));
        site.player(id).submit(&path, &*game(&contest, 0)).is(201);
        receipts.insert(0, ada.submit(&path, &*game(&contest, 1)).is(201)["receipt"].clone());
    }
    let first = ada.get("/me/results?limit=2").is(200);
    let rest = ada.get(&format!("/me/results?after={}", text(&first[1]["cursor"]))).is(200);
    assert_eq!(column(&first, "receipt"), json!(receipts[..2]));
    assert_eq!(column(&rest, "receipt"), json!(receipts[2..]));

    site.contest("open", json!({"id": "other", "game": "samegame"}));
    let ids = |game: &str| column(&ada.get(&format!("/contests?game={game}")).is(200), "id");
    assert_eq!(
        json!([ids("gems"), ids("samegame"), ids("gem")]),
        json!([["c", "b", "a"], ["other"], []])
    );
}
