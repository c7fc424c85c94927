use crate::support;
use playproof_engine::{Cell, Chance, Game, Stream};
use playproof_games::Carp;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The five lower rows of a board that holds no pattern.
const BELOW: &str = "ygbpro/bproyg/roygbp/ygbpro/bproyg";

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<Carp>(86);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<Carp>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<Carp>();
}

#[test]
fn refuses_what_the_rules_refuse() {
    let rows = [
        ("roygbp/roygbp", "6 rows, and this one has 7"),
        ("roygb", "row 1: a row has 6 cubes, and this one has 5"),
        ("roygbpr", "6 cubes, and this one has 7"),
        ("royg.p", "`.` is no cube"),
        ("roygbé", "`é` is no cube"),
        ("roygb)", "`)` is no cube"),
        ("roygb(roygbp", "a `(` has no `)`"),
        ("roygb()", "six faces"),
        ("roygb(r)", "six faces"),
        ("roygb(roygbpr)", "six faces"),
        ("roygb(Roygbp)", "mixes cases"),
        ("roygb(rrrrrr)", "no cube's layout"),
        ("roygb(rggggr)", "no cube's layout"),
        ("roygb(rrgggr)", "no cube's layout"),
        ("roygb(rrggbb)", "no cube's layout"),
        ("roygb(roygbb)", "no cube's layout"),
        ("Roygbp", "`left=15` allows at most 0 frozen cubes, and the board has 1"),
    ];
    for (row, cause) in rows {
        support::refuses::<Carp>("level1", &[(&format!("{row}/{BELOW} queue=bed,bed,bed"), cause)]);
    }
    let fields = [
        ("", "`queue` must be given"),
        ("left=0", "`queue` must be given"),
        ("queue=-", "needs a queue of 3, and this one has 0"),
        ("left=0 queue=bed", "needs a queue of 0"),
        ("left=2 queue=bed,bed,bed", "needs a queue of 2"),
        ("queue=bed,bed,bed,bed", "needs a queue of 3"),
        ("queue=bed,bed,shelf", "no pattern `shelf`"),
        ("left=16 queue=bed,bed,bed", "`left`"),
        ("left=1 queue=bed turn=401", "`turn`"),
        ("left=1 queue=bed turn=-1", "`turn`"),
        ("left=1 queue=bed score=1000000000000001", "`score`"),
        ("left=1 queue=bed score=-1000000000000001", "`score`"),
        ("left=1 queue=bed lives=3", "no field `lives`"),
        ("left=1 queue=bed left=1", "repeated"),
    ];
    for (fields, cause) in fields {
        support::refuses::<Carp>("level1", &[(&format!("roygbp/{BELOW} {fields}"), cause)]);
    }
}

