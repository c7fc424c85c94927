use crate::support;
use playproof_engine::{Cell, Chance, Game, Stream};
use playproof_games::EightyEight;
use proptest::prelude::*;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// It holds no set, and `a1-b1` joins two 4s.
const BOARD: &str = "r4b1g4y3r1b2g1y2/g2y3r2b1g2y3r2b3/r1b2g1y2r3b1g3y1/g3y1r3b1g2y3r2b3/\
                     r1b2g1y2r3b1g3y1/g3y1r3b1g2y3r2b3/r1b2g1y2r3b1g3y1/g3y1r3b1g2y3r2b3";

/// No swap makes a set.
const STUCK: &str = "r1b2g3y1r2b3g1y2/g2y3r1b2g3y1r2b3/r3b1g2y3r1b2g3y1/g1y2r3b1g2y3r1b2/\
                     r2b3g1y2r3b1g2y3/g3y1r2b3g1y2r3b1/r1b2g3y1r2b3g1y2/g2y3r1b2g3y1r2b3";

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<EightyEight>(99);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<EightyEight>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<EightyEight>();
}

#[test]
fn refuses_what_the_rules_refuse() {
    let with = |fields: &str| format!("{BOARD} {fields}");
    let starting = |pieces: &str| format!("{pieces}{}", &BOARD[4..]);
    let cases = [
        (BOARD[17..].to_owned(), "8 rows, and this one has 7"),
        (starting("r4"), "row 1: a row has 8 pieces, and this one has 7"),
        (starting("r4r5"), "`r5` is no piece"),
        (starting("r4*X"), "`*X` is no piece"),
        (starting("r4.."), "`..` is no piece"),
        (starting("r4é1"), "`é1` is no piece"),
        (starting("*w*W"), "`*W` is on a1 too"),
        (with("lives=3"), "no field `lives`"),
        (with("lock=1 lock=1"), "repeated"),
        (with("edges=r1r2g3y4"), "each colour and each number once"),
        (with("edges=r1b1g3y4"), "each colour and each number once"),
        (with("edges=r1b2g3"), "each colour and each number once"),
        (with("edges=*Fb2g3y4"), "each colour and each number once"),
        (with("turn=10000"), "`turn`"),
        (with("score=-1"), "`score`"),
        (with("score=1000000000000001"), "`score`"),
        (with("time=1000000 clock=0"), "`time`"),
        (with("wait=12601"), "`wait`"),
        (with("clock=300001"), "`clock`"),
        (with("meter=88001 round=1"), "`meter`"),
        (with("meter=1 round=30001"), "`round`"),
        (with("lock=4"), "`lock`"),
        (with("fives=5"), "`fives`"),
        (with("stasis=4"), "`stasis`"),
        (with("meter=88000"), "a full `meter`"),
        (with("round=1"), "an empty `meter`"),
        (with("fives=1 stasis=3"), "cannot both"),
        (with("stasis=2"), "must number 1, not 0"),
        (with("stasis=1 moved=a1-b1,a1-b1,a1-b1"), "must number 2, not 3"),
        (with("moved=a1-b1"), "must number 0, not 1"),
        (with("stasis=2 moved=a1-c1"), "not adjacent"),
        (starting("*Nb1") + " stasis=2 moved=a1-b1", "not a swap of two blocks"),
        (with("time=600001"), "add up to 900001"),
        (STUCK.to_owned(), "no swap would be accepted"),
        (vec!["r1".repeat(8); 8].join("/") + " stasis=3", "no swap would be accepted"),
    ];
    let cases: Vec<_> = cases.iter().map(|(position, cause)| (position.as_str(), *cause)).collect();
    support::refuses::<EightyEight>("classic", &cases);
}

#[test]
fn a_finished_game_needs_no_swap_and_may_be_past_the_longest_time() {
    let position = format!("{STUCK} time=999999 wait=12600 clock=0");
    assert!(support::session::<EightyEight>("classic", "any", Some(&position)).is_over());
}

#[test]
fn an_illegal_input_is_told_why() {
    let position = format!("{BOARD} time=1000 wait=1000 clock=5000");
    let mut session = support::session::<EightyEight>("classic", "any", Some(&position));
    for (input, cause) in [
        ("a1-b1@1999", "plays out until 2000"),
        ("a1-b1@6000", "ran out at 6000"),
        ("end@5999", "does not run out until 6000"),
        ("end@1000000", "after 999999"),
        ("stop", "nor `end`"),
    ] {
        let message = session.apply(input).unwrap_err().to_string();
        assert!(message.contains(cause), "{input}: {message}");
    }
}

#[test]
fn the_picture_tells_all_that_is_in_force() {
    let fields = "clock=61001 meter=44000 round=9000 lock=2 stasis=2 moved=h7-h8";
    let game = EightyEight::MODES[0].1;
    let state = game.read(&format!("r4b4*N{} {fields}", &BOARD[6..])).unwrap();
    let notes = [
        "Edges: top r1, right b2, bottom g3, left y4.",
        "Clock 1:02. Meter 44 of 88. Bonus round: points x8 for 4 s, or longer if blocks are cleared.",
        "The edges' colours are locked. Scoring moves left: 2.",
        "Stasis. Free swaps left: 2. Made: h7-h8. Held: a1, b1, h6, g7, h7.",
        "*N Golden Nugget: a set next to it scores more.",
    ];
    assert_eq!(game.board(&state).unwrap().notes, notes);
}

