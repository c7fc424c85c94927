//! Exit statuses, and the messages that go with them.

use crate::support::{SMALL_GAME, Sandbox};

/// Each command with its message, given that it has this status and prints no result.
fn refusals(status: i32, lines: &[&str]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("game", SMALL_GAME);
    sandbox.write("false", SMALL_GAME.replace("30", "31"));
    sandbox.write("board.txt", "GBY\nRGG\nBYQ\n");
    sandbox.write("board.xlsx", b"PK\x03\x04\x14\0");
    let refusal = |line: &&str| {
        let ran = sandbox.run(line);
        let errors = ran.expect(status);
        assert_eq!(ran.0.stdout, b"", "{line}");
        format!("$ {line}\n{}\n", errors.lines().next().unwrap())
    };
    lines.iter().map(refusal).collect()
}

#[test]
fn what_is_judged_wrong_has_status_1() {
    insta::assert_snapshot!(refusals(
        1,
        &[
            "record gems --inputs a1-c1 -o out",
            "record gems --position 'GBY/RGG/BYR turn=20' --inputs a1-a2 -o out",
            "hint gems --position GBY/RGG",
            "solve gems --position-file board.txt",
            "play gems --position-file board.xlsx",
            "convert false --to code",
            "review false",
            "play --from false",
            "solve --from false",
            "hint --from false",
        ]
    ));
}

#[cfg(unix)]
#[test]
fn wrong_usage_and_missing_files_have_status_2() {
    insta::assert_snapshot!(refusals(
        2,
        &[
            "solve",
            "solve gem",
            "solve gems --mode specail",
            "solve gems --rules 9",
            "solve gems --time 1s --width 5",
            "solve gems --time soon",
            "solve gems --width 0",
            "solve gems --memory 256",
            "solve gems --at 3",
            "solve gems -o out --graph out",
            "solve gems -o - --json",
            "hint --from game --seed 1",
            "hint --from game --at 2",
            "hint gems --position-file missing",
            "inspect missing",
            "inspect .",
            "convert game --to xml",
            "record gems -o out",
            "record gems --inputs ''",
            "record gems --position-file - --inputs-file - -o out",
            "simulate gems --bot clever --games 1",
            "simulate gems --mode hard --bot random --games 1",
        ]
    ));
}

#[test]
fn version_and_help_are_results() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("--version").ok(), format!("playproof {}\n", env!("CARGO_PKG_VERSION")));
    assert!(sandbox.run("solve --help").ok().contains("--graph <FILE>"));
}
