use crate::support;
use playproof_engine::{Advice, Chance, Game, Parent, Seed, Sight, Stream};
use playproof_games::Halibut;
use proptest::prelude::*;
use serde_json::Value;
use std::collections::BTreeMap;

/// All rows but the first of a board that has no patch and no shape 3.
const REST: &str =
    "B2C1B2C1B2C1B2/A1B1A1B1A1B1A1/B2C1B2C1B2C1B2/A1B1A1B1A1B1A1/B2C1B2C1B2C1B2/A1B1A1B1A1B1A1";

#[test]
fn agrees_with_the_vectors() {
    support::vectors::<Halibut>(95);
}

#[test]
fn conforms() {
    playproof_engine::conformance::check::<Halibut>();
}

#[test]
fn plays_as_it_always_has() {
    support::playthroughs::<Halibut>();
}

#[test]
fn refuses_the_positions_that_the_rules_refuse() {
    let refuses = |mode, first_row, fields, cause| {
        support::refuses::<Halibut>(mode, &[(&format!("{first_row}/{REST} {fields}"), cause)]);
    };
    support::refuses::<Halibut>("standard", &[("", "no rows"), (REST, "7 rows")]);
    for (mode, first_row, cause) in [
        ("standard", "A1B1A1B1A1B1A1/A1B1A1B1A1B1A1", "this one has 8"),
        ("standard", "A1B1A1B1A1B1", "row 1: a row has 7 cells, and this one has 6"),
        ("standard", "A1B1A1B1A1B1A1B1", "this one has 8"),
        ("standard", "A1B1A1B1A1B1A", "`A` is no piece"),
        ("standard", "A1B1A1B1A1B1..", "`..` is no piece"),
        ("standard", "A1B1A1B1A1B##1", "`B#` is no piece"),
        ("standard", "A1B1A1B1A1B1é1", "`é1` is no piece"),
        ("standard", "A1B1A1B1A1B1D1", "`D1` is no piece of this mode: write a colour, A to C"),
        ("standard", "A1B1A1B1A1B1D*", "`D*` is no piece"),
        ("standard", "A1B1A1B1A1B1A4", "`A4` is no piece"),
        ("easy", "A1B1A1B1A1B1A3", "a shape, 1 to 2"),
        ("hard", "A1B1A1B1A1B1E1", "A to D"),
        ("standard", "A*B1A1B1A1B1C*", "at most one wild, but a1 and g1"),
        ("standard", "A1##A1B1##B1A1", "at most one button, but b1 and e1"),
    ] {
        refuses(mode, first_row, "", cause);
    }
    for (fields, cause) in [
        ("turn=201", "`turn`"),
        ("turn=-1", "`turn`"),
        ("turn=1.5", "not a whole number"),
        ("cleared=149", "`cleared`"),
        ("cleared=-1", "`cleared`"),
        ("score=1000000001", "`score`"),
        ("score=-1000000001", "`score`"),
        ("wildmark=1000000001", "`wildmark`"),
        ("buttonmark=-1000000001", "`buttonmark`"),
        ("lives=3", "no field `lives`"),
        ("turn=1 turn=1", "repeated"),
    ] {
        refuses("standard", "A1B1A1B1A1B1A1", fields, cause);
    }
}

#[test]
fn a_row_that_begins_with_the_button_is_no_comment() {
    let read = |text: &str| support::session::<Halibut>("easy", "", Some(text)).position();
    let typed = format!("## b1 a* b1 a1 b1 a1\n{}", REST.replace('/', "\n"));
    assert_eq!(read(&typed), read(&format!("##B1A*B1A1B1A1/{REST}")));
}

#[test]
fn an_illegal_input_is_told_its_cause() {
    let refusal = |first_row: &str, input| {
        let mut session =
            support::session::<Halibut>("hard", "", Some(&format!("{first_row}/{REST}")));
        session.apply(input).unwrap_err().to_string()
    };
    assert!(refusal("A1B1A1B1A1B1A1", "AtoB").contains("there is no button"));
    for (input, cause) in [
        ("c1r1", "the button holds row 1"),
        ("sbu2", "the button holds column b"),
        ("DtoA", "no panel has the colour D"),
        ("1to3", "no panel has the shape 3"),
        ("AtoA", "two different colours"),
        ("Ato1", "two different colours"),
        ("x1r1", "the layer is"),
        ("b8r1", "the line is"),
        ("b1d1", "a row goes"),
        ("bal1", "a column goes"),
        ("b1r7", "the distance is"),
        ("b1r11", "four characters"),
    ] {
        let message = refusal("D*##A1B1A1B1A1", input);
        assert!(message.contains(cause), "{input}: `{message}` does not say `{cause}`");
    }
}

