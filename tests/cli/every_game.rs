//! What holds for every mode of every game in the catalog, whichever those are.

use crate::support::Sandbox;
use playproof::{Seed, Start};
use serde_json::Value;

fn modes() -> Vec<(&'static str, &'static str)> {
    let games = playproof_stock::catalogs().games;
    games.iter().flat_map(|info| info.modes.iter().map(|&mode| (info.game, mode))).collect()
}

fn list<'a>(objects: &'a Value, key: &str) -> Vec<&'a str> {
    objects.as_array().unwrap().iter().map(|object| object[key].as_str().unwrap()).collect()
}

#[test]
fn games_lists_every_mode() {
    let lines = Sandbox::new().run("games --json").lines();
    let table = Sandbox::new().run("games").ok();
    for (game, mode) in modes() {
        let line = lines.iter().find(|line| line["game"] == game).unwrap();
        assert!(line["modes"].as_array().unwrap().contains(&mode.into()));
        assert!(table.lines().any(|row| row.starts_with(game) && row.contains(mode)));
    }
}

#[test]
fn every_command_works_for_every_mode() {
    for (game, mode) in modes() {
        println!("{game} {mode}");
        let sandbox = Sandbox::new();
        let run = |line: &str| sandbox.run(&format!("{line} --json")).json();
        let start = format!("{game} --mode {mode} --seed every-1");

        let solved = run(&format!("solve {start} --width 1 --threads 1 -o solved"));
        let inspected = run("inspect solved");
        assert_eq!((&inspected["score"], &inspected["over"]), (&solved["score"], &true.into()));

        let inputs = list(&inspected["steps"], "input");
        sandbox.write("moves.txt", inputs.join("\n"));
        run(&format!("record {start} --inputs-file moves.txt -o recorded"));
        assert_eq!(sandbox.read("recorded"), sandbox.read("solved"));

        run("convert solved --to json -o solved.json");
        assert_eq!(run("convert solved.json --to code")["code"], solved["code"]);

        let typed = format!("hint\n{}\nundo\n{}\n{}\n", inputs[0], inputs[0], inputs[1]);
        sandbox.pipe(&format!("play {start} -o played"), typed).ok();
        assert_eq!(run("inspect played")["steps"].as_array().unwrap().len(), 2);
        assert_eq!(list(&run("review played --nodes 500")["moves"], "best").len(), 2);

        for sight in ["", "--peek"] {
            let hints = run(&format!("hint --from solved --at 0 --nodes 500 {sight}"));
            let best = list(&hints["hints"], "input")[0];
            let made = run(&format!("record {start} --inputs {best} -o hinted"));
            assert_eq!(made["valid"], true);
        }

        let bot =
            run(&format!("simulate {game} --mode {mode} --seed every --bot random --games 1"));
        assert_eq!(bot["seed"], solved["seed"]);
    }
}

#[test]
fn a_whole_game_of_gems_takes_at_most_100_bytes() {
    let sandbox = Sandbox::new();
    for mode in ["classic", "special"] {
        let line = format!("solve gems --mode {mode} --seed size --width 20 -o game --json");
        assert_eq!(sandbox.run(&line).json()["inputs"].as_array().unwrap().len(), 20);
        assert!(sandbox.read("game").len() <= 100);
    }
}

#[test]
fn an_untimed_input_costs_at_most_10_bits() {
    // The score's varint may grow by 8 bytes, the count's by 2, and the last byte is padded.
    const FIXED_PART_GROWS: usize = 8 + 2 + 1;
    let games = playproof_stock::catalogs().games;
    for (game, mode) in modes() {
        let mut start = Start::new(game, Seed::from_text("size"));
        start.mode = Some(mode.into());
        let mut session = games.start(&start).unwrap();
        let empty = session.replay().as_bytes().len();
        while let Some(input) = session.legal(None).first() {
            session.apply(input).unwrap();
        }
        let (replay, inputs) = (session.replay(), session.cursor());
        assert!(
            usize::from(replay.bits()) * inputs + 16 * replay.checkpoints().len() <= 10 * inputs
        );
        assert!(replay.as_bytes().len() - empty <= FIXED_PART_GROWS + 10 * inputs / 8, "{game}");
    }
}
