use crate::support::Sandbox;
use insta_cmd::assert_cmd_snapshot;

const RECORD: &str = "record gems --seed s3 --position GBY/RGG/BYR";

#[test]
fn record_shows_the_score_and_the_share_code() {
    assert_cmd_snapshot!(Sandbox::new().command(&format!("{RECORD} --inputs a1-a2 -o game")));
}

#[test]
fn no_inputs_are_a_game() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RECORD} --inputs '' -o game")).ok();
    assert_eq!(sandbox.run("inspect game --json").json()["steps"], serde_json::json!([]));
}

#[test]
fn a_seed_that_is_drawn_is_new_and_is_shown() {
    let sandbox = Sandbox::new();
    let seeds = [(); 2].map(|()| {
        let shown = sandbox.run("record gems --inputs '' -o game").ok();
        let seed = sandbox.run("inspect game --json").json()["seed"].clone();
        assert!(shown.contains(seed.as_str().unwrap()));
        seed
    });
    assert_ne!(seeds[0], seeds[1]);
}