#[test]
fn a_refused_roll_names_its_cause() {
    let position = format!("roYgbp/{BELOW} left=1 queue=bed");
    let mut session = support::session::<Carp>("level1", "any", Some(&position));
    for (input, cause) in [
        ("r1", "row 1 is locked by the frozen cube on c1"),
        ("DC", "column c is locked by the frozen cube on c1"),
        ("La", "`La` is not a roll"),
        ("L7", "`L7` is not a roll"),
    ] {
        let message = session.apply(input).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn survives_boards_full_of_copies_at_the_extremes_of_score_and_turn() {
    let row = r"(r|r|r|r|g|R|\(rgbpoy\)|\(rrggrg\)|\(rbgbgr\)|\(gbrbrg\)|r|r){6}";
    let name = "(bracket|table|crate|dresser|hearth|sofa)";
    let text = format!(
        "({row}/){{5}}{row} turn=(0|399|400) score=-?1000000000000000 \
         (left=1 queue={name}|left=[3-9] queue={name},{name},{name})"
    );
    for (mode, _) in Carp::MODES {
        support::survives::<Carp>(mode, proptest::string::string_regex(&text).unwrap());
    }
}

#[test]
fn the_largest_clear_fits_the_score() {
    let cubes = |frozen| "(ROYGBP)".repeat(frozen) + &"(roygbp)".repeat(6 - frozen);
    let rows = [0, 0, 0, 2, 6, 6].map(cubes).join("/").replacen(&cubes(0), "rrrrrr", 1);
    let position = format!("{rows} score=1000000000000000 left=1 queue=crate");
    let mut session = support::session::<Carp>("level5", "any", Some(&position));
    session.apply("L1").unwrap();
    assert_eq!(session.score(), 10_i64.pow(15) - 1 + 3_i64.pow(14) * (6 + 30 * 6) * 3 * 25 * 25);
}

#[test]
fn tallies_count_each_bonus_and_the_ending() {
    let position = "rygbpo/rrbpro/bproyg/roygbp/bpOogg/pboogg left=2 queue=crate,bracket";
    let mut session = support::session::<Carp>("level1", "any", Some(position));
    session.apply("L3").unwrap();
    // Two crates with a frozen cube, 3 * 8 * 3 * 2 * 2; then the bracket on a1, which has not moved.
    assert_eq!(
        json!(session.tallies()),
        json!({
            "rolls": 1, "patterns_cleared": 2, "best_clear": 288, "reflected": 1, "double": 1,
            "frozen_cubes_cleared": 1, "finished": 1,
        })
    );
}

#[test]
fn the_picture_shows_faces_queue_and_locks() {
    let position = format!("(ROYGBP)oygbp/{BELOW} turn=7 left=2 queue=table,lamp");
    let board = support::session::<Carp>("level1", "any", Some(&position)).board().unwrap();
    assert_eq!((board.rows[0][0].text.as_str(), board.rows[0][0].marked), ("R:OYGBP", true));
    insta::assert_snapshot!(board.notes.join("\n"), @r"
    Patterns left: 2. Rolls: 7 of 400.
    Lead table (3)      then lamp (4)
         AAA                 AAA
         B.B                 .B.
                             .B.
                             .C.
    A cube is its top, then after a colon its north, east, south, west and bottom.
    L brings the east face to the top, R the west, U the south, D the north.
    Capitals are frozen. Locked: row 1, column a.
    ");
}

/// What a page knows, from the first position and the events since.
#[derive(Debug, PartialEq)]
struct Shown {
    cubes: BTreeMap<Cell, String>,
    turn: i64,
    score: i64,
    left: i64,
    queue: String,
}

impl Shown {
    fn read(position: &str) -> Self {
        let words: Vec<&str> = position.split([' ', '=']).collect();
        let mut cubes = BTreeMap::new();
        for (row, mut rest) in (0..).zip(words[0].split('/')) {
            for column in 0..6 {
                let (cube, after) = rest.split_at(if rest.starts_with('(') { 8 } else { 1 });
                cubes.insert(Cell::new(column, row), cube.to_owned());
                rest = after;
            }
        }
        let [turn, score, left] = [2, 4, 6].map(|word| words[word].parse().unwrap());
        Self { cubes, turn, score, left, queue: words[8].replace('-', "") }
    }

    fn follow(&mut self, event: &Value) {
        let list = |key: &str| event[key].as_array().into_iter().flatten();
        let cell = |name: &Value| name.as_str().unwrap().parse::<Cell>().unwrap();
        for name in list("cells") {
            self.cubes.remove(&cell(name)).unwrap();
        }
        let moving: Vec<_> = list("moves")
            .map(|moved| (cell(&moved["to"]), self.cubes.remove(&cell(&moved["from"])).unwrap()))
            .collect();
        self.cubes.extend(moving);
        for placed in list("pieces").chain((event["type"] == "freeze").then_some(event)) {
            self.cubes.insert(cell(&placed["cell"]), placed["piece"].as_str().unwrap().to_owned());
        }
        self.turn += i64::from(event["type"] == "roll");
        self.score += event["points"].as_i64().unwrap_or(0);
        if let Some(left) = event["left"].as_i64() {
            let names: Vec<_> = list("queue").map(|name| name.as_str().unwrap()).collect();
            (self.left, self.queue) = (left, names.join(","));
        }
    }
}

#[test]
fn events_alone_lead_to_the_next_position() {
    let mut dice = Stream::imagined(b"events").dice(0);
    let mut freezes = 0;
    for (mode, _) in Carp::MODES {
        for seed in ["1", "2", "3"] {
            let mut session = support::session::<Carp>(mode, seed, None);
            let mut shown = Shown::read(&session.position());
            while !session.is_over() {
                let legal = session.legal(None);
                let input = &legal[dice.below(legal.len() as u32) as usize];
                let events = session.apply(input).unwrap().events;
                events.iter().for_each(|event| shown.follow(event));
                assert_eq!(shown, Shown::read(&session.position()), "{mode} {seed}");
                assert_eq!(events.last().unwrap()["type"] == "end", session.is_over());
                freezes += events.iter().filter(|event| event["type"] == "freeze").count();
            }
        }
    }
    assert!(freezes > 0);
}
