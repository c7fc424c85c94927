//! Files of several boards.

use crate::{GAMES, READER, board, is_refused, rows};

/// Each board's line, with its position or `bad`.
fn pack(game: &str, text: &str) -> Vec<String> {
    let boards = READER.boards(GAMES.info(game, None).unwrap(), None, text).unwrap();
    let show = |position: String| position.replace(" turn=0", "").replace(" score=0", "");
    boards
        .into_iter()
        .map(|it| format!("{} {}", it.line, it.position.map_or("bad".into(), show)))
        .collect()
}

#[test]
fn two_boards_are_never_one_tall_one() {
    for text in [
        "11\n23\n\n22\n13",
        "11/23\n22/13",
        "11/23\n\n22/13",
        "11\n\n23\n\n\n22\n\n13",
        "Level 1\n11\n23\nLevel 2\n22\n13",
        "# one\n11\n23\n# two\n22\n13",
        "11\n23\n-----\n22\n13",
        "1,1\n2,3\n,\n2,2\n1,3",
        "11\n23\nturn=0\n22\n13",
        "[[[1,1],[2,3]],[[2,2],[1,3]]]",
    ] {
        is_refused(text, "this holds 2 boards");
        is_refused(text, "give only one of them");
        let rows: Vec<_> =
            pack("samegame", text).iter().map(|it| it[it.len() - 5..].to_owned()).collect();
        assert_eq!(rows, ["11/23", "22/13"], "{text}");
    }
}

#[test]
fn space_within_one_board_does_not_part_it() {
    for text in
        ["11\n\n23\n\n22\n\n", "11\n# a note\n23\n22", "11\n--\u{2d}\n23\n---\n22", "11/23/\n22"]
    {
        assert_eq!(rows(text), "11/23/22", "{text}");
    }
    let dealt = board("molly", "novice", None).unwrap();
    let spaced = dealt.replace('/', "\n").replacen('\n', "\n\n", 2);
    assert_eq!(board("molly", "novice", Some(&spaced)), Ok(dealt));
}

#[test]
fn a_bad_board_is_named_by_its_line_and_hides_no_other() {
    assert_eq!(pack("samegame", "11\n23\n\n1x\n22\n\n33\n44\n"), ["1 11/23", "4 bad", "7 33/44"]);
    assert_eq!(
        pack("samegame", "11/23\n1/22\n# no\n33/44 turn=2"),
        ["1 11/23", "2 bad", "4 33/44 turn=2"]
    );
    let info = GAMES.info("samegame", None).unwrap();
    let error = READER.boards(info, None, "11\n23\n\n11\n2x").unwrap().remove(1).position;
    let error = error.unwrap_err().to_string();
    assert!(error.starts_with("line 5: row 2: `x` is no cell"), "{error}");
}

#[test]
fn fields_go_with_their_own_board() {
    let expected = ["11/23 turn=1", "22/13 turn=2"];
    for text in [
        "11\n23\nturn=1\n\n22\n13\nturn=2",
        "turn=1\n11\n23\n\nturn=2\n22\n13",
        "Level 1\n11\n23\n\nturn=1\n\nLevel 2\n22\n13\n\nturn=2",
    ] {
        let positions: Vec<_> =
            pack("samegame", text).iter().map(|it| it[2..].trim().to_owned()).collect();
        assert_eq!(positions, expected, "{text}");
    }
}

#[test]
fn a_file_may_hold_more_than_one_position_can() {
    let dealt = board("samegame", "standard", None).unwrap();
    let spaced: String =
        dealt.split(' ').next().unwrap().chars().flat_map(|it| [it, ' ']).collect();
    let text = (spaced.replace("/ ", "\n") + "\n\n").repeat(250);
    is_refused(&text, "a position has at most");
    let info = GAMES.info("samegame", None).unwrap();
    assert_eq!(READER.boards(info, None, &text).unwrap()[249].position, Ok(dealt));
}

/// A maker's game whose walls are `#`, and which takes any rectangle of its cells.
mod walls {
    use playproof_engine::{text::Position, *};
    use playproof_games::SameGame;

    pub struct Walls;

    impl Game for Walls {
        const ID: &'static str = "walls";
        const MODES: &'static [(&'static str, Self)] = &[("only", Self)];
        type State = String;
        type Input = <SameGame as Game>::Input;
        type Event = <SameGame as Game>::Event;
        type Advice = ByScore;

        fn deal(&self, _: &mut impl Chance) -> String {
            "####/#@.#/####".into()
        }
        fn inputs(&self, _: &String, _: Millis, _: impl FnMut(Self::Input)) {}
        fn apply(
            &self,
            _: &mut String,
            _: Self::Input,
            _: Millis,
            _: &mut impl Chance,
            _: &mut impl Sink<Self::Event>,
        ) -> Result<Outcome, Illegal> {
            Err(Illegal::OVER)
        }
        fn turn(&self, _: &String) -> u32 {
            0
        }
        fn score(&self, _: &String) -> i64 {
            0
        }
        fn is_over(&self, _: &String) -> bool {
            true
        }
        fn read(&self, text: &str) -> Result<String, TextError> {
            let rows = Position::split(text)?.rows;
            let is_bad = |row: &str| {
                row.len() != rows[0].text().len() || row.contains(|c| !"#@.$-".contains(c))
            };
            match rows.iter().find(|row| is_bad(row.text())) {
                Some(row) => Err(row.error("it is bad")),
                None => Ok(rows.iter().map(|row| row.text()).collect::<Vec<_>>().join("/")),
            }
        }
        fn print(&self, state: &String, out: &mut String) {
            out.push_str(state);
        }
    }
}

#[test]
fn a_makers_cells_may_look_like_comments_and_rules() {
    let text = "# My pack\n\nLevel 1\n###\n#@#\n---\n\n###\n#?#\n\n#$.\n---\n";
    let boards = playproof_api::typed::read_boards(&walls::Walls, text).unwrap();
    let found: Vec<_> = boards.iter().map(|it| (it.line, it.position.as_deref().ok())).collect();
    assert_eq!(found, [(4, Some("###/#@#/---")), (8, None), (11, Some("#$./---"))]);
}

#[test]
fn a_board_with_words_on_its_line_is_never_skipped_as_a_title() {
    for line in [
        "GBY/RGG/BYO (the hard one)",
        "Level 2: GBY/RGG/BYO",
        "GBY/RGG/BYO // unfinished",
        "GBY/RGG/BYO,needs testing",
    ] {
        let boards = pack("gems", &format!("GBY/RGG/BYR\n{line}\nGBY/RGG/BYP"));
        assert_eq!(boards, ["1 GBY/RGG/BYR", "2 bad", "3 GBY/RGG/BYP"], "{line}");
    }
    assert_eq!(pack("samegame", "11/23\n221/133 (hard)"), ["1 11/23", "2 bad"]);
    let titled = "Level one\nGBY/RGG/BYR\nLevel two\nRBY/GRR/BYG needs a little testing";
    assert_eq!(pack("gems", titled), ["2 GBY/RGG/BYR", "4 bad"]);
    for title in ["Level 1/2", "Spring puzzles 2024/25", "Puzzles of 12/31/2024"] {
        assert_eq!(pack("samegame", &format!("{title}\n11/23")), ["2 11/23"]);
    }
}

#[test]
fn two_boards_that_are_in_doubt_do_not_settle_it_as_one() {
    assert_eq!(pack("samegame", "11012\n23311\n12233\n\n22012\n13312"), ["1 bad", "5 bad"]);
}
