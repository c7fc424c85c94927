//! `verify`

use crate::support::{SMALL_GAME, Sandbox};
use insta_cmd::assert_cmd_snapshot;
use serde_json::{Value, json};
use std::fs;
use std::io::BufRead;

/// A folder `games` of a valid file, a file of three verdicts, and a note.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("games")).unwrap();
    sandbox.run("record gems --seed s3 --inputs '' --player Ann -o games/ann.replay").ok();
    let false_claim = SMALL_GAME.replace("30", "31");
    sandbox
        .write("games/claims.json", format!("{SMALL_GAME}\n{false_claim}\n{}", &SMALL_GAME[..40]));
    sandbox.write("games/notes.txt", "Round one");
    sandbox
}

fn column(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

#[test]
fn an_export_is_not_taken_for_a_replay_of_a_later_format() {
    let sandbox = Sandbox::new();
    for format in [1, 2] {
        sandbox.write("cup.json", json!({"format": format, "terms": {"game": "gems"}}).to_string());
        for command in ["verify", "inspect"] {
            let ran = sandbox.run(&format!("{command} cup.json"));
            let shown = ran.expect(1) + &String::from_utf8_lossy(&ran.0.stdout);
            assert!(shown.contains("an export, which `audit` checks"), "{shown}");
        }
    }
}

#[test]
fn whatever_gets_no_verdict_is_named() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("all")).unwrap();
    sandbox.write("all/1.json", SMALL_GAME);
    sandbox.write("all/2.json", [SMALL_GAME; 2].concat());
    sandbox.write("all/3.json", SMALL_GAME);
    sandbox.write("all/4.json", r#"{"format":2,"terms":{"game":"gems"},"replay":"pp:rfifa"}"#);
    let ran = sandbox.run("verify all --index 2 --json");
    assert_eq!((ran.0.status.code(), ran.0.stdout.lines().count()), (Some(0), 1));
    let mut named: Vec<_> = ran.0.stderr.lines().map(Result::unwrap).collect();
    named.sort();
    assert_eq!(
        named,
        [
            "all/1.json: skipped, as `--index` is past its end",
            "all/3.json: skipped, as `--index` is past its end",
            "all/4.json: skipped, as it is no replay",
        ]
    );
}

#[test]
fn a_comment_without_its_lines_end_hides_no_replay_that_is_joined_to_it() {
    let (sandbox, claim) = (Sandbox::new(), SMALL_GAME.replace("30", "9999"));
    sandbox.write("joined", format!("{SMALL_GAME}\n# {claim}\n# Ann{claim}"));
    let ran = sandbox.run("verify joined");
    assert!(String::from_utf8_lossy(&ran.0.stdout).contains("2 replays: 1 valid, 1 invalid"));
}

#[test]
fn a_folder_gets_a_line_for_each_replay_and_a_sum() {
    assert_cmd_snapshot!(sandbox().command("verify games"));
}

#[test]
fn quiet_prints_only_failures_and_the_sum() {
    assert_cmd_snapshot!(sandbox().command("verify games --quiet"));
}

#[test]
fn json_is_one_line_for_each_replay_and_nothing_else() {
    assert_cmd_snapshot!(sandbox().command("verify games --json"));
    let failures = sandbox().run("verify games --json --quiet").lines();
    assert_eq!(column(&failures, "reason"), json!(["score_mismatch", "malformed"]));
}

#[test]
fn files_standard_input_and_share_codes_are_taken_in_order() {
    let sandbox = sandbox();
    let code = sandbox.run("convert games/ann.replay --to code").ok();
    let code = code.trim();
    let ran =
        sandbox.pipe(&format!("verify {code} - games/ann.replay --json"), SMALL_GAME.repeat(2));
    ran.expect(0);
    assert_eq!(column(&ran.lines(), "source"), json!([code, "-", "-", "games/ann.replay"]));
    assert_eq!(column(&ran.lines(), "score"), json!([0, 30, 30, 0]));
}

#[test]
fn a_missing_path_is_status_2_and_hides_no_verdict() {
    let ran = sandbox().run("verify gone.replay games lost.replay --json");
    let errors = ran.expect(2);
    assert!(
        errors.contains("gone.replay: no such file") && errors.contains("lost.replay"),
        "{errors}"
    );
    assert_eq!(column(&ran.lines(), "valid"), json!([true, true, false, false]));
}

#[test]
fn empty_input_is_malformed() {
    let ran = Sandbox::new().run("verify - --json");
    ran.expect(1);
    assert_eq!(column(&ran.lines(), "reason"), json!(["malformed"]));
}

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let sandbox = sandbox();
    let round = [sandbox.read("games/ann.replay"), sandbox.read("games/claims.json")].concat();
    sandbox.write("many", round.repeat(500));
    let output = |threads| sandbox.run(&format!("verify many --threads {threads}")).0.stdout;
    assert!(output(1).ends_with(b"2000 replays: 1000 valid, 1000 invalid\n"));
    assert_eq!(output(1), output(4));
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_keep_within_a_cap_on_memory() {
    let sandbox = sandbox();
    sandbox.write("many", sandbox.read("games/ann.replay").repeat(40_000));
    let script = r#"ulimit -v 524288 && exec "$0" verify "$1" --threads 64 --quiet"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_playproof")]).arg(sandbox.path("many"));
    let ran = crate::support::Ran(shell.output().unwrap());
    assert_eq!(ran.ok(), "40000 replays: 40000 valid, 0 invalid\n");
}

#[cfg(unix)]
#[test]
fn names_of_players_and_files_put_no_control_code_on_a_terminal() {
    let sandbox = sandbox();
    let named = SMALL_GAME.replace('}', r#","player":"\u001b[2J\u009b\r\n\u202e"}"#);
    sandbox.write("games/\x1b[2J\u{9b}\r.json", named);
    sandbox.write("games/\x1b[2J.png", "");
    for options in ["", "--json"] {
        let ran = sandbox.run(&format!("verify games gone\x1b[2J {options}"));
        let shown = ran.expect(2) + &String::from_utf8_lossy(&ran.0.stdout);
        assert!(
            !shown.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
            "{shown}"
        );
        assert!(shown.contains("202e"), "{shown}");
    }
}
