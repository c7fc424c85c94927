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

#[test]
fn an_illegal_input_is_named_with_its_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.txt", "# mine\n1. a1-a2\n2. a1-c1\n");
    let errors = sandbox.run(&format!("{RECORD} --inputs-file moves.txt -o game")).expect(1);
    assert_eq!(
        errors,
        "error: moves.txt, line 3: input 2, `a1-c1`, is illegal: a1 and c1 are not adjacent\n"
    );
    assert!(!sandbox.path("game").exists());
}

#[test]
fn files_from_windows_give_the_same_replay() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    sandbox.write("board.csv", utf16("\u{feff}My board\r\nG;B;Y\r\nR;G;G\r\nB;Y;R\r\n"));
    sandbox.write("moves.txt", "\u{feff}Zoë's game\r\n1.\u{a0}A1–A2\r\n");
    let typed = "record gems --seed s3 --position-file board.csv --inputs-file moves.txt -o typed";
    sandbox.run(typed).ok();
    sandbox.run(&format!("{RECORD} --inputs a1-a2 -o clean")).ok();
    assert_eq!(sandbox.read("typed"), sandbox.read("clean"));
}