#[test]
fn survives_boards_full_of_sets_and_power_ups_at_the_limits() {
    let blocks = prop_oneof!["([rbgy][1-4]){64}", "([rb][34]){64}", "(r[14]){64}", "(y4){64}"];
    let powers = prop::collection::vec(prop::option::of(0..24usize), 8);
    let fields = "turn=(0|9999) score=(0|1000000000000000) wait=(0|12600) lock=[03] \
                  (time=0|time=600000|time=880000 clock=20000|time=899999 clock=1) \
                  (meter=0|meter=29999|meter=87999|meter=88000 round=30000|meter=1 round=1) \
                  (fives=[0014]|stasis=[03]|stasis=1 moved=g8-h8,h7-h8)";
    let positions = (blocks, powers, fields).prop_map(|(mut board, powers, fields)| {
        for (kind, cell) in "FBSWNLTC".chars().zip(powers) {
            if let Some(cell) = cell {
                board.replace_range(2 * cell..2 * cell + 2, &format!("*{kind}"));
            }
        }
        let rows: Vec<_> = (0..8).map(|row| &board[16 * row..][..16]).collect();
        format!("{} {fields}", rows.join("/"))
    });
    support::survives::<EightyEight>("classic", positions);
}

/// What a page knows: the pieces and the fields, changed by events alone.
#[derive(Debug, PartialEq)]
struct Page {
    pieces: BTreeMap<Cell, String>,
    fields: BTreeMap<String, String>,
}

impl Page {
    fn new(position: &str) -> Self {
        let (rows, fields) = position.split_once(' ').unwrap();
        let piece = |index: u8| {
            let text = &rows[usize::from(index / 8 * 17 + index % 8 * 2)..][..2];
            (Cell::new(index % 8, index / 8), text.to_owned())
        };
        let fields = fields.split(' ').map(|field| field.split_once('=').unwrap());
        let fields = fields.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        Self { pieces: (0..64).map(piece).collect(), fields }
    }

    fn show(&mut self, event: &Value) {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let cell = |value: &Value| text(value).parse::<Cell>().unwrap();
        let list = |key: &str| event[key].as_array().into_iter().flatten();
        let kind = text(&event["type"]);
        let swaps = match kind.as_str() {
            "swap" | "miss" => vec![&event["cells"]],
            _ => list("swaps").collect(),
        };
        for swap in swaps {
            self.shift([(cell(&swap[0]), cell(&swap[1])), (cell(&swap[1]), cell(&swap[0]))]);
        }
        self.shift(list("moves").map(|moved| (cell(&moved["from"]), cell(&moved["to"]))));
        for placed in list("pieces").chain((kind == "add").then_some(event)) {
            self.pieces.insert(cell(&placed["cell"]), text(&placed["piece"]));
        }
        for (key, value) in &mut self.fields {
            let add = |amount: i64| (value.parse::<i64>().unwrap() + amount).to_string();
            *value = match (key.as_str(), kind.as_str()) {
                ("score", "clear") => add(event["points"].as_i64().unwrap()),
                ("turn", "settle" | "end") => add(1),
                ("wait", "bounce") => "400".into(),
                ("wait", "end") => "0".into(),
                ("edges", "edges") => list("edges").map(text).collect(),
                ("moved", "settle") => {
                    let swap = |swap: &Value| format!("{}-{}", cell(&swap[0]), cell(&swap[1]));
                    let swaps: Vec<_> = list("moved").map(swap).collect();
                    if swaps.is_empty() { "-".into() } else { swaps.join(",") }
                }
                _ if event[key].is_number() => event[key].to_string(),
                _ => continue,
            };
        }
        for cleared in list("cells").filter(|_| kind == "clear") {
            self.pieces.remove(&cell(cleared)).unwrap();
        }
    }

    /// Moves pieces all at once, onto cells that must by then be empty.
    fn shift(&mut self, moves: impl IntoIterator<Item = (Cell, Cell)>) {
        let lift = |(from, to)| (to, self.pieces.remove(&from).unwrap());
        for (to, piece) in moves.into_iter().map(lift).collect::<Vec<_>>() {
            assert_eq!(self.pieces.insert(to, piece), None);
        }
    }
}

#[test]
fn events_alone_lead_to_the_next_position() {
    let mut dice = Stream::imagined(b"events").dice(0);
    let mut seen = BTreeSet::new();
    for seed in ["one", "two", "three", "four"] {
        let mut session = support::session::<EightyEight>("classic", seed, None);
        let mut page = Page::new(&session.position());
        while !session.is_over() {
            let legal = session.legal(None);
            let pick = dice.below(legal.len() as u32 + 1) as usize;
            // `a1-b1` often bounces.
            let input = legal.get(pick).map_or("a1-b1", String::as_str);
            for event in session.apply(input).map_or(Vec::new(), |played| played.events) {
                page.show(&event);
                seen.insert(event["type"].to_string());
            }
            assert_eq!(page, Page::new(&session.position()), "after {input}");
        }
    }
    assert_eq!(seen.len(), 18, "every type of event is shown: {seen:?}");
}
