//! The commands on `pack.txt`, as its designer would use them, beside brute force.

use playproof_engine::{Game, Seed, Session, Stream, conformance};
use roller::{Roller, State};
use serde_json::Value;
use std::{
    collections::HashSet,
    fs,
    path::Path,
    process::{Command, Output},
};

const PACK: &str = include_str!("../pack.txt");

/// Runs a line of arguments in a folder.
fn run_in(folder: &Path, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_roller"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

fn lines(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn json(line: &str) -> Vec<Value> {
    let output = run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &format!("{line} --json"));
    assert!(output.status.success(), "{output:?}");
    lines(&output)
}

/// The fewest moves that win, by a breadth-first search of its own. The outer `None` is for a level that is too large.
fn brute_force(level: &str) -> Option<Option<u64>> {
    let (mut layer, mut seen) = (vec![Roller.read(level).unwrap()], HashSet::new());
    let mut dice = Stream::imagined(b"unused").dice(0);
    while !layer.is_empty() {
        if let Some(won) = layer.iter().find(|state| state.bare == 0) {
            return Some(Some(won.turn.into()));
        }
        for state in std::mem::take(&mut layer) {
            Roller.inputs(&state, 0, |way| {
                let mut after: State = state.clone();
                Roller.apply(&mut after, way, 0, &mut dice, &mut ()).unwrap();
                layer.extend(seen.insert((after.ball, after.bare)).then_some(after));
            });
        }
        if seen.len() > 100_000 {
            return None;
        }
    }
    Some(None)
}

/// Spearman's, with tied values at their mean rank.
fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    let ranks = |all: &[f64]| -> Vec<f64> {
        all.iter()
            .map(|value| all.iter().map(|other| value.total_cmp(other) as i8 as f64).sum())
            .collect()
    };
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let (one, other) = (ranks(one), ranks(other));
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

#[test]
fn the_rules_obey_the_laws() {
    conformance::check::<Roller>();
}

#[test]
fn outcomes_agree_with_brute_force_and_difficulty_with_itself() {
    let [rows, again] = ["one", "other"]
        .map(|seed| json(&format!("levels roller pack.txt --nodes 150000 --seed {seed}")));
    assert_eq!(rows.len(), 200);
    let mut settled = 0;
    for ((row, level), index) in rows.iter().zip(PACK.lines()).zip(1..) {
        assert_eq!((&row["source"], &row["index"]), (&"pack.txt".into(), &index.into()));
        let game = Session::<Roller>::resume(
            &playproof_engine::Replay::from_code(row["code"].as_str().unwrap()).unwrap(),
        )
        .unwrap();
        assert_eq!(game.won(), Some(row["outcome"] == "won"));
        assert!(game.score() <= row["par"].as_i64().unwrap());
        let Some(fewest) = brute_force(level) else { continue };
        match row["outcome"].as_str().unwrap() {
            "won" if row["shortest"] == true => assert_eq!(row["moves"].as_u64(), fewest),
            "won" => assert!(row["moves"].as_u64().unwrap() >= fewest.unwrap()),
            "impossible" => assert_eq!((fewest, &row["difficulty"]), (None, &100.0.into())),
            _ => continue,
        }
        settled += 1;
    }
    assert!(settled > 170, "{settled}");

    let won = rows.iter().zip(&again).filter(|(row, _)| row["outcome"] == "won");
    let figure = |row: &Value| row["difficulty"].as_f64().unwrap();
    let (one, other): (Vec<f64>, Vec<f64>) =
        won.map(|(one, other)| (figure(one), figure(other))).unzip();
    assert!(one.len() > 50 && one != other && rank_correlation(&one, &other) > 0.8);
}

#[test]
fn the_hint_wins_levels_that_the_best_score_loses() {
    let winnable =
        (1..).zip(PACK.lines()).filter(|(_, level)| brute_force(level).flatten().is_some());
    let mut greedy_losses = 0;
    for (board, level) in winnable.step_by(12) {
        let mut game = Session::<Roller>::new(None, Seed::from_text("any"), Some(level)).unwrap();
        while !game.is_over() {
            let hints = json(&format!("hint --from {} --top 1", game.replay().to_code()));
            game.apply(
                hints[0]["hints"][0]["input"].as_str().unwrap().parse::<roller::Way>().unwrap(),
                &mut (),
            )
            .unwrap();
        }
        assert_eq!(game.won(), Some(true), "level {board}");

        let solve = format!("solve roller --position-file pack.txt --board {board} --nodes 100000");
        assert_eq!(json(&format!("{solve} --goal win"))[0]["outcome"], "won");
        let said = String::from_utf8(run_in(Path::new(env!("CARGO_MANIFEST_DIR")), &solve).stdout)
            .unwrap();
        assert_eq!(said.contains(", lost\n"), said.contains("`--goal win`"));
        greedy_losses += usize::from(said.contains("`--goal win`"));
    }
    assert!(greedy_losses > 0);
}

#[test]
fn a_bad_level_or_file_is_named_and_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, text: &[u8]| fs::write(folder.path().join("pack").join(name), text).unwrap();
    fs::create_dir(folder.path().join("pack")).unwrap();
    write("10.txt", b"First\r\n####\r\n#o..\r\nmoves=1\r\n\r\nSecond\r\n#oo.\r\n#...\r\n\r\nThird\r\n.o.\r\n#.#\r\n");
    write("2 <b>.txt", b"o./#. moves=2\no./#. moves=1\n");
    write("3.txt", b"\xff\xff");
    write(".hidden", b"nothing");

    let output = run_in(folder.path(), "levels roller pack --games 0 --json -o pack/levels.html");
    let found = |row: &Value| {
        format!("{} {} {} {}", row["source"], row["index"], row["outcome"], row["moves"])
            .replace('"', "")
    };
    assert_eq!(
        lines(&output).iter().map(found).collect::<Vec<_>>(),
        [
            "pack/2 <b>.txt 1 won 2",
            "pack/2 <b>.txt 2 impossible null",
            "pack/10.txt 1 won 1",
            "pack/10.txt 3 won 4"
        ]
    );
    assert!(lines(&output).iter().all(|row| row.get("difficulty").is_none()));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.contains("pack/3.txt: this is not UTF-8")
            && errors.contains("pack/10.txt, line 7: a level has one ball"),
        "{errors}"
    );
    assert_eq!((errors.lines().count(), output.status.code()), (2, Some(1)));
    let page = fs::read_to_string(folder.path().join("pack/levels.html")).unwrap();
    assert!(
        page.contains("a level has one ball")
            && page.contains("<h3>Impossible</h3>")
            && !page.contains("<b>")
    );

    // The page is replaced by the next one, but no level is.
    assert_eq!(
        run_in(folder.path(), "levels roller pack -o pack/levels.html").status.code(),
        Some(1)
    );
    // Nor is its own table read as a level, and a missing file hides no other.
    for _ in 0..2 {
        let output =
            run_in(folder.path(), "levels roller missing pack --games 0 --json -o pack/levels.csv");
        assert_eq!((lines(&output).len(), output.status.code()), (4, Some(1)));
        assert_eq!(String::from_utf8(output.stderr).unwrap().lines().count(), 3);
    }
    assert_eq!(run_in(folder.path(), "levels roller missing").status.code(), Some(2));
    fs::write(folder.path().join("=a.csv"), "o. moves=1").unwrap();
    assert_eq!(run_in(folder.path(), "levels roller =a.csv -o =a.csv").status.code(), Some(2));
    assert!(run_in(folder.path(), "levels roller =a.csv -o table.csv").status.success());
    let table = fs::read_to_string(folder.path().join("table.csv")).unwrap();
    assert!(
        table.starts_with(
            "\u{feff}source,index,line,outcome,moves,par,difficulty,code\n'=a.csv,1,1,won,1,1,0,"
        ),
        "{table}"
    );
}
