//! Files as people and other programs save them, from `cases/`: the clean result, or the cause.

use crate::support::{Ran, SMALL_GAME, Sandbox};

fn run(line: &str) -> Ran {
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/cases/");
    Sandbox::new().run(&line.replace("cases/", &format!("'{cases}")).replace('$', "'"))
}

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cli/cases/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn record_board(file: &str, options: &str) -> Ran {
    run(&format!(
        "record samegame --position-file cases/{file}$ {options} --inputs '' -o - --to json"
    ))
}

#[track_caller]
fn rows(file: &str, options: &str) -> String {
    record_board(file, options).json()["position"].as_str().unwrap().replace(" turn=0 score=0", "")
}

fn record_moves(file: &str) -> Ran {
    let board = "11212/23311/12233/33121/12311";
    run(&format!("record samegame --position {board} --inputs-file cases/{file}$ -o - --to json"))
}

/// Rows of characters that stand for colours 1 to 5, in our notation.
fn recoloured<'a>(lines: impl Iterator<Item = &'a str>, colours: &str) -> String {
    let colour = |cell| colours.find(cell).map(|index| char::from(b'1' + index as u8));
    lines.map(|line| line.chars().filter_map(colour).collect()).collect::<Vec<String>>().join("/")
}

#[test]
fn a_board_gives_the_clean_result() {
    for file in ["named-header.csv", "rows-on-one-line.txt", "array.json"] {
        assert_eq!(rows(file, ""), "112/233/122", "{file}");
    }
    assert_eq!(rows("empty-top-rows.csv", ""), ".../.../122/133");
    assert_eq!(rows("minus-1-is-empty.txt", ""), ".../1../155");
    let from_0 = recoloured(case("colours-from-0.txt").lines(), "01234");
    assert_eq!(rows("colours-from-0.txt", ""), from_0);
    let letters = recoloured(case("letters-with-header.txt").lines().skip(1), "RGBYV");
    assert_eq!(rows("letters-with-header.txt", ""), letters);
}

#[test]
fn a_board_that_is_in_doubt_is_refused_with_the_cause() {
    for (file, cause) in [
        ("two-boards.txt", "holds 2 boards"),
        ("one-board-a-line.txt", "holds 2 boards"),
        ("twenty-boards.txt", "`--board N`"),
        ("empty-column.csv", "not settled"),
        ("shifted-cells.csv", "not settled"),
        ("size-header-small.txt", "line 1: this line can be read both ways"),
        ("zero-is-empty.txt", "an empty cell, or one of the colours"),
        ("game-id.txt", "Simon Tatham"),
    ] {
        let error = record_board(file, "").expect(1);
        assert!(error.contains(file) && error.contains(cause), "{error}");
    }
}

#[test]
fn board_chooses_one_of_several() {
    assert_eq!(rows("two-boards.txt", "--board 2"), "22131/13322/31123/22313/11232");
    assert_eq!(rows("one-board-a-line.txt", "--board 1"), "112/233/122");
    let last = recoloured(case("twenty-boards.txt").lines().skip(19 * 16).take(15), "01234");
    assert_eq!(rows("twenty-boards.txt", "--board 20"), last);
    assert!(
        record_board("twenty-boards.txt", "--board 21").expect(1).contains("the last is board 20")
    );
    run("hint samegame --board 2").expect(2);
}

#[test]
fn a_move_list_gives_its_moves_or_the_cause() {
    let game = record_moves("hash-numbered-moves.txt").json();
    assert_eq!((game["inputs"].as_array().unwrap().len(), &game["score"]), (7, &1059.into()));
    for file in ["move-column-first.csv", "moves-with-notes.csv"] {
        assert_eq!(record_moves(file).json()["inputs"], serde_json::json!(["a1", "a4"]));
    }
    assert!(record_moves("coordinate-moves.txt").expect(1).contains("`a1` is the top left"));
}

#[test]
fn a_replay_is_verified_as_it_was_meant_or_refused() {
    assert_eq!(run("verify cases/whole-floats.json$ --json").json()["score"], 30);
    assert_eq!(run("verify cases/spoiler-code.txt$ --json").json()["valid"], true);
    assert!(run("inspect cases/windows-1251.json$").expect(1).contains("save it as UTF-8"));
    let code = case("spoiler-code.txt").trim().replace('|', "");
    for argument in [format!("{code}!"), format!("https://example.org/#/watch/{code}")] {
        assert_eq!(run(&format!("verify {argument} --json")).json()["score"], 30);
        assert_eq!(run(&format!("inspect {argument} --json")).json()["score"], 30);
    }
}

#[test]
fn index_chooses_one_replay_of_several() {
    let sandbox = Sandbox::new();
    for form in ["binary", "json", "code"] {
        let line =
            format!("simulate gems --seed S --bot random --games 3 --json -o runs --to {form}");
        let seed = &sandbox.run(&line).lines()[1]["seed"];
        for command in
            ["inspect", "convert --to json", "verify", "solve --width 1 --from", "play --from"]
        {
            assert_eq!(
                &sandbox.run(&format!("{command} runs --index 2 --json")).json()["seed"],
                seed
            );
            sandbox.run(&format!("{command} runs --index 4")).expect(2);
        }
        sandbox.write("one", SMALL_GAME);
        let report = sandbox.run("report one runs one --index 2 --json").json();
        assert_eq!([&report["replays"], &report["skipped"]["short_files"]], [1, 2]);
        assert!(sandbox.run("report runs one --index 2").ok().contains("1 file with too few"));
        sandbox.run("report runs --index 4").expect(2);
        assert!(sandbox.run("review runs").expect(1).contains("`--index N`"));
    }
    sandbox.write("mixed", format!("{}\n{}", &SMALL_GAME[..30], SMALL_GAME.replace("30", "31")));
    assert!(sandbox.run("inspect mixed --index 1").expect(1).contains("mixed #1: the JSON"));
    assert_eq!(sandbox.run("inspect mixed --index 2 --json").lines()[0]["actual"], 30);
}

#[test]
fn a_board_is_read_as_play_draws_it() {
    let sandbox = Sandbox::new();
    for game in ["gems --mode special", "halibut --mode hard", "samegame"] {
        let screen = sandbox.run(&format!("play {game} --seed typed")).ok();
        sandbox.write("pasted", screen.split(" >").next().unwrap());
        let position = |start| {
            sandbox.run(&format!("hint {game} {start} --width 1 --json")).json()["position"].take()
        };
        assert_eq!(position("--position-file pasted"), position("--seed typed"), "{screen}");
    }
}

#[test]
fn a_library_user_has_the_same_reader() {
    use playproof::{Game, games::Gems, text};
    let game = &Gems::MODES[0].1;
    let state = text::read_position(game, "My level\nGBY\nRGG\nBYR").unwrap();
    assert_eq!(text::print_position(game, &state), "GBY/RGG/BYR turn=0 score=0");
    assert_eq!(text::read_inputs::<<Gems as Game>::Input>("1. a1-a2").unwrap()[0].text, "a1-a2");
}
