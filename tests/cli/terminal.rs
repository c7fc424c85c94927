//! A stranger's text never reaches a terminal as control codes.

use crate::support::{SMALL_GAME, Sandbox};

const HOSTILE: &str = "x\x1b]0;title\x07\u{9b}2J\x7f\r\u{202e}";

#[cfg(unix)]
#[test]
fn names_and_file_names_are_escaped() {
    let sandbox = Sandbox::new();
    let file = format!("'{HOSTILE}'");
    sandbox.write(&format!("false{HOSTILE}"), SMALL_GAME.replace("30", "31"));
    for line in [
        format!("record gems --inputs '' --player {file} -o {file}"),
        format!("record gems --inputs '' --player {file} -o {file} --json"),
        format!("inspect {file}"),
        format!("inspect {file} --json"),
        format!("convert {file} --to json"),
        format!("inspect 'false{HOSTILE}'"),
        format!("inspect 'missing{HOSTILE}'"),
        format!("play gems -o 'missing{HOSTILE}/game'"),
        format!("record gems --inputs {file} -o game"),
        format!("hint gems --position {file}"),
        format!("hint gems --mode {file}"),
        format!("hint gems --top {file}"),
        format!("simulate gems --seed {file} --bot random --games 1"),
        format!("play {file}"),
        "play gems".into(),
        file.clone(),
    ] {
        let output = sandbox.pipe(&line, HOSTILE).0;
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains('x'), "{line:?}: {shown:?}");
        let is_safe = |c: char| c == '\n' || !(c.is_control() || c == '\u{202e}');
        assert!(shown.chars().all(is_safe), "{line:?}: {shown:?}");
    }
}

#[test]
fn json_still_holds_the_name_exactly() {
    let line = format!("record gems --inputs '' --player '{HOSTILE}' -o game --json");
    assert_eq!(Sandbox::new().run(&line).json()["player"], HOSTILE);
}
