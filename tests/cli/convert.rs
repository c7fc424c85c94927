use crate::support::{SMALL_GAME, Sandbox};
use insta_cmd::assert_cmd_snapshot;

#[test]
fn every_form_leads_back_to_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.pipe("convert - --to binary -o game", SMALL_GAME).ok();
    for form in ["binary", "json", "code"] {
        sandbox.run(&format!("convert game --to {form} -o other")).ok();
        assert_eq!(sandbox.run("convert other --to binary").0.stdout, sandbox.read("game"));
    }
}

#[test]
fn a_share_code_is_an_argument_itself() {
    let sandbox = Sandbox::new();
    let code = sandbox.pipe("convert - --to code", SMALL_GAME).ok();
    assert_eq!(sandbox.run(&format!("convert {code} --to json")).json()["score"], 30);
}

#[test]
fn json_holds_the_whole_replay() {
    assert_cmd_snapshot!(Sandbox::new().command("convert - --to json").pass_stdin(SMALL_GAME));
}

#[test]
fn a_false_score_is_not_given_a_digest() {
    let sandbox = Sandbox::new();
    sandbox.write("false.json", SMALL_GAME.replace("30", "31"));
    let ran = sandbox.run("convert false.json --to binary -o game");
    assert!(ran.expect(1).contains("claims a score of 31"));
    assert!(!sandbox.path("game").exists());
}