#[test]
fn survives_boards_full_of_patches_at_the_ends_of_every_range() {
    const POINTS: &str = "(0|1000000000|-1000000000)";
    for (mode, panel) in [("standard", "[AC][13]"), ("easy", "[AB]1"), ("hard", "[AD][1-4]")] {
        let row = format!("({panel}){{7}}/");
        let text = format!(
            "({row}){{3}}({panel}){{3}}(A\\*|{panel})(##|{panel})({panel}){{2}}/({row}){{2}}({panel}){{7}} \
             turn=(0|198|199|200) score={POINTS} cleared=(0|99|148) wildmark={POINTS} buttonmark={POINTS}"
        );
        support::survives::<Halibut>(mode, prop::string::string_regex(&text).unwrap());
    }
}

/// What a page knows of a game, having seen only its start and its events.
#[derive(Default)]
struct Page {
    pieces: BTreeMap<String, String>,
    turn: i64,
    score: i64,
    cleared: i64,
}

fn names(row: u8) -> impl Iterator<Item = String> {
    ('a'..='g').map(move |column| format!("{column}{row}"))
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

impl Page {
    fn new(position: &str) -> Self {
        let cells = position.replace('/', "");
        let pieces = (0..).map(|index| cells[2 * index..][..2].to_owned());
        Self { pieces: (1..=7).flat_map(names).zip(pieces).collect(), ..Self::default() }
    }

    fn show(&mut self, event: &Value) {
        let list = |key: &str| event[key].as_array().into_iter().flatten();
        let before = self.pieces.clone();
        for cell in list("cells").chain(event.get("cell")).chain(list("moves").map(|m| &m["from"]))
        {
            self.pieces.remove(&text(cell)).unwrap();
        }
        for moved in list("moves") {
            let (piece, to) = (&before[&text(&moved["from"])], text(&moved["to"]));
            let piece = match event["layer"].as_str() {
                Some("colours") => [&piece[..1], &before[&to][1..]].concat(),
                Some("shapes") => [&before[&to][..1], &piece[1..]].concat(),
                _ => piece.clone(),
            };
            assert_eq!(self.pieces.insert(to, piece), None);
        }
        for placed in list("pieces") {
            self.pieces.insert(text(&placed["cell"]), text(&placed["piece"]));
        }
        self.turn += i64::from(event.get("cost").is_some());
        self.score += event["points"].as_i64().unwrap_or(0) - event["cost"].as_i64().unwrap_or(0);
        self.cleared = event["cleared"].as_i64().unwrap_or(self.cleared);
    }

    fn position(&self) -> String {
        let row = |row| names(row).map(|name| self.pieces[&name].as_str()).collect::<String>();
        let rows = (1..=7).map(row).collect::<Vec<_>>().join("/");
        format!("{rows} turn={} score={} cleared={} ", self.turn, self.score, self.cleared)
    }
}

#[test]
fn events_lead_to_the_next_position_and_tallies_to_the_score() {
    let mut uses = 0;
    for (mode, _) in Halibut::MODES {
        // A low mark brings buttons, which random play seldom earns.
        let start = format!("A*##A1B1A1B1A1/{REST} buttonmark=-2000");
        for seed in ["1", "2", "3", "4"] {
            let mut session = support::session::<Halibut>(mode, seed, Some(&start));
            let mut page = Page::new(&start);
            let mut dice = Stream::imagined(seed.as_bytes()).dice(0);
            while !session.is_over() {
                let legal = session.legal(None);
                let input = &legal[dice.below(legal.len() as u32) as usize];
                uses += usize::from(input.contains("to"));
                session.apply(input).unwrap().events.iter().for_each(|event| page.show(event));
                assert!(
                    session.position().starts_with(&page.position()),
                    "{mode}, {seed}: {input}"
                );
            }
            let tallies: BTreeMap<_, _> = session.tallies().iter().collect();
            let tally = |name| tallies.get(name).copied().unwrap_or(0);
            let points = tally("patch_points") + tally("combo_points") + tally("cascade_points");
            assert_eq!(points - tally("move_cost"), session.score());
        }
    }
    assert!(uses >= 12);
}

#[test]
fn the_largest_patch_and_the_largest_combo_are_tallied() {
    let tallies = |position: &str| {
        let mut session = support::session::<Halibut>("hard", "", Some(position));
        session.apply("b7r1").unwrap();
        session.tallies().iter().collect::<BTreeMap<_, _>>()
    };
    let whole = tallies(&["A1A1A1A1A1A1A1"; 7].join("/"));
    assert_eq!((whole["patches_of_49"], whole["patch_points"]), (1, 1640));

    let most = tallies(
        "A2A1A1A1B1B1B1/A2A*A3A3A3B2B1/A2A4A4A4B2B2B2/B3B4C1C2C3C4D1/B3B4C1C2C3C4D1/B3B4C1C2C3C4D1/B4C1C2C3C4D1B3",
    );
    assert_eq!((most["combos_of_13"], most["combo_points"]), (1, 13 * 8 * 23));
}

const ARRANGED: &str = "A1B1A1B1A1B1A1/B1A1B1A1B1A1B1/C2C3C2C3C2C3C2/A2B2A3B3A2B2C1/B2A2B3A3B2A2C2/C1C2C1C2C1C2C1/C3C1C3C1C3C1##";

fn advised(
    position: &str,
    sight: Sight,
) -> (Halibut, <Halibut as Game>::State, <Halibut as Game>::Advice) {
    let game = Halibut::MODES[0].1;
    let state = game.read(position).unwrap();
    (game, state, Advice::plans(&game, &state, sight).remove(0))
}

#[test]
fn advice_says_what_an_input_does() {
    let why = |position: &str, input: &str| {
        let (game, state, advice) = advised(position, Sight::Fair);
        advice.why(&game, &state, input.parse().unwrap()).unwrap()
    };
    assert_eq!(
        why(ARRANGED, "AtoB"),
        "spends the button on turning light cloth into medium cloth, and sews a combo of 4 patches for 1584"
    );
    let small = why(ARRANGED, "sbd5");
    assert!(small.starts_with("sews a patch of 4 in ") && small.contains(" for 8"), "{small}");
    assert!(why(&format!("{ARRANGED} cleared=90"), "AtoB").ends_with("which ends the game"));
    let disturbed = ARRANGED.replace("B2A2B3A3B2A2C2", "A2B3A3B2A2C2B2");
    assert!(why(&disturbed, "b5r1").starts_with(
        "arranges for the button: turning light cloth into medium cloth would score 1584"
    ));
}

#[test]
fn advice_values_a_board_that_is_arranged_for_its_button() {
    for sight in [Sight::Future, Sight::Fair] {
        let (game, state, advice) = advised(ARRANGED, sight);
        let disturbed = ARRANGED.replace("B2A2B3A3B2A2C2", "A3B2A2C2B2A2B3");
        assert!(advice.rate(&game, &state) > advice.rate(&game, &game.read(&disturbed).unwrap()));
    }
}

#[test]
fn the_best_rated_children_earn_and_use_buttons() {
    let game = Halibut::MODES[0].1;
    let mut total = 0;
    for seed in ["1", "2", "3", "4", "5"] {
        let mut stream = Stream::new(Halibut::ID, Seed::from_text(seed));
        let mut state = game.deal(&mut stream.dice(0));
        let advice = <Halibut as Game>::Advice::plans(&game, &state, Sight::Future).remove(0);
        while !game.is_over(&state) {
            let dice = stream.dice_at_turn(game.turn(&state));
            let parent = || Parent::new(&game, &state, 0, &dice);
            let mut children = Vec::new();
            advice.children(&game, parent(), |child| children.push(child));
            let best = children.iter().max_by_key(|child| child.rating).unwrap();
            state = parent().after(&game, best.input).unwrap();
        }
        total += game.score(&state);
    }
    // Taking the most points with each move makes under 600.
    assert!(total / 5 > 2000, "{total}");
}
