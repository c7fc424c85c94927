//! Where `-o` can point, and what a reader that leaves does.

use crate::support::{SMALL_GAME, Sandbox};

const RECORD: &str = "record gems --seed s3 --inputs a1-a2";

#[test]
fn a_file_is_replaced_whole_or_not_at_all() {
    let sandbox = Sandbox::new();
    sandbox.write("game", SMALL_GAME);
    sandbox.run("record gems --inputs z9-z8 -o game").expect(1);
    assert_eq!(sandbox.read("game"), SMALL_GAME.as_bytes());
    sandbox.run(&format!("{RECORD} -o game")).ok();
    sandbox.run("inspect game").ok();
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let sandbox = Sandbox::new();
    for command in ["play gems -o", "solve gems --time 1h -o", "solve gems --time 1h --graph"] {
        for path in ["missing/game", "missing/", "."] {
            let errors = sandbox.spawn(&format!("{command} {path}")).finish().expect(2);
            assert!(errors.starts_with(&format!("error: cannot write {path}: ")), "{errors}");
        }
    }
}

#[test]
fn standard_output_holds_the_replay_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RECORD} -o game")).ok();
    for name in ["-", "/dev/stdout"] {
        let ran = sandbox.run(&format!("{RECORD} -o {name}"));
        assert!(ran.expect(0).contains("Share code"));
        assert_eq!(ran.0.stdout, sandbox.read("game"));
    }
}

#[test]
fn a_reader_that_leaves_ends_the_work_quietly() {
    let sandbox = Sandbox::new();
    for options in ["--json", "-o - --to code"] {
        let mut running =
            sandbox.spawn(&format!("simulate gems --bot random --games 1000000000 {options}"));
        running.wait_for("\n");
        running.stop_reading();
        assert_eq!(running.finish().expect(0), "");
    }
}

#[test]
fn a_reader_that_leaves_does_not_cost_the_file() {
    let sandbox = Sandbox::new();
    let mut running = sandbox.spawn("play gems --seed s3 -o game");
    running.stop_reading();
    running.type_line("a1-a2\nquit");
    running.finish().expect(0);
    assert_eq!(sandbox.run("inspect game --json").json()["steps"][0]["input"], "a1-a2");
}

#[cfg(unix)]
#[test]
fn links_stay_links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    symlink("game", sandbox.path("link")).unwrap();
    sandbox.run(&format!("{RECORD} -o link")).ok();
    std::fs::set_permissions(sandbox.path("game"), PermissionsExt::from_mode(0o640)).unwrap();
    sandbox.run(&format!("{RECORD} --to code -o link")).ok();
    assert!(sandbox.path("link").is_symlink());
    assert!(sandbox.read("game").starts_with(b"pp:"));
    assert_eq!(sandbox.path("game").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
