use crate::support;
use playproof_engine::{Chance, Game, Seed, Session, Stream};
use playproof_games::Molly;
use proptest::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;

/// No two pieces are linked.
const BARE: &str = "DDDDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh";
/// The bend's run is `e2-e3`; `b3` and `c3` are linked, beyond the hole.
const TURNED: &str = "DDDDDDD/DDDDHHh/DHH.HHh/DDDDDDD/DDDDDDD";

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<Molly>(79);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<Molly>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<Molly>();
}

#[test]
fn refuses_the_boards_that_the_rules_refuse() {
    let central = "DDDDDDD/DDDDDDD/DDDDDDD/DDDDDDh/DDDDDDh";
    support::refuses::<Molly>("novice", &[(&format!("{central} last=4"), "no central square")]);
    support::refuses::<Molly>(
        "master",
        &[
            ("", "no rows"),
            ("DDDDDDh/DDDDDDh", "5 rows"),
            ("DDDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "row 1: a row has 7 cells"),
            ("DDDDDDD/DDDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "row 2: it goes on after its 7 cells"),
            ("dDDDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "`d` is no piece"),
            ("D+*DDDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "`*` is no piece"),
            ("DDDDDDD/DDDDDDD/DDD.DDD/DDDDDDh+/DDDDDDh", "row 4"),
            ("D.DDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "b1 is a hole"),
            ("DDDDDDD/DDDDDDD/DDD.DDD/DDDDDDD/DDDDDDD", "one bend"),
            ("DDDDDDD/DDDDDDD/DDD.DDD/DDDDDDD/DDDDDDh", "one bend"),
            ("DDDDDDD/DDDDDDD/DDD.DDh/DDDDDDD/DDDDDDh", "one bend"),
            ("DDDDDDD/DDDDDDD/DDD.DDh/DDDDDDh/DDDDDDh", "one bend"),
            ("DDDDDDD/DDDDDDD/DDD.DDD/hDDDDDD/hDDDDDD", "one bend"),
            ("D*D*D*DDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "at most 2 varnished"),
            ("DDDDDDD/DDDDDDD/DDDD+DDD/DDDDDDh/DDDDDDh last=4", "must be plain"),
            (central, "`last` is 0"),
            ("HHHDDDD/DDDDDDD/DDD.DDD/DDDDDDh/DDDDDDh", "row 1: a1 is in a run of 4"),
            (TURNED, "g2 is in a run of 4"),
        ],
    );
}

#[test]
fn refuses_fields_out_of_range() {
    let fields = "turn=101 score=-1 score=1000001 banked=-1 banked=1000001 made=12 last=14 \
        switches=6 percent=-66 percent=36 lives=3";
    for field in fields.split(' ') {
        let key = format!("`{}`", field.split_once('=').unwrap().0);
        support::refuses::<Molly>("master", &[(&format!("{BARE} {field}"), &key)]);
    }
    support::refuses::<Molly>("master", &[(&format!("{BARE} made=1 made=1"), "repeated")]);
}

#[test]
fn refuses_the_planks_that_the_rules_refuse() {
    let straight = "HHHHDDD/DDDDDDD/HHH.HHD/DDDDDDh/DDDDDDh";
    let ends_on_bend = "DDDDDDD/DDDDDDh/DHH.HHh/DDDDDDD/DDDDDDD";
    for (board, fields, cause) in [
        (straight, "a1-e1", "is no plank"),
        (straight, "", "is no plank"),
        (straight, "a1-e1:0", "1 to 4 nails"),
        (straight, "a1-e1:5", "1 to 4 nails"),
        (straight, "a1-h1:4", "off the board"),
        (straight, "e1-a1:4", "left end and then its right"),
        (straight, "a1-a2:4", "left end and then its right"),
        (straight, "a1-c1:4", "fewer than 4"),
        (straight, "a1-f1:4", "not linked"),
        (straight, "a1-d1:4", "part of a run"),
        (straight, "b1-e1:4", "part of a run"),
        (straight, "a1-e1:4,a1-e1:2", "shares a piece"),
        (straight, "a1-e1:4,a3-g3:2 last=4", "passes over the hole"),
        (TURNED, "e3-e2:4", "upper row and then in the lower"),
        (TURNED, "d2-g2:4", "upper row and then in the lower"),
        (TURNED, "e2-d3:4 last=4", "names the hole"),
        (TURNED, "e2-c3:4 last=4", "part of a run"),
        (TURNED, "e2-b3:4", "passes over the hole"),
        (ends_on_bend, "g2-b3:4 last=4", "passes over the hole"),
    ] {
        support::refuses::<Molly>("master", &[(&format!("{board} planks={fields}"), cause)]);
    }
}

#[test]
fn an_illegal_input_is_told_why() {
    let locked = format!("{TURNED} planks=e2-e3:4");
    let central = "DDDDDDD/DDDDDDD/DDDDDDD/DDDDDDh/DDDDDDh last=4";
    for (position, input, cause) in [
        (BARE, "wait", "no waiting"),
        (BARE, "a1-b1", "neither diagonal neighbours"),
        (BARE, "a1-a2", "neither diagonal neighbours"),
        (BARE, "g1-h2", "off the board"),
        (BARE, "c2-d3", "d3 is a hole"),
        (BARE, "f3-g4", "g4 is a half of the bend"),
        (BARE, "g1-g2", "(g4 or g5)"),
        (BARE, "g4-g5", "(g4 or g5)"),
        (central, "d3-e4", "cannot be moved"),
        (&locked, "d1-e2", "e2 is locked"),
        (&locked, "g1-g2", "g2 is locked"),
        (&format!("{BARE} made=10"), "a1-b2", "over"),
    ] {
        let refusal = support::session::<Molly>("master", "any", Some(position)).apply(input);
        let message = refusal.err().unwrap().to_string();
        assert!(message.contains(cause), "{input}: `{message}` does not say `{cause}`");
    }
}

#[test]
fn a_merge_gives_its_fewer_nails_to_the_pieces_beyond_the_hole_too() {
    let start = "DDDHDDD/HHHHLHh/DHH.HHh/DDDDDDD/DDDDDDD planks=a2-d2:2,f2-b3:4 last=4";
    let mut session = support::session::<Molly>("master", "any", Some(start));
    let played = session.apply("d1-e2").unwrap();
    assert_eq!(played.events[1]["type"], "merged");
    assert!(session.position().contains(" planks=a2-b3:1 "), "{}", session.position());
    session.apply("a4-b5").unwrap();
    assert!(session.position().contains(" banked=2200 made=0 planks=- last=11 "));
}

#[test]
fn the_picture_shows_edges_locks_and_nails_without_colour() {
    let start = "H+HHD~DDD/DDDDDDD/DDDLDDD/DDDDDDh/DDDDDDh planks=a1-d1:2 last=4 switches=2";
    let game = Molly::MODES[2].1;
    let board = game.board(&game.read(start).unwrap()).unwrap();
    let row: String = board.rows[0].iter().map(|tile| tile.text.as_str()).collect();
    assert_eq!(row, "[‾H+‾][‾H‾‾][‾H‾‾][‾D~_] ‾D__  ‾D__  ‾D__ ");
    assert_eq!(board.notes[3], "Plank a1-d1: 4 pieces, worth 375. Nails: 2.");
    assert!(board.notes[4].ends_with("can bear: 3."));
}

/// What a page knows, which it keeps up from events alone.
#[derive(Debug, PartialEq)]
struct Page {
    cells: BTreeMap<String, String>,
    fields: BTreeMap<String, i64>,
}

impl Page {
    fn of(position: &str) -> Self {
        let (board, fields) = position.split_once(' ').unwrap();
        let mut cells = BTreeMap::new();
        for (row, text) in (1..).zip(board.split('/')) {
            let starts = text.match_indices(|letter| !"+*~".contains(letter));
            for (column, (at, letter)) in ('a'..).zip(starts) {
                let suffix = text[at + 1..].chars().take_while(|&next| "+*~".contains(next));
                cells.insert(format!("{column}{row}"), letter.chars().chain(suffix).collect());
            }
        }
        let number = |field: &str| {
            let (key, value) = field.split_once('=')?;
            Some((key.to_owned(), value.parse().ok()?))
        };
        Self { cells, fields: fields.split(' ').filter_map(number).collect() }
    }

    fn field(&mut self, key: &str) -> &mut i64 {
        self.fields.get_mut(key).unwrap()
    }

    fn show(&mut self, event: &Value) {
        let list = |key: &str| event[key].as_array().into_iter().flatten();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let number = |value: &Value| value.as_i64().unwrap();
        let before = self.cells.clone();
        self.cells
            .extend(list("moves").map(|m| (text(&m["to"]), before[&text(&m["from"])].clone())));
        self.cells.extend(list("emptied").map(|cell| (text(cell), String::new())));
        for placed in list("pieces") {
            let old = self.cells.insert(text(&placed["cell"]), text(&placed["piece"])).unwrap();
            assert!(old.is_empty() || old == ".", "{placed} lands on {old}");
        }
        match event["type"].as_str().unwrap() {
            "switch" | "slide" | "wait" => *self.field("turn") += 1,
            "made" => *self.field("made") += 1,
            "completed" => {
                *self.field("banked") += number(&event["plank"]["value"]);
                *self.field("last") = number(&event["plank"]["pieces"]);
            }
            "central_disturbed" => *self.field("switches") = number(&event["switches"]),
            "central_used" | "central_wasted" | "central_cleared" => {
                self.cells.insert("d3".into(), ".".into());
                *self.field("switches") = 0;
                *self.field("percent") = event["percent"].as_i64().unwrap_or(0);
            }
            "score" => *self.field("score") += number(&event["points"]),
            _ => {}
        }
    }
}

#[test]
fn events_alone_lead_to_the_next_position() {
    let mut kinds = std::collections::BTreeSet::new();
    for number in 0..60 {
        let mut session = support::session::<Molly>("master", &format!("events-{number}"), None);
        let mut dice = Stream::imagined(b"events").dice(number);
        let mut page = Page::of(&session.position());
        while !session.is_over() {
            let legal = session.legal(None);
            let played = session.apply(&legal[dice.below(legal.len() as u32) as usize]).unwrap();
            for event in &played.events {
                page.show(event);
                kinds.insert(event["type"].to_string());
            }
            assert_eq!(page, Page::of(&session.position()));
        }
    }
    assert!(kinds.len() >= 12, "only {kinds:?} came up");
}

/// Positions reached in random play, so that they hold planks, with extreme numbers put in.
fn extreme_positions(mode: &'static str) -> impl Strategy<Value = String> {
    let fields = "turn=(0|98|99|100) score=1000000 banked=(0|1000000) made=(0|9|11) \
        last=(1|13) switches=(0|5) percent=(-65|35)";
    (any::<[u8; 16]>(), 0..30, fields).prop_map(move |(seed, moves, fields)| {
        let mut session =
            Session::<Molly>::deal(Some(mode), Seed::from_bytes(seed)).unwrap().erase();
        let mut dice = Stream::imagined(&seed).dice(0);
        for _ in 0..moves {
            let legal = session.legal(None);
            if let Some(input) = legal.get(dice.below(legal.len() as u32) as usize) {
                session.apply(input).unwrap();
            }
        }
        let position = session.position();
        let words: Vec<&str> = position.split(' ').collect();
        format!("{} {} {fields}", words[0], words[5])
    })
}

#[test]
fn survives_open_planks_with_extreme_numbers() {
    for (mode, _) in Molly::MODES {
        support::survives::<Molly>(mode, extreme_positions(mode));
    }
}

#[test]
fn survives_a_board_that_is_all_planks() {
    let position = "H\\+H\\+H\\+H\\+H\\+H\\+H\\+/(H\\+){6}h/(H\\+){3}H(H\\+){2}h/(H[+~]){7}/H\\*H\\*H{5} \
        planks=a1-g1:[1-4],a2-a3:[1-4],a4-g4:[1-4],a5-g5:[1-4] banked=1000000 last=13 percent=35";
    support::survives::<Molly>("master", position);
}
