//! Move lists.

use playproof_api::typed::read_inputs;
use playproof_engine::Game;
use playproof_games::{Carp, Gems, Halibut, Molly, SameGame};

fn moves<G: Game>(text: &str) -> Result<String, String> {
    let list = read_inputs::<G::Input>(text).map_err(|error| error.to_string())?;
    Ok(list.iter().map(|input| input.text.to_lowercase()).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_move_list_reads_however_it_is_laid_out() {
    for text in [
        "a1-b1, c2-c3;d4-d5@90,",
        "\u{feff}A1-B1\r\n\r\nC2-C3\rD4-D5@90\r\n",
        "# mine\na1-b1 # good\nc2-c3#bad\n## Later\nd4-d5@90",
        "My best game of 2024\nscore: 1200\n\na1–b1\u{a0}c2 — c3\td4‑d5 @ 90.",
        "1. a1-b1\n2. c2-c3\n3. d4-d5@90",
        "1.a1-b1 2)c2-c3 (3)\nd4-d5@90",
        "1. a1-b1 c2-c3\n2. d4-d5@90",
        "1. a1-b1\n1. c2-c3\n1. d4-d5@90",
        "Move 1: a1-b1\nMove 2: c2-c3\nMove 3: d4-d5@90",
        "\"n\",\"move\"\n\"1\",\"a1-b1\"\n\"2\",\"c2-c3\"\n\"3\",\"d4-d5@90\"\n,",
        ",move\n0,a1-b1\n1,c2-c3\n2,d4-d5@90",
        "Moves: [“a1-b1”, 'c2-c3', `d4-d5@90`]",
        "- a1-b1\n- c2-c3\n- d4-d5@90",
    ] {
        assert_eq!(moves::<Gems>(text).as_deref(), Ok("a1-b1 c2-c3 d4-d5@90"), "{text}");
    }
    assert_eq!(moves::<Carp>("Level 3 of a good day\nL1 Ua").as_deref(), Ok("l1 ua"));
}

#[test]
fn a_mistyped_first_move_is_never_taken_for_a_title() {
    for first in ["a1-b", "a1b1", "aa-bb", "a1-c1", "a1-b oops", "a1-b1 then", "1. swap", "a1-b1@x"]
    {
        let error = moves::<Gems>(&format!("{first}\nc2-c3")).unwrap_err();
        assert!(error.starts_with("line 1: input "), "{first}: {error}");
    }
    assert!(moves::<Molly>("wiat\na1-b2").is_err());
    assert!(moves::<Halibut>("BtoZ\ns4r4").is_err());
    assert!(moves::<SameGame>("c44 oops\nd5").is_err());
    assert!(moves::<Carp>("Uaa\nL1").is_err());
    assert!(moves::<Gems>("nothing but words").is_err());
}

#[test]
fn numbers_that_may_mean_something_are_not_dropped() {
    for text in ["a1-b1,1500\nc2-c3,2900", "1500 a1-b1\n2900 c2-c3", "a1-b1@1,500 c2-c3", "a1-b1 2"]
    {
        assert!(moves::<Gems>(text).is_err(), "{text}");
    }
    assert_eq!(
        moves::<Gems>("1. a1-b1\n10. d4-d5\n2. c2-c3").unwrap_err(),
        "line 2: move 10 follows move 1: put the moves in order, or number them again"
    );
}

#[test]
fn a_hash_may_number_the_moves() {
    for text in ["#1 a1\n#2 a4 # good", "# mine\n#1: a1 #2: a4", "#1 best game\na1 a4"] {
        assert_eq!(moves::<SameGame>(text).as_deref(), Ok("a1 a4"), "{text}");
    }
    assert!(moves::<SameGame>("1 a1\n#2 a4\n3 b4").unwrap_err().starts_with("line 2: this may be"));
}

#[test]
fn of_a_table_the_column_of_moves_is_read() {
    for text in [
        "move,n\na1,1\na4,2",
        "n,move,note\n1,a1,opening\n2,a4,",
        "My game;;\n;;\nMove;Input;Note\n1;a1;\"not b4; nor\nb5\"\n2;a4;#2",
        "| move | score |\n|---|---|\n| a1 | 4 |\n| a4 | 9 |",
        "#\tmove\tbest\n1\ta1\tb4\n# a remark\n2\ta4\tb5",
        "2031-05-17\na1 a4",
    ] {
        assert_eq!(moves::<SameGame>(text).as_deref(), Ok("a1 a4"), "{text}");
    }
    for (text, cause) in [
        ("n,move\n\n2,a4\n10,a1", "line 4: move 10 follows move 2"),
        ("n,move,note\n", "line 1: no inputs follow this header"),
        ("move,time\na1,1500", "line 1: the column `time` may hold"),
        ("n,move,note\n1,a1,\n2,,a4", "line 3: the column `move` is empty"),
        ("move,note\na44,x\na4,y", "line 2: input 1"),
    ] {
        let error = moves::<SameGame>(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn coordinates_are_named() {
    for text in ["0 4\n0 1", "1,1\n2,3", "(0, 4) (1, 1)"] {
        let error = moves::<SameGame>(text).unwrap_err();
        assert!(error.starts_with("line 1") && error.contains("looks like coordinates"), "{error}");
    }
}

#[test]
fn no_input_of_a_table_is_dropped_or_taken_out_of_its_order() {
    for text in ["Moves,,\na1,b2,b3", "Moves, level 3\na1,b2,b3", "// moves, level 3\na1\nb2\nb3"] {
        assert_eq!(moves::<SameGame>(text).as_deref(), Ok("a1 b2 b3"), "{text}");
    }
    assert_eq!(moves::<SameGame>("move,note\na1,\"two\nlines\"\nb2,").unwrap(), "a1 b2");
    for (text, cause) in [
        ("Moves,,\na1,b2,b3\nc1,,", "line 2: two columns"),
        ("n,move,n,move\n1,a1,3,b3\n2,b2,4,c1", "line 2: two columns"),
        ("Moves, game one\na1, b2\nb3, c1", "line 2: two columns"),
        ("n,move\n1.,a1\n3.,b2", "line 3: move 3 follows move 1"),
        ("move,note\na1,\"best\nb2,x\nb3,y", "line 2: a `\"` is not closed"),
        ("move\tnote\na1\t\"best\nb2\tan \"end", "line 2: a `\"` is not closed"),
        ("2. a1\n1. b2", "line 2: move 1 follows move 2"),
        ("n,move\n2,a1\n3,b2\n1,b3", "line 4: move 1 follows move 3"),
        ("Move #,Move\n1,a1\n3,b2", "line 3: move 3 follows move 1"),
    ] {
        let error = moves::<SameGame>(text).unwrap_err();
        assert!(error.starts_with(cause), "{text}: {error}");
    }
}
