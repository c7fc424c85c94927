//! SameGame's boards, as other programs write them.

use crate::{is_refused, rows};

#[test]
fn a_0_that_cannot_be_empty_is_a_colour() {
    assert_eq!(rows("3 4 2\n0 3 1\n0 2 1"), "453/142/132");
    assert_eq!(rows("011/022"), "122/133");
    assert_eq!(rows("-1 -1 -1\n0 -1 -1\n0 4 4"), ".../1../155");
    assert_eq!(rows("-1,0\n1,1"), ".1/22");
}

#[test]
fn a_0_that_may_be_empty_is_refused_unless_there_is_a_colour_5() {
    for text in ["0 0 0\n1 0 0\n1 2 2", "0,0,0,\n1,0,0,\n1,2,2,", "[[0,0],[1,1]]"] {
        is_refused(text, "`0` may be an empty cell, or one of the colours 0 to 4");
    }
    assert_eq!(rows("0 0 0\n5 0 0\n1 2 2"), ".../5../122");
    is_refused("5 1\n0 1", "not settled");
}

#[test]
fn letters_are_colours() {
    assert_eq!(rows("3 4 5\nRVVB\nRBGY\nRYYV"), "1553/1324/1445");
    assert_eq!(rows("My level\nr g\np p"), "12/55");
    assert_eq!(rows("BAD\nACE"), "214/135");
    assert_eq!(rows("X.\nXO"), "2./21");
    is_refused("RGBY\nVWWW", "`R` is no cell");
    is_refused("RGBYRGB\nRGBYRGBY\nRGBYRGBY", "it has 8 cells, but row 1 has 7");
}

#[test]
fn a_size_above_the_board_is_no_row() {
    for header in ["2 3", "3x2", "3 2 9", "3 2\n", "3,2"] {
        assert_eq!(rows(&format!("{header}\n1 1 2\n2 3 3")), "112/233", "{header}");
    }
    is_refused("4 3 3\n1 1 2\n2 3 3\n1 2 2\n3 3 1", "line 1: this line can be read both ways");
    assert_eq!(rows("433\n1 1 2\n2 3 3\n1 2 2\n3 3 1"), "433/112/233/122/331");
    is_refused("5 5\n1 1 2\n2 3 3", "row 1 has 2");
}

#[test]
fn a_game_id_is_named() {
    is_refused("3x2c3s2:1,1,2,2,2,3", "Simon Tatham's Same Game");
    is_refused("3x2c3s2:1,1,2,2,2,3\n", "rows of 3");
}

#[test]
fn a_replay_takes_none_of_this() {
    use playproof_engine::{Seed, Start};
    for text in ["011/022", "RG/GG", "My level\n11\n22"] {
        let mut start = Start::new("samegame", Seed::from_text("any"));
        start.position = Some(text.into());
        assert!(crate::GAMES.start(&start).is_err(), "{text}");
    }
}
