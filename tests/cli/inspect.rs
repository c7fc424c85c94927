use crate::support::{SMALL_GAME, Sandbox};
use insta_cmd::assert_cmd_snapshot;

#[test]
fn a_replay_is_shown_input_by_input() {
    let game = SMALL_GAME.replace(r#"["a1-a2"]"#, r#"["c3-b3","a1-a2@1500"],"player":"Zoë""#);
    assert_cmd_snapshot!(Sandbox::new().command("inspect -").pass_stdin(game));
}

#[test]
fn json_has_every_step_and_its_events() {
    assert_cmd_snapshot!(Sandbox::new().command("inspect - --json").pass_stdin(SMALL_GAME));
}

#[test]
fn an_invalid_replay_is_shown_as_far_as_its_fault() {
    let game = SMALL_GAME.replace(r#""a1-a2""#, r#""a1-a2","h7-h8","a1-b1""#);
    assert_cmd_snapshot!(Sandbox::new().command("inspect - --boards").pass_stdin(game));
}

#[test]
fn a_changed_binary_replay_is_shown_and_called_invalid() {
    let sandbox = Sandbox::new();
    let mut bytes = sandbox.pipe("convert - --to binary", SMALL_GAME).0.stdout;
    *bytes.last_mut().unwrap() ^= 1;
    let ran = sandbox.pipe("inspect - --json", bytes);
    ran.expect(1);
    let shown = &ran.lines()[0];
    assert_eq!((&shown["valid"], &shown["reason"]), (&false.into(), &"digest_mismatch".into()));
    assert_eq!(shown["steps"][0]["input"], "a1-a2");
}
