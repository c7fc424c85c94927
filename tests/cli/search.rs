//! `solve`, `hint`, `review`, `simulate` and `calibrate`. What they find is the solver's to test.

use crate::support::{SMALL_GAME, Sandbox};
use insta_cmd::assert_cmd_snapshot;
use playproof::Seed;
use serde_json::json;

/// One move is left, and one swap is accepted: no change to the search can change the answers.
const LAST_MOVE: &str = "gems --seed s3 --position 'GBY/RGG/BYR turn=19'";

fn with_figures_hidden(check: impl FnOnce()) {
    let filters = vec![
        (r"\d+ positions in [\d.]+ s", "[N] positions in [T] s"),
        (r" +[+-]?\d+\.\d\b", " [X]"),
        (r"(?m)(input) +value +line +why\n(.*\[X\]  \S+)  \w.*$", "$1 value  line  why\n$2 [WHY]"),
    ];
    insta::with_settings!({ filters => filters }, { check() });
}

#[test]
fn solve_shows_its_inputs_its_proof_and_the_share_code() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("solve {LAST_MOVE} --width 5"));
    with_figures_hidden(|| assert_cmd_snapshot!("solve", command));
}

#[test]
fn hint_shows_the_board_and_says_why() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("hint {LAST_MOVE} --nodes 100"));
    with_figures_hidden(|| assert_cmd_snapshot!("hint", command));
}

#[test]
fn review_shows_each_move_and_the_accuracy() {
    let sandbox = Sandbox::new();
    sandbox.write("game", SMALL_GAME);
    with_figures_hidden(|| {
        assert_cmd_snapshot!("review", sandbox.command("review game --nodes 99"))
    });
}

#[test]
fn simulate_shows_a_table_by_bot() {
    let line = "simulate gems --seed table --bot random,greedy --games 4";
    assert_cmd_snapshot!(Sandbox::new().command(line));
}

#[test]
fn calibrate_prints_the_growth_for_the_advice_or_the_budget_that_it_needs() {
    let sandbox = Sandbox::new();
    let line = "calibrate gems --games 14 --nodes 50000";
    let measured = sandbox.run(&format!("{line} --json")).json();
    let (factor, usual) = (&measured["steps"][0]["factor"], &measured["steps"][0]["usual"]);
    assert_eq!(measured["growth"], format!("Growth::new(&[{factor}]).usual(&[{usual}])"));
    let printed = sandbox.command(line).output().unwrap();
    assert!(
        String::from_utf8(printed.stdout).unwrap().contains(measured["growth"].as_str().unwrap())
    );

    let refused = sandbox.command("calibrate gems --nodes 1000").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8(refused.stderr).unwrap().contains("`--nodes` must be at least"));
}

#[test]
fn solve_says_when_it_has_no_estimate() {
    let (sandbox, line) = (Sandbox::new(), "solve carp --mode level3 --seed s --nodes 200000");
    assert_eq!(sandbox.run(&format!("{line} --json")).json()["estimate"]["high"], json!(null));
    let printed = sandbox.command(line).output().unwrap().stdout;
    assert!(
        String::from_utf8(printed).unwrap().contains("How much more is possible is not known.")
    );
}

#[test]
fn solve_keeps_the_inputs_before_its_place_and_lists_those_that_it_added() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("solve gems --seed on --width 1 -o first --json").json();
    let second = sandbox.run("solve --from first --at 15 --width 9 -o second --json").json();
    assert_eq!(second["inputs"].as_array().unwrap().len(), 5);
    let whole = sandbox.run("convert second --to json").json();
    assert_eq!(
        whole["inputs"].as_array().unwrap()[..15],
        first["inputs"].as_array().unwrap()[..15]
    );
    assert_eq!(whole["score"], second["score"]);
    assert_eq!(second["estimate"]["low"], second["score"]);
}

#[test]
fn a_finished_game_has_nothing_to_solve_and_no_hints() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("solve {LAST_MOVE} -o game --graph moves.dot")).ok();
    assert!(String::from_utf8(sandbox.read("moves.dot")).unwrap().contains("a1-a2"));
    assert_eq!(sandbox.run("solve --from game --json").json()["inputs"], json!([]));
    assert_eq!(sandbox.run("hint --from game --json").json()["hints"], json!([]));
}

#[test]
fn a_fair_hint_is_the_same_under_any_seed_and_a_peek_is_not() {
    let sandbox = Sandbox::new();
    let position = sandbox.run("hint gems --seed deal --json").json()["position"].to_string();
    let position = position.replace('"', "'");
    let hint = |options: &str| {
        sandbox
            .run(&format!("hint gems --position {position} --nodes 2000 --top 2 {options} --json"))
            .json()
    };
    assert_eq!(hint("--seed 1")["hints"].as_array().unwrap().len(), 2);
    assert_eq!(hint("--seed 1"), hint(""));
    assert_ne!(hint("--seed 1 --peek")["hints"], hint("--seed 2 --peek")["hints"]);
}

#[test]
fn simulate_joins_every_replay_under_its_bots_name() {
    let sandbox = Sandbox::new();
    let line =
        "simulate gems --seed S --bot random,peek --games 2 --width 1 --to code -o all --json";
    let games = sandbox.run(line).lines();
    let codes = String::from_utf8(sandbox.read("all")).unwrap();
    assert_eq!((games.len(), codes.lines().count()), (4, 4));
    for ((game, code), seed) in games.iter().zip(codes.lines()).zip(["S-1", "S-2", "S-1", "S-2"]) {
        let replay = sandbox.run(&format!("inspect {code} --json")).json();
        assert_eq!((&replay["player"], &replay["score"]), (&game["bot"], &game["score"]));
        assert_eq!(game["seed"], Seed::from_text(seed).to_string());
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_game_so_far() {
    let sandbox = Sandbox::new();
    // A named pipe opens only once both ends are there, and `solve` catches Ctrl-C by then.
    let pipe = sandbox.path("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let running = sandbox.spawn("solve gems --seed stop --time 1h --threads 1 -o pipe --json");
    let mut pipe = std::fs::File::open(pipe).unwrap();
    running.signal("INT");
    let mut replay = Vec::new();
    std::io::Read::read_to_end(&mut pipe, &mut replay).unwrap();

    let inspected = sandbox.pipe("inspect - --json", replay).json();
    assert_eq!(inspected["over"], true);
    assert_eq!(inspected["score"], running.finish().json()["score"]);
}
